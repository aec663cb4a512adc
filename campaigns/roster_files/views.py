"""The box, the grid that follows it, and the same grid for corrections."""

from dataclasses import replace
from functools import partial
from typing import Any, cast
from uuid import UUID

from django import forms
from django.http import Http404, HttpRequest, HttpResponse
from django.urls import reverse

from campaigns.bands.system import BandSystem
from campaigns.models import Band
from campaigns.pages.access import Access, campaign_access, fetch
from campaigns.pages.page import Context, Page, Verb
from campaigns.roster_files import actions
from campaigns.roster_files.cells import CellReader
from campaigns.roster_files.drafts import Draft, trial_act, try_out, work_out
from campaigns.roster_files.forms import (
    Fields,
    GridForm,
    brought_up_to_date,
    check_size_in_all,
    digests_of,
    draft_from,
    fields_of,
    posted_grids,
)
from campaigns.roster_files.grids import Grid
from campaigns.roster_files.listing import Listing
from campaigns.roster_files.previews import show_preview
from campaigns.roster_files.questions import BAND
from campaigns.roster_files.sources import Box
from campaigns.roster_files.transcribing.job import Way
from campaigns.roster_files.vocabulary import Vocabulary, vocabulary_of
from campaigns.roster_files.writing import hold_terms, listing_of
from campaigns.words import with_article
from campaigns.writes.refusals import Refusal
from tables.importing.limits import MEGABYTE, MOST_BYTES, ReadError

_USUAL_REASON = "Brought in from our own records"
_LINES_FOR_PAPER, _MORE_LINES = 8, 5


