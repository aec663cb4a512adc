"""A map as people type it: a line for each Sea, with its Regions after a colon or a dash.

Where the text could mean two things, the reader takes the likelier and notes its doubt, so that
the player can be asked.
"""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from aegir.rules.map_lines import DIVIDER, Line, split_line
from aegir.rules.names import (
    LONGEST_NAME,
    MOST_NAMES,
    MapError,
    joined,
    read_names,
    spelling,
    tidy,
    write_names,
)
from tables.engine.values import Name, Value

__all__ = [
    "LONGEST_NAME",
    "MOST_NAMES",
    "MOST_SEAS",
    "MapError",
    "MapReading",
    "MappedSea",
    "read_map",
    "read_names",
    "read_typed_map",
    "spelling",
    "write_map",
]

MOST_SEAS = 30
_COLUMN_TITLES = re.compile(r"seas?(?: name)?\W+(?:touching |its )?regions?\W*", re.IGNORECASE)
_REVERSED_TITLES = re.compile(r"regions?\W+seas?\W*", re.IGNORECASE)
# Marks that are likelier to be a line's punctuation than a part of a name.
_STRAY_MARKS = re.compile(r'[,;()\[\]#"“”]|\. |\d[-.]\d')


class MappedSea(Value):
    name: Name
    regions: tuple[Name, ...]


@dataclass(frozen=True)
class MapReading:
    seas: list[MappedSea]
    # What was guessed, each as a sentence.
    doubts: list[str]


@dataclass
class _Draft:
    """A Sea whose Regions may go on over further lines."""

    name: str
    first: Line
    last: Line
    regions: list[str] = field(default_factory=list)

    @property
    def is_heading(self) -> bool:
        return self.first.sea is None or not self.first.names


def read_map(text: str) -> list[MappedSea]:
    return read_typed_map(text).seas


def read_typed_map(text: str) -> MapReading:
    reader, follows_gap = _Reader(), False
    for number, typed in enumerate(text.splitlines(), 1):
        try:
            if line := split_line(number, typed, follows_gap=follows_gap):
                reader.read(line)
        except MapError as error:
            raise MapError(f"Line {number}: {error}") from error
        follows_gap = not typed.strip()
    if text.strip() and not reader.drafts:
        raise MapError("That names no Sea. To forget the map, leave the box empty.")
    seas = [MappedSea(name=each.name, regions=tuple(each.regions)) for each in reader.drafts]
    return MapReading(seas, [*reader.doubts, *_odd_seas(reader.drafts), *_odd_regions(seas)])


def write_map(seas: Iterable[MappedSea]) -> str:
    return "\n".join(f"{sea.name}: {write_names(sea.regions)}".strip() for sea in seas)


class _Reader:
    def __init__(self) -> None:
        self.drafts: list[_Draft] = []
        self.doubts: list[str] = []

    def read(self, line: Line) -> None:
        words = f"{line.sea or ''} {line.names}".strip()
        if _REVERSED_TITLES.fullmatch(words):
            raise MapError("Put each Sea first, and then the Regions that touch it.")
        if _COLUMN_TITLES.fullmatch(words):
            return
        if _COLUMN_TITLES.match(words) or ("\t" in line.names and "," in line.names):
            self.doubts.append(f"Line {line.number}: every further column was read as Regions.")
        if line.sea is not None:
            self._begin(line, line.sea, read_names(line.names))
            return
        names = read_names(line.names)
        if not names:
            return
        above = self.drafts[-1] if self.drafts else None
        if above and _surely_continues(above, line):
            self._extend(above, line, names)
        elif above and _may_continue(above, line, names):
            self._extend(above, line, names)
            self.doubts.append(f"Line {line.number} was read as more Regions of {above.name}.")
        else:
            self._begin(line, names[0], names[1:])
            if names[1:]:
                self.doubts.append(f"Line {line.number} has no colon: its Sea may be {names[0]}.")

    def _begin(self, line: Line, typed_name: str, regions: list[str]) -> None:
        name = tidy(typed_name)
        if quoted := re.fullmatch(r'"([^"]+)"', name):
            name = tidy(quoted[1])
        if not name:
            raise MapError("Put the Sea's name before the colon.")
        if spelling(name, (each.name for each in self.drafts)):
            raise MapError(f"{name} is already on the map.")
        if len(self.drafts) == MOST_SEAS:
            raise MapError(f"A map has at most {MOST_SEAS} Seas.")
        self.drafts.append(_Draft(name, line, line))
        self._extend(self.drafts[-1], line, regions)

    def _extend(self, draft: _Draft, line: Line, regions: list[str]) -> None:
        known = [region for each in self.drafts for region in each.regions]
        draft.regions = joined(draft.regions, (spelling(name, known) or name for name in regions))
        draft.last = line
        if len(draft.regions) > MOST_NAMES:
            raise MapError(f"List at most {MOST_NAMES} names.")
        # After a comma, "and" ends a list. With no comma, it may as well be inside one name.
        if len(regions) == 2 and re.fullmatch(r"(?i)[^,;]+(?: and |&|/)[^,;]+", line.names):
            self.doubts.append(
                f"Line {line.number}: “{line.names}” was read as two Regions. "
                "If it is one, put it in quotes."
            )


def _surely_continues(above: _Draft, line: Line) -> bool:
    if above.is_heading and line.depth > above.first.depth:
        return True
    return not line.follows_gap and (above.last.runs_on or line.names.startswith(","))


def _may_continue(above: _Draft, line: Line, names: list[str]) -> bool:
    if line.depth > above.first.depth:
        return True
    if above.first.sea is None:
        # Under a bare name a list is its Regions. Under a list, it is the next row of a table.
        return len(names) > 1 and not above.regions
    return len(names) > 1 or (above.is_heading and not line.follows_gap)


def _odd_seas(drafts: list[_Draft]) -> Iterator[str]:
    for draft in drafts:
        where = f"Line {draft.first.number}: “{draft.name}” was read as"
        # With nothing after it, the first line may be a title, and a bare name a wrapped Region.
        if not draft.regions and (draft.first.sea is None or draft is drafts[0]):
            yield f"{where} a Sea that touches no Region."
        elif _has_stray_marks(draft.name):
            yield f"{where} the name of one Sea."


def _odd_regions(seas: list[MappedSea]) -> Iterator[str]:
    by_letters: dict[str, str] = {}
    for region in joined(*(sea.regions for sea in seas)):
        letters = "".join(filter(str.isalnum, region.casefold()))
        if (twin := by_letters.setdefault(letters, region)) != region:
            yield f"“{twin}” and “{region}” were read as two Regions."
        elif spelling(region, (sea.name for sea in seas)):
            yield f"“{region}” was read as both a Sea and a Region."
        elif _has_stray_marks(region):
            yield f"“{region}” was read as the name of one Region."


def _has_stray_marks(name: str) -> bool:
    return bool(_STRAY_MARKS.search(name) or DIVIDER.search(name))
