"""Exact odds, from the same rows that resolve a roll."""

from collections.abc import Callable
from fractions import Fraction

from tables.engine.resolve import PendingRoll, Taken, standing_rows
from tables.engine.schema import Row


def standing_odds(pending: PendingRoll, taken: Taken) -> list[tuple[Row, int, Fraction]]:
    """Each row that can stand, its lowest natural roll, and its chance once re-rolls are done."""
    chances = pending.table.die.chances
    rows = [(row, ns[0], sum(chances[n] for n in ns)) for row, ns in standing_rows(pending, taken)]
    standing = sum(chance for *_, chance in rows)
    return [(row, natural, Fraction(chance) / standing) for row, natural, chance in rows]


def row_odds(pending: PendingRoll, taken: Taken | None = None) -> list[tuple[Row, Fraction]]:
    """Every row's chance of being the one that stands."""
    by_span = {row.span: chance for row, _, chance in standing_odds(pending, taken or {})}
    return [(row, by_span.get(row.span, Fraction(0))) for row in pending.table.rows]


def expectation(pending: PendingRoll, worth: Callable[[Row], int]) -> Fraction:
    """The mean of `worth` over one roll. With a yes-or-no `worth` this is a chance."""
    return sum((chance * worth(row) for row, chance in row_odds(pending)), Fraction(0))
