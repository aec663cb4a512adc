"""The rolls of a post-game: queued, answered, held for a choice, and applied."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from typing import Any
from uuid import UUID

from campaigns.models import FrozenTable, Kind, Roll, Side
from campaigns.models.lookups import rows_of
from campaigns.rolls.chains import LoggedChain
from campaigns.rolls.throws import APP_DICE, Throw
from campaigns.rolls.typed_rolls import split_rolls
from campaigns.wizard import loose_ends
from campaigns.wizard.flow import open_step, step_of
from campaigns.wizard.steps import Step
from campaigns.words import counted
from campaigns.writes.refusals import Refusal, outdated
from campaigns.writes.unit_of_work import Act
from tables.engine import resolve
from tables.engine.chains import CannotApply, carry_out, pass_over_exhausted
from tables.engine.effects import Effect, GainCurrency
from tables.engine.resolve import PendingRoll, Result, Taken


def rolls_of(side: Side, **filters: Any) -> list[Roll]:
    """The open step's rolls, in the order in which they are made."""
    rolls = rows_of(Roll, "frozen_table", side=side, step=side.step, **filters)
    for roll in rolls:
        roll.side = side
    return _in_order(rolls)


def _in_order(rolls: Iterable[Roll]) -> list[Roll]:
    return sorted(rolls, key=lambda roll: (roll.place, roll.attempt))


def next_roll(step: Step, rolls: list[Roll]) -> Roll | None:
    """The roll to make now. None when all are made or a choice comes first."""
    if not step.rolls_past_held and any(roll.is_held for roll in rolls):
        return None
    return next((roll for roll in rolls if roll.is_waiting), None)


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
    chain = _StepChain(act, *open_step(act, side_id))
    if not chain.run(throw, one_roll=True):
        raise _no_roll_now(chain)
    act.summary = next((e.text for e in reversed(act.entries) if e.kind == Kind.ROLL), "")


def roll_all(act: Act, side_id: UUID, first: Throw = APP_DICE) -> None:
    """Make every roll of the step, stopping only for a choice. After the first, the app rolls."""
    side, step = open_step(act, side_id)
    chain = _StepChain(act, side, step)
    if not chain.run(first):
        raise _no_roll_now(chain)
    if first != APP_DICE:
        chain.run(APP_DICE)
    made = sum(entry.kind == Kind.ROLL for entry in act.entries)
    act.summary = f"Made {counted(made, 'roll')} in the {step.title} step."


def roll_in_a_row(act: Act, side_id: UUID, typed: str) -> None:
    """Real dice for the next roll or, if several are typed, for the next rolls on its table.

    Their follow-ups wait, since the player threw these without knowing what would follow.
    """
    side, step = open_step(act, side_id)
    chain = _StepChain(act, side, step)
    first = next_roll(step, chain.unfinished)
    if first is None or first.pending.is_choice:
        raise _no_roll_now(chain)
    table = first.pending.table
    alike = [
        roll
        for roll in chain.unfinished
        if roll.is_waiting and roll.pending.table.slug == table.slug
    ]
    throws = split_rolls(table.die, typed, most=len(alike))
    for roll, dice in zip(alike, throws, strict=False):
        chain.unfinished.sort(key=lambda each: each.pk != roll.pk)
        if not chain.run(Throw("real", dice), one_roll=True):
            raise Refusal("A choice comes between these rolls. Type one at a time.", field="dice")
    made = [entry.text for entry in act.entries if entry.kind == Kind.ROLL]
    act.summary = made[-1] if len(made) == 1 else f"Entered {len(made)} rolls on {table.name}."


def _no_roll_now(chain: "_StepChain") -> Refusal:
    pending = chain.next_roll()
    if pending and pending.is_choice:
        return Refusal("There is a choice to make first.")
    return outdated("There is no roll to make now.")


