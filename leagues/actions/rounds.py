"""Pair a round, and tidy it: swaps, dates, scenarios and forfeits."""

from collections import Counter
from collections.abc import Sequence
from datetime import date
from uuid import UUID

from campaigns.models import Kind
from campaigns.words import day_and_month
from campaigns.writes.refusals import Refusal, outdated
from campaigns.writes.unit_of_work import Act
from leagues.actions import milestones, seating
from leagues.actions.milestones import Milestone, SeasonEvent
from leagues.actions.opening import (
    checked_night,
    entrant_in,
    keys_of,
    match_in,
    open_season,
    round_in,
)
from leagues.league import League
from leagues.models import MOST_ROUNDS, Fixture, Round, Season
from leagues.rules.scenarios import Scenario, scenarios_in


def pair_next(act: Act, season_id: UUID, present: Sequence[UUID] | None = None) -> Round:
    """The next Swiss round, or the next of the knockout. Without `present`, everyone is."""
    league = open_season(act, season_id)
    round = league.round_to_pair
    if round is None:
        raise outdated("Every round has been paired.")
    if missing := [match for match in league.matches if not match.is_settled]:
        details = [f"{match.occasion}: {match.title}" for match in missing]
        if league.knockout_rounds:
            raise Refusal("Every result must be in first.", details=details)
        act.confirm("These results are not in yet:", "Pair anyway", details[:10])
    for earlier in league.paired_rounds[-1:]:
        act.rely(earlier, "basis")
    if round.places:
        act.create(round)
    seating.pair(act, league, round, _present(league, present))
    act.log(Kind.SEASON, f"{league.season}, {round}: the pairings are out.")
    milestones.announce_pairings(act, league.season, round)
    return round


def pair_again(
    act: Act, season_id: UUID, round: int, present: Sequence[UUID] | None = None
) -> None:
    """Pair those who turned up. Tables with a game or a forfeit stay as they are."""
    league = open_season(act, season_id)
    chosen = round_in(league, round)
    if not league.matches_of(chosen) or league.is_complete(chosen):
        raise Refusal(f"{chosen} has no tables left to pair again.")
    seating.pair(act, league, chosen, _present(league, present))
    seating.plan_after(act, league, chosen.number)
    act.log(Kind.SEASON, f"{league.season}, {chosen}: the pairings were made again.")
    milestones.announce_pairings(act, league.season, chosen)
    milestones.announce_if_complete(act, league.season, chosen)


def keep_pairings(act: Act, season_id: UUID, round: int) -> None:
    """Let a Swiss round stand, although the points that it was paired by have changed."""
    league = open_season(act, season_id)
    chosen = round_in(league, round)
    if chosen.places or chosen not in league.unsettled:
        raise outdated(f"Nothing about {chosen} needs deciding.")
    act.update(chosen, basis=league.basis_for(chosen))
    act.log(Kind.SEASON, f"{chosen} keeps its pairings, although the points have changed.")


def _present(league: League, present: Sequence[UUID] | None) -> set[str]:
    active = set(league.active)
    return active if present is None else active & keys_of(league, present)


def add_round(act: Act, season_id: UUID) -> None:
    league = open_season(act, season_id)
    if league.season.format != Season.Format.SWISS or league.knockout_rounds:
        raise Refusal("Only a Swiss season can gain a round, and only before its knockout.")
    if len(league.rounds) >= MOST_ROUNDS:
        raise Refusal(f"A season has at most {MOST_ROUNDS} rounds.")
    act.log(Kind.SEASON, f"{league.season} gained {act.create(league.new_round(league.rounds))}.")


def remove_round(act: Act, season_id: UUID, round: int) -> None:
    league = open_season(act, season_id)
    chosen = round_in(league, round)
    if chosen != league.rounds[-1] or league.matches_of(chosen):
        raise Refusal("Only the last round can go, and only before it is paired.")
    act.log(Kind.SEASON, f"{league.season} will have no {chosen}.")
    act.delete(chosen)


