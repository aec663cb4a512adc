"""The rolls of a post-game: queued, answered, held for a choice, and applied."""

from typing import Any
from uuid import UUID

from campaigns.models import FrozenTable, Kind, Roll, Side
from campaigns.rolls import throws
from campaigns.rolls.throws import APP_DICE, Throw
from campaigns.wizard.flow import open_step
from campaigns.wizard.steps import Step
from campaigns.words import counted
from campaigns.writes.refusals import Refusal, outdated
from campaigns.writes.unit_of_work import Act
from tables.engine import resolve
from tables.engine.resolve import Answer, PendingRoll, Taken


def rolls_of(side: Side, **filters: Any) -> list[Roll]:
    """The open step's rolls, in the order in which they are made."""
    rolls = side.rolls.filter(step=side.step, **filters).select_related("frozen_table")
    return sorted(rolls, key=lambda roll: (roll.place, roll.attempt))


def next_roll(step: Step, rolls: list[Roll]) -> Roll | None:
    """The roll to make now. None when all are made or a choice comes first."""
    if not step.rolls_past_held and any(roll.is_held for roll in rolls):
        return None
    return next((roll for roll in rolls if roll.is_waiting), None)


def _upcoming(step: Step, side: Side) -> Roll | None:
    return next_roll(step, rolls_of(side, status__in=Roll.UNFINISHED))


def queue(act: Act, side: Side, pending: PendingRoll, place: list[int], **fields: Any) -> Roll:
    """Add a roll to the open step. `fields` may name its `figure` and `figure_name`."""
    roll = Roll(side=side, step=side.step, place=place, **fields)
    roll.frozen_table = FrozenTable.of(act.campaign.pk, pending.table)
    roll.pending_data = pending.model_dump(mode="json", exclude={"table"}, exclude_defaults=True)
    roll.pending_data["table"] = {"name": pending.table.name}
    return act.create(roll)


def queue_again(act: Act, roll: Roll, pending: PendingRoll) -> Roll:
    """Add a further attempt at the same place."""
    tries = roll.side.rolls.filter(step=roll.step).values_list("place", "attempt")
    attempt = 1 + max(number for place, number in tries if place == roll.place)
    return _queue_after(act, roll, pending, roll.place, attempt)


def _queue_after(
    act: Act, roll: Roll, pending: PendingRoll, place: list[int], attempt: int = 0
) -> Roll:
    who = {"figure": roll.figure, "figure_name": roll.figure_name}
    return queue(act, roll.side, pending, place, attempt=attempt, **who)


def get_roll(act: Act, side: Side, roll_id: UUID) -> Roll:
    roll = act.get(Roll, roll_id, "frozen_table", side=side, step=side.step)
    roll.side = side
    return roll


def add_modifier(act: Act, roll: Roll, modifier: int) -> None:
    # Or an item spent on the roll could be taken back once it is made, and its bonus kept.
    act.rely(roll, "status")
    total = roll.pending.modifier + modifier
    act.update(roll, pending_data={**roll.pending_data, "modifier": total})


def roll_next(act: Act, side_id: UUID, throw: Throw = APP_DICE) -> None:
    """Answer the next roll. The app re-rolls its own dice, each as a roll of its own."""
    side, step = open_step(act, side_id)
    roll = _upcoming(step, side)
    if roll is None:
        raise outdated("There is no roll to make now.")
    place = roll.place
    _make(act, side, step, roll, throw)
    while throw == APP_DICE and (roll := _upcoming(step, side)) and roll.place == place:
        _make(act, side, step, roll, throw)
    act.summary = next((e.text for e in reversed(act.entries) if e.kind == Kind.ROLL), "")


def roll_all(act: Act, side_id: UUID, first: Throw = APP_DICE) -> None:
    """Make every roll of the step, stopping only for a choice. After the first, the app rolls."""
    side, step = open_step(act, side_id)
    if _upcoming(step, side) is None:
        raise outdated("There is no roll to make now.")
    throw = first
    while roll := _upcoming(step, side):
        _make(act, side, step, roll, throw)
        throw = APP_DICE
    made = sum(entry.kind == Kind.ROLL for entry in act.entries)
    act.summary = f"Made {counted(made, 'roll')} in the {step.title} step."


