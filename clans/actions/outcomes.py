"""The effects of a table's row that only Ragnarok has."""

from campaigns.bands.actions import effects
from campaigns.models import Kind, Roll
from campaigns.writes.refusals import Refusal
from campaigns.writes.unit_of_work import Act
from clans.actions import supplies
from clans.clan import Clan
from clans.rules.content import GodPower
from clans.rules.effects import GainPower
from tables.engine.effects import Effect
from tables.engine.sentences import wording_for


def apply_to_clan(act: Act, clan: Clan, effect: Effect) -> None:
    """Outside a post-game."""
    effects.apply(act, clan, HANDLERS, effect, None)


def _gain_power(act: Act, clan: Clan, effect: GainPower, roll: Roll | None) -> None:
    power = act.rules.find(GodPower, effect.power)
    if power is None:
        name = wording_for(act.rules).name_of(GodPower.kind, effect.power)
        raise Refusal(f"The God Power “{name}” no longer exists.")
    supplies.add_power(act, clan, power)
    text = f"Gained the God Power {power.name}, at {power.cost} Godspark."
    act.log(Kind.FIND, text, data={"power": power.name})


HANDLERS: effects.Handlers = {**effects.HANDLERS, GainPower: _gain_power}
