"""Plan the rounds in which everyone plays everyone, from the start or from part of the way."""

from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from itertools import chain, combinations, repeat

from leagues.rules.pairing import (
    Contender,
    Costs,
    Groups,
    History,
    Table,
    cheapest_matching,
    pair_round,
)

# Each cost outweighs any sum of those below it.
_NOT_AS_PLANNED = 10**6
_REMATCH = 10**9


@dataclass(frozen=True)
class Planned:
    """A round that is to be planned again."""

    # Played ahead of time, so they stay.
    fixed: Sequence[Table] = ()
    # Kept where they still fit, since people have them in their diaries.
    hoped_for: Sequence[Table] = ()


def schedule(
    field: Sequence[Contender],
    times: int,
    *,
    past: Sequence[Table] = (),
    planned: Sequence[Planned] = (),
    table_size: int = 2,
    byes: bool = True,
) -> list[list[Table]]:
    """The tables to add, round by round, until every two players' bands have met `times` times."""
    in_pairs = table_size == 2 and (byes or len(field) % 2 == 0)
    if in_pairs and not past and not planned:
        return list(_circle(field)) * times
    history = History(chain(past, *(each.fixed for each in planned)))
    rounds: list[list[Table]] = []
    for each in chain(planned, repeat(Planned())):
        owed = _owed(field, history, times)
        if not owed:
            break
        busy = set(chain(*each.fixed))
        if in_pairs:
            tables = _next_pairs(field, history, times, owed, busy, each.hoped_for)
        else:
            free = _owed_first(field, owed, busy)
            tables = pair_round(free, history, table_size=table_size, byes=False)
        history.add(tables)
        if not busy and sum(_owed(field, history, times).values()) == sum(owed.values()):
            break
        rounds.append(tables)
    return rounds


def _circle(field: Sequence[Contender]) -> Iterator[list[Table]]:
    """One band stays seated while the others move round, which takes the fewest rounds."""
    ring: list[Contender | None] = [*field, *[None] * (len(field) % 2)]
    for _ in range(len(ring) - 1):
        tables: list[Table] = []
        for pair in zip(ring[: len(ring) // 2], reversed(ring), strict=False):
            seated = [band for band in pair if band]
            if len({band.player for band in seated}) == len(seated):
                tables.append(tuple(band.key for band in seated))
        if tables:
            yield sorted(tables, key=len, reverse=True)
        ring.insert(1, ring.pop())


def _owed(field: Sequence[Contender], history: History, times: int) -> dict[tuple[int, int], int]:
    """The meetings still to come, by places in the field."""
    owed = {}
    for (high, one), (low, other) in combinations(enumerate(field), 2):
        left = times - history.meetings(one.key, other.key)
        if left > 0 and one.player != other.player:
            owed[high, low] = left
    return owed


def _games_left(owed: dict[tuple[int, int], int]) -> Counter[int]:
    left: Counter[int] = Counter()
    for pair, games in owed.items():
        left.update(dict.fromkeys(pair, games))
    return left


def _owed_first(
    field: Sequence[Contender], owed: dict[tuple[int, int], int], busy: Collection[str]
) -> list[Contender]:
    """Two who have yet to meet come first, so that they start at one table."""
    order = dict.fromkeys([*next(iter(owed)), *range(len(field))])
    return [field[place] for place in order if field[place].key not in busy]


def _next_pairs(
    field: Sequence[Contender],
    history: History,
    times: int,
    owed: dict[tuple[int, int], int],
    busy: Collection[str],
    hoped_for: Sequence[Table],
) -> list[Table]:
    hoped = {frozenset(table) for table in hoped_for}
    left = _games_left(owed)
    costs, kept = {}, []
    for (high, low), games in owed.items():
        keys = frozenset((field[high].key, field[low].key))
        if keys.isdisjoint(busy):
            cost = _REMATCH * (times - games) + _NOT_AS_PLANNED * (keys not in hoped)
            # Whoever has most games left must not be kept waiting.
            costs[high, low] = cost - left[high] - left[low]
            if keys in hoped:
                kept.append([high, low])
    tables: list[Table] = [(field[a].key, field[b].key) for a, b in _matching(costs, kept)]
    seated = {*busy, *chain(*tables)}
    fewest = min(history.byes[band.key] for band in field)
    if tables and len(field) % 2 and fewest < times:
        idle = [band.key for band in field if band.key not in seated]
        tables += [(key,) for key in idle if history.byes[key] == fewest][:1]
    return tables


def _matching(costs: Costs, kept: Groups) -> Groups:
    """Most rounds need only their gaps filled, which is far quicker than pairing everyone."""
    taken = set(chain(*kept))
    gaps = {pair: cost for pair, cost in costs.items() if taken.isdisjoint(pair)}
    pairs = kept + cheapest_matching(gaps)
    leaves_two_out = len(set(chain(*costs))) - 2 * len(pairs) > 1
    return cheapest_matching(costs) if kept and leaves_two_out else pairs
