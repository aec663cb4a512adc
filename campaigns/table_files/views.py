"""The two import pages. Each posts to itself: first for a preview, and then with `save`."""

from collections.abc import Callable
from http import HTTPStatus
from typing import Any, TypeVar
from uuid import UUID, uuid4

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse

from campaigns.house_rules.actions import editor_access
from campaigns.pages.forms import TicketForm
from campaigns.pages.page import Page, first_error, go_to
from campaigns.table_files import actions
from campaigns.table_files.preview import Preview
from campaigns.table_files.sources import FileForm, TextOrFileForm
from campaigns.writes.refusals import Refusal, outdated
from campaigns.writes.unit_of_work import Act, Ticket, acting
from tables.editing import check_ahead, problems_in
from tables.engine.pack import Contents, PackError, read_file
from tables.engine.rulebook import Rulebook
from tables.engine.schema import Table
from tables.importing.limits import ReadError
from tables.pieces import key_of, pieces_of

R = TypeVar("R")


def import_table(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    page = Page(request, editor_access(request, campaign_id))
    form = TextOrFileForm(*_sent(request))
    if form.is_valid():
        try:
            preview = Preview(page.access, form.cleaned_data["source"], request.POST, request.GET)
        except ReadError as error:
            form.refuse(error)
        else:
            return _preview_table(page, form, preview)
    replacing = page.access.campaign.rules.tables.get(request.GET.get("replace", ""))
    return _draw(page, "import_table", form, replacing=replacing)


def _preview_table(page: Page, form: TextOrFileForm, preview: Preview) -> HttpResponse:
    request, campaign_id = page.request, page.access.campaign.pk
    if "save" in request.POST:
        try:
            table = _save_table(page, preview)
        except Refusal as refusal:
            page.refusal = refusal
        else:
            if (posted := preview.next_posted()) is None:
                return go_to(request, reverse("rule_table", args=[campaign_id, table.slug]))
            # Afresh, since the next table may roll on the one just saved.
            page.access = editor_access(request, campaign_id)
            preview = Preview(page.access, preview.source, posted, request.GET)
    return _draw(page, "table_preview", form, preview=preview, source=preview.source)


def _save_table(page: Page, preview: Preview) -> Table:
    if any(not asked.chosen for asked in preview.questions):
        raise Refusal("Nothing was saved: a question above the rows needs your answer.")
    if not preview.form.is_bound:
        raise outdated("The table now reads differently. Check it, and save again.")
    if not preview.form.is_valid():
        raise Refusal("Nothing was saved: a field needs correcting.")
    rule_set = page.access.campaign.rule_set
    table = actions.table_to_save(rule_set, preview.form)
    check_ahead(rule_set, {key_of(table): table})
    return _act(page, lambda act: actions.save_table(act, preview.form))


def import_pack(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    page = Page(request, editor_access(request, campaign_id))
    rules = page.access.campaign.rules
    form = FileForm(*_sent(request))
    if not form.is_valid():
        return _draw(page, "import_pack", form)
    source = form.cleaned_data["source"]
    try:
        pack = read_file(rules.game, source.file_name, source.data)
        if not (pack.pieces or pack.removed):
            raise PackError(f"{source.file_name}: it holds no house rules")
    except PackError as error:
        form.refuse(error)
        return _draw(page, "import_pack", form)
    # Before saving, which then finds this answer ready when it asks again under the lock.
    rule_set = page.access.campaign.rule_set
    problems = problems_in(rule_set, {**dict.fromkeys(pack.removed), **pack.pieces})
    if "save" in request.POST:
        try:
            _act(page, lambda act: actions.save_pack(act, pack))
        except Refusal as refusal:
            page.refusal = refusal
        else:
            return go_to(request, reverse("rules", args=[campaign_id]))
    changes = _changes(rules, pack)
    return _draw(page, "pack_preview", form, source=source, changes=changes, problems=problems)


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


def _act(page: Page, action: Callable[[Act], R]) -> R:
    ticket = TicketForm(page.request.POST)
    if not ticket.is_valid():
        raise Refusal(first_error(ticket))
    assert page.access.member is not None
    with acting(page.access.member, Ticket(**ticket.cleaned_data)) as act:
        result = action(act)
    assert act.action is not None
    messages.success(page.request, act.action.summary)
    return result


def _draw(page: Page, template: str, form: FileForm, **context: Any) -> HttpResponse:
    access = page.access
    context |= {"page": page, "access": access, "campaign": access.campaign, "form": form}
    context |= {"system": access.system, "key": uuid4().hex}
    status = HTTPStatus.UNPROCESSABLE_ENTITY if form.errors else HTTPStatus.OK
    status = page.refusal.status if page.refusal else status
    return render(page.request, f"campaigns/table_files/{template}.html", context, status=status)
