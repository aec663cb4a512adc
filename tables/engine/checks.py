"""What makes a table or a whole rulebook sound. Each problem is a sentence for its editor."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass

from tables.engine.dice import Dice
from tables.engine.effects import RollOn
from tables.engine.rulebook import Rulebook
from tables.engine.schema import Row, Table
from tables.engine.values import Value
from tables.engine.vocabulary import VOCABULARIES


@dataclass(frozen=True)
class Problem:
    kind: str
    slug: str
    reason: str

    def __str__(self) -> str:
        return f"{self.kind} {self.slug}: {self.reason}"


def range_problems(table: Table) -> Iterator[str]:
    """Impossible rolls, gaps and overlaps."""
    dice = table.die
    for row in table.rows:
        for end in dict.fromkeys((row.low, row.high)):
            if end is not None and not dice.is_reachable(end):
                yield f"row {row.span}: {end} is not a D66 roll, whose digits run from 1 to 6"
    lowest, highest = table.extent
    rows_at: Counter[int] = Counter()
    for row in table.rows:
        low = lowest if row.low is None else row.low
        high = highest if row.high is None else row.high
        rows_at.update(range(low, high + 1))
    rolls = [roll for roll in range(lowest, highest + 1) if dice.is_reachable(roll)]
    if gaps := [roll for roll in rolls if not rows_at[roll]]:
        yield f"no row covers {spans(gaps, dice)}"
    if overlaps := [roll for roll in rolls if rows_at[roll] > 1]:
        yield f"more than one row covers {spans(overlaps, dice)}"


def spans(rolls: list[int], dice: Dice) -> str:
    """Rising rolls as ranges: "8, 13-14"."""
    runs: list[list[int]] = []
    for roll in rolls:
        if runs and not any(map(dice.is_reachable, range(runs[-1][-1] + 1, roll))):
            runs[-1].append(roll)
        else:
            runs.append([roll])
    return ", ".join(f"{run[0]}-{run[-1]}" if len(run) > 1 else str(run[0]) for run in runs)


def rulebook_problems(rules: Rulebook) -> Iterator[Problem]:
    for kind, slug in sorted(VOCABULARIES[rules.game].required):
        if not rules.has(kind, slug):
            yield Problem(kind, slug, "the game cannot do without it")
    for table in rules.tables.values():
        for reason in (*range_problems(table), *_target_problems(rules, table)):
            yield Problem("table", table.slug, reason)
    for table in _endless(rules):
        rows = ", ".join(row.span for row in table.rows)
        yield Problem("table", table.slug, f"it can never end: rows {rows} all lead to more rolls")
    for (kind, slug), definition in rules.definitions.items():
        for reason in _missing(rules, definition):
            yield Problem(kind, slug, reason)


def _target_problems(rules: Rulebook, table: Table) -> Iterator[str]:
    yield from _missing(rules, table)
    for row in table.rows:
        for effect in row.effects:
            if effect.kind not in VOCABULARIES[rules.game].effects:
                yield f"row {row.span}: this game has no effect “{effect.kind}”"
            for reason in _missing(rules, effect):
                yield f"row {row.span}: {reason}"


def _missing(rules: Rulebook, value: Value) -> Iterator[str]:
    for kind, slug in value.references():
        if not rules.has(kind, slug):
            yield f"there is no {kind} “{slug}”"


def _endless(rules: Rulebook) -> list[Table]:
    """The tables from which no run of natural rolls comes to a stop."""
    endless = dict(rules.tables)

    def stops(table: Table, row: Row) -> bool:
        return (
            not row.rolls_again
            and not any(isinstance(e, RollOn) and e.table in endless for e in row.effects)
            and any(map(row.covers, table.die.chances))
        )

    while ending := [t.slug for t in endless.values() if any(stops(t, row) for row in t.rows)]:
        for slug in ending:
            del endless[slug]
    return list(endless.values())
