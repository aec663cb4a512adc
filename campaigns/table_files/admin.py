"""The import pages in the admin, where they change the rules of every campaign at once."""

from collections.abc import Callable

from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.urls import URLPattern, path

from campaigns.registry import SYSTEMS
from campaigns.table_files.destinations import Destination, IntoSite
from campaigns.table_files.views import pack_page, table_page
from tables.admin import TableAdmin

_FOR_TABLES = ["tables.add_tablerecord", "tables.change_tablerecord"]
# A pack may add, replace and remove anything.
_FOR_PACKS = [
    f"tables.{verb}_{model}"
    for verb in ("add", "change", "delete")
    for model in ("tablerecord", "definitionrecord")
]


class ImportingTableAdmin(TableAdmin):
    def get_urls(self) -> list[URLPattern]:
        guarded = self.admin_site.admin_view
        return [
            path("paste/", guarded(self.paste_view), name="tables_tablerecord_paste"),
            path("pack/", guarded(self.pack_view), name="tables_tablerecord_pack"),
            *super().get_urls(),
        ]

    def paste_view(self, request: HttpRequest) -> HttpResponse:
        return self._import(request, table_page, _FOR_TABLES)

    def pack_view(self, request: HttpRequest) -> HttpResponse:
        return self._import(request, pack_page, _FOR_PACKS)

    def _import(
        self, request: HttpRequest, page: Callable[[Destination], HttpResponse], rights: list[str]
    ) -> HttpResponse:
        if not request.user.has_perms(rights):
            raise PermissionDenied
        game = request.GET.get("game", "")
        if game in SYSTEMS:
            return page(IntoSite(request, self, game))
        return self._page(
            request,
            "admin/tables/choose_game.html",
            title="Paste or import, for which game?",
            systems=SYSTEMS.values(),
            takes_packs=request.user.has_perms(_FOR_PACKS),
        )
