"""Answer a roll with app dice, real dice or a pick, and put it in the chronicle."""

from dataclasses import dataclass
from typing import Literal
from uuid import UUID

from campaigns.models import Kind
from campaigns.writes.refusals import Refusal, forbidden
from campaigns.writes.unit_of_work import Act
from tables.engine import resolve
from tables.engine.dice import DiceError
from tables.engine.resolve import METHODS, Answer, Method, PendingRoll, Purpose, Result, Taken
from tables.engine.values import Source, Value


@dataclass(frozen=True)
class Throw:
    """How the player wants a roll answered: `dice` as typed for "real", `pick` for "picked"."""

    method: Literal["app", "real", "picked", "among_left"] = "app"
    dice: str = ""
    pick: int | None = None


APP_DICE = Throw()


class RollRecord(Value):
    """A roll as the chronicle freezes it, under "roll" in its entry's data."""

    table: str
    table_name: str
    dice: str
    method: Method
    faces: tuple[int, ...]
    natural: int
    modifier: int
    roll: int
    label: str
    source: Source
    reroll_reason: str
    purpose: Purpose = "table"

    @property
    def shows_dice(self) -> bool:
        return self.method != "picked" and self.purpose != "choice"

    @property
    def how(self) -> str:
        if self.purpose == "choice":
            return "the player's choice" if self.method == "picked" else "a choice, made at random"
        return METHODS[self.method]


def answer(act: Act, pending: PendingRoll, throw: Throw, taken: Taken) -> Answer:
    if throw.method == "app":
        return resolve.app_answer(pending, taken, act.rng)
    if throw.method == "among_left":
        return resolve.answer_among_left(pending, taken, act.rng)
    if act.campaign.app_dice_only and not pending.is_choice:
        raise forbidden("This campaign rolls with the app's dice only.")
    try:
        if throw.method == "real":
            return resolve.typed_answer(pending, throw.dice)
        if throw.pick is None:
            raise DiceError("Choose a result first.")
        return resolve.picked_answer(pending, throw.pick, taken)
    except DiceError as error:
        raise Refusal(str(error), field="dice" if throw.method == "real" else "pick") from error


def roll_record(pending: PendingRoll, result: Result) -> RollRecord:
    return RollRecord(
        table=pending.table.slug,
        table_name=pending.table.name,
        dice=pending.table.dice,
        method=result.answer.method,
        faces=result.answer.faces,
        natural=result.answer.natural,
        modifier=pending.modifier,
        roll=result.roll,
        label=result.row.label,
        source=result.row.source,
        reroll_reason=result.reroll_reason,
        purpose=pending.purpose,
    )


def title_of(pending: PendingRoll, who: str) -> str:
    if not who:
        return pending.table.name
    # An inner table is named by a sentence or a result, and neither reads well with "for".
    is_table = pending.purpose == "table"
    return f"{pending.table.name} for {who}" if is_table else f"{who}: {pending.table.name}"


def log_roll(
    act: Act, pending: PendingRoll, result: Result, *, who: str = "", figure: UUID | None = None
) -> None:
    record = roll_record(pending, result)
    number = f"{record.natural}"
    if record.modifier:
        number += f" {record.modifier:+} = {record.roll}"
    how = record.how
    if record.shows_dice:
        how = f"{record.dice} {number}, {how}"
    title = title_of(pending, who)
    text = f"{title} ({how}): {record.label.rstrip('.')}. {record.reroll_reason}".strip()
    act.log(
        Kind.ROLL,
        text,
        figure=figure,
        data={"roll": record.model_dump(mode="json", exclude_defaults=True)},
    )
