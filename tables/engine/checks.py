"""What makes a table or a whole rulebook sound. Each problem is a sentence for its editor."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import pairwise

from tables.engine.branches import RollWithin
from tables.engine.dice import Dice
from tables.engine.effects import Effect, RollOn, every_effect
from tables.engine.rulebook import Rulebook
from tables.engine.schema import Row, Table
from tables.engine.values import Value
from tables.engine.vocabulary import VOCABULARIES, kind_in, terms_of

# The first and last of some rolls that follow one another.
_Run = tuple[int, int]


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
    gaps, overlaps = [], []
    for run, rows in _coverage(table):
        if rows == 0:
            gaps.append(run)
        elif rows > 1:
            overlaps.append(run)
    if gaps:
        yield f"no row covers {_worded(gaps, dice)}"
    if overlaps:
        yield f"more than one row covers {_worded(overlaps, dice)}"
    for row in table.rows:
        for effect in every_effect(row.effects):
            if isinstance(effect, RollWithin):
                for problem in range_problems(_ranges_of(effect)):
                    yield f"row {row.span}: on its own {effect.dice}, {problem}"


def _ranges_of(effect: RollWithin) -> Table:
    rows = [Row(low=o.low, high=o.high, label="-", source="house") for o in effect.outcomes]
    return Table(slug="ranges", name="-", dice=effect.dice, source="house", rows=tuple(rows))


def _coverage(table: Table) -> Iterator[tuple[_Run, int]]:
    """Rising runs of rolls, each with how many rows cover it. A row's width costs nothing."""
    dice = table.die
    lowest, highest = table.extent
    # How the number of covering rows changes at a roll.
    steps = Counter({lowest: 0, highest + 1: 0})
    for row in table.rows:
        steps[lowest if row.low is None else row.low] += 1
        steps[(highest if row.high is None else row.high) + 1] -= 1
    rows = 0
    for first, beyond in pairwise(sorted(steps)):
        rows += steps[first]
        last = beyond - 1
        while not dice.is_reachable(first):
            first += 1
        while not dice.is_reachable(last):
            last -= 1
        if first <= last:
            yield (first, last), rows


def spans(rolls: list[int], dice: Dice) -> str:
    """Rising rolls as ranges: "8, 13-14"."""
    return _worded(((roll, roll) for roll in rolls), dice)


def _worded(runs: Iterable[_Run], dice: Dice) -> str:
    joined: list[_Run] = []
    for first, last in runs:
        if joined and not any(map(dice.is_reachable, range(joined[-1][1] + 1, first))):
            first, _ = joined.pop()
        joined.append((first, last))
    return ", ".join(str(first) if first == last else f"{first}-{last}" for first, last in joined)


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
        for effect in every_effect(row.effects):
            if effect.kind not in VOCABULARIES[rules.game].effects:
                yield f"row {row.span}: this game has no effect “{effect.kind}”"
            for reason in _missing_from_effect(rules, effect):
                yield f"row {row.span}: {reason}"


def _missing_from_effect(rules: Rulebook, effect: Effect) -> Iterator[str]:
    yield from _missing(rules, effect)
    for _, parts in effect.lists_of_parts():
        for part in parts:
            yield from _missing(rules, part)


def _missing(rules: Rulebook, value: Value) -> Iterator[str]:
    for marked, slug in value.references():
        kind = kind_in(rules.game, marked)
        if not rules.has(kind, slug) and slug not in (terms_of(rules).names(kind) or ()):
            yield f"there is no {kind} “{slug}”"


def _endless(rules: Rulebook) -> list[Table]:
    """The tables from which no run of natural rolls comes to a stop."""
    ending: list[str] = []
    # By a table's slug, the rows that roll on it: each one's own table, and all that it rolls on.
    waiting: defaultdict[str, list[tuple[str, set[str]]]] = defaultdict(list)
    for table in rules.tables.values():
        for row in table.rows:
            if row.rolls_again or not table.die.rolls_between(row.low, row.high):
                continue
            links = {effect.table for effect in row.effects if isinstance(effect, RollOn)}
            links = {slug for slug in links if slug in rules.tables}
            if not links:
                ending.append(table.slug)
                break
            for slug in links:
                waiting[slug].append((table.slug, links))
    # Work back from the tables that end: a row ends once all that it rolls on does.
    endless = dict(rules.tables)
    while ending:
        ended = ending.pop()
        endless.pop(ended, None)
        for slug, links in waiting.pop(ended, []):
            links.remove(ended)
            if not links:
                ending.append(slug)
    return list(endless.values())
