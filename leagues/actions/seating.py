"""Write the pairing rules' tables as fixtures, leaving alone whatever has been played."""

from collections.abc import Collection, Mapping, Sequence
from itertools import count

from campaigns.writes.refusals import Refusal
from campaigns.writes.unit_of_work import Act
from leagues.actions.opening import reloaded
from leagues.league import League
from leagues.models import MOST_ROUNDS, Fixture, Round
from leagues.rules.pairing import History, Table, pair_knockout, pair_round
from leagues.rules.schedule import Planned, schedule


def seat(act: Act, league: League, round: Round, tables: Sequence[Table]) -> None:
    """Put these tables in place of the round's untouched ones. One that is the same stays."""
    wanted = {frozenset(table): table for table in tables}
    numbers = set()
    for fixture in league.fixtures_of(round):
        if fixture.is_untouched and not wanted.pop(frozenset(fixture.bands), None):
            act.delete(fixture)
        else:
            numbers.add(fixture.table)
    free_numbers = (number for number in count(1) if number not in numbers)
    for table in wanted.values():
        number = next(free_numbers) if len(table) > 1 else 0
        act.create(Fixture(season=league.season, round=round, table=number, bands=list(table)))


def pair(act: Act, league: League, round: Round, present: Collection[str]) -> None:
    """Pair those who are present and have not yet played in the round."""
    basis = league.basis_for(round)
    if round.places:
        tables = _knockout_tables(league, round, basis)
    else:
        tables = _tables_for(league, round, present, basis)
        if not league.has_begun(round) and not any(len(table) > 1 for table in tables):
            raise Refusal("A round needs at least two who can play each other.", field="present")
    seat(act, league, round, tables)
    act.update(round, basis=basis)


def mend(act: Act, league: League, round: Round, present: Collection[str]) -> None:
    """After one band comes or goes: move only those that a fair bye or a rematch requires."""
    announced = [tuple(fixture.bands) for fixture in league.fixtures_of(round)]
    seat(act, league, round, _tables_for(league, round, present, round.basis, announced))


def _tables_for(
    league: League,
    round: Round,
    present: Collection[str],
    points: Mapping[str, int],
    announced: Sequence[Table] = (),
) -> list[Table]:
    season, free = league.season, set(present)
    kept = []
    for fixture in league.fixtures_of(round):
        is_scheduled = season.meetings and not fixture.is_bye and free.issuperset(fixture.bands)
        if fixture.is_untouched and is_scheduled:
            kept.append(tuple(fixture.bands))
        if is_scheduled or not fixture.is_untouched:
            free.difference_update(fixture.bands)
    # The first round goes by lot, and not by value.
    order = [line.band for line in league.table] if league.scores else list(league.entrants)
    return kept + pair_round(
        league.contenders([key for key in order if key in free], points),
        History(_before(league, round)),
        table_size=season.table_size,
        byes=season.gives_byes,
        announced=announced,
    )


def _before(league: League, round: Round) -> list[Table]:
    """The tables that a new pairing of the round must reckon with."""
    tables = []
    for match in league.matches:
        is_planned_again = league.season.meetings and match.stage > round.number
        if not match.fixture.is_untouched or not (match.round == round or is_planned_again):
            tables.append(tuple(match.fixture.bands))
    return tables


def _knockout_tables(league: League, round: Round, seeds: dict[str, int]) -> list[Table]:
    if league.has_begun(round):
        raise Refusal(f"{round}: a result is in. Undo it, or make its game a friendly, first.")
    if not seeds:
        raise Refusal("Nobody is left to play it.")
    if round.places == 2:
        return [tuple(seeds)]
    return pair_knockout(league.contenders(seeds, {}), round.places)


def plan_after(act: Act, league: League, number: int) -> None:
    """Where everyone plays everyone, plan the rounds after this one so that they still do."""
    league = reloaded(league)
    season = league.season
    if not season.meetings or league.knockout_rounds:
        return
    rounds = [each for each in league.rounds if each.number <= number]
    later = league.rounds[len(rounds) :]
    plan = schedule(
        league.contenders(league.active, {}),
        season.meetings,
        past=[tuple(match.fixture.bands) for match in league.matches if match.stage <= number],
        planned=[_as_planned(league.fixtures_of(each)) for each in later],
        table_size=season.table_size,
        byes=season.gives_byes,
    )
    plan = plan[: max(0, (season.most_rounds or MOST_ROUNDS) - len(rounds))]
    for tables in plan:
        round = later.pop(0) if later else act.create(league.new_round(rounds))
        seat(act, league, round, tables)
        rounds.append(round)
    for spare in later:
        seat(act, league, spare, [])
        if not league.has_begun(spare):
            act.delete(spare)


def _as_planned(fixtures: Sequence[Fixture]) -> Planned:
    return Planned(
        fixed=[tuple(each.bands) for each in fixtures if not each.is_untouched],
        hoped_for=[tuple(each.bands) for each in fixtures if each.is_untouched],
    )
