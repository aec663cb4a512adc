"""A season through its pages, sent as a browser would send their forms."""

from datetime import timedelta

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse
from django.utils import timezone

from campaigns.bands.actions.corrections import add_figure
from campaigns.bands.actions.market import buy
from campaigns.bands.actions.roster import hire
from campaigns.models import Band, Game
from campaigns.registry import system_of
from campaigns.writes.unit_of_work import Ticket
from leagues.actions import entrants, rounds
from leagues.models import Season
from tests.cast import Cast, text_of
from tests.crawling import read
from tests.factories import NumberFactory
from tests.frostgrave_captain.playing import Playing as Warband
from tests.leagues.playing import Club, correct, send, yes
from tests.people.visiting import spectator
from tests.samples import cast_of
from tests.skirmish.playing import Playing as Company
from tests.skirmish.playing import load


def page(club, name):
    return reverse(name, args=[club.season.pk])


def test_the_start_form_as_it_stands_publishes_pairings(club):
    url = reverse("new_season", args=[club.cast.campaign_id])
    desk = text_of(send(club.organiser, url, "start_season"))
    assert (club.season.name, club.season.format, len(club.league.rounds)) == (
        *("Season 1", "swiss"),
        3,
    )
    assert "Table 2" in desk
    assert "Their first meeting." in desk


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"bands": []}, "A season has 2 to 64 clans."),
        ({"knockout": 8}, "A knockout of 8 needs that many, and 4 are in."),
        ({"first_night": "0031-01-01"}, "The year must be from 2000 to 2099."),
        ({"most_rounds": 201}, "less than or equal to 200"),
        ({"table_size": 13}, "A table seats at most 12."),
        ({"newcomers": "Ulf"}, "Each clan must be founded first."),
    ],
)
def test_a_bad_start_names_its_cause_and_keeps_what_was_typed(club, fields, cause):
    url = reverse("new_season", args=[club.cast.campaign_id])
    answer = send(club.organiser, url, "start_season", name="Þe year", **fields)
    assert cause in text_of(answer)
    assert 'value="Þe year"' in answer.text
    assert not Season.objects.exists()


@pytest.mark.parametrize("place", ["home", "campaign"])
def test_a_player_records_their_next_game_in_one_tap(club, place):
    club.start()
    url = reverse("home") if place == "home" else club.cast.campaign.get_absolute_url()
    assert "Your next game" in text_of(club.cast.owner.get(url))
    answer = send(club.cast.owner, url, "play", ending=club.ids["Ravens"])
    assert answer.resolver_match.view_name == "post_game"
    assert club.points["Ravens"] == 3
    assert "Your next game" not in text_of(club.cast.owner.get(url))


def test_starting_a_fixture_goes_to_its_table(club):
    answer = send(club.start().cast.owner, reverse("home"), "play")
    assert answer.context["game"] == club.fixture(1, "Ravens").game
    assert "It counts for Season 1" in text_of(answer)


def test_an_organiser_is_sent_to_the_desk_on_the_night_and_once_all_is_in(club):
    def titles():
        return [task.title for task in club.organiser.get(reverse("home")).context["waiting"]]

    club.start()
    assert titles() == ["2 results to come"]
    club.play(1)
    assert titles() == ["Every result is in"]
    club.do(rounds.pair_next)
    assert titles() == []


def test_a_game_can_be_recorded_as_a_friendly(club):
    (a, b), _ = club.start().tables(1)
    url = reverse("new_game", args=[club.cast.campaign_id])
    bands = [club.ids[a], club.ids[b]]
    send(club.organiser, url, "record", bands=bands, ending=bands[0], is_friendly="on")
    assert club.points[a] == 0
    send(club.organiser, Game.objects.get().get_absolute_url(), "friendly")
    assert club.points[a] == 3


def test_a_fixture_shows_values_and_earlier_meetings(cast):
    club = Club(cast, 2)
    cast.owner.do(hire, club.ids["Ravens"], "bondi")
    club.record("Wolves", "Ravens")
    club.record("Wolves", "Ravens", ending="draw")
    words = text_of(cast.owner.get(club.start().fixture(1, "Ravens").get_absolute_url()))
    assert "Ravens owen · value 50" in words
    assert "2 earlier meetings: Wolves won 1 and 1 drawn." in words


