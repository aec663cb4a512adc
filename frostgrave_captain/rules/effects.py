"""The effects that Frostgrave adds to the vocabulary of table rows."""

from typing import Annotated, Literal

from pydantic import Field

from frostgrave_captain.rules.content import Price, Role, StatName, times
from tables.engine.amounts import Rolled, signed, size_of
from tables.engine.effects import PASSED_DOWN, Effect, PassedDown
from tables.engine.figure_effects import MOST_CHANGES
from tables.engine.terms import Wording, joined
from tables.engine.values import Name, Ref, Slug, Value


class Niggle(Value):
    fee: Price = Field(description="Paid before each game.")
    health: int = Field(ge=0, le=99, description="Lost at the start of a game if it is not paid.")


StatLoss = Annotated[float | str, Rolled(-9, 0, takes_decimals=True)]


class Loss(Value):
    stat: StatName
    amount: StatLoss = -1


class Injury(Effect):
    title = "Suffer a permanent injury"
    kind: Literal["lasting_injury"] = "lasting_injury"
    name: Name
    stat: StatName | None = None
    amount: StatLoss = Field(default=0, description="To the stat, each time.")
    also: tuple[Loss, ...] = Field(default=(), max_length=MOST_CHANGES - 1, title="Further changes")
    casting: Annotated[int | str, Rolled(-9, 0)] = Field(
        default=0, description="To casting rolls, each time."
    )
    niggles: tuple[Niggle, ...] = Field(
        default=(), max_length=9, title="Fees", description="For having it once, twice and so on."
    )
    most: int = Field(default=2, ge=1, le=9, title="Times at most")
    most_for_captain: int | None = Field(
        default=None, ge=1, le=9, title="Times at most for a captain", description="If different."
    )
    ends_group_activation: bool = Field(default=False, title="A captain loses Group Activation")
    last_is_fatal: bool = Field(default=False, title="The last time counts as death")

    def claim(self) -> str:
        return f"injury:{self.name.casefold()}"

    @property
    def losses(self) -> tuple[Loss, ...]:
        return (Loss(stat=self.stat, amount=self.amount), *self.also) if self.stat else self.also

    def sentence(self, say: Wording) -> str:
        parts = [f"{signed(loss.amount)} {loss.stat.title()}" for loss in self.losses]
        if self.casting:
            parts.append(f"{signed(self.casting)} to casting")
        if self.ends_group_activation:
            parts.append("no Group Activation for a captain")
        if self.niggles:
            first = self.niggles[0]
            parts.append(f"{first.fee}gc before each game, or {signed(-first.health)} Health")
        text = f"Suffers {self.name}: {joined(parts)}" if parts else f"Suffers {self.name}"
        if self.last_is_fatal:
            text += f", and dies on having it {times(self.most)}"
        return text

    def limit(self, role: Role) -> int:
        return (role == "captain" and self.most_for_captain) or self.most


class MissOrPay(Effect):
    title = "Miss the next game, or pay"
    kind: Literal["miss_or_pay"] = "miss_or_pay"
    fee: Annotated[int | str, Rolled(0, 100_000)]

    def sentence(self, say: Wording) -> str:
        return f"Misses the next game, unless {size_of(self.fee)}gc is paid"


class FindSpell(Effect):
    """The end of a chain whose first link said what holds the spell: a scroll, say."""

    title = "Find a spell, in a scroll or the like"
    kind: Literal["find_spell"] = "find_spell"
    spell: Annotated[Slug, Ref("spell")]
    quality: PassedDown = Field(default="", description="Empty if an earlier table says.")

    def given(self, passed_down: str) -> Effect:
        return self.model_copy(update={PASSED_DOWN: passed_down})

    def sentence(self, say: Wording) -> str:
        spell = say.name_of("spell", self.spell)
        holder = say.name_of(PASSED_DOWN, self.quality) if self.quality else "The find"
        return f"{holder} holds {spell}"


class SomeoneMisses(Effect):
    title = "A figure of the player's choice misses the next game"
    kind: Literal["someone_misses"] = "someone_misses"


class BringCreature(Effect):
    title = "Put a creature on the table"
    kind: Literal["creature_arrives"] = "creature_arrives"
    creature: Annotated[Slug, Ref("creature")]
    count: Annotated[int | str, Rolled(1, 12)] = 1

    def sentence(self, say: Wording) -> str:
        name = say.name_of("creature", self.creature)
        return f"Brings {name}" if self.count == 1 else f"Brings {size_of(self.count)} × {name}"
