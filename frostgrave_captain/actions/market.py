"""Buy, sell, hand over and give up items."""

from uuid import UUID

from campaigns.models import Kind
from campaigns.words import listed
from campaigns.writes.refusals import Refusal
from campaigns.writes.unit_of_work import Act
from frostgrave_captain.actions import stores, treasury
from frostgrave_captain.actions.opening import open_market
from frostgrave_captain.models import Figure, Item
from frostgrave_captain.rules.content import Equipment
from frostgrave_captain.rules.gear import Gear, TypedItem, clash
from frostgrave_captain.warband import Warband


def buy(act: Act, band_id: UUID, figure: UUID, item: str, swap: bool = False) -> Item:
    """Ordinary equipment. With `swap`, a captain gives up whatever cannot go with it."""
    warband, equipment = open_market(act, band_id), act.look_up(Equipment, item)
    carrier = _carrier(warband, figure)
    price = equipment.price_for(carrier.profile.role)
    if price is None:
        raise Refusal(f"{equipment.name} is not sold for the {carrier.role}.")
    gear = Gear.ordinary(equipment, carrier.profile.role)
    swapped = in_the_way(warband, carrier, gear) if swap else []
    lost = _give_up(act, warband, carrier, swapped)
    bought = stores.add_item(act, warband, gear, carrier, paid=price)
    cost = f", for {act.system.money(price)}" if price else ""
    act.summary = f"{carrier} took up {gear.name}{cost}."
    act.pay(price, Kind.TRADE, act.summary, figure=figure)
    if lost:
        act.confirm(f"To take {gear.name}, {carrier} loses these for good:", "Swap", lost)
    return bought


def typed_gear(act: Act, typed: TypedItem) -> Gear:
    return typed.as_gear(act.look_up(Equipment, typed.base) if typed.base else None)


def buy_typed(act: Act, band_id: UUID, typed: TypedItem) -> Item:
    warband, gear = open_market(act, band_id), typed_gear(act, typed)
    text = f"Bought {gear.name} for the vault: {act.system.money(gear.price)}."
    act.pay(gear.price, Kind.TRADE, text)
    return stores.add_item(act, warband, gear, paid=gear.price)


def move(
    act: Act, band_id: UUID, item: UUID, figure: UUID | None = None, swap: bool = False
) -> None:
    """To a figure, or with none to the vault."""
    warband = open_market(act, band_id)
    moved = _own_item(warband, item)
    if moved.carrier_id == figure:
        raise Refusal(f"{moved} is already there.")
    if moved.carrier_id and moved.gear.is_free:
        raise Refusal("Free gear stays with whoever took it.")
    if figure is None:
        act.update(moved, carrier=None)
        act.log(Kind.GEAR, f"{moved} went to the vault.")
        return
    carrier = _carrier(warband, figure)
    swapped = in_the_way(warband, carrier, moved.gear) if swap else []
    lost = _give_up(act, warband, carrier, swapped)
    stores.check_load(act, warband, carrier, moved.gear)
    if carrier.is_captain:
        warning = f"{moved} will belong to {carrier}, and cannot be taken back."
        act.confirm(warning + (" He loses these for good:" if lost else ""), "Give it to him", lost)
    act.update(moved, carrier=carrier)
    act.summary = f"{carrier} was given {moved}."
    act.log(Kind.GEAR, act.summary, figure=figure)


def sell(act: Act, band_id: UUID, item: UUID, price: int) -> None:
    warband = open_market(act, band_id)
    sold = _own_item(warband, item)
    if warband.refund(sold) is not None:
        raise Refusal(f"Until the first game, return {sold} for a full refund instead.")
    if sold.gear.is_free:
        raise Refusal("Free gear cannot be sold.")
    stores.remove_items(act, warband, [sold])
    treasury.receive_from_sale(act, warband, price, f"Sold {sold} for {act.system.money(price)}.")


def give_up(act: Act, band_id: UUID, item: UUID) -> None:
    """Swap out, use up or throw away; before the first game, return for a refund."""
    warband = open_market(act, band_id)
    dropped = warband.item(item)
    if _give_up(act, warband, warband.carrier_of(dropped), [dropped]):
        act.confirm(f"{dropped} will be lost for good.", "Give it up")


def in_the_way(warband: Warband, carrier: Figure, gear: Gear) -> list[Item]:
    carried = warband.carried_by(carrier) if carrier.is_captain else []
    return [item for item in carried if clash(item.gear, gear)]


def _give_up(act: Act, warband: Warband, carrier: Figure | None, items: list[Item]) -> list[str]:
    """Returns the names of those that are lost, and not refunded."""
    refunds = {item: warband.refund(item) for item in items}
    stores.remove_items(act, warband, items)
    if items:
        gold = sum(refund or 0 for refund in refunds.values())
        text = f"{carrier or warband} gave up {listed(item.name for item in items)}."
        if gold:
            text += f" {act.system.money(gold)} came back."
        act.log(Kind.GEAR, text, amount=gold, figure=carrier.pk if carrier else None)
    return [item.name for item, refund in refunds.items() if refund is None]


def _carrier(warband: Warband, figure: UUID) -> Figure:
    carrier = warband.figure(figure)
    if carrier.is_leaving:
        raise Refusal(f"{carrier} has been dismissed, and takes nothing more.")
    return carrier


def _own_item(warband: Warband, item: UUID) -> Item:
    found = warband.item(item)
    carrier = warband.carrier_of(found)
    if carrier and carrier.is_captain:
        raise Refusal(f"{found} belongs to {carrier}: it cannot be taken back, passed on or sold.")
    return found
