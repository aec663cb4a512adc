"""Amounts that are rolled, such as D6x10 or -D3, and the fields that may hold one."""

import re
from dataclasses import dataclass
from functools import cache, lru_cache
from typing import Any, TypeVar

from pydantic import GetCoreSchemaHandler, GetJsonSchemaHandler
from pydantic_core import CoreSchema, core_schema

from tables.engine.dice import Dice, DiceError
from tables.engine.values import Value

# Each total becomes a row of the table that the amount is rolled on.
MOST_TOTALS = 200

_PLAIN_DICE = r"\d{0,2}D\d{1,4}"
_ADDED = r"[+-]\d{1,5}"
_AMOUNT = re.compile(
    rf"(?P<sign>[+-]?)(?:(?P<dice>{_PLAIN_DICE})|\((?P<bracketed>{_PLAIN_DICE}{_ADDED})\))"
    rf"(?:X(?P<times>[1-9]\d{{0,3}}))?(?P<plus>{_ADDED})?",
    re.ASCII,
)
_SIGNS = str.maketrans("×*−–", "XX--")

V = TypeVar("V", bound=Value)
N = TypeVar("N", int, float)


@dataclass(frozen=True)
class RolledAmount:
    """The dice, multiplied, and then added to. A leading minus makes all of that a loss."""

    dice: Dice
    times: int = 1
    plus: int = 0
    is_loss: bool = False

    @staticmethod
    @lru_cache(maxsize=256)
    def parse(notation: str) -> "RolledAmount":
        match = _AMOUNT.fullmatch("".join(notation.split()).upper().translate(_SIGNS))
        if match is None:
            raise DiceError(
                f"“{notation[:20]}” is not an amount. Write a number, or dice such as D6, "
                "2D6+1, D6x10 or -D3."
            )
        dice = Dice.parse(match["dice"] or match["bracketed"])
        if len(dice.chances) > MOST_TOTALS:
            raise DiceError(f"A rolled amount may have at most {MOST_TOTALS} different totals.")
        times, plus = int(match["times"] or 1), int(match["plus"] or 0)
        return RolledAmount(dice, times, plus, is_loss=match["sign"] == "-")

    def __str__(self) -> str:
        sign = "-" if self.is_loss else ""
        dice = f"({self.dice})" if self.dice.bonus else str(self.dice)
        times = f"x{self.times}" if self.times > 1 else ""
        plus = f"{self.plus:+}" if self.plus else ""
        return f"{sign}{dice}{times}{plus}"

    def given(self, roll: int) -> int:
        """What a roll comes to. A gain never turns into a loss: D6-3 is at least 0."""
        size = max(roll * self.times + self.plus, 0)
        return -size if self.is_loss else size

    @property
    def extent(self) -> tuple[int, int]:
        ends = self.given(self.dice.lowest), self.given(self.dice.highest)
        return min(ends), max(ends)


@dataclass(frozen=True)
class Rolled:
    """Marks a field that holds a number from `least` to `most`, or dice that give one.

    The engine rolls the dice first, so an effect's handler only ever sees a number.
    """

    least: int
    most: int
    takes_decimals: bool = False

    def __get_pydantic_core_schema__(self, source: Any, _: GetCoreSchemaHandler) -> CoreSchema:
        number = core_schema.float_schema if self.takes_decimals else core_schema.int_schema
        return core_schema.no_info_wrap_validator_function(
            self._check,
            number(ge=self.least, le=self.most),
            serialization=core_schema.simple_ser_schema("any"),
        )

    def __get_pydantic_json_schema__(
        self, schema: CoreSchema, handler: GetJsonSchemaHandler
    ) -> dict[str, Any]:
        dice = {"type": "string", "pattern": "[Dd] *[0-9]", "examples": ["D3", "2D6+1", "D6x10"]}
        return {"anyOf": [handler(schema), dice]}

    def _check(self, given: Any, as_number: core_schema.ValidatorFunctionWrapHandler) -> Any:
        if not (isinstance(given, str) and "D" in given.upper()):
            return as_number(given)
        amount = RolledAmount.parse(given)
        lowest, highest = amount.extent
        if lowest < self.least or highest > self.most:
            raise ValueError(
                f"{amount} gives {lowest} to {highest}, and this must be "
                f"from {self.least} to {self.most}"
            )
        return str(amount)


def fixed(amount: N | str) -> N:
    """For a handler, which is given an effect only after its amounts are rolled."""
    if isinstance(amount, str):
        raise TypeError(f"{amount} has not been rolled.")
    return amount


def is_loss(amount: float | str) -> bool:
    return amount.startswith("-") if isinstance(amount, str) else amount < 0


def size_of(amount: float | str) -> str:
    """Without its sign, for a sentence that says "gains" or "loses"."""
    if isinstance(amount, str):
        return amount.removeprefix("-").replace("x", "×")
    return f"{abs(amount):g}"


def signed(amount: float | str) -> str:
    return ("-" if is_loss(amount) else "+") + size_of(amount)


def first_rolled(value: Value) -> RolledAmount | None:
    """The first amount that is still to be rolled, in the value or in a list of its parts."""
    for name in _rolled_fields(type(value)):
        if isinstance(amount := getattr(value, name), str):
            return RolledAmount.parse(amount)
    for _, parts in value.lists_of_parts():
        for part in parts:
            if found := first_rolled(part):
                return found
    return None


def with_first_rolled(value: V, number: int) -> V:
    """A copy that has this number where `first_rolled` found dice."""
    for name in _rolled_fields(type(value)):
        if isinstance(getattr(value, name), str):
            return value.model_copy(update={name: number})
    for name, parts in value.lists_of_parts():
        for place, part in enumerate(parts):
            if first_rolled(part):
                changed = (*parts[:place], with_first_rolled(part, number), *parts[place + 1 :])
                return value.model_copy(update={name: changed})
    return value


def at_its_mildest(value: V) -> V:
    """With the lowest roll for each amount, for where no dice are thrown, as in a correction."""
    while amount := first_rolled(value):
        value = with_first_rolled(value, amount.given(amount.dice.lowest))
    return value


@cache
def _rolled_fields(model: type[Value]) -> list[str]:
    return [
        name
        for name, field in model.model_fields.items()
        if any(isinstance(mark, Rolled) for mark in field.metadata)
    ]
