"""The corrections of a warband's school, spells, base and creatures."""

from uuid import UUID

from campaigns.bands.actions.corrections import add_gear
from campaigns.bands.actions.stores import add_figure
from campaigns.bands.loaded_band import one_of
from campaigns.words import counted
from campaigns.writes.corrections import log_correction
from campaigns.writes.refusals import Refusal
from campaigns.writes.unit_of_work import Act
from frostgrave_captain.actions import stores
from frostgrave_captain.actions.base import add_premises
from frostgrave_captain.models import Item
from frostgrave_captain.rules.bases import Base, Resource
from frostgrave_captain.rules.creatures import Creature
from frostgrave_captain.rules.gear import Gear
from frostgrave_captain.rules.magic import School, SpellItem, SpellRule
from frostgrave_captain.warband import Warband


def set_school(act: Act, band_id: UUID, school: str, reason: str) -> None:
    warband, chosen = Warband.open(act, band_id), act.look_up(School, school)
    if chosen == warband.school:
        raise Refusal("That is what it is already.", field="school")
    stores.set_school(act, warband, chosen)
    log_correction(act, f"the school is {chosen.name}", reason)


def add_spell(
    act: Act, band_id: UUID, spell: str, reason: str, improvements: int | None = None
) -> None:
    warband, rule = Warband.open(act, band_id), act.look_up(SpellRule, spell)
    most = max(rule.casting - act.rules.number("lowest-casting"), 0)
    if (improvements or 0) > most:
        limit = counted(most, "time")
        raise Refusal(f"{rule.name} can be improved {limit} at most.", field="improvements")
    stores.learn(act, warband, rule, improvements or 0)
    improved = f", with {counted(improvements, 'improvement')}" if improvements else ""
    log_correction(act, f"{warband} knows {rule.name}{improved}", reason)


def add_spell_item(act: Act, band_id: UUID, holder: str, spell: str, reason: str) -> Item:
    warband = Warband.open(act, band_id)
    item = act.look_up(SpellItem, holder).holding(act.look_up(SpellRule, spell))
    return add_gear(act, warband, Gear.ordinary(item), None, reason)


def set_charges(act: Act, band_id: UUID, item: UUID, left: int, reason: str) -> None:
    charged = Warband.open(act, band_id).item(item)
    if not charged.runs_out:
        raise Refusal(f"{charged} has no points that run out.", field="item")
    full = charged.gear.powers.charges
    # At none, one that is gone once it is used would stay as an empty shell.
    least = 1 if charged.gear.powers.used_up else 0
    if not least <= left <= full:
        raise Refusal(f"{charged} can have from {least} to {full} left.", field="left")
    if full - left == charged.charges_spent:
        raise Refusal("That is what it is already.", field="left")
    act.update(charged, charges_spent=full - left)
    log_correction(act, f"{charged} has {left} left", reason, figure=charged.carrier_id)


def set_base(act: Act, band_id: UUID, base: str, reason: str) -> None:
    warband, chosen = Warband.open(act, band_id), act.look_up(Base, base)
    if warband.base and warband.base.rule == chosen:
        raise Refusal("That is what it is already.", field="base")
    add_premises(act, warband, chosen)
    log_correction(act, f"the base is the {chosen.name}", reason)


def add_resource(act: Act, band_id: UUID, resource: str, reason: str) -> None:
    added = add_premises(act, Warband.open(act, band_id), act.look_up(Resource, resource))
    log_correction(act, f"the base gained {added}", reason)


def remove_premises(act: Act, band_id: UUID, premises: UUID, reason: str) -> None:
    warband = Warband.open(act, band_id)
    removed = one_of(warband.premises, premises, f"{warband} does not have that.")
    if removed.is_base and len(warband.premises) > 1:
        raise Refusal("Take its resources away first, or set another base.", field="premises")
    log_correction(act, f"{removed} was taken away", reason)
    act.delete(removed)


def add_follower(act: Act, band_id: UUID, creature: str, reason: str) -> None:
    """As the wizard's spell would have brought it, with whatever that adds."""
    warband, kind = Warband.open(act, band_id), act.look_up(Creature, creature)
    spell, will = followers(warband).get(creature, ("", 0))
    figure = add_figure(act, warband, kind.as_soldier(will), "")
    act.update(figure, conjurer=warband.wizard.pk if warband.wizard else None, conjured_with=spell)
    log_correction(act, f"{figure} joined", reason, figure=figure.pk)


def followers(warband: Warband) -> dict[str, tuple[str, int]]:
    """By each creature that a spell can enlist: that spell, and the Will that it adds."""
    return {
        each.creature: (spell.slug, each.will)
        for spell in warband.rules.every(SpellRule)
        if spell.gives == "a creature in the warband"
        for each in spell.creatures
    }
