"""Seat one round.

In order of importance: a player's own bands stay apart, the bye goes to a band that has had the
fewest, rematches are as few as they can be, tables already announced stay, and opponents are close
in points.
"""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import combinations

# The keys of the bands at one table. A band that is alone has a bye.
Table = tuple[str, ...]

# Up to this many bands, every way of seating the larger tables is tried.
MOST_TO_SEARCH = 9
# Each cost outweighs any sum of those below it.
_POINTS_APART = 10**4
_MOVED = 10**18
_REMATCH = 10**24
_EARLIER_BYE = 10**30
_SAME_PLAYER = 10**36


@dataclass(frozen=True)
class Contender:
    key: str
    player: str
    points: int = 0


class History:
    """Who has met whom, and who has had a bye."""

    def __init__(self, tables: Iterable[Table] = ()) -> None:
        self.byes: Counter[str] = Counter()
        self._meetings: Counter[frozenset[str]] = Counter()
        self.add(tables)

    def add(self, tables: Iterable[Table]) -> None:
        for table in tables:
            if len(table) == 1:
                self.byes[table[0]] += 1
            self._meetings.update(frozenset(pair) for pair in combinations(table, 2))

    def meetings(self, one: str, other: str) -> int:
        return self._meetings[frozenset((one, other))]


def pair_round(
    field: Sequence[Contender],
    history: History,
    *,
    table_size: int = 2,
    byes: bool = True,
    announced: Iterable[Table] = (),
) -> list[Table]:
    """`field` is in order of rank, and so are the tables. Without byes, an odd band makes a three.

    At tables of two, a band is left out if only its own player's bands remain for it.
    """
    expected = History(announced)
    costs = {}
    for (high, one), (low, other) in combinations(enumerate(field), 2):
        cost = _SAME_PLAYER * (one.player == other.player)
        cost += _REMATCH * history.meetings(one.key, other.key)
        cost += _MOVED * (not expected.meetings(one.key, other.key))
        costs[high, low] = cost + _POINTS_APART * (one.points - other.points) ** 2 + low - high
    if table_size > 2 and len(field) > 1:
        groups = _larger_tables(_sizes(len(field), table_size), costs)
    else:
        groups = _pairs(field, history, costs)
        if not byes and len(groups) > 1 and len(field) % 2:
            groups = _with_a_three(groups, costs, len(field))
    in_order = sorted(map(sorted, groups), key=lambda group: (len(group) == 1, group))
    return [tuple(field[place].key for place in group) for group in in_order]


# The helpers below know a band by its place in the field.
Costs = Mapping[tuple[int, int], int]
Groups = list[list[int]]


def cheapest_matching(costs: Costs) -> Groups:
    """As many of the given pairs as can play at once, at the least cost."""
    # Imported here, to keep a worker small until it pairs a round.
    import networkx

    ceiling = max(costs.values(), default=0) + 1
    graph: networkx.Graph[int] = networkx.Graph()
    graph.add_weighted_edges_from((*pair, ceiling - cost) for pair, cost in costs.items())
    return sorted(sorted(pair) for pair in networkx.max_weight_matching(graph, maxcardinality=True))


def _pairs(field: Sequence[Contender], history: History, costs: Costs) -> Groups:
    allowed = {pair: cost for pair, cost in costs.items() if cost < _SAME_PLAYER}
    # The bye is one more opponent, which makes the number even.
    bye = len(field)
    if len(field) % 2:
        lowest = min(band.points for band in field)
        for place, band in enumerate(field):
            fairness = _EARLIER_BYE * (history.byes[band.key] + 1)
            height = _POINTS_APART * (band.points - lowest) ** 2 + 2 * (bye - place)
            allowed[place, bye] = fairness + height
    return [[place for place in pair if place != bye] for pair in cheapest_matching(allowed)]


def _with_a_three(pairs: Groups, costs: Costs, count: int) -> Groups:
    tables = [pair for pair in pairs if len(pair) == 2]
    odd_ones = [pair[0] for pair in pairs if len(pair) == 1]
    if 2 * len(tables) + len(odd_ones) != count:
        return pairs
    if count <= MOST_TO_SEARCH:
        seated = _larger_tables([3] + [2] * (len(tables) - 1), costs)
    else:
        host = min(tables, key=lambda table: _cost([*table, *odd_ones], costs))
        seated = _improved([t + odd_ones if t is host else list(t) for t in tables], costs)
    keeps_players_apart = all(_cost(table, costs) < _SAME_PLAYER for table in seated)
    return seated if keeps_players_apart else pairs


def _sizes(count: int, table_size: int) -> list[int]:
    """The fewest tables that seat everyone, as even as they can be."""
    tables = -(-count // table_size)
    least, spare = divmod(count, tables)
    return [least + 1] * spare + [least] * (tables - spare)


def _larger_tables(sizes: Sequence[int], costs: Costs) -> Groups:
    places = list(range(sum(sizes)))
    if len(places) <= MOST_TO_SEARCH:
        seatings = _seatings(places, list(sizes))
        return min(seatings, key=lambda groups: sum(_cost(group, costs) for group in groups))
    by_rank = iter(places)
    return _improved([[next(by_rank) for _ in range(size)] for size in sizes], costs)


def _seatings(places: list[int], sizes: list[int]) -> Iterator[Groups]:
    if not places:
        yield []
        return
    first, *others = places
    for size in sorted(set(sizes)):
        sizes_left = list(sizes)
        sizes_left.remove(size)
        for company in combinations(others, size - 1):
            for rest in _seatings([p for p in others if p not in company], sizes_left):
                yield [[first, *company], *rest]


def _improved(groups: Groups, costs: Costs) -> Groups:
    """Swap two bands for as long as any swap helps."""
    has_changed = True
    while has_changed:
        has_changed = False
        for one, other in combinations(groups, 2):
            has_changed |= _swap_if_better(one, other, costs)
    return groups


def _swap_if_better(one: list[int], other: list[int], costs: Costs) -> bool:
    before = _cost(one, costs) + _cost(other, costs)
    for here in range(len(one)):
        for there in range(len(other)):
            one[here], other[there] = other[there], one[here]
            if _cost(one, costs) + _cost(other, costs) < before:
                return True
            one[here], other[there] = other[there], one[here]
    return False


def _cost(group: Sequence[int], costs: Costs) -> int:
    return sum(costs[high, low] for high, low in combinations(sorted(group), 2))


def pair_knockout(seeds: Sequence[Contender], places: int) -> list[Table]:
    """Highest against lowest. If the round has more places than bands, the highest get byes."""
    spared = max(0, places - len(seeds))
    waiting = list(seeds[spared:])
    tables: list[Table] = []
    while waiting:
        highest = waiting.pop(0)
        rivals = [band for band in waiting if band.player != highest.player] or waiting
        # Leave the rest a way to keep apart too, if there is one.
        rival = min(reversed(rivals), key=lambda band: _clashes([b for b in waiting if b != band]))
        waiting.remove(rival)
        tables.append((highest.key, rival.key))
    return [*tables, *((band.key,) for band in seeds[:spared])]


def _clashes(field: Sequence[Contender]) -> int:
    """How many tables of two must seat a player against themselves."""
    most_of_one_player = max(Counter(band.player for band in field).values(), default=0)
    return max(0, most_of_one_player - len(field) // 2)
