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

from tables.engine.amounts import first_rolled, fixed
from tables.engine.branches import Choose, RollWithin
from tables.engine.dice import D66Mode, DiceError
from tables.engine.effects import Die, Effect, Nothing, RollOn
from tables.engine.inner_tables import amount_table, choice_table, within_table
from tables.engine.rulebook import Rulebook
from tables.engine.schema import Row, Table
from tables.engine.sentences import wording_for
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

# A table of the rules, or one of the small ones that `inner_tables` makes from an effect.
Purpose = Literal["table", "amount", "within", "choice"]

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
    purpose: Purpose = "table"

    @property
    def is_choice(self) -> bool:
        return self.purpose == "choice"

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
    effects: list[Effect] = []
    rolls: list[PendingRoll] = []
    notes: list[str] = []
    for effect in result.row.effects:
        if inner := _inner_roll(rules, pending, result.row, effect):
            rolls.append(inner)
        elif isinstance(effect, RollOn):
            linked, missing = _linked_rolls(rules, pending, effect)
            rolls += linked
            notes += missing
        elif not isinstance(effect, Nothing):
            effects.append(effect.given(pending.quality) if pending.quality else effect)
    # "Dies, and loses all gear" must take the gear while there is still someone to take it from.
    effects.sort(key=lambda effect: isinstance(effect, Die))
    allowed, too_long = share_allowance(pending, rolls)
    return Step(result, tuple(effects), allowed, (*notes, *too_long))


def _inner_roll(
    rules: Rulebook, parent: PendingRoll, row: Row, effect: Effect
) -> PendingRoll | None:
    """The roll or choice that must be made before it is known what the effect does."""
    purpose: Purpose
    if isinstance(effect, RollWithin):
        purpose, table = "within", within_table(rules, effect, row)
    elif isinstance(effect, Choose):
        purpose, table = "choice", choice_table(rules, effect, row)
    elif first_rolled(effect):
        purpose, table = "amount", amount_table(rules, effect, row.source)
    else:
        return None
    return PendingRoll(table=table, quality=parent.quality, purpose=purpose)


def pass_over(rules: Rulebook, pending: PendingRoll) -> Step:
    """The step for a roll that `is_exhausted`, which needs no dice."""
    table = pending.table
    linked: list[PendingRoll] = []
    missing: list[str] = []
    if table.when_exhausted:
        linked, missing = _linked_rolls(rules, pending, RollOn(table=table.when_exhausted))
    rolls, too_long = share_allowance(pending, linked)
    instead = f"roll on {rolls[0].table.name} instead" if rolls else "nothing is gained"
    notes = (f"No result is left on {table.name}: {instead}.", *missing, *too_long)
    return Step(None, (), rolls, notes)


def _linked_rolls(
    rules: Rulebook, parent: PendingRoll, link: RollOn
) -> tuple[list[PendingRoll], list[str]]:
    """The rolls that a link calls for, or a note if its table has gone."""
    table = rules.tables.get(link.table)
    if table is None:
        name = wording_for(rules).name_of("table", link.table)
        return [], [f"The table “{name}” no longer exists, so its roll is skipped."]
    roll = PendingRoll(table=table, quality=link.quality or parent.quality)
    return [roll] * fixed(link.times), []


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
