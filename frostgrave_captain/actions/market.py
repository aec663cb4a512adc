"""Buy a magic item that the player types in."""

from uuid import UUID

from campaigns.bands.actions.stores import add_item
from campaigns.models import Kind
from campaigns.writes.refusals import Refusal
from campaigns.writes.unit_of_work import Act
from frostgrave_captain.models import Item
from frostgrave_captain.rules.content import Equipment
from frostgrave_captain.rules.gear import Gear, TypedItem
from frostgrave_captain.warband import Warband


def typed_gear(act: Act, typed: TypedItem) -> Gear:
    base = act.look_up(Equipment, typed.base) if typed.base else None
    if base and base.is_magic:
        raise Refusal("Choose a kind of ordinary equipment.", field="base")
    return typed.as_gear(base)


def buy_typed(act: Act, band_id: UUID, typed: TypedItem) -> Item:
    warband, gear = Warband.open_for_trade(act, band_id), typed_gear(act, typed)
    text = f"Bought {gear.name} for the vault: {act.system.money(gear.price)}."
    act.pay(gear.price, Kind.TRADE, text)
    return add_item(act, warband, gear, paid=gear.price)
