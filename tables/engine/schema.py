"""Tables and definitions: the content of a rule pack."""

import re
from collections.abc import Iterable, Iterator
from enum import StrEnum
from functools import lru_cache
from typing import Annotated, ClassVar, Self

from pydantic import AfterValidator, Field, model_validator

from tables.engine.dice import D66Mode, Dice
from tables.engine.effects import AnyEffect, ByHand, Effect, Nothing, RollAgain, every_effect
from tables.engine.values import Label, Name, Note, Ref, Slug, SlugOrBlank, Source, Value

MOST_ROWS = 1000
MOST_EFFECTS = 10

_parsed = lru_cache(maxsize=64)(Dice.parse)

Bound = Annotated[int, Field(ge=-9999, le=9999)]
Notation = Annotated[str, AfterValidator(lambda text: str(Dice.parse(text)))]


# The first release could not mark a row as doing nothing, so these words alone still say it.
_PLAINLY_NOTHING = re.compile(
    r"(nothing( happens| arrives| found)?|no effect|full recovery)[.!]?", re.IGNORECASE
)
_END_OF_HEADLINE = re.compile(r"[:.!;](?:\s|$)|\s[-–—]\s")


class Verdict(StrEnum):
    """How much of a row the app sees to."""

    AUTOMATIC = "automatic"
    NOTHING = "nothing"
    # Some or all of it is marked as left to the players.
    BY_HAND = "by_hand"
    # It has words and no effect. In play it is treated as by hand.
    UNSETTLED = "unsettled"


def check_range(low: int | None, high: int | None) -> None:
    if low is not None and high is not None and low > high:
        raise ValueError(f"the range {low}-{high} runs backwards")


def span_of(low: int | None, high: int | None) -> str:
    if low is None:
        return "any" if high is None else f"{high} or less"
    if high is None:
        return f"{low} or more"
    return str(low) if low == high else f"{low}-{high}"


class Row(Value):
    low: Bound | None = Field(description="Null for “or less”.")
    high: Bound | None = Field(description="Null for “or more”.")
    label: Label
    source: Source
    note: Note = ""
    effects: tuple[AnyEffect, ...] = Field(default=(), max_length=MOST_EFFECTS)

    @model_validator(mode="after")
    def _runs_upward(self) -> Self:
        check_range(self.low, self.high)
        return self

    def covers(self, roll: int) -> bool:
        return (self.low is None or self.low <= roll) and (self.high is None or roll <= self.high)

    @property
    def span(self) -> str:
        return span_of(self.low, self.high)

    @property
    def headline(self) -> str:
        """The result's name, without the rule that may follow it."""
        return _END_OF_HEADLINE.split(self.label, maxsplit=1)[0].strip() or self.label

    @property
    def words(self) -> str:
        """All that the book says here."""
        if not self.note:
            return self.label
        stop = "" if self.label.endswith((".", "!", ":", "?")) else "."
        return f"{self.label}{stop} {self.note}"

    @property
    def verdict(self) -> Verdict:
        if not self.effects:
            is_nothing = not self.note and _PLAINLY_NOTHING.fullmatch(self.label)
            return Verdict.NOTHING if is_nothing else Verdict.UNSETTLED
        if any(isinstance(effect, ByHand) for effect in self.effects):
            return Verdict.BY_HAND
        if all(isinstance(effect, Nothing) for effect in self.effects):
            return Verdict.NOTHING
        return Verdict.AUTOMATIC

    @property
    def rolls_again(self) -> bool:
        return any(isinstance(effect, RollAgain) for effect in self.effects)


class Table(Value):
    slug: Slug
    name: Name
    dice: Notation
    source: Source
    note: Note = ""
    rows: tuple[Row, ...] = Field(min_length=1, max_length=MOST_ROWS)
    when_exhausted: Annotated[SlugOrBlank, Ref("table")] = Field(
        default="", description="Rolled instead when every result would be re-rolled."
    )
    in_post_game: bool = Field(default=False, description="Rolled once in every post-game.")

    @property
    def die(self) -> Dice:
        return _parsed(self.dice)

    @property
    def extent(self) -> tuple[int, int]:
        """The lowest and highest roll that the dice give or a row names."""
        bounds = [end for row in self.rows for end in (row.low, row.high) if end is not None]
        return min([self.die.lowest, *bounds]), max([self.die.highest, *bounds])

    @property
    def claims_anything(self) -> bool:
        """If not, what is already taken makes no difference to a roll on it."""
        return any(effect.claim() for row in self.rows for effect in row.effects)

    def look_up(self, natural: int, modifier: int = 0, mode: D66Mode = "step") -> tuple[int, Row]:
        """The modified roll and its row. A roll past either end takes the end row."""
        roll = self.die.modify(natural, modifier, mode) if modifier else natural
        row = self._row_at(roll)
        if row is None or (modifier and self.die.is_d66):
            lowest, highest = self.extent
            roll = min(max(roll, lowest), highest)
            row = self._row_at(roll)
        if row is None:
            raise LookupError(f"{self.name} has no row for {roll}.")
        return roll, row

    def _row_at(self, roll: int) -> Row | None:
        return next((row for row in self.rows if row.covers(roll)), None)


def effects_in(tables: Iterable[Table]) -> Iterator[Effect]:
    """Those of every row, with the ones inside a choice or a roll."""
    for table in tables:
        for row in table.rows:
            yield from every_effect(row.effects)


class Definition(Value):
    """Pack content other than a table: an item, a profile, a ruling. Each game adds its kinds."""

    kind: ClassVar[str]
    title: ClassVar[str]
    plural: ClassVar[str]
    # Whether a game has exactly one, whose slug is its kind.
    is_single: ClassVar[bool] = False
    # For a model with a `category`: the fields that only some use, each with those categories.
    only_for: ClassVar[dict[str, tuple[str, ...]]] = {}

    slug: Slug
    name: Name
    source: Source
    note: Note = ""

    def summary(self) -> str:
        """Its numbers in one line, for lists."""
        return ""

    def reminder(self) -> str:
        """What it does, in words for a player."""
        return self.note


class Option(Value):
    slug: Slug
    label: Label


class Ruling(Definition):
    """A decision where the book is silent. With options it is a campaign setting."""

    kind = "ruling"
    title = "Ruling"
    plural = "Rulings"

    options: tuple[Option, ...] = Field(default=(), description="The first is the default.")
    ask_first: bool = Field(default=False, description="Asked as a campaign is created.")


class Number(Definition):
    """A figure in the rules, such as a starting purse or a limit. A campaign may set its own."""

    kind = "number"
    title = "Number"
    plural = "Numbers"

    value: int = Field(ge=0, le=100_000)
    least: int = Field(default=0, ge=0, description="The lowest value that makes sense.")

    @model_validator(mode="after")
    def _is_at_least_its_least(self) -> Self:
        if self.value < self.least:
            raise ValueError(f"the value must be at least {self.least}")
        return self

    def summary(self) -> str:
        return str(self.value)
