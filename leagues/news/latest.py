"""The announcements of the moment, for anyone to copy. They need no Discord."""

from collections.abc import Iterator
from dataclasses import replace
from datetime import date

from campaigns.history.results import results_of
from campaigns.models import Campaign, Game
from campaigns.registry import system_of
from campaigns.words import day_and_month
from leagues.league import League
from leagues.models import Round
from leagues.news import stories
from leagues.news.models import About, Topic
from leagues.news.stories import Story
from leagues.queries import latest_season


def season_news(campaign: Campaign) -> list[Story]:
    """The pairings and the table or, between seasons, the Champion and both kinds of table."""
    season = latest_season(campaign)
    if season is None:
        found = [stories.plain_standings(campaign)]
    elif season.concluded_on:
        league, all_time = League(season, campaign), stories.plain_standings(campaign)
        found = [stories.champion(league), stories.season_standings(league)]
        found.append(all_time and replace(all_time, title="All-time standings"))
    else:
        league = League(season, campaign)
        rounds = _rounds_in_the_news(league)
        found = [stories.pairings(league, round) for round in rounds]
        found.append(stories.season_standings(league))
        found += [stories.forfeit(league, each) for each in league.matches if each.round in rounds]
    return [story for story in found if story]


def _rounds_in_the_news(league: League) -> list[Round]:
    """The current round, and the next if it has been paired before this one is over."""
    current = league.current_round
    if current is None:
        return []
    later = [each for each in league.paired_rounds if each.number > current.number]
    return [current, *later[:1]]


def night_news(campaign: Campaign, night: date) -> Iterator[Story]:
    """One text for all of a night's results, and one for its deaths and finds."""
    games = list(Game.objects.filter(campaign=campaign, played_on=night, ended=True))
    day = day_and_month(night)
    if results := [f"{each.game}. {each.sentence}" for each in reversed(results_of(games))]:
        yield Story(About(Topic.RESULTS, campaign.pk), f"Results of {day}", results)
    entries = stories.fateful_entries([game.pk for game in games])
    if fates := stories.fate_lines(system_of(campaign), entries):
        yield Story(About(Topic.FATES, campaign.pk), f"The fallen and the finds of {day}", fates)
