"""Effects that hold other effects: a small roll within a row, and a choice between results."""

from typing import Any, Literal, Self

from pydantic import Field, model_validator

from tables.engine.effects import AnyEffect, Effect, RollAgain, in_a_sentence
from tables.engine.schema import MOST_EFFECTS, Bound, Notation, check_range, span_of
from tables.engine.terms import Wording
from tables.engine.values import Value, Word

MOST_BRANCHES = 20
# A choice may hold a roll, or a roll a choice. Anything deeper is better as a table of its own.
DEEPEST = 2


class Branch(Value):
    """One of the results. With no effect, its words are left to the players."""

    label: Word = Field(default="", title="In the book's words", description="Optional.")
    effects: tuple[AnyEffect, ...] = Field(default=(), max_length=MOST_EFFECTS)

    @model_validator(mode="after")
    def _says_something(self) -> Self:
        if not (self.label or self.effects):
            raise ValueError("give this result some words or an effect")
        if any(isinstance(effect, RollAgain) for effect in self.effects):
            raise ValueError("to roll again from here, roll on the table by its name")
        return self

    def sentence(self, say: Wording) -> str:
        if not self.effects:
            return f"“{self.label}”, by hand"
        parts = []
        for effect in self.effects:
            part = in_a_sentence(effect.sentence(say))
            # Or its own outcomes would read as further branches of this one.
            parts.append(f"({part})" if effect.inner_effects() else part)
        return " and ".join(parts)


class _Range(Value):
    low: Bound | None = Field(title="From", description="Empty for “or less”.")
    high: Bound | None = Field(title="To", description="Empty for “or more”.")

    @model_validator(mode="after")
    def _runs_upward(self) -> Self:
        check_range(self.low, self.high)
        return self

    @property
    def span(self) -> str:
        return span_of(self.low, self.high)


class Outcome(Branch, _Range):
    """A result of a roll within a row. In this order of bases, a form asks its range first."""


class _Branching(Effect):
    @property
    def branches(self) -> tuple[Branch, ...]:
        raise NotImplementedError

    def inner_effects(self) -> list[Effect]:
        return [effect for branch in self.branches for effect in branch.effects]

    @model_validator(mode="before")
    @classmethod
    def _is_shallow(cls, data: Any) -> Any:
        """Checked before the parts are read, so that a file cannot nest them without end."""
        level = [data]
        for _ in range(DEEPEST):
            branches = [each for effect in level for each in _listed(effect, "outcomes", "options")]
            level = [effect for branch in branches for effect in _listed(branch, "effects")]
        if any(_listed(effect, "outcomes", "options") for effect in level):
            raise ValueError(
                f"rolls and choices go at most {DEEPEST} deep in a row. Make the rest a table"
            )
        return data


def _listed(holder: Any, *names: str) -> list[Any]:
    """The items of these lists, whether `holder` is a value or the JSON for one."""
    items: list[Any] = []
    for name in names:
        found = holder.get(name) if isinstance(holder, dict) else getattr(holder, name, None)
        if isinstance(found, list | tuple):
            items += found
    return items


class RollWithin(_Branching):
    title = "Roll a die for the result"
    kind: Literal["roll_within"] = "roll_within"
    dice: Notation = Field(default="D6", max_length=16)
    outcomes: tuple[Outcome, ...] = Field(min_length=1, max_length=MOST_BRANCHES)

    @property
    def branches(self) -> tuple[Outcome, ...]:
        return self.outcomes

    def sentence(self, say: Wording) -> str:
        parts = [f"on {each.span}, {each.sentence(say)}" for each in self.outcomes]
        return f"Rolls {self.dice}: {'; '.join(parts)}"


class Choose(_Branching):
    title = "The player chooses"
    kind: Literal["choose"] = "choose"
    options: tuple[Branch, ...] = Field(min_length=2, max_length=MOST_BRANCHES)

    @property
    def branches(self) -> tuple[Branch, ...]:
        return self.options

    def sentence(self, say: Wording) -> str:
        return "The player chooses: " + "; or ".join(each.sentence(say) for each in self.options)
