"""The moves that many actions share: items, powers and warriors arriving and going."""

from typing import Any

from django.db.models.fields.json import KT

from campaigns.models import Campaign, Kind
from campaigns.words import listed
from campaigns.writes.refusals import Refusal
from campaigns.writes.unit_of_work import Act
from clans.clan import Clan
from clans.models import ClanItem, ClanPower, Warrior
from clans.rules.content import GodPower, Item, Profile
from clans.rules.gear import Gear, forge, overloads
from clans.rules.names import warrior_name


def place(clan: Clan, carrier: Warrior | None) -> dict[str, Any]:
    """An item's fields when it is with a warrior, or with nobody in the Treasure Hall."""
    if carrier:
        return {"carrier_id": carrier.pk, "hall_id": None}
    return {"carrier_id": None, "hall_id": clan.id}


def legend_holders(campaign: Campaign) -> dict[str, str]:
    """For each Legendary Item that is held, the sentence that says so."""
    held = ClanItem.objects.filter(campaign=campaign).exclude(legend="")
    rows = held.values_list("legend", KT("gear_data__name"), "clan__band__name")
    return {slug: f"{name} is already held by {clan}." for slug, name, clan in rows}


def legend_data(item: ClanItem, *, held: bool) -> dict[str, Any]:
    """Marks an entry as a Legendary Item changing hands."""
    return {"legend": item.legend, "held": held} if item.legend else {}


def add_item(
    act: Act, clan: Clan, gear: Gear, carrier: Warrior | None = None, paid: int | None = None
) -> ClanItem:
    if gear.is_legendary and (held := legend_holders(act.campaign).get(gear.slug)):
        raise Refusal(held, field="item")
    clan.forget("items")
    return act.create(
        ClanItem(
            clan_id=clan.id,
            gear_data=gear.model_dump(mode="json"),
            paid=paid,
            legend=gear.slug if gear.is_legendary else "",
            **place(clan, carrier),
        )
    )


def remove_item(act: Act, clan: Clan, item: ClanItem) -> None:
    act.delete(item)
    clan.forget("items")


def use_up(act: Act, clan: Clan, item: ClanItem, purpose: str = "") -> None:
    """Spend an item, leaving in its place whatever it becomes."""
    gear = item.gear
    carrier = clan.warrior(item.carrier_id) if item.carrier_id else None
    remove_item(act, clan, item)
    text = f"Used {item} {purpose}." if purpose else f"Used up {item}."
    if (result := act.rules.find(Item, gear.becomes)) and not result.is_legendary:
        for _ in range(gear.becomes_count):
            add_item(act, clan, forge(act.rules, result), carrier)
        text += f" It became {gear.becomes_count} × {result.name}."
    act.log(Kind.GEAR, text, figure=item.carrier_id, data=legend_data(item, held=False))


def check_load(act: Act, clan: Clan, carrier: Warrior | None, gear: Gear) -> None:
    """Warn if one more item takes a warrior past a carrying limit."""
    if carrier:
        load = (*(item.gear for item in clan.carried_by(carrier)), gear)
        if too_much := overloads(act.rules, load).get(gear.category):
            act.past_limit(f"{carrier} would carry {too_much}.")


def add_power(act: Act, clan: Clan, power: GodPower, **fields: Any) -> ClanPower:
    if not fields.get("imprinted_on") and any(p.slug == power.slug for p in clan.listed_powers):
        raise Refusal(f"{clan} already has {power.name}.", field="power")
    clan.forget("powers")
    copied = {"slug": power.slug, "name": power.name, "source": power.source, "cost": power.cost}
    return act.create(ClanPower(clan_id=clan.id, base_cost=power.cost, **copied | fields))


def require_no_jarl(clan: Clan) -> None:
    if jarl := next((warrior for warrior in clan.warriors if warrior.is_jarl), None):
        title = jarl.profile.name
        raise Refusal(f"A clan has only one {title}, and {clan} already has {jarl}.")


def add_warrior(act: Act, clan: Clan, profile: Profile, name: str, paid: int | None) -> Warrior:
    if profile.leader:
        require_no_jarl(clan)
        step_down(act, clan)
    warrior = Warrior(
        clan_id=clan.id,
        position=1 + max((each.position for each in clan.everyone), default=0),
        name=name or warrior_name(act.rng, [each.name for each in clan.everyone]),
        profile_data=profile.model_dump(mode="json"),
        paid=paid,
        is_jarl=profile.leader,
        size=profile.size,
    )
    clan.forget("everyone")
    return act.create(warrior)


def step_down(act: Act, clan: Clan) -> None:
    for warrior in clan.warriors:
        act.update(warrior, leads=False)


def log_fall(act: Act, warrior: Warrior, text: str) -> None:
    data = {"name": warrior.name, "role": warrior.profile.name}
    act.log(Kind.DEATH, text, figure=warrior.pk, data=data)


def take_off_roster(
    act: Act, clan: Clan, warrior: Warrior, status: Warrior.Status, *, gear_is_lost: bool
) -> None:
    act.update(warrior, status=status, leads=False, games_to_miss=0)
    carried = clan.carried_by(warrior)
    for item in carried:
        if gear_is_lost:
            remove_item(act, clan, item)
            data = legend_data(item, held=False)
            act.log(Kind.GEAR, f"{item} was lost with {warrior}.", figure=warrior.pk, data=data)
        else:
            act.update(item, **place(clan, None))
    if carried and not gear_is_lost:
        text = f"{listed(item.name for item in carried)} went to the Treasure Hall."
        act.log(Kind.GEAR, text, figure=warrior.pk)
