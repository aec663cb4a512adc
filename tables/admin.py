"""The site's own rules in the admin. A campaign's house rules are its organisers' to edit."""

from collections.abc import Iterable
from contextlib import suppress
from http import HTTPStatus
from typing import Any

from django.contrib import admin, messages
from django.contrib.admin.utils import unquote
from django.core.exceptions import PermissionDenied
from django.db.models import QuerySet
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseRedirect
from django.template.response import TemplateResponse
from django.urls import reverse
from django.utils.text import capfirst

from tables import editing, store
from tables.comparing import compare
from tables.engine.vocabulary import VOCABULARIES
from tables.forms.editor import Editor
from tables.forms.table import editor_for
from tables.models import DefinitionRecord, Record, RuleSet, TableRecord
from tables.pieces import TABLE, addable_kinds, key_of
from tables.wording import words


class GameFilter(admin.SimpleListFilter):
    title = "game"
    parameter_name = "game"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, str]]:
        return [(game, words(game)) for game in sorted(VOCABULARIES)]

    def queryset(self, request: HttpRequest, queryset: QuerySet[Any]) -> QuerySet[Any]:
        return queryset.filter(rule_set__game=self.value()) if self.value() else queryset


class KindFilter(admin.SimpleListFilter):
    title = "kind"
    parameter_name = "kind"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, str]]:
        return list(_plurals(request.GET.get("game", "")).items())

    def queryset(self, request: HttpRequest, queryset: QuerySet[Any]) -> QuerySet[Any]:
        return queryset.filter(kind=self.value()) if self.value() else queryset


def _plurals(game: str) -> dict[str, str]:
    """What each kind of a game's entries is called. With no game, those of them all."""
    plurals: dict[str, str] = {}
    for vocabulary in [VOCABULARIES[game]] if game in VOCABULARIES else VOCABULARIES.values():
        for kind, model in vocabulary.definitions.items():
            plurals.setdefault(kind, model.plural)
    return plurals


