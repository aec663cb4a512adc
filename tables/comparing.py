"""A table's odds, and how one version of a piece differs from another."""

from collections import defaultdict
from dataclasses import dataclass
from fractions import Fraction
from math import inf
from operator import itemgetter

from tables.engine.odds import row_odds
from tables.engine.resolve import PendingRoll
from tables.engine.rulebook import Rulebook
from tables.engine.schema import Row, Table
from tables.engine.sentences import what_it_does
from tables.pieces import Piece
from tables.wording import Chance, describe, facts


@dataclass(frozen=True)
class Bar:
    row: Row
    chance: Chance
    # In hundredths of the likeliest row's bar.
    length: float
    effects: list[str]


@dataclass(frozen=True)
class Shift:
    label: str
    before: Chance
    after: Chance
    before_length: float
    after_length: float


@dataclass(frozen=True)
class Difference:
    """Either side is blank where that version has nothing."""

    what: str
    before: str
    after: str


@dataclass(frozen=True)
class Comparison:
    differences: list[Difference]
    shifts: list[Shift]
    is_of_tables: bool


def bars(rules: Rulebook, table: Table) -> list[Bar]:
    odds = row_odds(PendingRoll(table=table))
    top = max(chance for _, chance in odds)
    return [
        Bar(row, Chance(chance), _length(chance, top), [what_it_does(rules, row)])
        for row, chance in odds
    ]


def compare(rules: Rulebook, before: Piece | None, after: Piece) -> Comparison:
    old, new = _lines(rules, before) if before else {}, _lines(rules, after)
    differences = [
        Difference(line[1], old.get(line, ""), new.get(line, ""))
        for line in sorted({**old, **new}, key=itemgetter(0))
        if old.get(line) != new.get(line)
    ]
    return Comparison(differences, _shifts(before, after), isinstance(after, Table))


def _lines(rules: Rulebook, piece: Piece) -> dict[tuple[float, str], str]:
    """By place and label. The piece's own fields come first, and then its rows by roll."""
    lines = {(-inf, label): text for label, text in facts(rules, piece)}
    for row in piece.rows if isinstance(piece, Table) else ():
        details = [*(describe(rules, effect) for effect in row.effects), row.note, row.source]
        place = -inf if row.low is None else row.low
        lines[place, f"Roll {row.span}"] = f"{row.label} ({'; '.join(filter(None, details))})"
    return lines


def _shifts(before: Piece | None, after: Piece) -> list[Shift]:
    """The results whose chance differs. Rows with the same words count as one result."""
    old, new = _by_label(before), _by_label(after)
    moved = [label for label in {**new, **old} if old[label] != new[label]]
    top = max((max(old[label], new[label]) for label in moved), default=Fraction(0))
    return [
        Shift(
            label,
            Chance(old[label]),
            Chance(new[label]),
            _length(old[label], top),
            _length(new[label], top),
        )
        for label in moved
    ]


def _by_label(piece: Piece | None) -> defaultdict[str, Fraction]:
    chances: defaultdict[str, Fraction] = defaultdict(Fraction)
    if isinstance(piece, Table):
        for row, chance in row_odds(PendingRoll(table=piece)):
            chances[row.label] += chance
    return chances


def _length(chance: Fraction, top: Fraction) -> float:
    return round(float(100 * chance / top), 1) if top else 0
