"""The effects that Ragnarok adds to the vocabulary of table rows."""

from typing import Annotated, Literal

from tables.engine.effects import Effect
from tables.engine.terms import Wording
from tables.engine.values import Ref, Slug


class GainPower(Effect):
    title = "Gain a God Power"
    kind: Literal["gain_power"] = "gain_power"
    power: Annotated[Slug, Ref("power")]

    def sentence(self, say: Wording) -> str:
        return f"Gains the God Power {say.name_of('power', self.power)}"

    def claim(self) -> str:
        return f"power:{self.power}"