def _make(act: Act, side: Side, step: Step, roll: Roll, throw: Throw) -> None:
    pending, taken = roll.pending, _taken(act, roll)
    if _passed_over(act, roll, taken):
        return
    done = _read(act, roll, throws.answer(act, pending, throw, taken), taken)
    assert done.result is not None
    throws.log_roll(act, pending, done.result, who=roll.figure_name, figure=roll.figure)
    if done.result.reroll_reason:
        _reroll(act, roll, done)
    elif step.holds(act, roll):
        act.update(roll, status=Roll.Status.HELD)
    else:
        _carry_out(act, roll, done, Roll.Status.APPLIED)


def keep(act: Act, roll: Roll) -> None:
    """Apply a held result, read afresh in case a modifier was added while it was held."""
    held = roll.result
    if not roll.is_held or held is None:
        raise Refusal("That roll is not waiting on a choice.")
    done = _read(act, roll, held.answer, _taken(act, roll))
    assert done.result is not None
    verb = "Kept" if done.result.roll == held.roll else "Changed to"
    act.log(Kind.NOTE, f"{verb} {done.result.roll}: {done.result.row.label}.", figure=roll.figure)
    if done.result.reroll_reason:
        _reroll(act, roll, done)
    else:
        _carry_out(act, roll, done, Roll.Status.APPLIED)


def set_aside(act: Act, roll: Roll, why: str) -> None:
    """Drop a roll, made or not, with no effect."""
    status = Roll.Status.SKIPPED if roll.is_waiting else Roll.Status.SET_ASIDE
    act.update(roll, status=status, outcome=[why])


def _read(act: Act, roll: Roll, answer: Answer, taken: Taken) -> resolve.Step:
    done = resolve.step(act.rules, taken, roll.pending, answer)
    assert done.result is not None
    act.update(
        roll,
        result_data=done.result.model_dump(mode="json", exclude={"row"}, exclude_defaults=True),
    )
    return done


def _reroll(act: Act, roll: Roll, done: resolve.Step) -> None:
    assert done.result is not None
    act.update(roll, status=Roll.Status.SET_ASIDE, outcome=[done.result.reroll_reason])
    queue_again(act, roll, done.pending[0])


def _carry_out(act: Act, roll: Roll, done: resolve.Step, status: Roll.Status) -> None:
    logged = len(act.entries)
    for effect in done.effects:
        act.system.apply(act, roll, effect)
    for note in done.notes:
        act.log(Kind.NOTE, note, figure=roll.figure)
    act.update(roll, status=status, outcome=[entry.text for entry in act.entries[logged:]])
    for number, pending in enumerate(done.pending, 1):
        follow_up = _queue_after(act, roll, pending, [*roll.place, number])
        _passed_over(act, follow_up, _taken(act, follow_up))


def _passed_over(act: Act, roll: Roll, taken: Taken) -> bool:
    """Settle a roll that has no result left, so that nobody throws dice for it."""
    if not resolve.is_exhausted(roll.pending, taken):
        return False
    _carry_out(act, roll, resolve.pass_over(act.rules, roll.pending), Roll.Status.SKIPPED)
    return True


def _taken(act: Act, roll: Roll) -> Taken:
    """Asks the game only if a row claims something, which spares most rolls its queries."""
    return act.system.taken(act.campaign, roll) if roll.pending.table.claims_anything else {}


class HouseTables(Step):
    """The tables that the group has added to its post-game. A game lists it among its steps."""

    slug = "house-tables"
    title = "House tables"
    always_listed = False

    def open(self, act: Act, side: Side) -> bool:
        tables = [table for table in act.rules.tables.values() if table.in_post_game]
        for number, table in enumerate(tables, 1):
            queue(act, side, PendingRoll(table=table), [number])
        return bool(tables)
