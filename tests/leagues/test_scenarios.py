"""Scenarios, their rewards in the post-game, and the honours that come of a season's games."""

import pytest
from django.urls import reverse

from campaigns.bands.actions.roster import hire
from campaigns.games.actions import record_game
from campaigns.models import Entry, Game, Side
from campaigns.registry import SYSTEMS
from campaigns.writes.refusals import Refusal
from frostgrave_captain.actions.gold import count_gold
from leagues.actions import ending, rounds, seasons
from leagues.rules.scenarios import Scenario, scenario_called, scenarios_in, underdog_steps
from tables.pieces import addable_kinds
from tests.cast import Cast, text_of
from tests.clans.playing import Playing
from tests.frostgrave_captain.playing import Playing as Warband
from tests.leagues.playing import Club, correct, send, yes
from tests.skirmish import playing as own_game

FORD = Scenario(
    slug="the-ford",
    name="The Ford",
    source="house",
    page="42",
    rewards=[
        {"name": "Turning up", "amount": 10, "goes_to": "everyone"},
        {"name": "Holding the ford", "amount": 30, "goes_to": "winner"},
        {"name": "Cattle taken", "amount": 5, "goes_to": "objective"},
    ],
)
CATTLE = "reward-3-5"


def post_game(club, name):
    return Side.objects.get(band=club.ids[name]).get_absolute_url()


def earned(club, name):
    return Entry.objects.filter(band=club.ids[name], kind="income").standing().total()


@pytest.fixture
def at_the_ford(cast):
    cast.house_rule(FORD)
    club = Club(cast, 2).start()
    club.do(rounds.name_scenario, 1, "the-ford")
    club.record("Ravens", "Wolves")
    return club


def test_the_first_step_pays_what_was_won_and_undo_takes_it_back(at_the_ford, cast):
    club = at_the_ford
    assert "The Ford, page 42" in text_of(cast.owner.get(post_game(club, "Ravens")))
    send(cast.owner, post_game(club, "Ravens"), "result", **{CATTLE: 3})
    send(cast.teammate, post_game(club, "Wolves"), "result")
    assert (earned(club, "Ravens"), earned(club, "Wolves")) == (10 + 30 + 15, 10)
    assert "Cattle taken, 3 of them: earned 15 Glory." in cast.chronicle()
    cast.teammate.undo(cast.last_action())
    assert earned(club, "Wolves") == 0


def test_correcting_the_winner_names_the_reward_that_is_left_in_the_wrong_hands(at_the_ford, cast):
    club, game = at_the_ford, Game.objects.get()
    # Until a post-game has begun, there is nothing to say.
    for name in ("Wolves", "Ravens"):
        correct(club, game, scenario="The Ford", ending=club.ids[name])
    send(cast.owner, post_game(club, "Ravens"), "result")
    send(cast.teammate, post_game(club, "Wolves"), "result")
    correct(club, game, scenario="The Ford", notes="A close one")
    with pytest.raises(Refusal, match="reward does not move by itself"):
        correct(club, game, scenario="The Ford", ending=club.ids["Wolves"])
    correct(club, game, scenario="The Ford", ending=club.ids["Wolves"], ticket=yes())
    assert set(cast.chronicle()) >= {
        "Wolves is owed 30 Glory: add it under Corrections.",
        "If Ravens claimed its 30 Glory, take it off under Corrections.",
    }


@pytest.mark.parametrize(
    ("claim", "cause"),
    [
        ({"reward-2-30": 1}, "The rewards have changed"),
        ({"reward-1-10": 2}, "paid only once"),
        ({CATTLE: -1}, "How many objectives"),
        ({CATTLE: "lots"}, "How many objectives"),
    ],
)
def test_a_claim_that_was_not_offered_saves_nothing(at_the_ford, cast, claim, cause):
    before = cast.state()
    assert cause in text_of(
        send(cast.teammate, post_game(at_the_ford, "Wolves"), "result", **claim)
    )
    assert cast.state() == before


def test_a_captain_takes_his_share_of_a_reward(site):
    cast = Cast("frostgrave", captains="on")
    cast.house_rule(FORD)
    warband = Warband(cast.owner)
    warband.hire_captain()
    game = cast.owner.do(record_game, [warband.id], scenario="the ford", ending=warband.id)
    warband.side_id = game.sides.get().pk
    before = warband.balance
    send(cast.owner, warband.side.get_absolute_url(), "result")
    warband.go_to("gold")
    warband.step(count_gold, 60)
    assert warband.balance - before == 90


