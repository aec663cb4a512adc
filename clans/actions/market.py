"""What only a clan does with items: bind runes, use things up, discard them and name them."""

from uuid import UUID

from campaigns.bands.actions import stores
from campaigns.models import Kind
from campaigns.writes.refusals import Alternative, Refusal
from campaigns.writes.unit_of_work import Act
from clans.actions import supplies
from clans.actions.waste import real_uses
from clans.clan import Clan, legend_data
from clans.models import ClanItem
from clans.rules.gear import rune_objection, with_rune


def discard(act: Act, clan_id: UUID, item: UUID) -> None:
    clan = Clan.open_for_trade(act, clan_id)
    dropped = clan.item(item)
    _ask_before_waste(act, clan, dropped, "Discard it anyway")
    stores.remove_items(act, clan, [dropped])
    act.log(Kind.GEAR, f"Discarded {dropped}.", data=legend_data(dropped, held=False))


def bind_rune(act: Act, clan_id: UUID, item: UUID, weapon: UUID) -> None:
    clan = Clan.open_for_trade(act, clan_id)
    rune, blade = clan.item(item), clan.item(weapon)
    if rune == blade:
        raise Refusal(f"{rune} cannot be bound to itself.", field="weapon")
    if objection := rune_objection(blade.gear, rune.gear):
        raise Refusal(objection, field="weapon")
    bound = with_rune(blade.gear, rune.gear)
    both_bought = blade.paid is not None and rune.paid is not None
    paid = (blade.paid or 0) + (rune.paid or 0) if both_bought else None
    act.update(blade, gear_data=bound.model_dump(mode="json"), paid=paid)
    stores.remove_items(act, clan, [rune])
    text = f"Bound {rune} to {blade}, which now has {bound.all_traits[-1]}."
    act.log(Kind.GEAR, text, figure=blade.carrier_id, data=legend_data(rune, held=False))


def use_item(act: Act, clan_id: UUID, item: UUID) -> None:
    clan = Clan.open(act, clan_id)
    if clan.item(item).gear.consumable:
        _ask_before_waste(act, clan, clan.item(item), "Mark as used anyway")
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
    supplies.use_up(act, clan, item)


def name_item(act: Act, clan_id: UUID, item: UUID, name: str) -> None:
    """A name of its own, or which of its forms it has. Blank gives back its plain name."""
    named = Clan.open(act, clan_id).item(item)
    was = named.name
    act.update(named, given_name=name)
    if named.name != was:
        act.log(Kind.GEAR, f"{was} is now called {named}.", figure=named.carrier_id)
