"""Buy what is on no shelf: an item that holds a spell, or one that the player types in."""

from collections.abc import Sequence
from uuid import UUID

from campaigns.bands.actions.stores import add_item
from campaigns.bands.offers import shortfall
from campaigns.models import Kind
from campaigns.rolls.chains import LoggedList
from campaigns.rolls.throws import APP_DICE
from campaigns.writes.refusals import Refusal, forbidden
from campaigns.writes.unit_of_work import Act
from frostgrave_captain.models import Item
from frostgrave_captain.rules.content import Equipment
from frostgrave_captain.rules.effects import FindSpell
from frostgrave_captain.rules.gear import Gear, TypedItem
from frostgrave_captain.rules.magic import SpellItem, SpellRule
from frostgrave_captain.warband import Warband
from tables.engine.chains import CannotApply
from tables.engine.effects import Effect
from tables.engine.resolve import PendingRoll


def typed_gear(act: Act, typed: TypedItem) -> Gear:
    base = act.look_up(Equipment, typed.base) if typed.base else None
    if base and base.is_magic:
        raise Refusal("Choose a kind of ordinary equipment.", field="base")
    return typed.as_gear(base)


def buy_typed(act: Act, band_id: UUID, typed: TypedItem) -> Item:
    warband, gear = Warband.open_for_trade(act, band_id), typed_gear(act, typed)
    return _buy_for_the_vault(act, warband, gear)


def _buy_for_the_vault(act: Act, warband: Warband, gear: Gear) -> Item:
    act.summary = f"Bought {gear.name} for the vault: {act.system.money(gear.price)}."
    act.pay(gear.price, Kind.TRADE, act.summary)
    return add_item(act, warband, gear, paid=gear.price)


def buy_spell_item(act: Act, band_id: UUID, holder: str, spell: str = "") -> Item:
    """Where the spell is a matter of chance, `spell` is what real dice gave, or else blank."""
    warband, kind = Warband.open_for_trade(act, band_id), act.look_up(SpellItem, holder)
    if kind.price is None:
        raise Refusal(f"{kind.name} is not for sale.")
    if short := shortfall(warband, kind.price):
        raise Refusal(f"That costs {act.system.money(kind.price)}: {short}")
    if kind.rolled_on and spell and act.campaign.app_dice_only:
        raise forbidden("This campaign rolls with the app's dice only.")
    if kind.rolled_on and not spell:
        spell = _roll_for_spell(act, kind)
    elif kind.rolled_on:
        act.log(Kind.NOTE, f"The spell of the {kind.name} was rolled with real dice.")
    if not spell:
        raise Refusal("Choose its spell.", field="spell")
    gear = Gear.ordinary(kind.holding(act.look_up(SpellRule, spell)))
    bought = _buy_for_the_vault(act, warband, gear)
    if kind.rolled_on:
        # Or it could be returned and bought again until the spell suited.
        act.update(bought, paid=None)
    return bought


class _SpellRoll(LoggedList):
    spell = ""

    def handle(self, effect: Effect) -> Sequence[PendingRoll]:
        if not isinstance(effect, FindSpell):
            raise CannotApply
        self.spell = effect.spell
        return ()


def _roll_for_spell(act: Act, kind: SpellItem) -> str:
    chain = _SpellRoll(act, [PendingRoll(table=act.rules.tables[kind.rolled_on])])
    chain.run(APP_DICE)
    return chain.spell
