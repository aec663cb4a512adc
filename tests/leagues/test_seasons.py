"""From the start of a season to its champion, in each format."""

from datetime import date, timedelta
from itertools import combinations

import pytest
from django.urls import reverse
from django.utils import timezone

from campaigns.models import Band
from campaigns.writes.refusals import Refusal
from clans.actions.corrections import add_item
from clans.models import ClanItem
from leagues.actions import ending, entrants, milestones, rounds, seasons
from leagues.models import Fixture, Season
from tests.leagues.playing import Club, yes


def meetings(club):
    return sorted(tuple(sorted(b.name for b in m.bands)) for m in club.league.matches)


def test_a_campaign_with_no_season_records_games_as_ever(club):
    club.record("Ravens", "Wolves")
    assert not Fixture.objects.exists()


def test_starting_publishes_the_first_round_and_dates_the_rest(club):
    club.start(first_night=date(2031, 1, 2), days_between=14)
    nights = [each.night for each in club.league.rounds]
    assert nights == [date(2031, 1, 2), date(2031, 1, 16), date(2031, 1, 30)]
    assert [len(club.tables(number)) for number in (1, 2, 3)] == [2, 0, 0]


def test_only_an_organiser_starts_one_and_only_one_at_a_time(club):
    with pytest.raises(Refusal, match="only an organiser"):
        club.cast.owner.do(seasons.start_season, list(club.ids.values()))
    club.start()
    with pytest.raises(Refusal, match="still under way"):
        club.start()


@pytest.mark.parametrize(("format", "times"), [("swiss", 1), ("all_once", 1), ("all_twice", 2)])
def test_four_bands_all_meet_and_the_best_is_crowned(club, format, times):
    club.start(format=format).play_out()
    assert meetings(club) == sorted([*combinations(sorted(club.ids), 2)] * times)
    assert list(club.points.values()) == [9 * times, 6 * times, 3 * times, 0]
    assert club.do(ending.conclude).champion.name == "Ravens"


def test_swiss_pairs_the_winners_together(club):
    club.start().play(1)
    club.do(rounds.pair_next)
    points = club.points
    assert [[points[name] for name in table] for table in club.tables(2)] == [[3, 3], [0, 0]]


def test_pairing_with_results_missing_asks_first(club):
    club.start()
    with pytest.raises(Refusal, match="not in yet"):
        club.do(rounds.pair_next)
    club.do(rounds.pair_next, ticket=yes())
    assert len(club.tables(2)) == 2


def test_open_play_counts_any_game_up_to_each_bands_cap(club):
    club.start(format="open", most_games=2)
    for rival in ("Wolves", "Wolves", "Bears"):
        club.record("Ravens", rival)
    club.record("Bears", "Wolves")
    club.record("Serpents", "Bears", played_on=timezone.localdate() - timedelta(1))
    club.record("Serpents")
    assert club.points == {"Ravens": 6, "Bears": 3, "Wolves": 0, "Serpents": 0}
    assert club.line("Ravens").scores[-1].words == "Game 3: beat Bears (past the cap of 2)"


def test_a_knockout_decides_the_champion_and_leaves_the_table_alone(club):
    club.start(format="all_once", knockout=4)
    for number in (1, 2, 3):
        club.play(number)
    before = club.points
    assert str(club.do(rounds.pair_next)) == "Semi-finals"
    assert club.tables(4) == [["Ravens", "Serpents"], ["Wolves", "Bears"]]
    club.record("Serpents", "Ravens")
    with pytest.raises(Refusal, match="Every result must be in"):
        club.do(rounds.pair_next)
    club.record("Bears", "Wolves", ending="draw")
    assert str(club.do(rounds.pair_next)) == "Final"
    assert club.tables(5) == [["Wolves", "Serpents"]]
    club.record("Serpents", "Wolves")
    assert club.points == before
    assert club.do(ending.conclude).champion.name == "Serpents"


