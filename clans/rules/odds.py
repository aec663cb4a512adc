"""Exact odds across a roll and all that follows from it, as the engine would resolve them.

What is taken is held as it stands now. That is exact for a first find of its kind; after one, a
table that mixes unique results with others would shift a little. Where a row offers a choice,
the player is taken to choose what is best for the odds in question.
"""

from collections import Counter
from collections.abc import Callable, Hashable, Iterable
from fractions import Fraction
from math import prod
from threading import Lock

from cachetools import LRUCache, cached

from clans.rules.content import Item
from tables.engine import resolve
from tables.engine.amounts import fixed
from tables.engine.effects import Die, Effect, GainCurrency, GainItem, RollOn, every_effect
from tables.engine.odds import standing_odds
from tables.engine.resolve import Answer, PendingRoll, Result, Step, Taken
from tables.engine.rulebook import Rulebook
from tables.engine.schema import Table

# A roll to make, or one that is made and held, with its natural result.
Prospect = tuple[PendingRoll, int | None]
# One result for each row that can stand, with its chance.
Results = list[tuple[Result, Fraction]]
# The worth of a step, from its own effects and the worth of each follow-up roll.
Measure = Callable[[Iterable[Effect], list[Fraction]], Fraction]
# Which of the options of a choice the player takes, by their worth.
Preference = Callable[[list[Fraction]], Fraction]


def death(rules: Rulebook, taken: Taken, roll: Prospect) -> Fraction:
    return _chance_of_any(rules, taken, [roll], lambda effect: isinstance(effect, Die), max)


def legend(rules: Rulebook, taken: Taken, rolls: Iterable[Prospect]) -> Fraction:
    """The chance that these rolls give at least one Legendary Item."""
    alike = Counter(rolls).items()
    return 1 - Fraction(prod((1 - _legend(rules, taken, roll)) ** times for roll, times in alike))


def _asked(rules: Rulebook, taken: Taken, roll: Prospect) -> Hashable:
    return rules.fingerprint, frozenset(taken), roll


# Each roll of a Raid shows the odds again, and they change only with what has been found.
@cached(LRUCache(64), key=_asked, lock=Lock())
def _legend(rules: Rulebook, taken: Taken, roll: Prospect) -> Fraction:
    def is_legend(effect: Effect) -> bool:
        item = rules.find(Item, effect.item) if isinstance(effect, GainItem) else None
        return item is not None and item.is_legendary

    return _chance_of_any(rules, taken, [roll], is_legend, min)


def mean_glory(rules: Rulebook, taken: Taken, pending: PendingRoll) -> Fraction:
    def glory(effects: Iterable[Effect], follow_ups: list[Fraction]) -> Fraction:
        own = sum(fixed(effect.amount) for effect in effects if isinstance(effect, GainCurrency))
        return sum(follow_ups, Fraction(own))

    return _Means(rules, taken, glory).of(pending)


def _chance_of_any(
    rules: Rulebook,
    taken: Taken,
    rolls: Iterable[Prospect],
    counts: Callable[[Effect], bool],
    choose: Preference,
) -> Fraction:
    """`choose` is among the chances that there is none."""

    def none(effects: Iterable[Effect], follow_ups: list[Fraction]) -> Fraction:
        return Fraction(0 if any(map(counts, effects)) else prod(follow_ups))

    def never_gives(table: Table) -> bool:
        effects = every_effect(effect for row in table.rows for effect in row.effects)
        return not (
            table.when_exhausted or any(counts(e) or isinstance(e, RollOn) for e in effects)
        )

    misses = _Means(rules, taken, none, is_always_one=never_gives, choose=choose)
    return 1 - Fraction(prod(misses.of(*roll) ** times for roll, times in Counter(rolls).items()))


class _Means:
    """The mean of a measure. A chain's allowance shrinks at each link, so this always ends."""

    def __init__(
        self,
        rules: Rulebook,
        taken: Taken,
        measure: Measure,
        is_always_one: Callable[[Table], bool] = lambda table: False,
        choose: Preference = max,
    ) -> None:
        """`is_always_one` tells the tables whose mean needs no working out."""
        self.is_always_one, self.choose = is_always_one, choose
        self.rules, self.taken, self.measure = rules, taken, measure
        # Both go by a table's identity: a roll may hold an older copy under the same slug, and
        # hashing a long table is slow. The first keeps each table alive, so no id is used twice.
        self._results: dict[tuple[int, int, str], tuple[Table, Results | None]] = {}
        self._means: dict[tuple[int, int, str, int], Fraction] = {}

    def of(self, pending: PendingRoll, natural: int | None = None) -> Fraction:
        if natural is not None:
            return self._worth(resolve.step(self.rules, self.taken, pending, _answer(natural)))
        roll = (id(pending.table), pending.modifier, pending.d66_mode)
        if roll not in self._results:
            is_known = self.is_always_one(pending.table)
            results = None if is_known else _standing_results(pending, self.taken)
            self._results[roll] = pending.table, results
        key = (*roll, pending.allowance)
        if key not in self._means:
            self._means[key] = self._mean(pending, self._results[roll][1])
        return self._means[key]

    def _mean(self, pending: PendingRoll, results: Results | None) -> Fraction:
        if results is None:
            return Fraction(1)
        if not results:
            return self._worth(resolve.pass_over(self.rules, pending))
        worths = [
            (self._worth(resolve.follow(self.rules, pending, result)), chance)
            for result, chance in results
        ]
        if pending.is_choice:
            return self.choose([worth for worth, _ in worths])
        return Fraction(sum(worth * chance for worth, chance in worths))

    def _worth(self, step: Step) -> Fraction:
        return self.measure(step.effects, [self.of(each) for each in step.pending])


def _standing_results(pending: PendingRoll, taken: Taken) -> Results:
    results = [
        (Result(answer=_answer(natural), roll=natural, row=row), chance)
        for row, natural, chance in standing_odds(pending, taken)
    ]
    if pending.purpose == "amount" and results:
        first = results[0][0]
        if not isinstance(first.row.effects[0], GainCurrency | RollOn):
            # No measure depends on this amount, and an injury may roll several, which multiply.
            return [(first, Fraction(1))]
    return results


def _answer(natural: int) -> Answer:
    return Answer(method="picked", natural=natural)
