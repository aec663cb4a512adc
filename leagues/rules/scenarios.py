"""A scenario as the organiser enters it, and the underdog's bonus."""

from collections.abc import Iterable
from typing import Literal

from pydantic import Field

from tables.engine.rulebook import Rulebook
from tables.engine.schema import Definition
from tables.engine.values import Name, Value, Word

MOST_REWARDS = 12
_EARNERS = {"winner": "for the winner", "everyone": "for everyone", "objective": "each"}


class ScenarioReward(Value):
    name: Name = Field(description="What it is for, such as “Holding the bridge”.")
    amount: int = Field(ge=1, le=10_000, description="In the game's money.")
    goes_to: Literal["winner", "everyone", "objective"] = Field(
        default="winner", description="An objective is paid once for each that a player counts."
    )

    @property
    def earners(self) -> str:
        return _EARNERS[self.goes_to]

    def __str__(self) -> str:
        return f"{self.name}: {self.amount} {self.earners}"


class Scenario(Definition):
    kind = "scenario"
    title = "Scenario"
    plural = "Scenarios"

    page: Word = Field(default="", description="Where it is in the book.")
    rewards: tuple[ScenarioReward, ...] = Field(default=(), max_length=MOST_REWARDS)

    @property
    def reference(self) -> str:
        return f"page {self.page}" if self.page[:1].isdecimal() else self.page

    def summary(self) -> str:
        return " · ".join(filter(None, [self.reference, *map(str, self.rewards)]))


def scenarios_in(rules: Rulebook) -> list[Scenario]:
    return sorted(rules.every(Scenario), key=lambda scenario: scenario.name.casefold())


def scenario_called(rules: Rulebook, name: str) -> Scenario | None:
    """A game names its scenario in free text, so case, spacing and punctuation do not count.

    A scenario that was renamed still answers to its first name, from which its slug was made.
    """
    wanted = _letters(name)
    scenarios = rules.every(Scenario) if wanted else []
    by_name = [each for each in scenarios if _letters(each.name) == wanted]
    by_slug = [each for each in scenarios if _letters(each.slug) == wanted]
    return next(iter(by_name + by_slug), None)


def _letters(text: str) -> str:
    return "".join(letter for letter in text.casefold() if letter.isalnum())


def underdog_steps(own_value: int, rival_values: Iterable[int], step: int) -> int:
    """The full steps by which a band trails the strongest at its table."""
    return max(0, max(rival_values, default=0) - own_value) // step
