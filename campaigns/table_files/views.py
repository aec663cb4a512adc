"""The two import pages. Each posts to itself: first for a preview, and then with `save`."""

from http import HTTPStatus
from typing import Any
from uuid import UUID, uuid4

from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import render

from campaigns.pages.page import go_to
from campaigns.table_files.actions import arrivals_in
from campaigns.table_files.destinations import Destination, IntoCampaign
from campaigns.table_files.preview import RulesPreview
from campaigns.table_files.sources import FileForm, Source, TextOrFileForm
from campaigns.writes.refusals import Refusal
from tables.editing import check_ahead, problems_in
from tables.engine.pack import Contents, PackError, read_file
from tables.engine.rulebook import Rulebook
from tables.engine.schema import Table
from tables.importing.limits import ReadError
from tables.pieces import key_of, pieces_of


def import_table(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    return table_page(IntoCampaign(request, campaign_id))


def import_pack(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    return pack_page(IntoCampaign(request, campaign_id))


def table_page(into: Destination) -> HttpResponse:
    request = into.request
    form = TextOrFileForm(*_sent(request))
    if form.is_valid():
        try:
            preview = _preview(into, form.cleaned_data["source"], request.POST)
        except ReadError as error:
            form.refuse(error)
        else:
            if "save" in request.POST:
                return _save_tables(into, form, preview)
            return _draw(into, "table_preview", form, preview=preview, source=preview.source)
    replacing = into.rules.tables.get(request.GET.get("replace", ""))
    return _draw(into, "import_table", form, replacing=replacing)


def _preview(into: Destination, source: Source, posted: QueryDict) -> RulesPreview:
    return RulesPreview(into.rule_set, into.rules, into.currency, source, posted, into.request.GET)


def _save_tables(into: Destination, form: TextOrFileForm, preview: RulesPreview) -> HttpResponse:
    source = preview.source
    try:
        if arrivals := arrivals_in(preview):
            check_ahead(into.rule_set, {key_of(each.table): each.table for each in arrivals})
            into.save_tables(arrivals)
    except Refusal as refusal:
        return _draw(into, "table_preview", form, refusal, preview=preview, source=source)
    if (posted := preview.next_posted()) is None:
        return go_to(into.request, into.url_of(arrivals[0].table) if arrivals else into.rules_url)
    # Afresh, since the next tables may roll on those just saved.
    into.reload()
    return _draw(into, "table_preview", form, preview=_preview(into, source, posted), source=source)


def pack_page(into: Destination) -> HttpResponse:
    request, refused = into.request, None
    form = FileForm(*_sent(request))
    if not form.is_valid():
        return _draw(into, "import_pack", form)
    source = form.cleaned_data["source"]
    try:
        pack = read_file(into.rules.game, source.file_name, source.data)
        if not (pack.pieces or pack.removed):
            raise PackError(f"{source.file_name}: it holds no house rules")
    except PackError as error:
        form.refuse(error)
        return _draw(into, "import_pack", form)
    # Before saving, which then finds this answer ready when it asks again under the lock.
    problems = problems_in(into.rule_set, {**dict.fromkeys(pack.removed), **pack.pieces})
    if "save" in request.POST:
        try:
            into.save_pack(pack)
        except Refusal as refusal:
            refused = refusal
        else:
            return go_to(request, into.rules_url)
    shown = {"source": source, "changes": _changes(into.rules, pack), "problems": problems}
    return _draw(into, "pack_preview", form, refused, **shown)


def _changes(rules: Rulebook, pack: Contents) -> dict[str, list[tuple[str, Any]]]:
    """Each piece with the name of its kind, under what the pack would do with it."""
    present = pieces_of(rules)
    groups = {
        "Added": [piece for key, piece in pack.pieces.items() if key not in present],
        "Replaced": [p for key, p in pack.pieces.items() if present.get(key, p) != p],
        "Removed": [present[key] for key in pack.removed if key in present],
        "The same as now": [p for key, p in pack.pieces.items() if present.get(key) == p],
    }
    return {
        heading: [("Table" if isinstance(p, Table) else p.title, p) for p in pieces]
        for heading, pieces in groups.items()
        if pieces
    }


def _sent(request: HttpRequest) -> tuple[Any, ...]:
    return (request.POST, request.FILES) if request.method == "POST" else ()


def _draw(
    into: Destination, template: str, form: FileForm, refusal: Refusal | None = None, **context: Any
) -> HttpResponse:
    context |= {"form": form, "key": uuid4().hex, "back": into.rules_url} | into.context(refusal)
    status = HTTPStatus.UNPROCESSABLE_ENTITY if form.errors else HTTPStatus.OK
    status = refusal.status if refusal else status
    return render(into.request, f"campaigns/table_files/{template}.html", context, status=status)
