"""A band as plain values that any game can fill in: for history, print and plain text."""

from dataclasses import dataclass
from typing import NamedTuple
from uuid import UUID

from tables.engine.values import Source, Value


class StatLine(NamedTuple):
    """A stat as a page shows it. History keeps only a `Stat`."""

    label: str
    title: str
    value: str
    # "up" or "down" from the figure's profile, or blank.
    trend: str = ""
    # How it is made up, in words.
    account: str = ""


class Reminder(NamedTuple):
    """What a rule does, as the campaign words it today. History does not keep it."""

    name: str
    text: str
    source: Source | None = None


@dataclass(frozen=True)
class Life:
    """A figure who serves in a band, or once did."""

    id: str
    name: str
    role: str
    # "serving", "fallen" or "gone".
    fate: str
    band_id: UUID | None = None
    # The addresses of their photo, if they have one.
    thumbnail: str = ""
    photo_url: str = ""


class Line(Value):
    name: str
    detail: str = ""


class Stat(Value):
    label: str
    title: str
    value: str


class Figure(Value):
    id: str
    name: str
    role: str
    value: int
    # Blank when fit; otherwise "Recovering" or the like.
    status: str = ""
    health: int = 0
    stats: tuple[Stat, ...] = ()
    weapons: tuple[Line, ...] = ()
    gear: tuple[Line, ...] = ()
    traits: tuple[Line, ...] = ()
    notes: str = ""


class Section(Value):
    title: str
    lines: tuple[Line, ...]


class Roster(Value):
    """Frozen into the chronicle as a post-game closes, so add only fields that have defaults."""

    name: str
    value: int
    balance: int
    figures: tuple[Figure, ...] = ()
    sections: tuple[Section, ...] = ()
