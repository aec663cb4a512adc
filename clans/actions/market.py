"""Buy, sell, move, bind and use up items."""

from uuid import UUID

from campaigns.models import Kind
from campaigns.writes.refusals import Alternative, Refusal
from campaigns.writes.unit_of_work import Act
from clans.actions import stores
from clans.actions.opening import open_clan, open_for_trade
from clans.actions.waste import real_uses
from clans.clan import Clan
from clans.models import ClanItem, Warrior
from clans.rules.content import Item
from clans.rules.gear import forge, market_objection, rune_objection, with_rune


def buy(act: Act, clan_id: UUID, item: str, carrier: UUID | None = None) -> ClanItem:
    clan = open_for_trade(act, clan_id)
    return purchase(act, clan, act.look_up(Item, item), clan.warrior(carrier) if carrier else None)


def purchase(act: Act, clan: Clan, item: Item, carrier: Warrior | None) -> ClanItem:
    if objection := market_objection(act.rules, item):
        raise Refusal(objection)
    gear, price = forge(act.rules, item), item.price or 0
    text = f"Bought {item.name} for {carrier or 'the Treasure Hall'}: {act.system.money(price)}."
    act.pay(price, Kind.TRADE, text, figure=carrier.pk if carrier else None)
    stores.check_load(act, clan, carrier, gear)
    return stores.add_item(act, clan, gear, carrier, paid=price)


def sale_price(clan: Clan, item: ClanItem) -> int | None:
    """What was paid, until the first game; after that, the resale. None if it cannot be sold."""
    return item.gear_data["resale"] if item.paid is None or clan.has_played else item.paid


def sell(act: Act, clan_id: UUID, item: UUID) -> None:
    clan = open_for_trade(act, clan_id)
    sold = clan.item(item)
    price = sale_price(clan, sold)
    if price is None:
        raise Refusal(f"{sold} has no price, and cannot be sold.")
    stores.remove_item(act, clan, sold)
    act.log(Kind.TRADE, f"Sold {sold} for {act.system.money(price)}.", amount=price)


def discard(act: Act, clan_id: UUID, item: UUID) -> None:
    clan = open_for_trade(act, clan_id)
    dropped = clan.item(item)
    _ask_before_waste(act, clan, dropped, "Discard it anyway")
    stores.remove_item(act, clan, dropped)
    act.log(Kind.GEAR, f"Discarded {dropped}.", data=stores.legend_data(dropped, held=False))


def move(act: Act, clan_id: UUID, item: UUID, carrier: UUID | None = None) -> None:
    """To a warrior, or with none to the Treasure Hall."""
    clan = open_for_trade(act, clan_id)
    moved, bearer = clan.item(item), clan.warrior(carrier) if carrier else None
    if moved.carrier_id == carrier:
        raise Refusal(f"{moved} is already there.", field="carrier")
    stores.check_load(act, clan, bearer, moved.gear)
    act.update(moved, **stores.place(clan, bearer))
    text = f"{bearer} took up {moved}." if bearer else f"{moved} went to the Treasure Hall."
    act.log(Kind.GEAR, text, figure=carrier)


def bind_rune(act: Act, clan_id: UUID, item: UUID, weapon: UUID) -> None:
    clan = open_for_trade(act, clan_id)
    rune, blade = clan.item(item), clan.item(weapon)
    if rune == blade:
        raise Refusal(f"{rune} cannot be bound to itself.", field="weapon")
    if objection := rune_objection(blade.gear, rune.gear):
        raise Refusal(objection, field="weapon")
    bound = with_rune(blade.gear, rune.gear)
    both_bought = blade.paid is not None and rune.paid is not None
    paid = (blade.paid or 0) + (rune.paid or 0) if both_bought else None
    act.update(blade, gear_data=bound.model_dump(mode="json"), paid=paid)
    stores.remove_item(act, clan, rune)
    text = f"Bound {rune} to {blade}, which now has {bound.all_traits[-1]}."
    act.log(Kind.GEAR, text, figure=blade.carrier_id, data=stores.legend_data(rune, held=False))


def use_item(act: Act, clan_id: UUID, item: UUID) -> None:
    clan = open_clan(act, clan_id)
    if clan.item(item).gear.consumable:
        _ask_before_waste(act, clan, clan.item(item), "Use it up anyway")
    consume(act, clan, item)


def _ask_before_waste(act: Act, clan: Clan, item: ClanItem, label: str) -> None:
    if uses := real_uses(clan, item):
        links = [use.link for use in uses if use.link]
        keep = Alternative("Keep it", url=clan.band.get_absolute_url())
        warning = f"{item} would be gone, and would do nothing."
        act.confirm(warning, label, [use.sentence for use in uses], instead=links or [keep])


def consume(act: Act, clan: Clan, item_id: UUID) -> None:
    item = clan.item(item_id)
    if not item.gear.consumable:
        raise Refusal(f"{item} is not something that gets used up.")
    stores.use_up(act, clan, item)


def name_item(act: Act, clan_id: UUID, item: UUID, name: str) -> None:
    """A name of its own, or which of its forms it has. Blank gives back its plain name."""
    named = open_clan(act, clan_id).item(item)
    was = named.name
    act.update(named, given_name=name)
    if named.name != was:
        act.log(Kind.GEAR, f"{was} is now called {named}.", figure=named.carrier_id)
