"""Exact odds across a roll and all that follows from it, as the engine would resolve them.

What is taken is held as it stands now. That is exact for a first find of its kind; after one, a
table that mixes unique results with others would shift a little.
"""

from collections.abc import Callable, Iterable
from fractions import Fraction
from math import prod

from clans.rules.content import Item
from tables.engine import resolve
from tables.engine.effects import Die, Effect, GainCurrency, GainItem
from tables.engine.resolve import Answer, PendingRoll, Step, Taken
from tables.engine.rulebook import Rulebook

# A roll to make, or one that is made and held, with its natural result.
Prospect = tuple[PendingRoll, int | None]
# The worth of a step, from its own effects and the worth of each follow-up roll.
Measure = Callable[[Iterable[Effect], list[Fraction]], Fraction]


def death(rules: Rulebook, taken: Taken, roll: Prospect) -> Fraction:
    return _chance_of_any(rules, taken, [roll], lambda effect: isinstance(effect, Die))


def legend(rules: Rulebook, taken: Taken, rolls: Iterable[Prospect]) -> Fraction:
    """The chance that these rolls give at least one Legendary Item."""

    def is_legend(effect: Effect) -> bool:
        item = rules.find(Item, effect.item) if isinstance(effect, GainItem) else None
        return item is not None and item.is_legendary

    return _chance_of_any(rules, taken, rolls, is_legend)


def mean_glory(rules: Rulebook, taken: Taken, pending: PendingRoll) -> Fraction:
    def glory(effects: Iterable[Effect], follow_ups: list[Fraction]) -> Fraction:
        own = sum(effect.amount for effect in effects if isinstance(effect, GainCurrency))
        return sum(follow_ups, Fraction(own))

    return _Means(rules, taken, glory).of(pending)


def _chance_of_any(
    rules: Rulebook, taken: Taken, rolls: Iterable[Prospect], counts: Callable[[Effect], bool]
) -> Fraction:
    def none(effects: Iterable[Effect], follow_ups: list[Fraction]) -> Fraction:
        return Fraction(0 if any(map(counts, effects)) else prod(follow_ups))

    misses = _Means(rules, taken, none)
    return 1 - Fraction(prod(misses.of(*roll) for roll in rolls))


class _Means:
    """The mean of a measure. A chain's allowance shrinks at each link, so this always ends."""

    def __init__(self, rules: Rulebook, taken: Taken, measure: Measure) -> None:
        self.rules, self.taken, self.measure = rules, taken, measure
        # By the table's value, not its slug: a roll may hold an older copy of a table.
        self._known: dict[PendingRoll, Fraction] = {}

    def of(self, pending: PendingRoll, natural: int | None = None) -> Fraction:
        if natural is not None:
            answer = Answer(method="real", natural=natural)
            return self._worth(resolve.step(self.rules, self.taken, pending, answer))
        if pending not in self._known:
            self._known[pending] = self._mean(pending)
        return self._known[pending]

    def _mean(self, pending: PendingRoll) -> Fraction:
        left = resolve.results_left(pending, self.taken)
        if not left:
            return self._worth(resolve.pass_over(self.rules, pending))
        total = sum(chance * self.of(pending, natural) for natural, chance in left.items())
        return Fraction(total, sum(left.values()))

    def _worth(self, step: Step) -> Fraction:
        return self.measure(step.effects, [self.of(each) for each in step.pending])
