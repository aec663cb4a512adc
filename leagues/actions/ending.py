"""Conclude a season, reopen it, and clear the way for a fresh start."""

from uuid import UUID

from django.utils import timezone

from campaigns.models import Band, Kind, Side
from campaigns.words import counted, listed
from campaigns.writes.refusals import Refusal, outdated
from campaigns.writes.unit_of_work import Act
from leagues.actions import milestones
from leagues.actions.milestones import Milestone, SeasonEvent
from leagues.actions.opening import open_season
from leagues.honours import honours_of
from leagues.models import Season
from leagues.queries import latest_season, season_under_way


def conclude(act: Act, season_id: UUID, champion: UUID | None = None) -> Season:
    """`champion` chooses among leaders that nothing separates."""
    league = open_season(act, season_id)
    season, leaders = league.season, league.leaders
    if not any(match.is_settled and not match.fixture.is_bye for match in league.matches):
        raise Refusal("No result is in yet, so there is nobody to crown.")
    if champion and str(champion) not in leaders:
        raise outdated(
            "The lead has changed since this page was drawn. Look again before you crown."
        )
    if not leaders:
        raise Refusal("Everyone has dropped out, so there is nobody to crown.")
    if not champion and len(leaders) > 1:
        names = listed(league.band(key).name for key in leaders)
        raise Refusal(f"Nothing separates {names}. Choose the Champion.")
    left = [f"{match.occasion}: {match.title}" for match in league.matches if not match.is_settled]
    if league.round_to_pair:
        left.insert(0, f"{league.round_to_pair}: not yet paired")
    if left:
        act.confirm("These will go unplayed:", "Conclude anyway", left[:10])
    winner = league.band(str(champion or leaders[0]))
    honours = [honour.model_dump() for honour in honours_of(league)]
    for key, value in league.values.items():
        act.update(league.entrants[key], final_value=value)
    act.update(season, concluded_on=timezone.localdate(), champion=winner, honours=honours)
    act.log(Kind.SEASON, f"{season} is over, and {winner} is its Champion.")
    milestones.announce(act, SeasonEvent(Milestone.CROWNED, season))
    return season


def reopen(act: Act, season_id: UUID) -> Season:
    act.require_organiser("reopen a season")
    season = act.get(Season, season_id)
    act.claim(season)
    if not season.concluded_on:
        raise outdated(f"{season} is already under way.")
    if (latest := latest_season(act.campaign)) != season:
        raise Refusal(f"{latest} has begun since, so {season} stays as it ended.")
    act.update(season, concluded_on=None, champion=None, honours=[])
    act.log(Kind.SEASON, f"{season} was reopened.")
    return season


def start_afresh(act: Act) -> None:
    """Retire every band, so that the players found new ones for the next season."""
    act.require_organiser("start afresh")
    if season := season_under_way(act.campaign):
        raise Refusal(f"{season} is still under way. Conclude it first.")
    bands = list(Band.objects.filter(campaign=act.campaign, retired=False))
    if not bands:
        raise Refusal("That would change nothing.")
    owed = Side.objects.filter(band__in=bands).exclude(step=Side.DONE, game__ended=True)
    if details := [str(side) for side in owed.select_related("band", "game")[:10]]:
        raise Refusal("These games or post-games must be finished first:", details=details)
    many = counted(len(bands), act.system.band_word, act.system.band_plural)
    act.confirm(f"{many} will retire. Their sheets and history stay readable.", "Retire them")
    act.log(Kind.SEASON, f"{many} retired, for a fresh start.")
    for band in bands:
        act.claim(band)
        act.update(band, retired=True)
        act.system.on_retiring(act, band)
