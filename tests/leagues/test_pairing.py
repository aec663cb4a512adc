from collections import Counter
from itertools import chain, combinations, permutations
from random import Random

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from leagues.rules.pairing import Contender, History, pair_knockout, pair_round
from leagues.rules.schedule import Planned, schedule


def field_of(count):
    return [Contender(f"b{n}", f"p{n}") for n in range(count)]


def rematches(tables, history):
    return sum(history.meetings(*pair) for table in tables for pair in combinations(table, 2))


def nights(count, rounds, seed, **options):
    """A Swiss season with absences and drop-outs: who came, the history, and their tables."""
    rng, history, points = Random(seed), History(), Counter()
    entered = field_of(count)
    for _ in range(rounds):
        if len(entered) > 2 and rng.random() < 0.2:
            entered.remove(rng.choice(entered))
        came = [Contender(b.key, b.player, points[b.key]) for b in entered if rng.random() < 0.9]
        came.sort(key=lambda band: -band.points)
        tables = pair_round(came, history, **options)
        yield came, history, tables
        history.add(tables)
        for table in tables:
            points[rng.choice(table)] += 3


def every_pairing(keys):
    if len(keys) < 2:
        yield [tuple(keys)] if keys else []
        return
    if len(keys) % 2:
        for key in keys:
            yield from ([*rest, (key,)] for rest in every_pairing([k for k in keys if k != key]))
        return
    for other in keys[1:]:
        rests = every_pairing([key for key in keys[1:] if key != other])
        yield from ([(keys[0], other), *rest] for rest in rests)


def has_fair_bye(tables, history):
    fewest = min((history.byes[key] for key in chain(*tables)), default=0)
    return all(history.byes[table[0]] == fewest for table in tables if len(table) == 1)


@settings(max_examples=15)
@given(st.integers(2, 64), st.integers(0, 999))
@example(64, 1)
@example(2, 1)
def test_everyone_who_came_is_seated_once_and_the_bye_is_fair(count, seed):
    for came, history, tables in nights(count, 5, seed):
        assert sorted(chain(*tables)) == sorted(band.key for band in came)
        assert sum(len(table) == 1 for table in tables) == len(came) % 2
        assert has_fair_bye(tables, history)
        # By Dirac's theorem: nobody has met half of so many, so fresh opponents exist for all.
        if len(came) >= 12:
            assert rematches(tables, history) == 0


def can_all_meet_someone_new(keys, history):
    if not keys:
        return True
    first, *others = keys
    strangers = (other for other in others if not history.meetings(first, other))
    rests = ([key for key in others if key != stranger] for stranger in strangers)
    return any(can_all_meet_someone_new(rest, history) for rest in rests)


@pytest.mark.slow
@pytest.mark.parametrize("count", range(2, 65))
def test_at_every_size_a_rematch_comes_only_when_a_search_finds_no_way_round_it(count):
    for came, history, tables in nights(count, count + 2 if count <= 16 else 6, count):
        keys = [band.key for band in came]
        assert sorted(chain(*tables)) == sorted(keys)
        assert has_fair_bye(tables, history)
        if rematches(tables, history):
            fewest = min(history.byes[key] for key in keys)
            idle = [key for key in keys if history.byes[key] == fewest] if len(keys) % 2 else [None]
            fields = ([key for key in keys if key != bye] for bye in idle)
            assert not any(can_all_meet_someone_new(field, history) for field in fields)


@settings(max_examples=40)
@given(st.integers(2, 8), st.integers(0, 999))
def test_no_pairing_has_fewer_rematches_or_then_closer_points(count, seed):
    for came, history, tables in nights(count, 9, seed):
        points = {band.key: band.points for band in came}
        fair = [each for each in every_pairing(list(points)) if has_fair_bye(each, history)]
        fewest = min(rematches(each, history) for each in fair)
        assert rematches(tables, history) == fewest
        if len(came) % 2 == 0:
            fresh = [tables, *(each for each in fair if rematches(each, history) == fewest)]
            gaps = [sum((points[a] - points[b]) ** 2 for a, b in each) for each in fresh]
            assert gaps[0] == min(gaps)


