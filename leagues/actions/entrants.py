"""Latecomers, drop-outs, and points that an organiser awards or docks."""

from uuid import UUID

from campaigns.games.actions import fit_bands
from campaigns.models import Kind
from campaigns.words import counted
from campaigns.writes.refusals import Refusal
from campaigns.writes.unit_of_work import Act
from leagues.actions import milestones, seating
from leagues.actions.opening import enrolled, entrant_in, open_season, reloaded
from leagues.league import League
from leagues.matches import Match
from leagues.models import MOST_ENTRANTS, Award, Entrant, Fixture, Round


def add_latecomer(act: Act, season_id: UUID, band: UUID) -> None:
    """Or take back a band that had dropped out."""
    league = open_season(act, season_id)
    (joining,) = fit_bands(act, [band])
    if league.knockout_rounds:
        raise Refusal("The knockout has begun, so nobody else can join.")
    if entrant := league.entrants.get(str(band)):
        if not entrant.dropped_out:
            raise Refusal(f"{joining} is already in {league.season}.")
        act.update(entrant, dropped_out=False)
    elif len(league.entrants) >= MOST_ENTRANTS:
        raise Refusal(f"A season has at most {MOST_ENTRANTS} {act.system.band_plural}.")
    else:
        last_lot = max((each.lot for each in league.entrants.values()), default=0)
        act.create(Entrant(season=league.season, band=joining, lot=last_lot + 1))
    league = reloaded(league)
    round = league.open_round
    if round and _has_room(league, round):
        seating.mend(act, league, round, {*_seated(league, round), str(band)})
    seating.plan_after(act, league, _last_begun(league))
    act.log(Kind.SEASON, f"{joining} joined {league.season}.")
    _announce_changes(act, league, round)


def add_by_name(act: Act, season_id: UUID, name: str) -> None:
    open_season(act, season_id)
    add_latecomer(act, season_id, *enrolled(act, [name]))


def _has_room(league: League, round: Round) -> bool:
    """Once play has begun, a latecomer gets a game if someone has a bye, and no free points."""
    if league.has_begun(round):
        return any(fixture.is_bye for fixture in league.fixtures_of(round))
    # A schedule that has not begun is planned again as a whole.
    return not league.season.meetings


def drop_out(act: Act, season_id: UUID, band: UUID) -> None:
    """Its results stand. Its opponent is seated again, or in a knockout goes through."""
    league = open_season(act, season_id)
    entrant = entrant_in(league, band)
    if entrant.dropped_out:
        raise Refusal(f"{entrant.band} has already dropped out.")
    act.update(entrant, dropped_out=True)
    round, begun = league.open_round, _last_begun(league)
    is_planned_again = league.season.meetings and not league.knockout_rounds
    for match in league.matches:
        if match.round and entrant.key in match.fixture.playing:
            is_left_to_the_plan = is_planned_again and match.stage > begun
            if not (is_left_to_the_plan and match.fixture.is_untouched):
                _leave_table(act, league, match, match.round, entrant.key)
    seating.plan_after(act, league, begun)
    act.log(Kind.SEASON, f"{entrant.band} dropped out of {league.season}.")
    _announce_changes(act, league, round)


def _leave_table(act: Act, league: League, match: Match, round: Round, key: str) -> None:
    fixture = match.fixture
    if fixture.is_bye and not (round.places or league.has_begun(round)):
        act.delete(fixture)
    elif not fixture.is_open:
        return
    elif round.places or fixture.forfeited:
        act.update(fixture, forfeited=[*fixture.forfeited, key])
    elif len(fixture.bands) > 2:
        act.update(fixture, bands=[other for other in fixture.bands if other != key])
    else:
        seating.mend(act, league, round, _seated(league, round) - {key})


def _seated(league: League, round: Round) -> set[str]:
    return {key for fixture in league.fixtures_of(round) for key in fixture.bands}


def _last_begun(league: League) -> int:
    """The number of the last round that keeps its tables when the entrants change."""
    round = league.current_round
    if round is None:
        return 0
    return round.number if league.has_begun(round) else round.number - 1


def _announce_changes(act: Act, league: League, round: Round | None) -> None:
    after = reloaded(league)
    if round is None or round not in after.paired_rounds:
        return
    if after.is_complete(round):
        milestones.announce_if_complete(act, after.season, round)
    elif any(image.model == Fixture._meta.label_lower for image in act.images):
        milestones.announce_pairings(act, after.season, round)


def award_points(act: Act, season_id: UUID, band: UUID, points: int, reason: str) -> None:
    league = open_season(act, season_id)
    entrant = entrant_in(league, band)
    if not points:
        raise Refusal("Give a number of points, with a minus to dock them.", field="points")
    act.create(Award(entrant=entrant, points=points, reason=reason, stage=league.stage))
    words = f"{'awarded' if points > 0 else 'docked'} {counted(abs(points), 'point')}"
    act.log(Kind.SEASON, f"{entrant.band} was {words}: {reason}")