def bring_band(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    access = _with_a_roster(campaign_access(request, campaign_id))
    vocabulary = vocabulary_of(access.campaign)

    def onward(bands: list[Band]) -> str:
        if not bands:
            return reverse("import_band", args=[campaign_id])
        if len(bands) > 1:
            return access.campaign.get_absolute_url()
        return reverse(access.system.band_view, args=[bands[0].pk])

    form = _grid_form(vocabulary, Way.NEW, Way.PAST, Way.WHOLE)
    verbs = {"bring_in": Verb(actions.bring_in, form, then=onward)}
    draw = partial(_draw_import, vocabulary)
    return show_preview(request, access, "campaigns/roster_files/import.html", draw, verbs)


def _draw_import(vocabulary: Vocabulary, page: Page) -> Context:
    request, access, cells = page.request, page.access, CellReader(vocabulary)
    if not access.can_play:
        return {"barred": _read_only(access)}
    players = list(access.campaign.members.filter(has_left=False))
    context: dict[str, Any] = {
        "text": request.POST.get("text", ""),
        "reason": request.POST.get("reason", _USUAL_REASON),
        "formats": _formats(access),
        "example": _example(vocabulary),
        "purse": access.system.money(vocabulary.scribe.purse()),
        "players": players if access.is_organiser and len(players) > 1 else [],
    }
    try:
        grids = posted_grids(request.POST)
        if request.POST.get("do") == "read":
            box = Box(access, cells, players)
            grids, context["remarks"] = box.read(context["text"], request.FILES.getlist("files"))
        elif not grids and "paper" in request.GET:
            grids = [_blank_grid(access)]
        context["grids"] = _tried(page, cells, grids)
    except ReadError as error:
        page.refusal = Refusal(str(error))
        context["error"] = str(error)
        context["grids"] = _untried(page, cells)
    return context


def _formats(access: Access) -> str:
    kinds = "Text, CSV, xlsx, ods, BattleScribe, New Recruit or our own export"
    formats = f"{kinds}, up to {MOST_BYTES // MEGABYTE} MB."
    if not access.is_organiser:
        return formats
    several = f"several files, or a workbook with a sheet for each {access.system.band_word}"
    return f"{formats} For the whole club, choose {several}."


def _blank_grid(access: Access) -> Fields:
    way = Way.PAST if access.can_correct else Way.NEW
    return fields_of(Draft(Listing(), way, access.member.pk if access.member else None))


def _tried(page: Page, cells: CellReader, grids: list[Fields]) -> list[Grid]:
    access = page.access
    assert access.member is not None
    drafts = [draft_from(fields, cells.vocabulary) for fields in grids]
    check_size_in_all([draft.listing for draft in drafts])
    bands = Band.objects.filter(campaign=access.campaign) if drafts else Band.objects.none()
    names = {name.casefold() for name in bands.values_list("name", flat=True)}
    act, drawn = trial_act(access.campaign, access.member), []
    for number, (fields, draft) in enumerate(zip(grids, drafts, strict=True)):
        name = draft.listing.name
        if name and name.casefold() in names:
            taken = (
                f"This campaign already has {with_article(access.system.band_word)} called {name}."
            )
            draft.errors = [*draft.errors, (BAND, f"{taken} Give this one another name.")]
        elif page.request.method == "GET":
            draft.errors = []
        names.add(name.casefold())
        blank_lines = _blank_lines(page) if draft.listing.lines else _LINES_FOR_PAPER
        drawn.append(Grid(number, fields, draft, try_out(act, cells, draft), blank_lines))
    return drawn


def _untried(page: Page, cells: CellReader) -> list[Grid]:
    """A grid that is past a limit is drawn as it was typed, so that nothing is lost."""
    access, drawn = page.access, []
    assert access.member is not None
    if page.request.POST.get("do") == "read":
        return []
    try:
        for number, fields in enumerate(posted_grids(page.request.POST)):
            draft = draft_from(fields, cells.vocabulary)
            nothing = replace(draft, listing=Listing(), way=Way.PAST)
            outcome = try_out(trial_act(access.campaign, access.member), cells, nothing)
            drawn.append(Grid(number, fields, draft, outcome, blank_lines=0))
    except ReadError:
        return []
    return drawn


def _blank_lines(page: Page) -> int:
    return _MORE_LINES if page.request.POST.get("do") == "more" else 1


def _example(vocabulary: Vocabulary) -> str:
    """In the game's own names."""
    system = vocabulary.system
    types = [term.name for term in vocabulary.types.terms]
    items = [
        each.name
        for each in vocabulary.rules.every(system.band_class.item_kind)
        if "/" not in each.name
    ]
    if len(types) < 2 or len(items) < 3:
        return ""
    lines = [f"Sigrun ({types[0]}): {items[0]}, {items[1]}", f"3x {types[1]} - {items[2]}"]
    return "\n".join(["The Grey Wolves", *lines, f"{system.currency}: 120"])


def correct_band(request: HttpRequest, band_id: UUID) -> HttpResponse:
    access = _with_a_roster(fetch(request, Band, band_id)[1])
    sheet = reverse(access.system.band_view, args=[band_id])
    form = _grid_form(vocabulary_of(access.campaign), Way.CORRECTION)
    verbs = {"correct": Verb(actions.correct, form, then=lambda _: sheet, target=band_id)}
    draw = partial(_draw_corrections, band_id)
    return show_preview(request, access, "campaigns/roster_files/corrections.html", draw, verbs)


def _draw_corrections(band_id: UUID, page: Page) -> Context:
    request, access = page.request, page.access
    row = Band.objects.select_related("owner").get(pk=band_id)
    if not (access.member and access.can_change(row) and access.can_correct):
        return {"subject": row, "name": row.name, "barred": _not_yours(access, row)}
    row.campaign, vocabulary = access.campaign, vocabulary_of(access.campaign)
    stored = vocabulary.system.band_class(row, vocabulary.rules)
    hold_terms(vocabulary, stored)
    now, cells = (
        fields_of(Draft(listing_of(vocabulary, stored), Way.CORRECTION)),
        CellReader(vocabulary),
    )
    context = {"subject": row, "name": row.name, "reason": request.POST.get("reason", "")}
    try:
        posted = posted_grids(request.POST)
        fields = (brought_up_to_date(posted[0], now) if posted else now) | {"was": digests_of(now)}
        draft = replace(draft_from(fields, vocabulary), way=Way.CORRECTION)
        band = vocabulary.system.band_class(row, vocabulary.rules)
        outcome = work_out(
            trial_act(access.campaign, access.member), cells, draft, band, is_trial=True
        )
    except ReadError as error:
        page.refusal = Refusal(str(error))
        return {**context, "grids": _untried(page, cells)}
    changes = [change for _, change in actions.changes_in_words(outcome.job)]
    if draft.listing.money not in (None, stored.balance):
        money = access.system.money
        changes.append(f"{money(stored.balance)} becomes {money(draft.listing.money or 0)}")
    grid = Grid(0, fields, draft, outcome, _blank_lines(page))
    return {**context, "grids": [grid], "changes": changes}


def _with_a_roster(access: Access) -> Access:
    if not isinstance(access.system, BandSystem):
        raise Http404
    return access


def _read_only(access: Access) -> str:
    if access.campaign.archived:
        return "This campaign is archived, so it is read-only."
    return "You can look at this campaign, but not change it."


def _not_yours(access: Access, band: Band) -> str:
    if not access.can_play:
        return _read_only(access)
    if access.owns(band):
        return "In this campaign only an organiser may make corrections."
    return f"Only {band.owner} or an organiser can change this {access.system.band_word}."


def _grid_form(vocabulary: Vocabulary, *ways: Way) -> type[forms.Form]:
    return cast(type[forms.Form], partial(GridForm, vocabulary=vocabulary, ways=ways))