@settings(max_examples=10)
@given(st.integers(0, 999))
def test_one_table_of_three_takes_the_place_of_the_bye_with_fewest_rematches(seed):
    for came, history, tables in nights(5, 4, seed, byes=False):
        if len(came) == 5:
            assert sorted(map(len, tables)) == [2, 3]
            orders = permutations(band.key for band in came)
            best = min(rematches([order[:3], order[3:]], history) for order in orders)
            assert rematches(tables, history) == best


@settings(max_examples=10)
@given(st.integers(3, 64), st.integers(3, 5), st.integers(0, 999))
def test_larger_tables_seat_everyone_as_evenly_as_can_be(count, size, seed):
    for came, _, tables in nights(count, 2, seed, table_size=size):
        assert sorted(chain(*tables)) == sorted(band.key for band in came)
        sizes = [len(table) for table in tables] or [0]
        assert max(sizes) <= size
        assert max(sizes) - min(sizes) <= 1


@pytest.mark.parametrize("options", [{}, {"byes": False}, {"table_size": 3}])
@pytest.mark.parametrize("count", [7, 8, 13])
def test_a_players_own_bands_stay_apart_even_at_the_cost_of_a_rematch(count, options):
    field = [Contender(f"b{n}", f"p{n // 2}") for n in range(count)]
    players, history = {band.key: band.player for band in field}, History()
    for _ in range(count + 2):
        tables = pair_round(field, history, **options)
        assert all(len({players[key] for key in table}) == len(table) for table in tables)
        history.add(tables)


def test_the_bye_goes_to_the_lowest():
    field = [Contender(key, key, points) for key, points in zip("abc", (6, 3, 0), strict=True)]
    assert pair_round(field, History()) == [("a", "b"), ("c",)]


@pytest.mark.parametrize("times", [1, 2])
@pytest.mark.parametrize("count", [2, 3, 8, 9, 63, 64])
def test_everyone_plays_everyone_in_the_fewest_rounds(count, times):
    field = field_of(count)
    rounds = schedule(field, times)
    history = History(chain(*rounds))
    assert len(rounds) == times * (count - 1 + count % 2)
    assert all(len(set(chain(*tables))) == count for tables in rounds)
    assert {history.meetings(a.key, b.key) for a, b in combinations(field, 2)} == {times}
    assert {history.byes[band.key] for band in field} == {times * (count % 2)}


@settings(max_examples=30)
@given(st.integers(3, 12), st.integers(1, 2), st.integers(0, 5), st.sampled_from([-1, 1, 2]))
def test_after_comings_and_goings_everyone_still_plays_everyone(count, times, played, change):
    first = schedule(field_of(count), times)
    past, field = list(chain(*first[:played])), field_of(count + change)
    rounds = schedule(field, times, past=past, planned=[Planned((), t) for t in first[played:]])
    history = History(chain(past, *rounds))
    assert all(max(Counter(chain(*tables)).values()) == 1 for tables in rounds)
    assert {history.meetings(a.key, b.key) for a, b in combinations(field, 2)} == {times}
    assert max(history.byes.values(), default=0) <= times


@pytest.mark.parametrize(("count", "size"), [(5, 2), (6, 3), (8, 4), (11, 2), (12, 4)])
def test_at_larger_tables_everyone_meets_everyone(count, size):
    field = field_of(count)
    history = History(chain(*schedule(field, 1, table_size=size, byes=False)))
    assert all(history.meetings(a.key, b.key) for a, b in combinations(field, 2))


def test_a_knockout_pairs_highest_with_lowest_and_keeps_a_players_bands_apart():
    assert pair_knockout(field_of(4), 4) == [("b0", "b3"), ("b1", "b2")]
    assert pair_knockout(field_of(3), 4) == [("b1", "b2"), ("b0",)]
    seeds = [Contender(key, player) for key, player in zip("abcd", "wxxz", strict=True)]
    assert pair_knockout(seeds, 4) == [("a", "c"), ("b", "d")]
