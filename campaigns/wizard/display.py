"""The wizard as plain values for its templates."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import Any

from django.db.models import Q

from campaigns.game_system import GameSystem
from campaigns.models import Entry, Kind, Roll, Side
from campaigns.pages.page import Page
from campaigns.rolls.throws import RollRecord, roll_record, title_of
from campaigns.wizard.flow import current_side
from campaigns.wizard.rolls import next_roll
from campaigns.wizard.steps import Step, place_of
from tables.engine.resolve import PendingRoll, Taken, pickable
from tables.engine.rulebook import Rulebook
from tables.engine.schema import Row, Verdict
from tables.engine.sentences import what_it_does

MOST_PAD_SIDES = 20
_ORDINALS = ("First", "Second", "Third")


@dataclass(frozen=True)
class Stage:
    slug: str
    title: str
    is_open: bool
    is_past: bool
    can_undo: bool
    icon: str = "scroll-text"


def trail(system: GameSystem, open_step: Step | None, worked: Collection[str]) -> list[Stage]:
    steps = list(system.steps)
    reached = place_of(steps, open_step) if open_step else len(steps)
    stages = [
        Stage(
            step.slug,
            step.title,
            is_open=number == reached,
            is_past=number < reached,
            can_undo=step.slug in worked,
            icon=step.icon,
        )
        for number, step in enumerate(steps)
        if step.always_listed or number == reached or step.slug in worked
    ]
    return [*stages, Stage(Side.DONE, "Summary", open_step is None, False, False)]


def passed_over(system: GameSystem, open_step: Step | None, worked: Collection[str]) -> list[str]:
    """Why the steps just before the open one were passed by."""
    sentences: list[str] = []
    for step in system.steps:
        if open_step is None or step.slug == open_step.slug:
            break
        if step.slug in worked:
            sentences = []
        elif step.nothing_to_do:
            sentences.append(step.nothing_to_do)
    return sentences if open_step else []


@dataclass(frozen=True)
class Prompt:
    """A roll to be made, for `components/throw.html`."""

    pending: PendingRoll
    picks: dict[int, Row]
    # With them, each option of a choice also says what it does.
    rules: Rulebook | None = None

    @classmethod
    def of(
        cls, pending: PendingRoll, taken: Taken | None = None, rules: Rulebook | None = None
    ) -> "Prompt":
        return cls(pending, pickable(pending, taken or {}), rules)

    @property
    def options(self) -> list[tuple[int, str, str]]:
        """For a choice: what each option sends, its words, and what it does if they do not say."""
        options = []
        for number, row in self.picks.items():
            does = what_it_does(self.rules, row) if self.rules else ""
            options.append((number, row.label, "" if does == row.label else does))
        return options

    @property
    def pad(self) -> list[tuple[str, list[tuple[int, int]]]]:
        """For each die, its name and its faces, each with what it sends. Empty if too many."""
        dice = self.pending.table.die
        if dice.sides > MOST_PAD_SIDES or dice.count > len(_ORDINALS):
            return []
        faces = range(1, dice.sides + 1)
        if dice.count == 1:
            # A single number is read as the total.
            return [("Your die", [(face, face + dice.bonus) for face in faces])]
        names = ["Tens", "Ones"] if dice.is_d66 else [f"{each} die" for each in _ORDINALS]
        return [(name, [(face, face) for face in faces]) for name in names[: dice.count]]


@dataclass(frozen=True)
class MadeRoll:
    roll: Roll
    # None for a roll that was skipped.
    record: RollRecord | None

    @property
    def how(self) -> str:
        return self.record.how if self.record else ""

    @property
    def leads_on(self) -> bool:
        """Whether its row does anything, so that an empty outcome is not the last word."""
        result = self.roll.result
        return bool(result and result.row.verdict is not Verdict.NOTHING)


@dataclass(frozen=True)
class Board:
    # Each first roll with its re-rolls and follow-ups; the latest comes first.
    chains: list[list[MadeRoll]]
    next: Roll | None
    prompt: Prompt | None
    first_rolls: int
    waiting: int
    is_finished: bool

    @property
    def title(self) -> str:
        """Of the next roll."""
        return (
            title_of(self.prompt.pending, self.next.figure_name)
            if self.prompt and self.next
            else ""
        )


def made_roll(roll: Roll) -> MadeRoll:
    result = roll.result
    return MadeRoll(roll, roll_record(roll.pending, result) if result else None)


def board(page: Page, step: Step, rolls: list[Roll]) -> Board:
    upcoming = next_roll(step, rolls)
    made = [made_roll(roll) for roll in rolls if not roll.is_waiting]
    chains = [list(chain) for _, chain in groupby(made, key=lambda each: each.roll.place[0])]
    prompt = None
    if upcoming:
        pending = upcoming.pending
        taken = page.taken(upcoming) if pending.table.claims_anything else {}
        prompt = Prompt.of(pending, taken, page.access.campaign.rules)
    return Board(
        chains=chains[::-1],
        next=upcoming,
        prompt=prompt,
        first_rolls=len({roll.place[0] for roll in rolls}),
        waiting=len(rolls) - len(made),
        is_finished=not any(roll.is_waiting or roll.is_held for roll in rolls),
    )


@dataclass(frozen=True)
class Summary:
    groups: list[tuple[str, list[Entry]]]
    gained: int
    spent: int
    balance: int
    value: int
    next_side: Side | None
    # The names of those who must miss the next game.
    resting: Sequence[str] = ()


def summary(side: Side) -> Summary:
    """All that a finished post-game changed, read from the chronicle."""
    told = Q(quiet=False) | Q(kind=Kind.CLOSING)
    entries = list(Entry.objects.filter(told, action__side=side).standing())
    closings = [entry for entry in entries if entry.kind == Kind.CLOSING]
    frozen: dict[str, Any] = closings[-1].data["roster"] if closings else {"balance": 0, "value": 0}
    groups = [
        (str(kind.label), [entry for entry in entries if entry.kind == kind])
        for kind in Kind
        if kind not in (Kind.ROLL, Kind.CLOSING)
    ]
    return Summary(
        groups=[(title, lines) for title, lines in groups if lines],
        gained=sum(entry.amount for entry in entries if entry.amount > 0),
        spent=-sum(entry.amount for entry in entries if entry.amount < 0),
        balance=frozen["balance"],
        value=frozen["value"],
        next_side=current_side(side.band_id),
        resting=[each["name"] for each in frozen.get("figures", ()) if each["status"]],
    )
