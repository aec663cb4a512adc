"""The small changes of rows that several actions share. They log nothing."""

from collections.abc import Iterable
from typing import Any

from campaigns.writes.refusals import Refusal
from campaigns.writes.unit_of_work import Act
from frostgrave_captain.models import Figure, Item, Outing, Spell
from frostgrave_captain.rules.content import Profile
from frostgrave_captain.rules.gear import Gear, load_objection
from frostgrave_captain.warband import Warband
from tables.engine.values import Value


def require_vacancy(warband: Warband, role: str) -> None:
    if role != Figure.Role.SOLDIER and (holder := warband.holder(role)):
        raise Refusal(f"A warband has only one {role}, and {warband} has {holder}.")


def require_captains(warband: Warband) -> None:
    if not warband.allows_captains:
        raise Refusal("Captains are off in this campaign. An organiser can switch them on.")


def add_figure(
    act: Act, warband: Warband, profile: Profile, name: str, paid: int | None = None
) -> Figure:
    require_vacancy(warband, profile.role)
    figure = Figure(
        band=warband.band,
        position=1 + max((each.position for each in warband.everyone), default=0),
        name=name or _numbered(warband, profile),
        role=profile.role,
        profile_data=profile.model_dump(mode="json"),
        paid=paid,
    )
    warband.forget("everyone")
    return act.create(figure)


def _numbered(warband: Warband, profile: Profile) -> str:
    in_use = {each.name for each in warband.everyone}
    names = (f"{profile.name[:70]} {number}" for number in range(1, len(in_use) + 2))
    return next(name for name in names if name not in in_use)


def append(act: Act, figure: Figure, field: str, value: Value) -> None:
    """Give the figure a frozen copy among their "advances", "tricks" or "injuries"."""
    act.update(figure, **{field: [*getattr(figure, field), value.model_dump(mode="json")]})


def take_off_roster(act: Act, warband: Warband, figure: Figure, status: Figure.Status) -> None:
    """Whatever the figure still carries goes with them."""
    remove_items(act, warband, warband.carried_by(figure))
    act.update(figure, status=status, is_leaving=False, games_to_miss=0)


def check_load(act: Act, warband: Warband, carrier: Figure, gear: Gear) -> None:
    load = [*(item.gear for item in warband.carried_by(carrier)), gear]
    if objection := load_objection(carrier.profile, load):
        raise Refusal(objection)
    act.rely(carrier, "status")


def add_item(
    act: Act, warband: Warband, gear: Gear, carrier: Figure | None = None, paid: int | None = None
) -> Item:
    if carrier:
        check_load(act, warband, carrier, gear)
    warband.forget("items")
    data = gear.model_dump(mode="json")
    return act.create(Item(band=warband.band, carrier=carrier, gear_data=data, paid=paid))


def remove_items(act: Act, warband: Warband, items: Iterable[Item]) -> None:
    for item in items:
        act.delete(item)
    warband.forget("items")


def add_spell(act: Act, warband: Warband, name: str, casting: int) -> Spell:
    if any(spell.name.casefold() == name.casefold() for spell in warband.spells):
        raise Refusal(f"{warband} already knows {name}.", field="name")
    return act.create(Spell(band=warband.band, name=name, casting=casting))


def note_outing(act: Act, warband: Warband, figure: Figure, **values: Any) -> Outing:
    if outing := warband.outings.get(figure.pk):
        act.update(outing, **values)
    else:
        outing = act.create(Outing(side=warband.side, figure=figure, **values))
        warband.outings[figure.pk] = outing
    return outing