def keep(act: Act, roll: Roll) -> None:
    """Apply a held result, read afresh in case a modifier was added while it was held."""
    held, step = roll.result, step_of(act.system, roll.side)
    if not roll.is_held or held is None or step is None:
        raise Refusal("That roll is not waiting on a choice.")
    chain = _StepChain(act, roll.side, step)
    chain.turn_to(roll)
    done = resolve.step(act.rules, chain.taken(), roll.pending, held.answer)
    assert done.result is not None
    verb = "Kept" if done.result.roll == held.roll else "Changed to"
    chain.note(f"{verb} {done.result.roll}: {done.result.row.label}.")
    chain.store(done.result)
    carry_out(chain, roll.pending, done)
    pass_over_exhausted(chain)


def set_aside(act: Act, roll: Roll, why: str) -> None:
    """Drop a roll, made or not, with no effect."""
    status = Roll.Status.SKIPPED if roll.is_waiting else Roll.Status.SET_ASIDE
    act.update(roll, status=status, outcome=[why])


class _StepChain(LoggedChain):
    """The open step's rolls. They are kept as rows, and the game applies their effects."""

    applies_every_row = True
    roll: Roll

    def __init__(self, act: Act, side: Side, step: Step) -> None:
        super().__init__(act.rules)
        self.act, self.side, self.step = act, side, step
        # Read once, so while the chain runs nothing else may change the step's rolls.
        self.unfinished = rolls_of(side, status__in=Roll.UNFINISHED)

    def next_roll(self) -> PendingRoll | None:
        roll = next_roll(self.step, self.unfinished)
        if roll is None:
            return None
        self.turn_to(roll)
        return roll.pending

    def turn_to(self, roll: Roll) -> None:
        self.roll, self.who, self.figure = roll, roll.figure_name, roll.figure
        self._outcome_starts = len(self.act.entries)

    def taken(self) -> Taken:
        return self.act.system.taken(self.act.campaign, self.roll)

    def record(self, pending: PendingRoll, result: Result) -> None:
        super().record(pending, result)
        if pending.is_choice:
            self._check_purse(result)
        self.store(result)

    def _check_purse(self, chosen: Result) -> None:
        """A loss takes only what there is, so without this a ransom could be paid with nothing."""
        amounts = [each.amount for each in chosen.row.effects if isinstance(each, GainCurrency)]
        price = -sum(amount for amount in amounts if isinstance(amount, int))
        if price > (balance := self.act.balance()):
            money = self.act.system.money
            self.act.past_limit(
                f"That costs {money(price)}, and {self.side.band} has {money(balance)}."
            )

    def store(self, result: Result) -> None:
        """Whatever is logged from here on is the roll's outcome."""
        data = result.model_dump(mode="json", exclude={"row"}, exclude_defaults=True)
        self.act.update(self.roll, result_data=data)
        self._outcome_starts = len(self.act.entries)

    def hold(self) -> bool:
        is_held = self.step.holds(self.act, self.roll)
        if is_held:
            self.act.update(self.roll, status=Roll.Status.HELD)
        return is_held

    def handle(self, effect: Effect) -> Sequence[PendingRoll]:
        logged = len(self.act.entries)
        with suppress(NotImplementedError):
            self.act.system.apply(self.act, self.roll, effect)
        # A game logs whatever it applies, so silence means that it has no handler for this.
        if len(self.act.entries) == logged:
            raise CannotApply
        return ()

    def keep_in_sight(self, text: str, reason: str = "") -> None:
        loose_ends.leave(self.act, self.roll, text, reason)

    def settle(self, step: resolve.Step) -> None:
        act, roll = self.act, self.roll
        owed = [each for each in self.unfinished if each.pk != roll.pk]
        if step.result and step.is_reroll:
            act.update(roll, status=Roll.Status.SET_ASIDE, outcome=[step.result.reroll_reason])
            owed.append(queue_again(act, roll, step.pending[0]))
        else:
            status = Roll.Status.APPLIED if step.result else Roll.Status.SKIPPED
            outcome = [entry.text for entry in act.entries[self._outcome_starts :]]
            act.update(roll, status=status, outcome=outcome)
            for number, pending in enumerate(step.pending, 1):
                owed.append(_queue_after(act, roll, pending, [*roll.place, number]))
        self.unfinished = _in_order(owed)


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
