"""The HQ Phase's rolls, and moving on to the next round."""

from collections.abc import Sequence
from uuid import UUID

from campaigns.models import Kind, Side
from campaigns.rolls.chains import LoggedList
from campaigns.rolls.throws import APP_DICE, Throw
from campaigns.writes.refusals import Refusal, outdated
from campaigns.writes.unit_of_work import Act
from encounters.actions.opening import open_encounter
from encounters.encounter import Encounter
from encounters.models import Arrival, Round
from encounters.rules import rounds
from encounters.rules.content import DEPLOYMENT_TABLE, Arrive, Bring, Deploy
from tables.engine.chains import CannotApply
from tables.engine.effects import Effect
from tables.engine.resolve import PendingRoll, Step, Taken
from tables.engine.schema import Row

FAR_EDGE = "far_edge"


def begin_round(act: Act, encounter: Encounter, number: int) -> None:
    waiting = [rounds.arrival_roll(act.rules, number).model_dump(mode="json")]
    text = f"Round {number} began."
    if encounter.is_exhausted:
        waiting = []
        text += " No entry is left in the pool, so nothing is rolled."
    act.create(Round(pool=encounter.pool, number=number, waiting_data=waiting))
    act.log(Kind.NOTE, text, quiet=True)


def end_round(act: Act, game_id: UUID) -> None:
    encounter, ending = _open_round(act, game_id)
    if ending.waiting_data:
        raise Refusal(f"{ending} still has a roll to make in its HQ Phase.")
    if ending.number >= rounds.MOST_ROUNDS:
        raise Refusal(f"The tracker counts up to round {rounds.MOST_ROUNDS}.")
    act.rely(ending, "waiting_data")
    begin_round(act, encounter, ending.number + 1)


def name_roller(act: Act, game_id: UUID, side: UUID) -> None:
    """For a shared phone, where the one who taps is not always the one who rolls."""
    _, current = _open_round(act, game_id)
    if current.rolls_data:
        raise Refusal("One player makes all of a round's rolls, and they have begun.")
    roller = act.get(Side, side, "band", game=game_id)
    act.update(current, roller=roller)
    act.log(Kind.NOTE, f"{roller.band} will roll in round {current.number}.", quiet=True)


def roll_hq(act: Act, game_id: UUID, throw: Throw = APP_DICE) -> None:
    """A real die answers the next roll. The app makes every roll that the phase has left."""
    encounter, current = _open_round(act, game_id)
    if not current.waiting_data:
        raise outdated(f"The HQ Phase of round {current.number} has been rolled.")
    act.update(current, roller=encounter.roller(act.member))
    phase = _HqPhase(act, encounter, current)
    phase.run(throw)
    made = [entry.data["roll"] for entry in act.entries if entry.kind == Kind.ROLL]
    act.update(
        current,
        waiting_data=[pending.model_dump(mode="json") for pending in phase.waiting],
        rolls_data=[*current.rolls_data, *made],
    )


def _open_round(act: Act, game_id: UUID) -> tuple[Encounter, Round]:
    encounter = open_encounter(act, game_id)
    if encounter.round is None:
        raise outdated("The rounds begin once the Encounter Pool is full.")
    return encounter, encounter.round


class _HqPhase(LoggedList):
    def __init__(self, act: Act, encounter: Encounter, current: Round) -> None:
        super().__init__(act, current.waiting, who=encounter.roller(act.member).band.name)
        self.encounter, self.current = encounter, current

    def taken(self) -> Taken:
        return self.encounter.taken

    def handle(self, effect: Effect) -> Sequence[PendingRoll]:
        match effect:
            case Arrive():
                return [rounds.entry_roll([str(entry) for entry in self.encounter.entries])]
            case Bring():
                _bring(self.act, self.encounter, self.current, effect.entry)
                return [PendingRoll(table=self.rules.tables[DEPLOYMENT_TABLE])]
            case Deploy():
                # Placing needs the row's words too, so `settle` does it.
                return []
        raise CannotApply

    def settle(self, step: Step) -> None:
        if step.result and not step.is_reroll:
            row = step.result.row
            where = next((each.where for each in row.effects if isinstance(each, Deploy)), "")
            # A group's own deployment table may have only words, and no effect for the drawing.
            if where or self.waiting[0].table.slug == DEPLOYMENT_TABLE:
                _place(self.act, self.encounter, self.current, row, where)
        super().settle(step)


def _bring(act: Act, encounter: Encounter, current: Round, number: int) -> None:
    entry = encounter.entries[number - 1]
    for earlier in encounter.arrivals:
        if earlier.entry_id == entry.pk:
            act.rely(earlier, "fate")
    arrival = Arrival(
        entry=entry,
        round=current,
        number=len(encounter.arrivals) + 1,
        foes_data=[foe.model_dump(mode="json") for foe in _foes(act, encounter)],
    )
    encounter.arrivals.append(act.create(arrival))
    act.summary = f"{arrival} arrived in round {current.number}."
    act.log(Kind.NOTE, act.summary)


def _foes(act: Act, encounter: Encounter) -> list[rounds.Foe]:
    """Frozen on the creature, so that drawing the page loads no roster."""
    foes = []
    for side in encounter.sides.values():
        side.band.campaign = act.campaign
        roster = act.system.roster(side.band)
        for figure in roster.figures if roster else ():
            foes.append(rounds.Foe(id=UUID(figure.id), name=figure.name, side=side.pk))
    return foes


def _place(act: Act, encounter: Encounter, current: Round, row: Row, where: str) -> None:
    arrival = next((a for a in reversed(encounter.arrivals) if a.round_id == current.pk), None)
    if arrival is None:
        if where:
            act.log(Kind.NOTE, "Skipped: No creature has arrived this round to be placed.")
        return
    place = f"{row.label.rstrip('.')}. {row.note}".strip()
    facing = rounds.opposite(list(encounter.sides.values()), encounter.roller(act.member))
    if where == "opposite_zone" and facing is None:
        place, where = "The far edge, since nobody sits opposite.", FAR_EDGE
        act.log(Kind.NOTE, f"Nobody sits opposite, so the {arrival.entry} takes the far edge.")
    act.update(arrival, place=place, where=where)
