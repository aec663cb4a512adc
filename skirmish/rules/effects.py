"""The effects that a game of the organiser's own adds to the shared ones."""

from typing import Annotated, Literal

from pydantic import Field

from tables.engine.amounts import Rolled, is_loss, size_of
from tables.engine.effects import Die, Effect, MissGame
from tables.engine.figure_effects import ChangeStat, Injure, LoseItems
from tables.engine.terms import Wording
from tables.engine.values import Ref, Slug, Word


class GainSkill(Effect):
    title = "Gain a skill"
    kind: Literal["gain_skill"] = "gain_skill"
    skill: Annotated[Slug, Ref("skill")]

    def claim(self) -> str:
        return f"skill:{self.skill}"

    def sentence(self, say: Wording) -> str:
        return f"Learns {say.name_of('skill', self.skill)}"


class ChooseSkill(Effect):
    title = "Gain a skill of the player's choice"
    kind: Literal["choose_skill"] = "choose_skill"
    group: Word = Field(default="", title="Of this kind", description="Optional.")

    def claim(self) -> str:
        return f"any skill:{self.group.casefold()}"

    def sentence(self, say: Wording) -> str:
        return " ".join(filter(None, ("Learns any", self.group, "skill")))


class GainExperience(Effect):
    title = "Gain or lose experience"
    kind: Literal["gain_experience"] = "gain_experience"
    amount: Annotated[int | str, Rolled(-999, 999)] = 1

    def sentence(self, say: Wording) -> str:
        return f"{_verb(self.amount)} {size_of(self.amount)} experience"


class GainResource(Effect):
    title = "Gain or lose a resource"
    kind: Literal["gain_resource"] = "gain_resource"
    resource: Annotated[Slug, Ref("resource")]
    amount: Annotated[int | str, Rolled(-100_000, 100_000)] = 1

    def sentence(self, say: Wording) -> str:
        name = say.name_of("resource", self.resource)
        return f"{_verb(self.amount)} {size_of(self.amount)} {name}"


def _verb(amount: int | str) -> str:
    return "Loses" if is_loss(amount) else "Gains"


# These can happen only in a roll that is made for a figure.
FIGURE_EFFECTS = (
    Die,
    MissGame,
    Injure,
    ChangeStat,
    LoseItems,
    GainSkill,
    ChooseSkill,
    GainExperience,
)
