"""Types of figure, items and skills: the list, the paste with its preview, and one entry."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from http import HTTPStatus
from typing import Any
from uuid import UUID

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render

from campaigns.house_rules.actions import KeyForm, remove
from campaigns.pages.page import Context, Page, Verb
from campaigns.writes.unit_of_work import Act
from skirmish import sheets
from skirmish.reading import columns
from skirmish.reading.entries import Reader, identity, read_type, read_ware
from skirmish.rules.content import Profile, Ware
from skirmish.rules.game import GameRules
from skirmish.set_up import actions
from skirmish.set_up.forms.entries import EntryForm, PasteForm, cells_of_type, cells_of_ware
from skirmish.set_up.views.frame import Frame


@dataclass(frozen=True)
class List:
    layout: columns.Layout
    reader: Reader
    cells: Callable[[GameRules, Any], dict[str, tuple[str, str, str]]]
    # The first is the kind of an entry that is added by hand.
    kinds: tuple[str, ...]


LISTS = {
    "types": List(columns.TYPES, read_type, cells_of_type, ("profile",)),
    "items": List(columns.WARES, read_ware, cells_of_ware, ("item", "skill")),
}


def listed(request: HttpRequest, campaign_id: UUID, part: str) -> HttpResponse:
    frame, kind = Frame(request, campaign_id, part), LISTS[part]
    game = frame.game
    form_class = PasteForm.of(game, layout=kind.layout, reader=kind.reader)
    present: list[Profile | Ware] = [*game.profiles, *game.gear, *game.skills]
    present = [each for each in present if each.kind in kind.kinds]

    def draw(page: Page) -> Context:
        form = page.form("paste")
        assert isinstance(form, PasteForm)
        known = {identity(each) for each in present}
        rows = []
        for reading in form.readings:
            shown = sheets.listing(reading.entry, game) if reading.entry else None
            rows.append((reading, shown, reading.entry and identity(reading.entry) in known))
        return {
            "form": form,
            "rows": rows,
            "faulty": sum(bool(reading.faults) for reading in form.readings),
            "columns": _columns(form.sheet) if form.sheet else [],
            "present": [sheets.listing(each, game) for each in present],
            "kind": kind.kinds[0],
            "example": _example(part, game),
        }

    verbs = {"paste": Verb(actions.add_entries, form_class, frame.here)}
    if request.POST.get("do") != "paste" or "save" in request.POST:
        return frame.show("entries", draw, verbs)
    # A preview is no action: the form is read, and drawn again.
    form = form_class(request.POST, request.FILES, auto_id="paste-%s")
    form.is_valid()
    page = Page(request, frame.access, verbs, refused={"paste": form})
    context = {**page.context, **frame.context(), **draw(page)}
    status = HTTPStatus.OK if form.sheet else HTTPStatus.UNPROCESSABLE_ENTITY
    return render(request, "skirmish/set_up/entries.html", context, status=status)


def _columns(sheet: columns.Sheet) -> list[tuple[str, str]]:
    """Each column's heading, or else its first cell, with its role."""
    first = max(sheet.rows[:5], key=lambda row: sum(map(bool, row)))
    samples = [*first, *[""] * len(sheet.roles)]
    labels = zip(sheet.headings, samples, sheet.roles, strict=False)
    return [(heading or sample or "Empty", role) for heading, sample, role in labels]


def _example(part: str, game: GameRules) -> str:
    """In the game's own stats."""
    if part == "items":
        change = f"{game.stats[0].better:+} {game.stats[0].name}" if game.stats else ""
        return (
            "Name, Kind, Price, Changes, Reminder, Who\n"
            f"Charm, gear, 10, {change}, , leader\n"
            "Sprint, skill, , , Moves twice once a game,"
        )
    headings = ["Name", "Price", *(stat.short for stat in game.stats), "Abilities", "Class"]
    captain = ["Captain", "60", *(stat.write(4) for stat in game.stats), "Tough", "leader"]
    return f"{', '.join(headings)}, Allowed\n{', '.join(captain)}, 1"


def entry(request: HttpRequest, campaign_id: UUID, kind: str, slug: str = "") -> HttpResponse:
    """With no slug, a new one."""
    part = "types" if kind == Profile.kind else "items"
    frame, of = Frame(request, campaign_id, part), LISTS[part]
    old = frame.game.rules.definitions.get((kind, slug))
    if kind not in of.kinds or (slug and old is None):
        raise Http404
    form = EntryForm.of(
        frame.game,
        reader=of.reader,
        cells=of.cells(frame.game, old),
        is_from_book=old is not None and old.source == "book",
    )
    save = partial(actions.change_entry, old=old) if isinstance(old, Profile | Ware) else _add
    verbs = {"save": Verb(save, form, frame.here), "remove": Verb(remove, KeyForm, frame.here)}
    return frame.show("entry", lambda page: {"form": page.form("save"), "old": old}, verbs)


def _add(act: Act, entry: Profile | Ware) -> None:
    actions.add_entries(act, [entry])
