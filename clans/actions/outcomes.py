"""The effects of a table's row that only Ragnarok has."""

from campaigns.bands.actions import effects
from campaigns.models import Kind, Roll
from campaigns.writes.refusals import Refusal
from campaigns.writes.unit_of_work import Act
from clans.actions import roster, supplies
from clans.clan import Clan
from clans.models import Warrior
from clans.rules.content import GodPower
from clans.rules.effects import GainPower
from tables.engine.effects import Effect
from tables.engine.figure_effects import ChangeStat, Injure


def apply_to_clan(act: Act, clan: Clan, effect: Effect) -> None:
    """Outside a post-game."""
    effects.apply(act, clan, HANDLERS, effect, None)


def _gain_power(act: Act, clan: Clan, effect: GainPower, roll: Roll | None) -> None:
    power = act.rules.find(GodPower, effect.power)
    if power is None:
        raise Refusal(f"The God Power “{effect.power}” no longer exists.")
    supplies.add_power(act, clan, power)
    text = f"Gained the God Power {power.name}, at {power.cost} Godspark."
    act.log(Kind.FIND, text, data={"power": power.name})


def _change_stat(act: Act, clan: Clan, effect: ChangeStat, roll: Roll | None) -> None:
    warrior = effects.subject_of(clan, effect, roll)
    rating = clan.fighter(warrior).own(effect.stat)
    if rating is None:
        raise Refusal(f"{warrior} has no {effect.stat.upper()}.")
    change = max(effect.amount, -max(rating, 0))
    roster.adjust(act, warrior, effect.stat, change)
    kind = Kind.IMPROVEMENT if effect.amount > 0 else Kind.INJURY
    act.log(kind, f"{warrior}: {change:+} {effect.stat.upper()}.", figure=warrior.pk)


def _injure(act: Act, clan: Clan, effect: Injure, roll: Roll | None) -> None:
    warrior = effects.subject_of(clan, effect, roll)
    assert roll is not None
    assert roll.result is not None
    fighter, stat = clan.fighter(warrior), effect.stat.upper()
    loss = fighter.loss_from(effect)
    if not loss:
        text = f"{effect.name} left no mark on {warrior}, whose {stat} can go no lower."
        act.log(Kind.INJURY, text, figure=warrior.pk)
        return
    roster.add_stage(act, warrior, effect, loss, roll.result.row.source)
    text = f"{warrior} suffers {effect.name}: -{loss} {stat}."
    act.log(Kind.INJURY, text, figure=warrior.pk)
    if fighter.would_leave(effect):
        text = f"{warrior} left the clan, with {stat} below {effect.leaves_below}."
        effects.lose(act, clan, warrior, Warrior.Status.LEFT, text)


HANDLERS: effects.Handlers = {
    **effects.HANDLERS,
    GainPower: _gain_power,
    ChangeStat: _change_stat,
    Injure: _injure,
}
