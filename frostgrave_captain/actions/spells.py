"""A wizard's school and starting spells, and matching what was typed in to the rules."""

from collections.abc import Mapping, Sequence
from uuid import UUID

from campaigns.models import Kind
from campaigns.words import counted, listed
from campaigns.writes.refusals import Refusal
from campaigns.writes.unit_of_work import Act
from frostgrave_captain.actions import stores
from frostgrave_captain.models import Item, Spell
from frostgrave_captain.rules import starting_spells
from frostgrave_captain.rules.casting import penalty
from frostgrave_captain.rules.gear import Gear
from frostgrave_captain.rules.magic import School, SpellRule, magic_item
from frostgrave_captain.warband import Warband


def choose_school(act: Act, band_id: UUID, school: str) -> None:
    """A warband that has played without a school may still choose one, once."""
    warband, chosen = Warband.open(act, band_id), act.look_up(School, school)
    if warband.school == chosen:
        raise Refusal(f"{chosen.name} is the school already.", field="school")
    if warband.school and warband.has_played:
        raise Refusal("After the first game, the school changes only by a correction.")
    if warband.school:
        _strike_out_starting_spells(act, warband)
    stores.set_school(act, warband, chosen)
    act.summary = f"{warband.last_wizard} follows the {chosen.name} school."
    act.log(Kind.NOTE, act.summary)


def _strike_out_starting_spells(act: Act, warband: Warband) -> None:
    if spells := [spell for spell in warband.spells if spell.slug]:
        warning = "Another school starts with other spells, so these are struck out:"
        act.confirm(warning, "Change the school", [spell.name for spell in spells])
    for spell in spells:
        act.delete(spell)


def choose_starting_spells(act: Act, band_id: UUID, spells: Sequence[str]) -> None:
    """These take the place of any chosen before. Spells that were typed in stay."""
    warband = stores.open_before_play(act, band_id)
    school = stores.require_school(act, warband)
    chosen = [act.look_up(SpellRule, slug) for slug in dict.fromkeys(spells)]
    if objection := starting_spells.objection(act.rules, school, [s.school for s in chosen]):
        act.past_limit(objection)
    had = {spell.slug: spell for spell in warband.spells if spell.slug}
    if had.keys() == set(spells):
        raise Refusal("Those are chosen already." if had else "Tick some spells first.")
    for slug in had.keys() - set(spells):
        act.delete(had[slug])
    warband.forget("spells")
    for rule in chosen:
        if rule.slug not in had:
            stores.learn(act, warband, rule)
    act.summary = f"Starts with {listed(rule.name for rule in chosen) or 'no spells'}."
    act.log(Kind.NOTE, act.summary)


def match_typed(
    act: Act,
    band_id: UUID,
    spells: Mapping[UUID, str],
    items: Mapping[UUID, str],
    with_penalties: bool = False,
) -> None:
    """Each maps a row's id to what it is in the rules. What is left out stays as it was typed.

    `with_penalties` says that the numbers which were typed include the school's penalty.
    """
    warband = Warband.open(act, band_id)
    if not spells and not items:
        raise Refusal("Choose a match for at least one of them.")
    for pk, slug in spells.items():
        _match_spell(act, warband, warband.spell(pk), slug, with_penalties)
    for pk, key in items.items():
        _match_item(act, warband, warband.item(pk), key)
    act.summary = f"Matched {counted(len(spells) + len(items), 'name')} to the rules."


def _match_spell(act: Act, warband: Warband, spell: Spell, slug: str, with_penalties: bool) -> None:
    rule, school = act.look_up(SpellRule, slug), stores.require_school(act, warband)
    if spell.slug:
        raise Refusal(f"{spell} is matched already.")
    stores.require_unknown(warband, rule.name, rule.slug, but=spell)
    included = penalty(act.rules, school, rule.school) if with_penalties else 0
    act.log(Kind.NOTE, f"The spell typed as {spell}, cast on {spell.casting}, is {rule.name}.")
    act.update(spell, **stores.spell_fields(rule) | {"casting": max(spell.casting - included, 1)})


def _match_item(act: Act, warband: Warband, item: Item, key: str) -> None:
    typed, rule = item.gear, magic_item(act.rules, key)
    if not typed.is_typed:
        raise Refusal(f"{item} is matched already.")
    if rule is None:
        raise Refusal("This campaign has no such magic item.")
    gear = Gear.ordinary(rule)
    if typed.note and typed.note not in gear.note:
        gear = gear.model_copy(update={"note": f"{gear.note} {typed.note}".strip()})
    carrier = warband.carrier_of(item)
    if carrier and (objection := warband.load_objection(carrier, gear, without=[item])):
        raise Refusal(f"{carrier} could not carry {gear.name}. {objection}")
    act.log(Kind.NOTE, f"The item typed as {item} is {gear.name}.", figure=item.carrier_id)
    act.update(item, gear_data=gear.model_dump(mode="json"))