def test_a_line_explains_its_total_and_its_tie(club):
    club.start(format="open")
    club.record("Wolves", "Ravens")
    club.record("Ravens", "Bears")
    url = club.league.entrants[str(club.ids["Bears"])].get_absolute_url()
    send(club.organiser, url, "award", points=-1, reason="Late")
    assert "Game 2: lost to Ravens 0 Docked: Late −1" in text_of(club.cast.owner.get(url))
    ravens = club.league.entrants[str(club.ids["Ravens"])].get_absolute_url()
    words = text_of(club.cast.owner.get(ravens))
    assert "Level on points with Wolves. Head to head" in words
    assert "each other. Wolves 3 Ravens 0" in words


def test_settings_change_the_points_and_the_order_of_tie_breaks(club):
    url = page(club.start(), "season_settings")
    ties = {"tie-First": "value", "tie-Second": "", "tie-Third": "value"}
    assert "already in the list" in text_of(send(club.organiser, url, "season_settings", **ties))
    ties |= {"tie-Third": "earnings", "tie-Fourth": ""}
    send(club.organiser, url, "season_settings", for_win=2, table_size=2, **ties)
    assert (club.season.for_win, club.season.tie_breaks) == (2, ["value", "earnings"])


def test_a_correction_that_unsettles_a_round_says_so_until_it_is_decided(club):
    club.start().play(1)
    second = club.do(rounds.pair_next)
    game = club.fixture(1, "Ravens").game
    correct(club, game, ending="draw")
    warning = "Round 2 was paired on points that have changed since."
    for url in (game.get_absolute_url(), club.cast.campaign.get_absolute_url()):
        assert warning in text_of(club.cast.owner.get(url))
    send(club.organiser, second.get_absolute_url(), "keep_pairings")
    assert warning not in text_of(club.cast.owner.get(game.get_absolute_url()))


def test_the_desk_lists_what_needs_chasing(club):
    last_week = timezone.localdate() - timedelta(7)
    (a, b), (c, d) = club.start(first_night=last_week, most_value=40).tables(1)
    club.players[a].do(hire, club.ids[a], "bondi")
    reason = Ticket(override_reason="Agreed by all")
    club.players[c].do(
        lambda act: (act.act_for(club.band(c)), act.past_limit("Big.")), ticket=reason
    )
    club.record(a, b)
    club.do(rounds.pair_next, ticket=yes())
    words = text_of(club.organiser.get(page(club, "season_desk")))
    assert f"Results not in Round 1 {last_week:%a} {last_week.day} {last_week:%b} {c}" in words
    assert f"Post-games not done {a}" in words
    assert f"Over a limit {a} Worth 50, and the limit is 40." in words
    assert f"{c} Big. Allowed anyway: Agreed by all" in words
    assert d in words


def test_the_desk_checks_each_roster_as_it_stands_under_the_rules_of_today(club):
    ravens, clan = club.players["Ravens"], club.ids["Ravens"]
    ulf, _ = (ravens.do(hire, clan, "bondi", name) for name in ("Ulf", "Orm"))
    for _ in range(2):
        ravens.do(buy, clan, "spear", ulf.pk)
    desk = page(club.start(), "season_desk")
    assert "nobody over a limit" in text_of(club.organiser.get(desk))
    club.cast.house_rule(NumberFactory(slug="most-starting-models", value=1))
    club.cast.house_rule(NumberFactory(slug="carry-weapons", value=1))
    too_many = "The clan has 2 warriors, and the limit is 1."
    too_much = "Ulf carries 2 weapons, and the limit is 1."
    assert f"Over a limit Ravens {too_many} {too_much} Open" in text_of(club.organiser.get(desk))
    # A clan that has played may grow to 20.
    club.record("Ravens", "Wolves")
    assert f"Over a limit Ravens {too_much} Open" in text_of(club.organiser.get(desk))


