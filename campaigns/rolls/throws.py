"""Answer a roll with app dice, real dice or a pick, and put it in the chronicle."""

from dataclasses import dataclass
from typing import Literal
from uuid import UUID

from campaigns.models import Kind
from campaigns.writes.refusals import Refusal, forbidden
from campaigns.writes.unit_of_work import Act
from tables.engine import resolve
from tables.engine.dice import DiceError
from tables.engine.resolve import METHODS, Answer, Method, PendingRoll, Result, Taken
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


def answer(act: Act, pending: PendingRoll, throw: Throw, taken: Taken) -> Answer:
    if throw.method == "app":
        return resolve.app_answer(pending, taken, act.rng)
    if throw.method == "among_left":
        return resolve.answer_among_left(pending, taken, act.rng)
    if act.campaign.app_dice_only:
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
    )


def log_roll(
    act: Act, pending: PendingRoll, result: Result, *, who: str = "", figure: UUID | None = None
) -> None:
    record = roll_record(pending, result)
    number = f"{record.natural}"
    if record.modifier:
        number += f" {record.modifier:+} = {record.roll}"
    how = METHODS[record.method]
    if record.method != "picked":
        how = f"{record.dice} {number}, {how}"
    title = f"{record.table_name} for {who}" if who else record.table_name
    text = f"{title} ({how}): {record.label.rstrip('.')}. {record.reroll_reason}".strip()
    act.log(Kind.ROLL, text, figure=figure, data={"roll": record.model_dump(mode="json")})
