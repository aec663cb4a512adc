"""How each action on a season begins."""

from collections.abc import Sequence
from datetime import date
from uuid import UUID

from campaigns.writes.refusals import Refusal, outdated
from campaigns.writes.unit_of_work import Act
from leagues.league import League
from leagues.matches import Match
from leagues.models import Entrant, Round, Season

YEARS = range(2000, 2100)


def open_season(act: Act, season_id: UUID) -> League:
    """For an organiser, on a season that is under way."""
    act.require_organiser("run the season")
    season = act.get(Season, season_id)
    act.claim(season)
    require_under_way(season)
    # So that no undo changes the arrangements of a season that is over.
    act.rely(season, "concluded_on")
    return League(season, act.campaign)


def require_under_way(season: Season) -> None:
    if season.concluded_on:
        raise outdated(f"{season} is over. An organiser can reopen it.")


def reloaded(league: League) -> League:
    return League(league.season, league.campaign)


def round_in(league: League, number: int) -> Round:
    for each in league.rounds:
        if each.number == number:
            return each
    raise outdated("That round is no longer there.")


def match_in(league: League, fixture: UUID) -> Match:
    for match in league.matches:
        if match.fixture.pk == fixture:
            return match
    raise outdated("That fixture is no longer there. The round may have been paired again.")


def entrant_in(league: League, band: UUID) -> Entrant:
    if str(band) not in league.entrants:
        raise Refusal(f"That {league.system.band_word} is not in {league.season}.")
    return league.entrants[str(band)]


def keys_of(league: League, bands: Sequence[UUID]) -> set[str]:
    return {entrant_in(league, band).key for band in bands}


def enrolled(act: Act, names: Sequence[str]) -> list[UUID]:
    """In a game where nobody founds a band, a name is all that it takes to be in a season."""
    if names and act.system.founding_view:
        raise Refusal(f"Each {act.system.band_word} must be founded first.")
    return [act.system.enrol(act, name).pk for name in names]


def checked_night(night: date, field: str) -> date:
    if night.year not in YEARS:
        raise Refusal(f"The year must be from {YEARS[0]} to {YEARS[-1]}.", field=field)
    return night
