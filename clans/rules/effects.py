"""The effects that Ragnarok adds to the vocabulary of table rows."""

from typing import Annotated, Literal

from pydantic import Field

from clans.rules.content import Bonus, StatName
from tables.engine.effects import Effect
from tables.engine.values import Name, Ref, Slug


class Injure(Effect):
    title = "Suffer a permanent injury"
    kind: Literal["injure"] = "injure"
    name: Name
    stat: StatName
    amount: int = Field(default=-1, ge=-9, le=-1)
    floor: Bonus | None = Field(default=None, description="The stat goes no lower than this.")
    leaves_below: Bonus | None = Field(
        default=None, description="The warrior leaves the clan when the stat falls below this."
    )


class ChangeStat(Effect):
    title = "Change a stat for good"
    kind: Literal["change_stat"] = "change_stat"
    stat: StatName
    amount: Bonus


class GainPower(Effect):
    title = "Gain a God Power"
    kind: Literal["gain_power"] = "gain_power"
    power: Annotated[Slug, Ref("power")]

    def claim(self) -> str:
        return f"power:{self.power}"
