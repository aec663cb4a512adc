"""The step function: one pending roll and one answer give effects and the next pending rolls.

Nothing here throws a die unless it is handed a generator, and nothing is stored.
"""

from bisect import bisect
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import accumulate, groupby
from math import lcm
from random import Random
from typing import Literal

from tables.engine.dice import D66Mode, DiceError
from tables.engine.effects import Effect, RollOn
from tables.engine.rulebook import Rulebook
from tables.engine.schema import Row, Table
from tables.engine.values import Value

# Follow-up rolls share out their parent's allowance, so a chain ends however it branches or loops.
LONGEST_CHAIN = 60
# After this many forced re-rolls the app draws among the results left, which has the same odds.
APP_REROLLS = 3

Method = Literal["app", "real", "picked", "among_left"]
METHODS: dict[Method, str] = {
    "app": "app dice",
    "real": "real dice",
    "picked": "picked by hand",
    "among_left": "app dice, among the results left",
}

# What cannot be gained now, by `Effect.claim()`, each with the reason.
Taken = Mapping[str, str]


class PendingRoll(Value):
    """A roll that is owed. It holds its own copy of the table, which no later edit reaches."""

    table: Table
    modifier: int = 0
    d66_mode: D66Mode = "step"
    # What an earlier link passed down: see `effects.PASSED_DOWN`.
    quality: str = ""
    rerolls: int = 0
    allowance: int = LONGEST_CHAIN

    def look_up(self, natural: int) -> tuple[int, Row]:
        return self.table.look_up(natural, self.modifier, self.d66_mode)


class Answer(Value):
    method: Method
    natural: int
    faces: tuple[int, ...] = ()


class Result(Value):
    """An answer read against its table."""

    answer: Answer
    roll: int
    row: Row
    reroll_reason: str = ""


@dataclass(frozen=True)
class Step:
    result: Result | None
    effects: tuple[Effect, ...] = ()
    pending: tuple[PendingRoll, ...] = ()
    notes: tuple[str, ...] = ()

    @property
    def is_reroll(self) -> bool:
        """Whether the result does not stand, and `pending` is the same roll once more."""
        return bool(self.result and self.result.reroll_reason)


def reroll_reason(row: Row, taken: Taken) -> str:
    """Why this row does not stand, or nothing if it does."""
    if row.rolls_again:
        return "The row says to roll again."
    return next((taken[e.claim()] for e in row.effects if e.claim() in taken), "")


def results_left(pending: PendingRoll, taken: Taken) -> dict[int, Fraction]:
    """The natural rolls that would stand, with their chances before any re-roll."""
    chances = pending.table.die.chances
    return {n: chances[n] for _, naturals in standing_rows(pending, taken) for n in naturals}


def is_exhausted(pending: PendingRoll, taken: Taken) -> bool:
    naturals = pending.table.die.chances
    return all(reroll_reason(pending.look_up(natural)[1], taken) for natural in naturals)


def app_answer(pending: PendingRoll, taken: Taken, rng: Random) -> Answer:
    if pending.rerolls >= APP_REROLLS:
        return answer_among_left(pending, taken, rng)
    dice = pending.table.die
    faces = dice.throw(rng)
    return Answer(method="app", natural=dice.total(faces), faces=faces)


def answer_among_left(pending: PendingRoll, taken: Taken, rng: Random) -> Answer:
    left = results_left(pending, taken)
    scale = lcm(*(chance.denominator for chance in left.values()))
    # Not `rng.sample`, whose counts overflow on dice such as 10D100.
    ways = list(accumulate(int(chance * scale) for chance in left.values()))
    natural = list(left)[bisect(ways, rng.randrange(ways[-1]))]
    return Answer(method="among_left", natural=natural, faces=pending.table.die.faces_of(natural))


def typed_answer(pending: PendingRoll, typed: str) -> Answer:
    natural, faces = pending.table.die.read(typed)
    return Answer(method="real", natural=natural, faces=faces)


def standing_rows(pending: PendingRoll, taken: Taken) -> list[tuple[Row, list[int]]]:
    """Each row that can stand, with the natural rolls that give it."""
    found: list[tuple[Row, list[int]]] = []
    # A higher roll never gives an earlier row, so each row's rolls come together.
    for row, naturals in groupby(pending.table.die.chances, lambda n: pending.look_up(n)[1]):
        if not reroll_reason(row, taken):
            found.append((row, list(naturals)))
    return found


def pickable(pending: PendingRoll, taken: Taken) -> dict[int, Row]:
    """Each row that can stand, by the lowest natural roll that gives it."""
    return {naturals[0]: row for row, naturals in standing_rows(pending, taken)}


def picked_answer(pending: PendingRoll, natural: int, taken: Taken) -> Answer:
    pending.table.die.check(natural)
    if reason := reroll_reason(pending.look_up(natural)[1], taken):
        raise DiceError(f"That result cannot be picked. {reason}")
    return Answer(method="picked", natural=natural)


def step(rules: Rulebook, taken: Taken, pending: PendingRoll, answer: Answer) -> Step:
    pending.table.die.check(answer.natural)
    roll, row = pending.look_up(answer.natural)
    result = Result(answer=answer, roll=roll, row=row, reroll_reason=reroll_reason(row, taken))
    if result.reroll_reason:
        return Step(result, pending=(pending.model_copy(update={"rerolls": pending.rerolls + 1}),))
    return follow(rules, pending, result)


def follow(rules: Rulebook, pending: PendingRoll, result: Result) -> Step:
    """What comes of a result that stands."""
    links = [effect for effect in result.row.effects if isinstance(effect, RollOn)]
    effects = [effect for effect in result.row.effects if not isinstance(effect, RollOn)]
    if pending.quality:
        effects = [effect.given(pending.quality) for effect in effects]
    return Step(result, tuple(effects), *_follow_ups(rules, pending, links))


def pass_over(rules: Rulebook, pending: PendingRoll) -> Step:
    """The step for a roll that `is_exhausted`, which needs no dice."""
    table = pending.table
    links = [RollOn(table=table.when_exhausted)] if table.when_exhausted else []
    rolls, notes = _follow_ups(rules, pending, links)
    instead = f"roll on {rolls[0].table.name} instead" if rolls else "nothing is gained"
    return Step(None, (), rolls, (f"No result is left on {table.name}: {instead}.", *notes))


def _follow_ups(
    rules: Rulebook, parent: PendingRoll, links: list[RollOn]
) -> tuple[tuple[PendingRoll, ...], tuple[str, ...]]:
    rolls, missing = [], []
    for link in links:
        if table := rules.tables.get(link.table):
            rolls.append(PendingRoll(table=table, quality=link.quality or parent.quality))
        else:
            missing.append(f"The table “{link.table}” no longer exists, so its roll is skipped.")
    allowed, too_long = share_allowance(parent, rolls)
    return allowed, (*missing, *too_long)


def share_allowance(
    parent: PendingRoll, rolls: Sequence[PendingRoll]
) -> tuple[tuple[PendingRoll, ...], tuple[str, ...]]:
    """The follow-ups, each with its share. If there is none to give, a note on each instead."""
    if not rolls:
        return (), ()
    share = (parent.allowance - 1) // len(rolls)
    if share < 1:
        too_long = "This chain of rolls has run too long, so {} is skipped."
        return (), tuple(too_long.format(roll.table.name) for roll in rolls)
    return tuple(roll.model_copy(update={"allowance": share}) for roll in rolls), ()
