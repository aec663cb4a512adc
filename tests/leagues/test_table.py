from leagues.rules.table import Outcome, Score, league_table

EVERYONE = dict.fromkeys("abcd", 0)


def win(winner, loser, stage, earned=0):
    return [
        Score(winner, 3, "", stage, Outcome.WON, (loser,), lambda: earned),
        Score(loser, 0, "", stage, Outcome.LOST, (winner,)),
    ]


def places(lines):
    return [(line.band, line.position) for line in lines]


def test_each_tie_break_decides_when_it_comes_first():
    # a and b have 3 points each. b beat a, and a met the stronger field.
    scores = [*win("b", "a", 1), *win("c", "d", 1), *win("a", "c", 2, earned=10)]
    scores += win("c", "d", 3)
    values = EVERYONE | {"b": 100}
    second = {
        tie_break: league_table(values, scores, [tie_break])[1].band
        for tie_break in ("head_to_head", "opponents", "earnings", "value")
    }
    assert second == {"head_to_head": "b", "opponents": "a", "earnings": "a", "value": "b"}


def test_a_later_tie_break_is_used_only_among_those_still_level():
    scores = [*win("a", "b", 1), *win("b", "c", 2), *win("c", "a", 3, earned=5)]
    lines = league_table(EVERYONE | {"b": 9}, scores, ["head_to_head", "earnings", "value"])
    assert places(lines) == [("c", 1), ("b", 2), ("a", 3), ("d", 4)]
    assert lines[0].tie_breaks == [("head to head", 3), ("earnings", 5)]
    assert lines[1].tie_breaks[-1] == ("value", 9)


def test_bands_that_nothing_separates_share_a_place():
    lines = league_table(EVERYONE, [*win("c", "a", 1), *win("d", "b", 1)], [])
    assert places(lines) == [("c", 1), ("d", 1), ("a", 3), ("b", 3)]


def test_movement_is_since_the_round_before_and_form_is_the_last_five():
    scores = [*win("a", "b", 1), *win("b", "a", 2), *win("b", "c", 2)]
    moved = {line.band: line.movement for line in league_table(EVERYONE, scores, [])}
    assert moved == {"b": 1, "a": -1, "c": -1, "d": -1}
    for stage in range(3, 7):
        scores += win("a", "d", stage)
    leader = league_table(EVERYONE, scores, [])[0]
    assert (leader.played, leader.form) == (6, ["lost", "won", "won", "won", "won"])
