"""Buy, sell, hand over and give up items."""

from typing import Any
from uuid import UUID

from campaigns.bands.actions import stores
from campaigns.bands.roster_band import Gear, RosterBand, band_class_of
from campaigns.bands.roster_rows import A, F, T
from campaigns.models import Kind
from campaigns.words import listed
from campaigns.writes.refusals import Alternative, Refusal
from campaigns.writes.unit_of_work import Act
from tables.engine.schema import Definition


def buy(act: Act, band_id: UUID, item: str, figure: UUID | None = None, swap: bool = False) -> Any:
    """For a figure, or with none for the stash. With `swap`, whatever is in its way is given up."""
    band = band_class_of(act).open_for_trade(act, band_id)
    wanted, carrier = act.look_up(band.item_kind, item), _receiver(band, figure)
    lost = _make_room(act, band, carrier, band.gear_of(wanted, carrier), swap=swap)
    bought = purchase(act, band, wanted, carrier)
    act.summary = next(entry.text for entry in act.entries if entry.kind == Kind.TRADE)
    if lost:
        act.confirm(f"To take {bought}, {carrier} loses these for good:", "Swap", lost)
    return bought


def purchase(act: Act, band: RosterBand[F, T, A], item: Definition, carrier: F | None) -> T:
    if objection := band.market_objection(item, carrier):
        raise Refusal(objection)
    gear = band.gear_of(item, carrier)
    price, receiver = gear.price or 0, carrier or f"the {act.system.stash_word}"
    text = f"Bought {gear.name} for {receiver}: {act.system.money(price)}."
    if carrier and not price:
        text = f"{carrier} took up {gear.name}."
    act.pay(price, Kind.TRADE, text, figure=carrier.pk if carrier else None)
    stores.check_load(act, band, carrier, gear)
    return stores.add_item(act, band, gear, carrier, paid=price)


def sell(act: Act, band_id: UUID, item: UUID, price: int | None = None) -> None:
    """`price` counts only in a game where the seller names it."""
    band = band_class_of(act).open_for_trade(act, band_id)
    sell_item(act, band, band.item(item), price)


def sell_item(act: Act, band: RosterBand[F, T, A], sold: T, price: int | None) -> int:
    if objection := band.selling_objection(sold):
        raise Refusal(objection)
    fetched = band.sale_price(sold, price)
    if fetched is None and band.seller_names_the_price:
        raise Refusal(f"Say what {sold} was sold for.", field="price")
    if fetched is None:
        raise Refusal(f"{sold} has no price, and cannot be sold.")
    stores.remove_items(act, band, [sold])
    band.take_in_sale(act, fetched, f"Sold {sold} for {act.system.money(fetched)}.")
    return fetched


def move(
    act: Act, band_id: UUID, item: UUID, figure: UUID | None = None, swap: bool = False
) -> None:
    """To a figure, or with none to the stash."""
    band = band_class_of(act).open_for_trade(act, band_id)
    hand_over(act, band, band.item(item), figure, swap=swap)


def hand_over(
    act: Act, band: RosterBand[F, T, A], moved: T, figure: UUID | None, *, swap: bool = False
) -> None:
    if moved.carrier_id == figure:
        raise Refusal(f"{moved} is already there.", field="figure")
    if objection := band.handing_over_objection(moved):
        raise Refusal(objection)
    carrier = _receiver(band, figure)
    if carrier is None:
        act.summary = f"{moved} went to the {act.system.stash_word}."
    else:
        act.summary = f"{carrier} took up {moved}."
        lost = _make_room(act, band, carrier, moved.gear, swap=swap)
        stores.check_load(act, band, carrier, moved.gear)
        _confirm_gift(act, band.gift_warning(carrier, moved), lost)
    act.update(moved, **band.place(carrier))
    act.log(Kind.GEAR, act.summary, figure=figure)


def _make_room(
    act: Act, band: RosterBand[F, T, A], carrier: F | None, gear: Gear, *, swap: bool
) -> list[str]:
    """Swap out what is in the way, or offer to. Returns the names of what is lost for good."""
    in_the_way = band.in_the_way(carrier, gear) if carrier else []
    if carrier is None or not in_the_way:
        return []
    if not swap:
        if not band.refuses_overloads and not act.ticket.override_reason:
            label = f"Swap for the {listed(item.name for item in in_the_way)}"
            objection = band.load_objection(carrier, gear)
            act.past_limit(objection, instead=[Alternative(label, field="swap")])
        return []
    stuck = [item for item in in_the_way if band.handing_over_objection(item)]
    stores.stow(act, band, carrier, [item for item in in_the_way if item not in stuck])
    return _give_up(act, band, stuck)


def _confirm_gift(act: Act, warning: str, lost: list[str]) -> None:
    if lost:
        act.confirm(f"{warning} These are lost for good:".lstrip(), "Hand it over", lost)
    elif warning:
        act.confirm(warning, "Hand it over")


def give_up(act: Act, band_id: UUID, item: UUID) -> None:
    """Swap out, use up or throw away; before the first game, return for a refund."""
    band = band_class_of(act).open_for_trade(act, band_id)
    dropped = band.item(item)
    if _give_up(act, band, [dropped]):
        act.confirm(f"{dropped} will be lost for good.", "Give it up")


def _give_up(act: Act, band: RosterBand[F, T, A], items: list[T]) -> list[str]:
    """The items are all in one place. Returns the names of those that are not refunded."""
    if not items:
        return []
    carrier = band.carrier_of(items[0])
    refund = sum(band.refund(item) or 0 for item in items)
    text = f"{carrier or band} gave up {listed(item.name for item in items)}."
    if refund:
        text += f" {act.system.money(refund)} came back."
    news = band.item_news(items[0], held=False)
    act.log(Kind.GEAR, text, amount=refund, figure=carrier.pk if carrier else None, data=news)
    stores.remove_items(act, band, items)
    return [item.name for item in items if band.refund(item) is None]


def _receiver(band: RosterBand[F, T, A], figure: UUID | None) -> F | None:
    if figure is None:
        return None
    carrier = band.figure(figure)
    if objection := band.receiving_objection(carrier):
        raise Refusal(objection)
    return carrier
