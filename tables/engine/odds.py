"""Exact odds, from the same rows that resolve a roll."""

from collections.abc import Callable
from fractions import Fraction

from tables.engine.resolve import PendingRoll, Taken, results_left
from tables.engine.schema import Row


def row_odds(pending: PendingRoll, taken: Taken | None = None) -> list[tuple[Row, Fraction]]:
    """Each row's chance of being the one that stands, once re-rolls are done."""
    left = results_left(pending, taken or {})
    standing = sum(left.values())
    by_span = dict.fromkeys((row.span for row in pending.table.rows), Fraction(0))
    for natural, chance in left.items():
        by_span[pending.look_up(natural)[1].span] += chance / standing
    return [(row, by_span[row.span]) for row in pending.table.rows]


def expectation(
    pending: PendingRoll, worth: Callable[[Row], int | Fraction], taken: Taken | None = None
) -> Fraction:
    """The mean of `worth` over one roll. With a yes-or-no `worth` this is a chance."""
    return sum((chance * worth(row) for row, chance in row_odds(pending, taken)), Fraction(0))


def at_least_once(chance: Fraction, tries: int) -> Fraction:
    return 1 - (1 - chance) ** tries
