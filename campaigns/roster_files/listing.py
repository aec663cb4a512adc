"""A roster as plain text in the cells of the grid, before any of it is matched to the rules."""

from dataclasses import dataclass, field
from typing import NamedTuple


class Record(NamedTuple):
    won: int = 0
    drew: int = 0
    lost: int = 0


@dataclass
class Line:
    """One figure."""

    name: str = ""
    type: str = ""
    # Gear, injuries and the rest, parted by commas.
    has: str = ""
    notes: str = ""
    # As they stand on paper, by key. One that is left out is whatever the rules make it.
    stats: dict[str, str] = field(default_factory=dict)
    # What the file says that the figure costs, with gear.
    price: int | None = None
    # Tells it from the other lines, however they are edited. A stored figure's is its id.
    key: str = ""
    # How many figures its line in the file stood for, and which of them this is.
    copies: int = 1
    copy: int = 0
    is_removed: bool = False

    @property
    def is_blank(self) -> bool:
        return not (self.name or self.type or self.has or self.notes or self.stats)

    def add(self, text: str) -> None:
        self.has = joined(self.has, text)

    def note(self, text: str) -> None:
        self.notes = joined(self.notes, text, "\n")


@dataclass
class Listing:
    name: str = ""
    lines: list[Line] = field(default_factory=list)
    money: int | None = None
    stash: str = ""
    # By the key of the game's `BandPart`.
    parts: dict[str, str] = field(default_factory=dict)
    record: Record = field(default_factory=Record)
    # Whose the file says that it is, and what it says that the whole band costs.
    player: str = ""
    total: int | None = None
    # Text that belongs to no figure and no box.
    loose: list[str] = field(default_factory=list)
    # What the player should know of how it was read.
    remarks: list[str] = field(default_factory=list)
    # Set where the file itself says that the band has played.
    has_played: bool = False
    # Written by this app, so that it is a roster even with nobody in it.
    is_ours: bool = False
    # The name of the file or the sheet.
    origin: str = ""

    def add_to_part(self, key: str, text: str, separator: str = ", ") -> None:
        self.parts[key] = joined(self.parts.get(key, ""), text, separator)


def joined(first: str, second: str, separator: str = ", ") -> str:
    return separator.join(text for text in (first, second) if text)
