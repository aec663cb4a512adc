"""The one driver of a chain of rolls.

A caller subclasses `Chain` to say where the rolls that are owed are kept, and what an effect does.
Everything else is decided in `drive`, and so is the same for every caller.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace

from tables.engine import resolve
from tables.engine.effects import ByHand, Effect
from tables.engine.resolve import Answer, PendingRoll, Result, Step, Taken
from tables.engine.rulebook import Rulebook
from tables.engine.schema import Verdict
from tables.engine.sentences import sentence

# Answers one roll, given what is taken. None stops the chain there, for the player to answer.
Answering = Callable[[PendingRoll, Taken], Answer | None]
# Whether what an effect gives can be had only once. That is for the game to say.
IsUnique = Callable[[Effect], bool]


class CannotApply(Exception):
    """Raised by `Chain.apply`: with the reason, or bare if the chain has no use for the effect."""


class Chain(ABC):
    """Every method but `next_roll` is about the roll that `next_roll` gave last."""

    # Whether the players expect each row to be applied, and so must be told of one with no effect.
    applies_every_row = False

    def __init__(self, rules: Rulebook) -> None:
        self.rules = rules

    @abstractmethod
    def next_roll(self) -> PendingRoll | None:
        """None when all are made, or a choice comes first."""

    def taken(self) -> Taken:
        """What cannot be gained. It is asked afresh for each roll, to count the earlier ones."""
        return {}

    def record(self, pending: PendingRoll, result: Result) -> None:  # noqa: B027
        """The dice have been read, whether or not the result stands."""

    def hold(self) -> bool:
        """Keep a result that stands for a choice, or return False. `carry_out` takes it on."""
        return False

    def apply(self, effect: Effect) -> Sequence[PendingRoll]:
        """Carry out one effect, and return any rolls that it calls for."""
        raise CannotApply

    def note(self, text: str) -> None:  # noqa: B027
        """Tell the players of something that did not happen."""

    def leave(self, text: str, reason: str = "") -> None:
        """The players must see to this themselves. `reason` is why, if the app tried."""
        self.note(left_undone(text, reason))
        self.keep_in_sight(text, reason)

    def keep_in_sight(self, text: str, reason: str = "") -> None:  # noqa: B027
        """Remember something that was not applied, if the chain has a place for it."""

    @abstractmethod
    def settle(self, step: Step) -> None:
        """The roll is over. `step.pending` are owed in its place, ahead of any other."""


def left_undone(text: str, reason: str = "") -> str:
    return f"Skipped: {reason}" if reason else f"Left to the players: {text}"


def drive(
    chain: Chain, answer: Answering, *, until: Callable[[Step], bool] = lambda step: False
) -> Iterator[tuple[PendingRoll, Step]]:
    """Make the chain's rolls, depth first, until none is left or `until` says that a step is last.

    It never stops at a table that has no result left, so nobody is asked to roll on one.
    """
    while pending := chain.next_roll():
        # Finding out what is taken may cost queries, and most tables have no need to know.
        taken = chain.taken() if pending.table.claims_anything else {}
        if resolve.is_exhausted(pending, taken):
            step = carry_out(chain, pending, resolve.pass_over(chain.rules, pending))
        elif given := answer(pending, taken):
            step = _roll(chain, pending, given, taken)
        else:
            return
        yield pending, step
        if until(step):
            yield from pass_over_exhausted(chain)
            return


def pass_over_exhausted(chain: Chain) -> list[tuple[PendingRoll, Step]]:
    """Take the chain as far as it goes without dice."""
    passed = []
    while (pending := chain.next_roll()) and _can_run_out(pending):
        if not resolve.is_exhausted(pending, chain.taken()):
            break
        step = carry_out(chain, pending, resolve.pass_over(chain.rules, pending))
        passed.append((pending, step))
    return passed


def _can_run_out(pending: PendingRoll) -> bool:
    claims = (effect.claim() for row in pending.table.rows for effect in row.effects)
    return resolve.is_exhausted(pending, dict.fromkeys(filter(None, claims), "Taken."))


def _roll(chain: Chain, pending: PendingRoll, answer: Answer, taken: Taken) -> Step:
    step = resolve.step(chain.rules, taken, pending, answer)
    assert step.result is not None
    chain.record(pending, step.result)
    if not step.is_reroll and chain.hold():
        return Step(step.result)
    return carry_out(chain, pending, step)


def carry_out(chain: Chain, pending: PendingRoll, step: Step) -> Step:
    """Apply a step's effects and queue its rolls. What cannot be done is noted, never dropped."""
    called_for: list[PendingRoll] = []
    for text in by_hand(step, unsettled_too=chain.applies_every_row):
        chain.leave(text)
    for effect in step.effects:
        if isinstance(effect, ByHand):
            continue
        try:
            called_for += chain.apply(effect)
        except CannotApply as reason:
            chain.leave(f"{sentence(chain.rules, effect)}.", str(reason))
    if called_for:
        rolls, notes = resolve.share_allowance(pending, [*step.pending, *called_for])
        step = replace(step, pending=rolls, notes=(*step.notes, *notes))
    for note in step.notes:
        chain.note(note)
        # After a result, a note is always of a roll that it calls for and that was skipped.
        if step.result:
            chain.keep_in_sight(note)
    chain.settle(step)
    return step


def by_hand(step: Step, *, unsettled_too: bool = True) -> list[str]:
    """What a step's row leaves to the players, in the table's own words."""
    if step.result is None or step.is_reroll:
        return []
    row = step.result.row
    if row.verdict is Verdict.UNSETTLED:
        return [_with_a_stop(row.words)] if unsettled_too else []
    texts = [effect.text or row.words for effect in row.effects if isinstance(effect, ByHand)]
    return [_with_a_stop(text) for text in dict.fromkeys(texts)]


def _with_a_stop(text: str) -> str:
    return text if text.endswith((".", "!", "?")) else f"{text}."


class ListedChain(Chain):
    """A chain whose rolls wait in a list, which the caller may store between throws."""

    def __init__(self, rules: Rulebook, waiting: Iterable[PendingRoll]) -> None:
        super().__init__(rules)
        self.waiting = list(waiting)

    def next_roll(self) -> PendingRoll | None:
        return self.waiting[0] if self.waiting else None

    def settle(self, step: Step) -> None:
        self.waiting[:1] = step.pending


def found_in(step: Step, is_unique: IsUnique) -> Taken:
    """For a chain that gives its finds to nobody, and so has to remember them itself."""
    unique = (effect for effect in step.effects if effect.claim() and is_unique(effect))
    return {effect.claim(): "This chain has already found it." for effect in unique}


class _Unapplied(ListedChain):
    """Its effects are for whoever reads the steps."""

    def __init__(
        self, rules: Rulebook, first: PendingRoll, taken: Taken, is_unique: IsUnique
    ) -> None:
        super().__init__(rules, [first])
        self.given, self.is_unique = taken, is_unique
        self.found: dict[str, str] = {}

    def taken(self) -> Taken:
        return {**self.found, **self.given}

    def settle(self, step: Step) -> None:
        super().settle(step)
        self.found.update(found_in(step, self.is_unique))


def play_out(
    rules: Rulebook,
    taken: Taken,
    first: PendingRoll,
    answer: Callable[[PendingRoll], Answer],
    *,
    is_unique: IsUnique = lambda effect: False,
) -> Iterator[tuple[PendingRoll, Step]]:
    """Resolve a whole chain and apply nothing. The caller may add to `taken` between steps."""
    return drive(_Unapplied(rules, first, taken, is_unique), lambda pending, _: answer(pending))
