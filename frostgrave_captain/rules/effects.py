"""The effects that Frostgrave adds to the vocabulary of table rows."""

from typing import Literal

from pydantic import Field

from frostgrave_captain.rules.content import Price, Role, StatName
from tables.engine.effects import Effect
from tables.engine.values import Name, Value


class Niggle(Value):
    fee: Price = Field(description="Paid before each game.")
    health: int = Field(ge=0, le=99, description="Lost at the start of a game if it is not paid.")


class Injury(Effect):
    title = "Suffer a permanent injury"
    kind: Literal["lasting_injury"] = "lasting_injury"
    name: Name
    stat: StatName | None = None
    amount: float = Field(default=0, ge=-9, le=0, description="To the stat, each time.")
    casting: int = Field(default=0, ge=-9, le=0, description="To casting rolls, each time.")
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

    def limit(self, role: Role) -> int:
        return (role == "captain" and self.most_for_captain) or self.most


class MissOrPay(Effect):
    title = "Miss the next game, or pay"
    kind: Literal["miss_or_pay"] = "miss_or_pay"
    fee: Price


class LoseItems(Effect):
    title = "Lose every item carried"
    kind: Literal["lose_items"] = "lose_items"