def test_a_game_of_the_organisers_own_has_seasons_and_rewards_too(site):
    cast = own_game.playing()
    cast.house_rule(FORD)
    crews = [own_game.Playing(cast.owner), own_game.Playing(cast.teammate, "Gulls")]
    crews[0].hire("skipper")
    season = cast.organiser.do(seasons.start_season, [crew.id for crew in crews])
    cast.organiser.do(rounds.name_scenario, season.pk, 1, "the-ford")
    before = crews[0].balance
    first_step = send(cast.owner, reverse("home"), "play", ending=crews[0].id)
    send(cast.owner, first_step.request["PATH_INFO"], "result", **{CATTLE: 2})
    assert crews[0].balance - before == 10 + 30 + 10
    assert cast.organiser.do(ending.conclude, season.pk).champion == crews[0].band


def test_a_tie_is_broken_by_what_was_earned_in_the_seasons_games(cast):
    cast.house_rule(FORD)
    club = Club(cast, 2).start()
    club.record("Ravens", "Wolves", ending="draw", scenario="The Ford")
    for name, cattle in (("Ravens", 1), ("Wolves", 4)):
        send(club.players[name], post_game(club, name), "result", **{CATTLE: cattle})
    assert club.line("Ravens").tie_breaks[-1] == ("earnings", 10 + 5)
    assert club.line("Wolves").tie_breaks[-1] == ("earnings", 10 + 20)
    assert list(club.points) == ["Wolves", "Ravens"]


def test_the_underdog_bonus_is_off_until_it_is_set(cast):
    club = Club(cast, 2)
    for _ in range(3):
        cast.owner.do(hire, club.ids["Ravens"], "bondi")
    club.start().record("Ravens", "Wolves")
    assert "Underdog" not in text_of(cast.teammate.get(post_game(club, "Wolves")))
    club.do(seasons.change_settings, underdog_bonus=20, underdog_step=70)
    for name in club.ids:
        send(club.players[name], post_game(club, name), "result")
    assert (earned(club, "Ravens"), earned(club, "Wolves")) == (0, 40)


@pytest.mark.parametrize(("own", "steps"), [(900, 0), (801, 0), (800, 1), (601, 2)])
def test_only_full_steps_behind_the_strongest_count(own, steps):
    assert underdog_steps(own, [700, 900], 100) == steps


def test_a_draw_uses_every_scenario_before_any_comes_again(club):
    club.start()
    with pytest.raises(Refusal, match="no scenario to draw"):
        club.do(rounds.draw_scenario, 1)
    for name in "abc":
        club.cast.house_rule(Scenario(slug=name, name=name, source="house"))
    for number in (1, 2, 3):
        club.do(rounds.draw_scenario, number)
    assert sorted(each.scenario for each in club.league.rounds) == ["a", "b", "c"]


def test_a_scenario_is_found_however_it_was_typed_and_after_a_renaming(cast):
    cast.house_rule(FORD.model_copy(update={"name": "Ford of Bones"}))
    for typed in ("ford  of BONES!", "The Ford"):
        assert scenario_called(cast.rules, typed).slug == "the-ford"
    assert scenario_called(cast.rules, "") is None


def test_every_game_can_be_given_scenarios_and_only_frostgrave_names_any(cast):
    assert all("scenario" in addable_kinds(system) for system in SYSTEMS)
    assert scenarios_in(cast.rules) == []
    named = scenarios_in(Cast("frostgrave").rules)
    assert len(named) == 13
    assert {(each.source, each.rewards) for each in named} == {("reported", ())}
    url = reverse("new_rule_definition", args=[cast.campaign_id, "scenario"])
    assert "Rewards" in text_of(cast.organiser.get(url))


def test_honours_come_from_the_seasons_own_games(cast):
    ravens, wolves = Playing(cast.owner, "Ravens"), Playing(cast.teammate, "Wolves")
    tough, doomed = ravens.hire("bondi", name="Ulf"), wolves.hire("bondi", name="Orm")
    ravens.hire("bondi", name="Toke")
    wolves.fight(glory=500)
    wolves.finish()
    season = cast.organiser.do(seasons.start_season, [ravens.id, wolves.id])
    ravens.record_game(wolves)
    ravens.report(removed=[tough], glory=70)
    ravens.roll("6 6")
    wolves.report(removed=[doomed], glory=20)
    wolves.roll("1 1")
    honours = cast.organiser.do(ending.conclude, season.pk).honours
    assert [tuple(each.values()) for each in honours][:3] == [
        ("Richest haul", "Ravens", "70 Glory from one game"),
        ("Longest survivor", "Ulf", "Fought 1 game for Ravens, and lived through 1 fall"),
        ("Most fallen", "Wolves", "1 warrior lost"),
    ]
    assert (honours[3]["title"], honours[3]["holder"]) == ("Luckiest", "owen")
