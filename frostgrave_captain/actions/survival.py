"""Survival rolls, and what any table's row does to a warband."""

from uuid import UUID

from campaigns.models import Kind, Roll, Side
from campaigns.wizard import rolls
from campaigns.words import counted, listed
from campaigns.writes.refusals import outdated
from campaigns.writes.unit_of_work import Act
from frostgrave_captain.actions import stores
from frostgrave_captain.actions.opening import open_step, warband_in
from frostgrave_captain.models import Figure, Outing, Takings
from frostgrave_captain.rules.build import times
from frostgrave_captain.rules.content import Equipment
from frostgrave_captain.rules.effects import Injury, LoseItems, MissOrPay
from frostgrave_captain.rules.gear import Gear
from frostgrave_captain.warband import Warband
from tables.engine.effects import Die, Effect, GainCurrency, GainItem, MissGame
from tables.engine.resolve import PendingRoll, Taken

STEP = "survival"


def queue_rolls(act: Act, side: Side) -> bool:
    warband = warband_in(act, side)
    out = [f for f in warband.figures if warband.outings[f.pk].part == Outing.Part.OUT]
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
    warband = open_step(act, side_id, STEP)
    patient, outing = warband.figure(figure), warband.outings.get(figure)
    if outing is None or outing.healing_fee is None or outing.buys_healing == pays:
        raise outdated(f"There is no such choice to make for {patient}.")
    act.update(outing, buys_healing=pays)
    fee = act.system.money(outing.healing_fee)
    choice = f"will be healed for {fee}, once the gold is shared" if pays else "will rest instead"
    act.log(Kind.NOTE, f"{patient} {choice}.", figure=figure)


def apply(act: Act, roll: Roll, effect: Effect) -> None:
    """What cannot happen is noted and passed by: a house table must not strand a post-game."""
    warband = warband_in(act, roll.side)
    figure = next((each for each in warband.figures if each.pk == roll.figure), None)
    if isinstance(effect, GainCurrency):
        _change_gold(act, roll.side, effect.amount)
    elif isinstance(effect, GainItem):
        _find(act, warband, effect)
    elif figure:
        _befall(act, warband, figure, effect)
    else:
        act.log(Kind.NOTE, f"Skipped “{effect.title}”: this roll has no living figure.")


def _change_gold(act: Act, side: Side, amount: int) -> None:
    """Every roll comes before the Gold step, so a gain waits to be counted with the rest."""
    money = act.system.money
    if amount < 0:
        lost = min(-amount, act.balance())
        act.log(Kind.INCOME, f"Lost {money(lost)}.", amount=-lost)
    else:
        takings = Takings.objects.get(side=side)
        act.update(takings, from_tables=takings.from_tables + amount)
        act.log(Kind.NOTE, f"{money(amount)} will be counted with this game's gold.")


def _find(act: Act, warband: Warband, effect: GainItem) -> None:
    equipment = act.rules.find(Equipment, effect.item)
    if equipment is None:
        act.log(Kind.NOTE, f"Skipped “{effect.item}”: there is no such equipment any more.")
        return
    for _ in range(effect.count):
        store_find(act, warband, Gear.ordinary(equipment))


def store_find(act: Act, warband: Warband, gear: Gear) -> None:
    stores.add_item(act, warband, gear)
    act.log(Kind.FIND, f"{gear.name} went to the vault.", data={"item": gear.name})


def _befall(act: Act, warband: Warband, figure: Figure, effect: Effect) -> None:
    match effect:
        case Die():
            _kill(act, warband, figure, f"{figure} died.")
        case MissGame():
            _lay_up(act, figure, effect.games)
        case MissOrPay():
            _lay_up(act, figure, 1, f", unless {act.system.money(effect.fee)} is paid")
            stores.note_outing(act, warband, figure, healing_fee=effect.fee)
        case LoseItems():
            _strip(act, warband, figure)
        case Injury():
            _injure(act, warband, figure, effect)


def _lay_up(act: Act, figure: Figure, games: int, unless: str = "") -> None:
    act.update(figure, games_to_miss=max(figure.games_to_miss, games))
    span = counted(games, "game").removeprefix("1 ")
    act.log(Kind.INJURY, f"{figure} misses the next {span}{unless}.", figure=figure.pk)


def _strip(act: Act, warband: Warband, figure: Figure) -> None:
    late_gear = warband.late_gear(figure)
    carried = [item for item in warband.carried_by(figure) if item not in late_gear]
    lost = [item for item in carried if not item.gear.is_free]
    stores.remove_items(act, warband, lost)
    text = f"{figure} escaped, and lost {listed(item.name for item in lost) or 'nothing of worth'}."
    if len(lost) < len(carried):
        text += " Free gear is replaced."
    act.log(Kind.GEAR, text, figure=figure.pk)


def _injure(act: Act, warband: Warband, figure: Figure, injury: Injury) -> None:
    is_fatal = warband.build(figure).would_die_of(injury)
    stores.append(act, figure, "injuries", injury)
    if is_fatal:
        _kill(act, warband, figure, f"{figure} suffered {injury.name}, and now counts as dead.")
        return
    build = warband.build(figure)
    again = " again" if build.times_had(injury) > 1 else ""
    text = f"{figure} suffers {injury.name}{again}: {build.consequences(injury) or 'no effect'}."
    act.log(Kind.INJURY, text, figure=figure.pk)


def _kill(act: Act, warband: Warband, figure: Figure, text: str) -> None:
    if spared := [item for item in warband.late_gear(figure) if not item.gear.is_free]:
        for item in spared:
            act.update(item, carrier=None)
        text += f" Not in the game, and now in the vault: {listed(item.name for item in spared)}."
    if carried := warband.carried_by(figure):
        text += f" Lost with them: {listed(item.name for item in carried)}."
    data = {"name": figure.name, "role": figure.profile.name}
    act.log(Kind.DEATH, text, figure=figure.pk, data=data)
    stores.take_off_roster(act, warband, figure, Figure.Status.DEAD)
