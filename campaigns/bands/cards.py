"""A figure and an item as every page draws them. A game fills these in from its own rules."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Literal
from uuid import UUID

from campaigns import roster
from campaigns.bands.models import BaseFigure
from campaigns.models.content import content_of
from campaigns.roster import Reminder, StatLine
from tables.engine.effects import every_effect
from tables.engine.rulebook import Rulebook
from tables.engine.schema import Row
from tables.engine.values import Source


@dataclass(frozen=True)
class KitLine:
    """An item that a band has."""

    id: UUID
    name: str
    detail: str = ""
    # These four are as a `Trait` has them, so that `rule.html` draws either.
    reminder: str = ""
    source: Source | None = None
    related: Sequence[Reminder] = ()
    icon: str = ""


@dataclass(frozen=True)
class Trait:
    """A rule that a figure has: an ability, a trick, an injury."""

    name: str
    detail: str = ""
    kind: Literal["ability", "talent", "injury"] = "ability"
    source: Source | None = None
    # What it does. A tap on the name opens it.
    reminder: str = ""
    # The other rules that it names, which open with it.
    related: Sequence[Reminder] = ()

    @property
    def icon(self) -> str:
        return "bandage" if self.kind == "injury" else ""


@dataclass(frozen=True)
class FigureCard:
    figure: BaseFigure
    # Their type, with whatever rank or level goes with it.
    role: str
    value: int
    stats: Sequence[StatLine] = ()
    # Shown only with the working: the strength of each weapon, say.
    further_stats: Sequence[StatLine] = ()
    items: Sequence[KitLine] = ()
    traits: Sequence[Trait] = ()
    # Blank when fit and serving.
    status: str = ""
    # Marks the figure whom the band is built around.
    is_leader: bool = False
    # How the value is made up, in words.
    value_account: str = ""

    @property
    def content(self) -> str:
        """All that the card's markup is drawn from, for a cache's key."""
        return f"{self!r} {content_of(self.figure)}"

    @property
    def thumbnail(self) -> str:
        return self.figure.thumbnail

    @property
    def abilities(self) -> list[Trait]:
        return [trait for trait in self.traits if trait.kind == "ability"]

    @property
    def talents(self) -> list[Trait]:
        return [trait for trait in self.traits if trait.kind == "talent"]

    @property
    def injuries(self) -> list[Trait]:
        return [trait for trait in self.traits if trait.kind == "injury"]

    def frozen(self) -> roster.Figure:
        """For history, print and plain text."""
        return roster.Figure(
            id=str(self.figure.pk),
            name=self.figure.name,
            role=self.role,
            value=self.value,
            status=self.status.capitalize(),
            stats=frozen_stats(self.stats),
            gear=tuple(roster.Line(name=item.name, detail=item.detail) for item in self.items),
            traits=tuple(roster.Line(name=each.name, detail=each.detail) for each in self.traits),
            notes=self.figure.notes,
        )


def reminders_of(rules: Iterable[Trait | KitLine]) -> list[Reminder]:
    """Everything that these would open, once each and in alphabetical order."""
    found: set[Reminder] = set()
    for rule in rules:
        if rule.reminder:
            found.add(Reminder(rule.name, rule.reminder, rule.source))
        found.update(rule.related)
    return sorted(found, key=lambda each: (each.name.casefold(), each.text))


def injury_row(rules: Rulebook, name: str) -> Row | None:
    """The table row that gives the injury of this name, if the campaign still has one."""
    for table in rules.tables.values():
        for row in table.rows:
            if any(getattr(effect, "name", None) == name for effect in every_effect(row.effects)):
                return row
    return None


def frozen_stats(stats: Sequence[StatLine]) -> tuple[roster.Stat, ...]:
    return tuple(roster.Stat(label=s.label, title=s.title, value=s.value) for s in stats)


@dataclass(frozen=True)
class Gauge:
    """A number at the head of a page, with its label."""

    label: str
    value: object