class PieceAdmin(admin.ModelAdmin[Any]):
    """Django's lists and permissions around the shared editor, which does all the writing."""

    ordering = ("rule_set__game", "name")
    list_select_related = ("rule_set",)
    actions = None

    def kinds(self, game: str) -> dict[str, str]:
        """The title of each kind that can be added here."""
        raise NotImplementedError

    def get_queryset(self, request: HttpRequest) -> QuerySet[Any]:
        return super().get_queryset(request).filter(rule_set__parent=None)

    @admin.display(ordering="rule_set__game")
    def game(self, record: Record) -> str:
        return words(record.rule_set.game)

    @admin.display(ordering="edited")
    def state(self, record: Record) -> str:
        return "removed" if record.removed else "edited" if record.edited else "as shipped"

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        game, kind = request.GET.get("game", ""), request.GET.get("kind", "")
        title = _plurals(game).get(kind, capfirst(str(self.opts.verbose_name_plural)))
        if game in VOCABULARIES:
            title = f"{words(game)}: {title}"
        return super().changelist_view(request, {"title": title, **(extra_context or {})})

    def add_view(
        self, request: HttpRequest, form_url: str = "", extra_context: Any = None
    ) -> HttpResponse:
        if not self.has_add_permission(request):
            raise PermissionDenied
        sites = {each.game: each for each in RuleSet.objects.filter(parent=None).order_by("game")}
        game, kind = request.GET.get("game", ""), request.GET.get("kind", "")
        if game in sites and kind in self.kinds(game):
            title = f"New {self.kinds(game)[kind].lower()} for {words(game)}"
            return self._edit(request, editor_for(sites[game], kind), title=title)
        offers = [(game, self.kinds(game).items()) for game in sites]
        return self._page(request, "admin/tables/choose.html", title="Add what?", offers=offers)

    def change_view(
        self, request: HttpRequest, object_id: str, form_url: str = "", extra_context: Any = None
    ) -> HttpResponse:
        record = self.get_object(request, unquote(object_id))
        if not self.has_view_or_change_permission(request, record):
            raise PermissionDenied
        if record is None:
            raise Http404
        may_change = self.has_change_permission(request, record)
        if request.method == "POST" and not may_change:
            raise PermissionDenied
        if "restore" in request.POST:
            return self._restore(request, record)
        editor = editor_for(record.rule_set, *record.key)
        shipped = editing.originals(record.rule_set).get(record.key) if record.edited else None
        return self._edit(
            request,
            editor,
            title=record.name,
            original=record,
            shipped=shipped,
            from_shipped=shipped and editor.saved and compare(editor.rules, shipped, editor.saved),
            is_read_only=not may_change,
            may_delete=self.has_delete_permission(request, record),
        )

    def _edit(self, request: HttpRequest, editor: Editor, **context: Any) -> HttpResponse:
        if request.method == "POST":
            editor.read(request.POST.dict())
        if editor.wants_saving:
            # The editor shows its own problems.
            with suppress(editing.RuleError):
                piece = editor.save()
                record = store.record_of(editor.rule_set, key_of(piece))
                log = self.log_change if editor.saved else self.log_addition
                log(request, record, "Edited." if editor.saved else "Added.")
                return self._done(request, f"{piece.name} was saved.")
        response = self._page(request, "admin/tables/editor.html", editor=editor, **context)
        if editor.wants_saving:
            response.status_code = HTTPStatus.UNPROCESSABLE_ENTITY
        return response

    def _restore(self, request: HttpRequest, record: Record) -> HttpResponse:
        if record.key not in editing.originals(record.rule_set):
            raise Http404
        try:
            editing.restore(record.rule_set, record.key)
        except editing.RuleError as error:
            return self._refused(request, error)
        record.refresh_from_db()
        self.log_change(request, record, "Went back to the shipped version.")
        return self._done(request, f"{record} is as shipped again.")

    def has_delete_permission(self, request: HttpRequest, obj: Record | None = None) -> bool:
        return super().has_delete_permission(request, obj) and not (obj and obj.removed)

    def get_deleted_objects(
        self, objs: Iterable[Record], request: HttpRequest
    ) -> tuple[list[str], dict[str, int], set[str], list[str]]:
        """What still needs the piece is shown as protecting it."""
        [record] = objs
        problems = editing.problems_in(record.rule_set, {record.key: None})
        return [record.name], {}, set(), problems

    def delete_model(self, request: HttpRequest, obj: Record) -> None:
        editing.save_checked(obj.rule_set, [], removed=[obj.key])

    def delete_view(
        self, request: HttpRequest, object_id: str, extra_context: Any = None
    ) -> HttpResponse:
        # Django does all of a deletion in a transaction.
        record = self.get_object(request, unquote(object_id))
        if record and request.method == "POST" and self.has_delete_permission(request, record):
            editing.check_ahead(record.rule_set, {record.key: None})
        try:
            return super().delete_view(request, object_id, extra_context)
        except editing.RuleError as error:
            return self._refused(request, error)

    def _page(self, request: HttpRequest, template: str, **context: Any) -> HttpResponse:
        request.current_app = self.admin_site.name
        shared = {**self.admin_site.each_context(request), "opts": self.opts}
        return TemplateResponse(request, template, shared | context)

    def _done(self, request: HttpRequest, message: str) -> HttpResponse:
        self.message_user(request, message, messages.SUCCESS)
        return HttpResponseRedirect(reverse(f"admin:tables_{self.opts.model_name}_changelist"))

    def _refused(self, request: HttpRequest, error: editing.RuleError) -> HttpResponse:
        self.message_user(request, f"Nothing was changed. {error}", messages.ERROR)
        return HttpResponseRedirect(request.path)


@admin.register(TableRecord)
class TableAdmin(PieceAdmin):
    list_display = ("name", "game", "dice", "source", "state")
    list_filter = (GameFilter, "source", "edited")
    search_fields = ("name", "slug", "note", "rows__label")

    def kinds(self, game: str) -> dict[str, str]:
        return {TABLE: "Table"}


@admin.register(DefinitionRecord)
class DefinitionAdmin(PieceAdmin):
    list_display = ("name", "game", "what", "source", "state")
    list_filter = (GameFilter, KindFilter, "source", "edited")
    search_fields = ("name", "slug", "note")

    @admin.display(ordering="kind", description="kind")
    def what(self, record: DefinitionRecord) -> str:
        return VOCABULARIES[record.rule_set.game].definitions[record.kind].title

    def kinds(self, game: str) -> dict[str, str]:
        return {kind: model.title for kind, model in addable_kinds(game).items()}