def swap(act: Act, season_id: UUID, round: int, one: UUID, other: UUID) -> Round:
    league = open_season(act, season_id)
    chosen = round_in(league, round)
    first, second = entrant_in(league, one), entrant_in(league, other)
    here, there = _table_of(league, chosen, first.key), _table_of(league, chosen, second.key)
    if here == there:
        raise Refusal(f"{first.band} and {second.band} are at the same table.")
    exchange = {first.key: second.key, second.key: first.key}
    for fixture in (here, there):
        bands = [exchange.get(key, key) for key in fixture.bands]
        if len({league.player_of(key) for key in bands}) < len(bands):
            act.confirm("That seats a player against themselves.", "Swap anyway")
        act.update(fixture, bands=bands)
    seating.plan_after(act, league, chosen.number)
    act.log(Kind.SEASON, f"{chosen}: {first.band} and {second.band} changed places.")
    milestones.announce_pairings(act, league.season, chosen)
    return chosen


def _table_of(league: League, round: Round, key: str) -> Fixture:
    for fixture in league.fixtures_of(round):
        if key in fixture.bands and fixture.is_untouched:
            return fixture
    raise outdated(f"{league.band(key)} has no table still to play in {round}.")


def move_round(
    act: Act, season_id: UUID, round: int, night: date, later_ones_too: bool = False
) -> None:
    league = open_season(act, season_id)
    chosen = round_in(league, round)
    shift = checked_night(night, "night") - chosen.night
    if not shift:
        raise Refusal(f"{chosen} is already on that night.", field="night")
    for each in league.rounds:
        if each == chosen or (later_ones_too and each.number > chosen.number):
            act.update(each, night=checked_night(each.night + shift, "night"))
    rest = ", and the later rounds with it" if later_ones_too else ""
    act.log(Kind.SEASON, f"{chosen} moved to {day_and_month(night)}{rest}.")


def move_fixture(act: Act, season_id: UUID, fixture: UUID, night: date) -> None:
    match = match_in(open_season(act, season_id), fixture)
    if not match.fixture.is_open:
        raise outdated(f"{match.title} is no longer to be played.")
    if night == match.night:
        raise Refusal("The game is already on that night.", field="night")
    act.update(match.fixture, night=checked_night(night, "night"))
    act.log(Kind.SEASON, f"{match.title} moved to {day_and_month(night)}.")


def name_scenario(act: Act, season_id: UUID, round: int, scenario: str) -> None:
    """By its slug. Blank leaves the round with none."""
    league = open_season(act, season_id)
    chosen = round_in(league, round)
    name = act.look_up(Scenario, scenario).name if scenario else ""
    if name == chosen.scenario:
        raise Refusal("That would change nothing.")
    _set_scenario(act, league, chosen, name)
    act.log(Kind.SEASON, f"{chosen} will be {name}." if name else f"{chosen} has no set scenario.")


def draw_scenario(act: Act, season_id: UUID, round: int) -> None:
    """By lot, among those that the season has used least."""
    league = open_season(act, season_id)
    chosen = round_in(league, round)
    names = [scenario.name for scenario in scenarios_in(act.rules)]
    if not names:
        raise Refusal("This campaign has no scenario to draw. Enter one first.")
    uses = Counter(each.scenario for each in league.rounds)
    fewest = min(uses[name] for name in names)
    drawn = act.rng.choice([name for name in names if uses[name] == fewest])
    _set_scenario(act, league, chosen, drawn)
    act.log(Kind.SEASON, f"{chosen} drew {drawn}.")


def _set_scenario(act: Act, league: League, round: Round, name: str) -> None:
    """A game that is on the table follows its round. One that is over stays as it was played."""
    for fixture in league.fixtures_of(round):
        game = fixture.game
        if game and not game.ended and game.scenario == round.scenario:
            act.update(game, scenario=name)
    act.update(round, scenario=name)


def forfeit(act: Act, season_id: UUID, fixture: UUID, band: UUID) -> None:
    """The last band left at the table wins. It can forfeit too, and then nobody does."""
    league = open_season(act, season_id)
    match, entrant = match_in(league, fixture), entrant_in(league, band)
    row = match.fixture
    if row.game_id or row.is_bye or entrant.key not in row.playing:
        raise outdated(f"{entrant.band} has no game to forfeit there.")
    was_open = row.is_open
    act.rely(row, "bands", "game_id")
    act.update(row, forfeited=[*row.forfeited, entrant.key])
    act.log(Kind.SEASON, f"{match.occasion}: {entrant.band} forfeited.")
    milestones.announce(act, SeasonEvent(Milestone.FORFEITED, league.season, match.round, row))
    if was_open:
        milestones.announce_if_complete(act, league.season, match.round)
