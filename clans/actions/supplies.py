"""Two moves that several actions share: spending an item, and gaining a God Power."""

from typing import Any

from campaigns.bands.actions import stores
from campaigns.models import Kind
from campaigns.writes.refusals import Refusal
from campaigns.writes.unit_of_work import Act
from clans.clan import Clan, legend_data
from clans.models import ClanItem, ClanPower
from clans.rules.content import GodPower, Item
from clans.rules.gear import forge


def use_up(act: Act, clan: Clan, item: ClanItem, purpose: str = "") -> None:
    """Spend an item, leaving in its place whatever it becomes."""
    gear = item.gear
    carrier = clan.warrior(item.carrier_id) if item.carrier_id else None
    stores.remove_items(act, clan, [item])
    text = f"Used {item} {purpose}." if purpose else f"Used up {item}."
    if (result := act.rules.find(Item, gear.becomes)) and not result.is_legendary:
        for _ in range(gear.becomes_count):
            stores.add_item(act, clan, forge(act.rules, result), carrier)
        text += f" It became {gear.becomes_count} × {result.name}."
    act.log(Kind.GEAR, text, figure=item.carrier_id, data=legend_data(item, held=False))


def add_power(act: Act, clan: Clan, power: GodPower, **fields: Any) -> ClanPower:
    if not fields.get("imprinted_on") and any(p.slug == power.slug for p in clan.listed_powers):
        raise Refusal(f"{clan} already has {power.name}.", field="power")
    clan.forget("powers")
    copied = {"slug": power.slug, "name": power.name, "source": power.source, "cost": power.cost}
    return act.create(ClanPower(clan_id=clan.id, base_cost=power.cost, **copied | fields))
