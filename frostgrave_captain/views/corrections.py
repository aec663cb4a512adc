"""The corrections that a warband offers, beside the shared ones."""

from campaigns.bands.forms import InjuryForm
from campaigns.bands.pages import BAND_CORRECTIONS, FIGURE_CORRECTIONS
from campaigns.bands.views import (
    Choices,
    OfferedForms,
    definition_choices,
    item_choices,
    place_choices,
)
from campaigns.pages.page import Verb
from frostgrave_captain import forms, magic_forms, shop
from frostgrave_captain.actions import corrections, magic_corrections
from frostgrave_captain.models import Figure
from frostgrave_captain.rules.bases import Base, Resource
from frostgrave_captain.rules.content import Profile, Trick
from frostgrave_captain.rules.creatures import Creature
from frostgrave_captain.rules.magic import School, SpellItem
from frostgrave_captain.views.spells import spell_choices
from frostgrave_captain.warband import Warband

WARBAND_VERBS = {
    **BAND_CORRECTIONS,
    "add_typed": Verb(corrections.add_typed, forms.AddTypedForm),
    "set_spell": Verb(corrections.set_spell, forms.SetSpellForm),
    "remove_spell": Verb(corrections.remove_spell, forms.RemoveSpellForm),
    "set_school": Verb(magic_corrections.set_school, magic_forms.SetSchoolForm),
    "add_known_spell": Verb(magic_corrections.add_spell, magic_forms.AddKnownSpellForm),
    "add_spell_item": Verb(magic_corrections.add_spell_item, magic_forms.AddSpellItemForm),
    "set_charges": Verb(magic_corrections.set_charges, magic_forms.SetChargesForm),
    "set_base": Verb(magic_corrections.set_base, magic_forms.SetBaseForm),
    "add_resource": Verb(magic_corrections.add_resource, magic_forms.AddResourceForm),
    "remove_premises": Verb(magic_corrections.remove_premises, magic_forms.RemovePremisesForm),
    "add_follower": Verb(magic_corrections.add_follower, magic_forms.AddFollowerForm),
    # The names under which two shared verbs were released.
    "gold": BAND_CORRECTIONS["money"],
    "add_equipment": BAND_CORRECTIONS["add_item"],
}
FIGURE_VERBS = {
    "level": Verb(corrections.set_level, forms.SetLevelForm),
    "add_advance": Verb(corrections.add_advance, forms.AddAdvanceForm),
    "add_trick": Verb(corrections.add_trick, forms.AddTrickForm),
    "add_injury": Verb(corrections.add_injury, InjuryForm),
    "remove_trait": Verb(corrections.remove_trait, forms.RemoveTraitForm),
    "stat": Verb(corrections.set_stat, forms.SetStatForm),
    **FIGURE_CORRECTIONS,
}


def offered_for_warband(warband: Warband, shared: OfferedForms) -> OfferedForms:
    vacancies = []
    for profile in warband.rules.every(Profile):
        is_barred = profile.role == "captain" and not warband.allows_captains
        if not is_barred and (profile.role == "soldier" or not warband.holder(profile.role)):
            vacancies.append(profile)
    magic = {"base": shop.kinds(warband), "figure": place_choices(warband)}
    spells: Choices = [(spell.pk, spell.name) for spell in warband.spells]
    return shared | {
        "add_figure": ("Add a figure", {"profile": definition_choices(vacancies)}),
        "add_typed": ("Type in a magic item", magic),
        "set_spell": ("Type in a spell, or set its casting number", {}),
        "remove_spell": ("Take a spell away", {"spell": spells}),
        **_magic_corrections(warband),
    }


def _magic_corrections(warband: Warband) -> OfferedForms:
    rules, spells = warband.rules, spell_choices(warband.rules)
    holders = definition_choices(rules.every(SpellItem))
    resources = [each for each in rules.every(Resource) if not warband.resource_objection(each)]
    followers = magic_corrections.followers(warband)
    creatures = [each for each in rules.every(Creature) if each.slug in followers]
    premises: Choices = [(each.pk, str(each)) for each in warband.premises]
    charged = item_choices(warband, [item for item in warband.items if item.runs_out])
    return {
        "set_charges": ("Set the points left in an item", {"item": charged}),
        "add_known_spell": ("Add a spell", {"spell": spells}),
        "add_spell_item": ("Add a scroll or a grimoire", {"holder": holders, "spell": spells}),
        "add_follower": (
            "Add a companion or a construct",
            {"creature": definition_choices(creatures)},
        ),
        "set_school": ("Set the school", {"school": definition_choices(rules.every(School))}),
        "set_base": ("Set the base", {"base": definition_choices(rules.every(Base))}),
        "add_resource": ("Add a resource to the base", {"resource": definition_choices(resources)}),
        "remove_premises": ("Take away the base or a resource", {"premises": premises}),
    }


def offered_for_figure(warband: Warband, figure: Figure) -> OfferedForms:
    rules = warband.rules
    advances: Choices = [(a.slug, a.summary()) for a in corrections.advances_for(rules, figure)]
    tricks = definition_choices(rules.every(Trick) if figure.is_captain else ())
    injuries: Choices = [(name, name) for name in corrections.known_injuries(rules)]
    traits: Choices = [
        (key, getattr(figure, field)[place]["name"])
        for key, (field, place) in corrections.traits_of(figure).items()
    ]
    offered: OfferedForms = (
        {"level": ("Set level and experience", {})} if figure.gains_levels else {}
    )
    return offered | {
        "add_advance": ("Add a stat increase", {"advance": advances}),
        "add_trick": ("Add a trick", {"trick": tricks}),
        "add_injury": ("Add a permanent injury", {"injury": injuries}),
        "remove_trait": ("Take away an increase, trick or injury", {"trait": traits}),
        "stat": ("Set a stat", {}),
    }