@pytest.mark.parametrize(
    ("system", "profile", "words"),
    [
        ("frostgrave", "thug", "A warband has 8 places for soldiers. This one fills 9."),
        ("skirmish", "deckhand", "The crew has 9 wreckers, and the limit is 8."),
    ],
)
def test_every_game_with_a_roster_says_when_a_band_is_too_large(site, system, profile, words):
    cast = cast_of(system)
    band = Warband(cast.owner) if system == "frostgrave" else Company(load(cast).owner)
    row = Band.objects.get(pk=band.id)

    def excesses():
        return " ".join(system_of(cast.campaign).excesses(cast.campaign, [row])[band.id])

    for _ in range(8):
        band.do(add_figure, profile, "", "A slip")
    assert excesses() == ""
    band.do(add_figure, profile, "", "A slip", ticket=Ticket(override_reason="Agreed"))
    assert excesses() == words


def test_a_latecomer_can_bring_a_band_in_while_the_season_lasts(club):
    link = reverse("bring_band", args=[club.start().cast.campaign_id])
    assert link in club.cast.owner.get(club.cast.campaign.get_absolute_url()).text
    assert link in club.organiser.get(page(club, "season_desk")).text


def test_a_season_with_no_result_can_be_called_off_from_the_desk(club):
    send(club.start().organiser, page(club, "season_desk"), "undo")
    assert not Season.objects.exists()


def test_crowning_leads_to_the_honours_which_notice_a_later_correction(club):
    club.start().play_out()
    honours = send(club.organiser, page(club, "season_desk"), "conclude")
    assert "Champion of Season 1 Ravens Led by owen. 9 points from 3 games." in text_of(honours)
    for number in (1, 2, 3):
        correct(club, club.fixture(number, "Ravens").game, ending="defeat")
    watcher = spectator(club.cast)
    assert "Ravens no longer leads" in text_of(watcher.get(page(club, "season_honours")))
    send(club.organiser, page(club, "season_honours"), "reopen")
    assert club.season.concluded_on is None


def test_seas_of_aegir_seats_named_players_at_tables_and_fills_in_the_set_up(site):
    cast = Cast("aegir")
    url = reverse("new_season", args=[cast.campaign_id])
    names = "owen\nÅsa\n\nBjorn\r\nLeif\nTove\nUlf\nulf"
    send(cast.organiser, url, "start_season", newcomers=names, table_size=3)
    (task,) = cast.owner.get(reverse("home")).context["waiting"]
    form = read(cast.owner.client, task.url).form("start")
    seated = [form.get(f"name_{seat}") for seat in (1, 2, 3, 4)]
    assert seated == [*task.title.split(" v "), ""]
    send(cast.owner, task.url, "start", god_replaced="")
    assert Season.objects.get().fixtures.exclude(game=None).count() == 1


def queries(person, url):
    client = person.client
    with CaptureQueriesContext(connection) as made:
        assert client.get(url).status_code == 200
    return len(made)


def test_no_page_takes_more_queries_as_the_season_grows(cast):
    club = Club(cast, 4).start(most_rounds=5)

    def counts():
        round = club.league.current_round
        urls = [page(club, name) for name in ("season", "season_desk", "season_projector")]
        urls += [cast.campaign.get_absolute_url(), reverse("home"), round.get_absolute_url()]
        urls += [club.fixture(round.number, "Ravens").get_absolute_url()]
        urls += [club.league.entrants[str(club.ids["Ravens"])].get_absolute_url()]
        urls += [club.fixture(1, "Ravens").game.get_absolute_url()]
        return [queries(club.organiser, url) for url in urls]

    club.play(1)
    club.do(rounds.pair_next)
    few = counts()
    for name in ("Boars", "Eagles", "Orcas", "Stags"):
        club.do(entrants.add_latecomer, club.found(name))
    club.play(2)
    club.do(rounds.pair_next)
    assert counts() == few
    assert max(few) <= 30


def test_the_desk_names_those_who_are_not_in_the_round(club):
    club.start()
    assert "Not in this round" not in text_of(club.organiser.get(page(club, "season_desk")))
    here, away = club.tables(1)
    club.do(rounds.pair_again, 1, [club.ids[name] for name in here])
    desk = text_of(club.organiser.get(page(club, "season_desk")))
    assert f"Not in this round: {', '.join(sorted(away))}." in desk


def test_the_notice_of_a_result_names_the_winner(club):
    club.start()
    winner, loser = club.tables(1)[0]
    club.record(winner, loser)
    assert club.cast.last_action().summary == f"Recorded Game 1: {winner} won."
