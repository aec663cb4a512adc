"""Odd numbers, absences, swaps, forfeits, comings and goings, and games put right."""

from collections import Counter
from datetime import date, time
from itertools import chain, combinations

import pytest

from campaigns.games.corrections import undo_game
from campaigns.writes.refusals import Refusal
from leagues.actions import ending, entrants, games, rounds
from leagues.diary import appointments
from tests.leagues.playing import Club, correct, yes


def test_each_of_three_bands_has_one_bye_which_scores_with_its_round(cast):
    club = Club(cast, 3).start(for_bye=2)
    (idle,) = club.tables(1)[-1]
    assert club.points[idle] == 0
    club.play_out()
    assert club.points == {"Ravens": 8, "Wolves": 5, "Bears": 2}


def test_without_byes_an_odd_number_makes_a_table_of_three(cast):
    club = Club(cast, 5).start(gives_byes=False)
    assert sorted(map(len, club.tables(1))) == [2, 3]
    club.play(1)
    assert sorted(club.points.values()) == [0, 0, 0, 3, 3]


@pytest.mark.parametrize("format", ["swiss", "all_once"])
def test_a_players_own_bands_are_never_paired(cast, format):
    club = Club(cast, 3)
    club.found("Crows", cast.owner)
    club.start(format=format).play_out()
    assert all({b.name for b in m.bands} != {"Ravens", "Crows"} for m in club.league.matches)


def test_those_who_turned_up_are_paired_and_a_played_table_stays(cast):
    club = Club(cast, 6).start()
    played, (a, _), (b, _) = club.tables(1)
    club.record(*played)
    club.do(rounds.pair_again, 1, [club.ids[a], club.ids[b]])
    assert [set(table) for table in club.tables(1)] == [set(played), {a, b}]


def test_a_game_missed_in_everyone_plays_everyone_is_made_up_later(club):
    club.start(format="all_once")
    club.do(rounds.pair_again, 1, [club.ids[name] for name in club.tables(1)[0]])
    club.play_out()
    assert club.points == {"Ravens": 9, "Wolves": 6, "Bears": 3, "Serpents": 0}


def test_two_bands_change_places(club):
    (a, b), (c, d) = club.start().tables(1)
    club.do(rounds.swap, 1, club.ids[b], club.ids[c])
    assert club.tables(1) == [[a, c], [b, d]]
    club.record(a, c)
    with pytest.raises(Refusal, match="no table still to play"):
        club.do(rounds.swap, 1, club.ids[a], club.ids[b])


def test_a_forfeit_gives_the_other_band_the_win(club):
    (a, b), _ = club.start(for_forfeit=-1).tables(1)
    club.do(rounds.forfeit, club.fixture(1, a).pk, club.ids[a])
    assert (club.points[a], club.points[b]) == (-1, 3)
    assert club.line(b).scores[0].words == f"Round 1: beat {a} by forfeit"


def test_a_latecomer_meets_the_band_with_the_bye(cast):
    club = Club(cast, 5).start()
    first, second, (idle,) = club.tables(1)
    club.record(*first)
    club.do(entrants.add_latecomer, club.found("Crows"))
    assert [set(table) for table in club.tables(1)] == [set(first), set(second), {idle, "Crows"}]


def test_a_latecomer_gets_no_free_points_from_a_round_that_has_begun(club):
    club.start().record(*club.tables(1)[0])
    club.do(entrants.add_latecomer, club.found("Crows"))
    assert "Crows" not in chain(*club.tables(1))


def test_a_drop_out_gives_nobody_a_second_bye_and_keeps_its_results(cast):
    club = Club(cast, 5).start()
    (had_a_bye,) = club.tables(1)[-1]
    club.play(1)
    club.do(entrants.add_latecomer, club.found("Crows"))
    club.do(rounds.pair_next)
    (leaver,) = {*next(table for table in club.tables(2) if had_a_bye in table)} - {had_a_bye}
    before = club.points
    club.do(entrants.drop_out, club.ids[leaver])
    assert club.points == before
    assert sorted(chain(*club.tables(2))) == sorted(club.ids.keys() - {leaver})
    assert club.tables(2)[-1] != [had_a_bye]


def test_after_comings_and_goings_the_rest_still_all_meet_once(club):
    club.start(format="all_once").play(1)
    played = club.tables(1)
    club.do(entrants.add_latecomer, club.found("Crows"))
    club.do(entrants.drop_out, club.ids["Bears"])
    club.play_out()
    assert club.tables(1) == played
    met = Counter(frozenset(band.name for band in match.bands) for match in club.league.matches)
    assert {met[frozenset(pair)] for pair in combinations(club.ids.keys() - {"Bears"}, 2)} == {1}


def test_a_game_recorded_the_ordinary_way_finds_its_fixture_and_no_other_does(club):
    (a, b), (c, _) = club.start().tables(1)
    club.record(a, c)
    assert set(club.points.values()) == {0}
    game = club.record(b, a)
    assert club.fixture(1, a).game == game
    club.record(a, b)
    assert (club.points[a], club.points[b]) == (0, 3)


