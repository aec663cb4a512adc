"""Rows of cells as types of figure, items and skills. One typed into a form is read the same."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any
from unicodedata import normalize

from pydantic import ValidationError

from skirmish.reading import cells
from skirmish.reading.columns import STAT, Sheet
from skirmish.rules.content import USUAL_RANKS, Gear, Profile, Skill, Ware
from skirmish.rules.game import GameRules
from tables.engine.pack import explain

# The text of each role.
Cells = Mapping[str, str]
_NO_FACTION = ("any", "all", "any faction", "all factions", "no faction")


@dataclass
class Reading:
    name: str
    # None if there are faults. Its slug is given when it is saved.
    entry: Profile | Ware | None = None
    # By role, or under "" for the row as a whole.
    faults: dict[str, str] = field(default_factory=dict)
    remarks: list[str] = field(default_factory=list)

    @contextmanager
    def cell(self, role: str) -> Iterator[None]:
        try:
            yield
        except cells.Unreadable as fault:
            self.faults[role] = str(fault)

    def finish(self, kind: type[Profile | Ware], values: dict[str, Any]) -> "Reading":
        if not self.name:
            self.faults["name"] = "It has no name."
        if not self.faults:
            try:
                self.entry = kind(slug="new", name=self.name, source="house", **values)
            except ValidationError as error:
                reason = explain(error).replace("String should have", "it can have")
                self.faults[""] = f"{reason[:1].upper()}{reason[1:]}."
        return self


Reader = Callable[[Cells, GameRules], Reading]


def read_type(row: Cells, game: GameRules) -> Reading:
    reading = Reading(row.get("name", ""))
    rank = normalize("NFKC", row.get("rank", "")).rstrip(".")
    values: dict[str, Any] = {
        "price": 0,
        "stats": [],
        "abilities": cells.read_list(row.get("abilities", "")),
        "rank": "henchman" if cells.is_blank(rank) else cells.singular(rank),
        "faction": "" if cells.is_blank(row.get("faction", "")) else row["faction"],
        "note": row.get("note", ""),
    }
    if values["faction"].casefold() in _NO_FACTION:
        values["faction"] = ""
    with reading.cell("allowed"):
        values["fewest"], values["most"] = cells.read_allowed(row.get("allowed", ""))
    for role in ("price", "fewest", "most", "experience"):
        with reading.cell(role):
            if (number := cells.read_number(row.get(role, ""))) is not None:
                values[role] = number
    if cells.is_blank(row.get("price", "")):
        reading.remarks.append("It has no price, so it is free.")
    for stat in game.stats:
        with reading.cell(STAT + stat.slug):
            if (score := cells.read_score(row.get(STAT + stat.slug, ""))) is not None:
                values["stats"].append({"stat": stat.slug, "value": score})
    if lacking := [stat.name for stat in game.stats if not row.get(STAT + stat.slug)]:
        reading.remarks.append(f"Nothing is given for {', '.join(lacking)}.")
    return reading.finish(Profile, values)


def read_ware(row: Cells, game: GameRules) -> Reading:
    """It is a skill if its kind has that word: "skill", or "Combat skills"."""
    reading = Reading(row.get("name", ""))
    words = [] if cells.is_blank(row.get("group", "")) else row["group"].split()
    group = [word for word in words if word.casefold() not in ("skill", "skills")]
    values: dict[str, Any] = {"group": " ".join(group), "changes": []}
    with reading.cell("price"):
        values["price"] = cells.read_number(row.get("price", ""))
    reminders = []
    for role in ("changes", "reminder"):
        with reading.cell(role):
            changes, left = cells.read_changes(row.get(role, ""), game.stats)
            values["changes"] += [each for each in changes if each not in values["changes"]]
            reminders.append(left)
            if left and role == "changes":
                reading.remarks.append(f"“{left:.60}” changes no stat, so it is a reminder.")
    for stat in game.stats:
        with reading.cell(STAT + stat.slug):
            if change := cells.change_of(stat, row.get(STAT + stat.slug, "")):
                values["changes"].append(change)
        if stat.lower_is_better and any(
            c.stat == stat.slug and c.by > 0 for c in values["changes"]
        ):
            better = f"To improve it, write “{stat.name} improves by 1”."
            reading.remarks.append(f"It makes {stat.name} worse. {better}")
    values["note"] = " ".join(filter(None, [*reminders, row.get("note", "")]))
    values["takers"] = _takers(row.get("takers", ""), game)
    return reading.finish(Gear if len(group) == len(words) else Skill, values)


def _takers(cell: str, game: GameRules) -> list[str]:
    known = [*USUAL_RANKS, *game.ranks, *game.factions, *(each.name for each in game.profiles)]
    takers = []
    for name in cells.read_list(cell):
        name = name.removesuffix(" only").removeprefix("Only ")
        if name.casefold() in ("any", "anyone", "all", "everyone"):
            return []
        is_one = cells.singular(name, known) in known
        parts = [name] if is_one else name.replace(" or ", "/").replace(" and ", "/").split("/")
        takers += [cells.singular(part.strip(), known) for part in parts if part.strip()]
    return takers


def read_sheet(sheet: Sheet, game: GameRules, reader: Reader) -> list[Reading]:
    """A row of one cell is a title, which says what the rows under it are."""
    readings = []
    under: dict[str, str] = {}
    for row in sheet.rows:
        filled = [cell for cell in row if cell]
        if len(filled) == 1 and len(sheet.roles) > 1:
            under |= _title(filled[0], sheet, reader)
            continue
        given = _by_role(sheet, row)
        if given.get("name", "").casefold().strip(":") in ("total", "totals", "sum"):
            sheet.remarks.append("The row of totals was left out.")
        else:
            readings.append(reader({**under, **given}, game))
    seen = set()
    for reading in readings:
        if reading.entry and identity(reading.entry) in seen:
            reading.faults[""] = "It is in this list twice."
        elif reading.entry:
            seen.add(identity(reading.entry))
    return readings


def _title(title: str, sheet: Sheet, reader: Reader) -> dict[str, str]:
    role, noun = "group", "kind"
    if reader is read_type and cells.singular(title) in USUAL_RANKS:
        role, noun = "rank", "class"
    elif reader is read_type:
        role = noun = "faction"
    # Or the name of a spreadsheet would become everyone's faction.
    is_only_title = sum(sum(map(bool, row)) == 1 for row in sheet.rows) == 1
    if role in sheet.roles or (role == "faction" and is_only_title):
        sheet.remarks.append(f"“{title:.60}” is alone on its line, so it was left out.")
        return {}
    if role == "faction" and title.casefold() in _NO_FACTION:
        sheet.remarks.append(f"The rows under “{title}” serve any faction.")
    else:
        sheet.remarks.append(f"“{title:.60}” is taken as the {noun} of the rows under it.")
    return {role: title}


def _by_role(sheet: Sheet, row: list[str]) -> dict[str, str]:
    given: dict[str, str] = {}
    for heading, role, cell in zip(sheet.headings, sheet.roles, row, strict=False):
        if not (role and cell) or (role == "note" and cells.is_blank(cell)):
            continue
        if role == "note" and heading.casefold() not in ("", "note", "notes", "description"):
            cell = f"{heading}: {cell.rstrip('.')}."
        joint = ", " if role in ("abilities", "takers", "changes") else " "
        given[role] = joint.join(filter(None, (given.get(role), cell)))
    return given


def identity(entry: Profile | Ware) -> tuple[str, str, str]:
    """What is pasted again under the same identity is replaced."""
    faction = entry.faction if isinstance(entry, Profile) else ""
    return entry.kind, entry.name.casefold(), faction.casefold()