def test_a_knockout_of_eight_leaves_out_the_ninth_and_seeds_each_round_afresh(cast):
    club = Club(cast, 9).start(format="open", knockout=8)
    for points, band in enumerate(reversed(club.ids.values()), 1):
        club.do(entrants.award_points, band, points, "Seeding")
    assert str(club.do(rounds.pair_next)) == "Quarter-finals"
    quarters = [["Ravens", "Stags"], ["Wolves", "Orcas"], ["Bears", "Eagles"]]
    assert club.tables(1) == [*quarters, ["Serpents", "Boars"]]
    club.record("Stags", "Ravens")
    club.play(1)
    assert str(club.do(rounds.pair_next)) == "Semi-finals"
    assert club.tables(2) == [["Wolves", "Stags"], ["Bears", "Serpents"]]
    club.record("Stags", "Wolves")
    club.play(2)
    assert str(club.do(rounds.pair_next)) == "Final"
    club.record("Stags", "Bears")
    assert club.league.round_to_pair is None
    assert club.do(ending.conclude).champion.name == "Stags"


def test_open_play_can_end_in_a_final(club):
    club.start(format="open", knockout=2)
    club.record("Bears", "Ravens")
    club.record("Bears", "Serpents")
    club.record("Wolves", "Ravens")
    club.do(rounds.pair_next)
    club.record("Wolves", "Bears")
    assert club.do(ending.conclude).champion.name == "Wolves"


def test_points_are_settings_and_an_organiser_awards_or_docks_more(club):
    club.start(format="open", for_win=5, for_draw=2, for_loss=1)
    club.record("Ravens", "Wolves")
    club.record("Bears", "Serpents", ending="draw")
    club.do(entrants.award_points, club.ids["Ravens"], -2, "Unpainted")
    assert club.points == {"Ravens": 3, "Bears": 2, "Serpents": 2, "Wolves": 1}
    assert club.line("Ravens").scores[-1].words == "Docked: Unpainted"
    club.do(seasons.change_settings, for_win=10)
    assert club.points["Ravens"] == 8


def test_a_tie_for_the_lead_is_the_organisers_to_break(club):
    club.start(format="open")
    club.record("Ravens", "Wolves", ending="draw")
    with pytest.raises(Refusal, match="Nothing separates"):
        club.do(ending.conclude)
    with pytest.raises(Refusal, match="lead has changed"):
        club.do(ending.conclude, club.ids["Bears"])
    assert club.do(ending.conclude, club.ids["Wolves"]).champion.name == "Wolves"


def test_a_concluded_season_takes_no_games_until_it_is_reopened(club):
    club.start(format="open")
    club.record("Ravens", "Wolves")
    club.do(ending.conclude)
    club.record("Wolves", "Ravens")
    assert club.points["Wolves"] == 0
    assert club.do(ending.reopen).champion is None
    club.record("Wolves", "Ravens")
    assert club.points["Wolves"] == 3


def test_the_next_season_keeps_the_points_settings_and_the_last_stays_closed(club):
    first = club.start(format="open", for_win=2).season
    club.record("Ravens", "Wolves")
    club.do(ending.conclude)
    club.start()
    assert (club.season.name, club.season.for_win) == ("Season 2", 2)
    assert set(club.points.values()) == {0}
    with pytest.raises(Refusal, match="Season 2 has begun since"):
        club.organiser.do(ending.reopen, first.pk)


def test_starting_afresh_retires_every_band_and_frees_what_was_one_of_a_kind(club):
    club.cast.owner.do(add_item, club.ids["Ravens"], "draupnir", "For the test")
    before = club.cast.state()
    club.organiser.do(ending.start_afresh, ticket=yes())
    assert not Band.objects.filter(retired=False).exists()
    assert not ClanItem.objects.exists()
    (task,) = club.cast.owner.get(reverse("home")).context["waiting"]
    assert task.button == "Found a clan"
    club.organiser.undo()
    assert club.cast.state() == before


def test_undoing_the_start_leaves_nothing(club):
    before = club.cast.state()
    club.start(format="all_twice").organiser.undo()
    assert club.cast.state() == before
    assert not Season.objects.exists()


def test_each_milestone_is_announced_once(cast, monkeypatch):
    heard = []
    listeners = [lambda act, event: heard.append(f"{event.milestone} {event.round}")]
    monkeypatch.setattr(milestones, "_LISTENERS", listeners)
    club = Club(cast, 3).start(most_rounds=2)
    club.play(1)
    club.do(rounds.pair_next)
    absent = club.tables(2)[0][0]
    club.do(rounds.forfeit, club.fixture(2, absent).pk, club.ids[absent])
    club.do(ending.conclude, club.league.leaders[0])
    assert heard == [
        *("paired Round 1", "round_complete Round 1"),
        *("paired Round 2", "forfeited Round 2", "round_complete Round 2", "crowned None"),
    ]
