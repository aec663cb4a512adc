"""How far an effect really moves a stat, and the record that an injury leaves on a figure."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from tables.engine.amounts import fixed
from tables.engine.figure_effects import Injure
from tables.engine.terms import Stat, Terms
from tables.engine.values import Source, Value

# A figure's own rating in a stat, without gear. None for a stat that they do not have.
RatingOf = Callable[[str], float | None]


class Mark(Value):
    stat: str
    amount: int


class LastingInjury(Value):
    """One time that a figure took an injury. Read what it did through `marks`."""

    name: str
    stat: str = ""
    amount: int = 0
    source: Source
    also: tuple[Mark, ...] = ()

    @property
    def marks(self) -> tuple[Mark, ...]:
        return (Mark(stat=self.stat, amount=self.amount), *self.also) if self.stat else self.also

    def change_to(self, stat: str) -> int:
        further = sum(mark.amount for mark in self.also if mark.stat == stat)
        return further + (self.amount if self.stat == stat else 0)

    def as_stored(self) -> dict[str, Any]:
        return self.model_dump(mode="json", exclude_defaults=True)


def within_limits(stat: Stat, rating: float, amount: int, floor: int | None = None) -> int:
    """As much of a change as the stat's range and the effect's own floor allow."""
    if amount > 0:
        return min(amount, max(int(stat.ceiling - rating), 0))
    lowest = stat.floor if floor is None else max(floor, stat.floor)
    return max(amount, -max(int(rating - lowest), 0))


@dataclass(frozen=True)
class Harm:
    # None if every stat that the injury changes is at its limit, or is one that the figure lacks.
    injury: LastingInjury | None
    # Whether it takes its first stat so low that the figure leaves.
    is_the_end: bool


def harm_from(effect: Injure, terms: Terms, rating_of: RatingOf, source: Source) -> Harm:
    fatal_change = _change_that_ends_it(effect, rating_of)
    marks: list[Mark] = []
    for place, change in enumerate(effect.changes):
        stat, rating = terms.stat(change.stat), rating_of(change.stat)
        if stat is None or rating is None:
            continue
        rating += sum(mark.amount for mark in marks if mark.stat == change.stat)
        amount = within_limits(stat, rating, fixed(change.amount), change.floor)
        if place == 0 and fatal_change:
            # Falling below the floor is just what the rule is about.
            amount = fatal_change
        if amount:
            marks.append(Mark(stat=change.stat, amount=amount))
    if effect.changes and not marks:
        return Harm(None, False)
    first = dict(marks[0]) if marks else {}
    injury = LastingInjury(name=effect.name, source=source, **first, also=tuple(marks[1:]))
    return Harm(injury, bool(fatal_change))


def _change_that_ends_it(effect: Injure, rating_of: RatingOf) -> int:
    """The change to the first stat, if that makes the figure leave. Otherwise 0."""
    rating = rating_of(effect.stat) if effect.stat else None
    if rating is None or effect.leaves_below is None:
        return 0
    amount = fixed(effect.amount)
    if effect.floor is not None:
        amount = max(amount, int(effect.floor - rating))
    return amount if amount < 0 and rating + amount < effect.leaves_below else 0
