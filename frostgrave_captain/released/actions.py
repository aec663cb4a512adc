from collections import Counter
from uuid import UUID

from campaigns.bands.actions import corrections, effects, market, stores
from campaigns.bands.system import prices_by_band
from campaigns.models import Campaign, Roll
from campaigns.writes.unit_of_work import Act
from frostgrave_captain.actions.survival import HANDLERS
from frostgrave_captain.models import Figure, Item
from frostgrave_captain.rules.gear import Gear
from frostgrave_captain.warband import Warband
from moved_names import with_old_arguments
from tables.engine.effects import Effect

WOUNDED = Warband.resting_condition

open_warband = Warband.open
open_market = Warband.open_for_trade
open_step = Warband.open_at_step
warband_in = Warband.of
correct_gold = corrections.correct_money
add_equipment = corrections.add_item
add_figure = with_old_arguments(stores.add_figure, band="warband")
take_off_roster = with_old_arguments(stores.take_off_roster, band="warband")
check_load = with_old_arguments(stores.check_load, band="warband")
add_item = with_old_arguments(stores.add_item, band="warband")
remove_items = with_old_arguments(stores.remove_items, band="warband")
note_outing = with_old_arguments(stores.note_appearance, band="warband")
store_find = with_old_arguments(stores.store_find, band="warband")
require_vacancy = with_old_arguments(Warband.require_vacancy, self="warband")
require_captains = with_old_arguments(Warband.require_captains, self="warband")


def buy(act: Act, band_id: UUID, figure: UUID, item: str, swap: bool = False) -> Item:
    bought: Item = market.buy(act, band_id, item, figure, swap)
    return bought


def in_the_way(warband: Warband, carrier: Figure, gear: Gear) -> list[Item]:
    return warband.in_the_way(carrier, gear)


def apply(act: Act, roll: Roll, effect: Effect) -> None:
    effects.apply(act, Warband.of(act, roll.side), HANDLERS, effect, roll)


def values(campaign: Campaign) -> Counter[UUID]:
    return prices_by_band(Warband, campaign)