def test_the_second_of_two_meetings_can_be_played_first(cast):
    club = Club(cast, 2).start(format="all_twice")
    game = cast.owner.do(games.play_fixture, club.fixture(2, "Ravens").pk)
    assert [club.fixture(number, "Ravens").game for number in (1, 2)] == [None, game]


def test_only_its_players_and_organisers_record_a_fixture(club):
    (a, _), (c, _) = club.start().tables(1)
    with pytest.raises(Refusal, match="Only this table's players"):
        club.players[c].do(games.play_fixture, club.fixture(1, a).pk)


def test_a_friendly_leaves_the_fixture_open_and_can_count_again(club):
    (a, b), _ = club.start().tables(1)
    game = club.record(a, b)
    club.players[b].do(games.set_friendly, game.pk, True)
    assert (club.points[a], club.fixture(1, a).is_open) == (0, True)
    club.players[a].do(games.set_friendly, game.pk, False)
    assert club.points[a] == 3


def test_a_corrected_result_moves_the_table_and_unsettles_the_next_round(club):
    (a, b), other = club.start().tables(1)
    game = club.record(a, b)
    club.record(*other)
    second = club.do(rounds.pair_next)
    assert club.league.unsettled == []
    correct(club, game, ending=club.ids[b])
    assert (club.points[a], club.points[b], club.league.unsettled) == (0, 3, [second])
    club.do(rounds.pair_again, 2)
    assert club.league.unsettled == []
    assert set(club.tables(2)[0]) == {b, other[0]}


def test_correcting_who_played_moves_the_game_to_their_fixture(club):
    (a, b), (c, d) = club.start().tables(1)
    game = club.record(a, b)
    correct(club, game, bands=[club.ids[c], club.ids[d]], ending=club.ids[d])
    assert (club.fixture(1, a).game, club.fixture(1, c).game) == (None, game)


def test_correcting_who_played_never_moves_a_game_into_a_later_season(club):
    (a, b), _ = club.start().tables(1)
    game = club.record(a, b)
    club.do(ending.conclude, ticket=yes())
    club.start(name="Season 2")
    c, d = next(table for table in club.tables(1) if set(table) != {a, b})
    correct(club, game, bands=[club.ids[c], club.ids[d]], ending=club.ids[d])
    assert club.fixture(1, c).is_open
    assert set(club.points.values()) == {0}


@pytest.mark.parametrize("format", ["swiss", "open"])
def test_correcting_a_game_from_before_the_season_does_not_make_it_count(club, format):
    game = club.record("Ravens")
    club.start(format=format)
    a, b = club.tables(1)[0] if format == "swiss" else ("Wolves", "Bears")
    correct(club, game, bands=[club.ids[a], club.ids[b]], ending=club.ids[a])
    assert set(club.points.values()) == {0}
    club.organiser.do(games.set_friendly, game.pk, False)
    assert club.points[a] == 3


def test_a_game_of_this_season_that_named_the_wrong_rival_counts_once_corrected(club):
    (a, b), (c, _) = club.start().tables(1)
    game = club.record(a, c)
    correct(club, game, bands=[club.ids[a], club.ids[b]], ending=club.ids[a])
    assert club.fixture(1, a).game == game


def test_undoing_a_game_opens_its_fixture_and_leaves_the_next_round(club):
    club.start().play(1)
    club.do(rounds.pair_next)
    club.organiser.do(undo_game, club.fixture(1, "Ravens").game_id, ticket=yes())
    assert club.fixture(1, "Ravens").is_open
    assert len(club.tables(2)) == 2
    assert [str(each) for each in club.league.unsettled] == ["Round 2"]


def test_a_calendar_can_follow_moves_cancellations_and_undos(club):
    (a, _), (c, _) = club.start(first_night=date(2031, 1, 2), starts_at=time(19)).tables(1)

    def diary():
        return {each.id: each for each in appointments(club.league)}

    key = club.fixture(1, a).pk
    seen = [diary()[key]]
    club.do(rounds.move_round, 1, date(2031, 1, 3), later_ones_too=True)
    assert club.league.rounds[1].night == date(2031, 1, 10)
    seen.append(diary()[key])
    club.do(rounds.move_fixture, key, date(2031, 1, 5))
    seen.append(diary()[key])
    club.do(rounds.pair_again, 1, [club.ids[a], club.ids[c]])
    seen.append(diary()[key])
    club.organiser.undo()
    seen.append(diary()[key])
    states = [(each.night.day, each.is_cancelled) for each in seen]
    assert states == [(2, False), (3, False), (5, False), (5, True), (5, False)]
    assert [each.revision for each in seen] == sorted({each.revision for each in seen})
    assert sorted(each.is_cancelled for each in diary().values()) == [False, False, True]
