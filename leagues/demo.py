"""Seasons for the sample campaigns: a Swiss one under way, and one of open play that is over."""

from datetime import date, time
from random import Random
from uuid import UUID

from django.utils.text import slugify

from campaigns.house_rules.actions import change_rules
from campaigns.models import Band, Campaign, Game, Side
from campaigns.writes.sample_player import SamplePlayer
from leagues.actions import ending, entrants, games, rounds, seasons
from leagues.league import League
from leagues.models import Season
from leagues.queries import season_under_way
from leagues.rules.scenarios import Scenario, ScenarioReward

ROUNDS = 5
# Made up for the demo, as are the scenarios' names.
REWARDS = (
    ScenarioReward(name="Taking the field", amount=15, goes_to="everyone"),
    ScenarioReward(name="Victory", amount=25, goes_to="winner"),
    ScenarioReward(name="Relics carried off", amount=10, goes_to="objective"),
)


def pair_a_night(campaign: Campaign, night: date, rng: Random) -> list[list[Band]]:
    """The next round of a Swiss season, which the first night starts."""
    host = _organiser_of(campaign, rng)
    if season := season_under_way(campaign):
        host.do(rounds.pair_next, season.pk)
    else:
        season = host.do(
            seasons.start_season,
            _bands_of(campaign),
            name="The Wolf Age",
            most_rounds=ROUNDS,
            first_night=night,
            starts_at=time(19),
            knockout=Season.Knockout.FINAL,
        )
    league = League(season, campaign)
    return [match.bands for match in league.matches_of(league.paired_rounds[-1])]


def announce_a_round(campaign: Campaign, scenario: str, rng: Random) -> list[Band]:
    """Pair one more, in this scenario. Returns a table at which nobody owes a post-game."""
    host, season = _organiser_of(campaign, rng), Season.objects.get(campaign=campaign)
    owed = Side.objects.filter(campaign=campaign).exclude(step=Side.DONE).select_related("game")
    names = sorted({scenario, *(side.game.scenario for side in owed)})
    host.do(change_rules, "Entered the club's scenarios.", [_scenario(name) for name in names])
    host.do(entrants.award_points, season.pk, _bands_of(campaign)[-1], 1, "Everyone is painted")
    round = host.do(rounds.pair_next, season.pk)
    host.do(rounds.name_scenario, season.pk, round.number, slugify(scenario))
    behind = {side.band_id for side in owed}
    tables = [match.bands for match in League(season, campaign).matches_of(round)]
    return next(bands for bands in tables if behind.isdisjoint(band.pk for band in bands))


def _scenario(name: str) -> Scenario:
    note = "One of the club's own. Three relics lie on the centre line."
    return Scenario(slug=slugify(name), name=name, source="house", note=note, rewards=REWARDS)


def finish_a_season(campaign: Campaign, rng: Random) -> None:
    """Open play, counting the games that the campaign has already played."""
    host = _organiser_of(campaign, rng)
    played = list(Game.objects.filter(campaign=campaign, ended=True))
    season = host.do(
        seasons.start_season,
        _bands_of(campaign),
        name="The First Thaw",
        format=Season.Format.OPEN,
        first_night=played[0].played_on,
    )
    for game in played:
        host.do(games.set_friendly, game.pk, False)
    league = League(season, campaign)
    host.do(ending.conclude, season.pk, league.band(league.leaders[0]).pk)


def _organiser_of(campaign: Campaign, rng: Random) -> SamplePlayer:
    user = campaign.members.filter(is_organiser=True)[0].user
    assert user is not None
    return SamplePlayer(campaign, user, rng)


def _bands_of(campaign: Campaign) -> list[UUID]:
    return list(Band.objects.filter(campaign=campaign, retired=False).values_list("pk", flat=True))
