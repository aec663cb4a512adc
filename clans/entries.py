"""What Ragnarok keeps in a chronicle entry, and what its finds are called."""

from collections.abc import Mapping
from typing import Any

from campaigns.game_system import Find, Prize
from campaigns.transfer.campaign_file import SharedEntryData
from clans.rules.content import Item
from clans.rules.effects import GainPower
from clans.rules.gear import forge
from tables.engine.amounts import fixed
from tables.engine.effects import Effect, GainItem
from tables.engine.rulebook import Rulebook
from tables.engine.values import SlugOrBlank


class EntryData(SharedEntryData):
    # The Legendary Item that changed hands, for the Hall of Legends.
    legend: SlugOrBlank = ""


def find_in(data: Mapping[str, Any]) -> Find | None:
    name = data.get("item") or data.get("power")
    if not name:
        return None
    if "legend" in data:
        return Find(f"the legendary {name}", is_unique=True)
    return Find(str(name))


def prize_of(rules: Rulebook, effect: Effect) -> Prize | None:
    if isinstance(effect, GainPower):
        return Prize(is_unique=True)
    if isinstance(effect, GainItem) and (item := rules.find(Item, effect.item)):
        gear = forge(rules, item, effect.quality)
        return Prize(gear.name, fixed(effect.count), gear.price, gear.resale, gear.is_legendary)
    return None
