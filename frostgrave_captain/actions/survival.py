"""Survival rolls, and the effects of a table's row that only Frostgrave has."""

from uuid import UUID

from campaigns.bands.actions import effects
from campaigns.bands.actions.stores import note_appearance
from campaigns.models import Kind, Roll, Side
from campaigns.wizard import rolls
from campaigns.writes.refusals import outdated
from campaigns.writes.unit_of_work import Act
from frostgrave_captain.actions import stores, treasure
from frostgrave_captain.models import Figure, Takings
from frostgrave_captain.rules.content import times
from frostgrave_captain.rules.effects import Injury, MissOrPay
from frostgrave_captain.warband import Warband
from tables.engine.amounts import fixed
from tables.engine.effects import GainCurrency
from tables.engine.resolve import PendingRoll, Taken

STEP = "survival"


def queue_rolls(act: Act, side: Side) -> bool:
    warband = Warband.of(act, side)
    out = warband.casualties
    for number, figure in enumerate(out, 1):
        slug = "soldier-survival" if figure.role == "soldier" else "spellcaster-survival"
        pending = PendingRoll(table=act.rules.tables[slug])
        rolls.queue(act, side, pending, [number], figure=figure.pk, figure_name=figure.name)
    return bool(out)


def injuries_taken(warband: Warband, figure_id: UUID | None) -> Taken:
    """The injuries that this figure can have no more of, and so re-rolls."""
    if figure_id is None:
        return {}
    figure = warband.figure(figure_id, gone_too=True)
    build = warband.build(figure)
    return {
        injury.claim(): f"{figure} already has {injury.name} {times(build.times_had(injury))}."
        for injury in build.distinct_injuries
        if build.is_at_limit(injury)
    }


def choose_healing(act: Act, side_id: UUID, figure: UUID, pays: bool) -> None:
    warband = Warband.open_at_step(act, side_id, STEP)
    patient, outing = warband.figure(figure), warband.outings.get(figure)
    if outing is None or outing.healing_fee is None or outing.buys_healing == pays:
        raise outdated(f"There is no such choice to make for {patient}.")
    act.update(outing, buys_healing=pays)
    fee = act.system.money(outing.healing_fee)
    choice = f"will be healed for {fee}, once the gold is shared" if pays else "will rest instead"
    act.log(Kind.NOTE, f"{patient} {choice}.", figure=figure)


def _change_gold(act: Act, warband: Warband, effect: GainCurrency, roll: Roll | None) -> None:
    """Every roll comes before the gold is counted, so a gain waits for that."""
    amount = fixed(effect.amount)
    if amount < 0:
        effects.gain_money(act, warband, effect, roll)
        return
    takings = Takings.objects.get(side=warband.side)
    act.update(takings, from_tables=takings.from_tables + amount)
    text = f"{act.system.money(amount)} will be counted with this game's gold."
    act.log(Kind.NOTE, text, data={"to_count": amount})


def _miss_or_pay(act: Act, warband: Warband, effect: MissOrPay, roll: Roll | None) -> None:
    figure = effects.subject_of(warband, effect, roll)
    for premises in warband.premises_in_game if figure == warband.wizard else ():
        if premises.rule.heals_wizard:
            act.rely(premises, "rule_data")
            text = f"The {premises} healed {figure}, who pays nothing and misses no game."
            act.log(Kind.RECOVERY, text, figure=figure.pk)
            return
    fee = fixed(effect.fee)
    effects.lay_up(act, figure, 1, f", unless {act.system.money(fee)} is paid")
    note_appearance(act, warband, figure, healing_fee=fee)


def _injure(act: Act, warband: Warband, injury: Injury, roll: Roll | None) -> None:
    figure = effects.subject_of(warband, injury, roll)
    is_fatal = warband.build(figure).would_die_of(injury)
    stores.append(act, figure, "injuries", injury)
    if is_fatal:
        text = f"{figure} suffered {injury.name}, and now counts as dead."
        effects.lose(act, warband, figure, Figure.Status.DEAD, text)
        return
    build = warband.build(figure)
    again = " again" if build.times_had(injury) > 1 else ""
    text = f"{figure} suffers {injury.name}{again}: {build.consequences(injury) or 'no effect'}."
    act.log(Kind.INJURY, text, figure=figure.pk)


HANDLERS: effects.Handlers = {
    **effects.HANDLERS,
    **treasure.HANDLERS,
    GainCurrency: _change_gold,
    MissOrPay: _miss_or_pay,
    Injury: _injure,
}
