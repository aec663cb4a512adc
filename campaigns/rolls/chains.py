"""Drive a chain of rolls inside an action, with every die and note going into the chronicle."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from uuid import UUID

from campaigns.models import Kind
from campaigns.rolls import throws
from campaigns.rolls.throws import Throw
from campaigns.writes.refusals import Refusal
from campaigns.writes.unit_of_work import Act
from tables.engine.chains import CannotApply, Chain, ListedChain, drive
from tables.engine.effects import Effect
from tables.engine.resolve import Answer, PendingRoll, Result, Step, Taken


class LoggedChain(Chain):
    """A subclass says what an effect does in `handle`."""

    act: Act
    # Whom the roll is for: in words, and as the figure that its entries are filed under.
    who = ""
    figure: UUID | None = None

    def run(self, throw: Throw, *, one_roll: bool = False) -> list[Step]:
        """A player's own throw answers one roll. The app's dice go on to the end of the chain.

        With `one_roll` they stop once a result stands. Only a pick answers a choice.
        """

        def answer(pending: PendingRoll, taken: Taken) -> Answer | None:
            if pending.is_choice and throw.method != "picked":
                return None
            return throws.answer(self.act, pending, throw, taken)

        def is_last(step: Step) -> bool:
            return throw.method != "app" or (one_roll and not step.is_reroll)

        return [step for _, step in drive(self, answer, until=is_last)]

    def handle(self, effect: Effect) -> Sequence[PendingRoll]:
        """As `apply`, but it may also raise `Refusal`, which it must do before changing a row."""
        raise CannotApply

    def apply(self, effect: Effect) -> Sequence[PendingRoll]:
        try:
            return self.handle(effect)
        except Refusal as refusal:
            # Or an odd house table would strand the player at a roll that can never be made.
            raise CannotApply(refusal.message) from refusal

    def record(self, pending: PendingRoll, result: Result) -> None:
        throws.log_roll(self.act, pending, result, who=self.who, figure=self.figure)

    def note(self, text: str) -> None:
        self.act.log(Kind.NOTE, text, figure=self.figure)


class LoggedList(LoggedChain, ListedChain):
    """A logged chain outside a post-game. What is still owed afterwards is in `waiting`."""

    def __init__(self, act: Act, waiting: Iterable[PendingRoll], who: str = "") -> None:
        super().__init__(act.rules, waiting)
        self.act, self.who = act, who


class _FirstRoll(LoggedList):
    """One roll and its re-rolls. What comes of it is left to the caller of `roll_now`."""

    def __init__(self, act: Act, pending: PendingRoll, taken: Taken, who: str) -> None:
        super().__init__(act, [pending], who)
        self.given = taken

    def taken(self) -> Taken:
        return self.given

    def handle(self, effect: Effect) -> Sequence[PendingRoll]:
        return ()

    def settle(self, step: Step) -> None:
        self.waiting = list(step.pending) if step.is_reroll else []


def roll_now(
    act: Act, pending: PendingRoll, throw: Throw, taken: Taken | None = None, *, who: str = ""
) -> Step:
    """One roll outside a post-game, logged with its notes. The caller gets its effects and rolls.

    A real die that must be re-rolled comes back with its `reroll_reason`, to be thrown again. A
    table with no result left is passed over, and its step has no result.
    """
    steps = _FirstRoll(act, pending, taken or {}, who).run(throw)
    return replace(steps[-1], notes=())
