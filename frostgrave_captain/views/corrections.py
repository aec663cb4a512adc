"""The corrections that a warband offers, beside the shared ones."""

from campaigns.bands.forms import InjuryForm
from campaigns.bands.pages import BAND_CORRECTIONS, FIGURE_CORRECTIONS
from campaigns.bands.views import Choices, OfferedForms, definition_choices, place_choices
from campaigns.pages.page import Verb
from frostgrave_captain import forms, outfitting
from frostgrave_captain.actions import corrections
from frostgrave_captain.models import Figure
from frostgrave_captain.rules.content import Profile, Trick
from frostgrave_captain.warband import Warband

WARBAND_VERBS = {
    **BAND_CORRECTIONS,
    "add_typed": Verb(corrections.add_typed, forms.AddTypedForm),
    "set_spell": Verb(corrections.set_spell, forms.SetSpellForm),
    "remove_spell": Verb(corrections.remove_spell, forms.RemoveSpellForm),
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
    magic = {"base": outfitting.kinds(warband), "figure": place_choices(warband)}
    spells: Choices = [(spell.pk, spell.name) for spell in warband.spells]
    return shared | {
        "add_figure": ("Add a figure", {"profile": definition_choices(vacancies)}),
        "add_typed": ("Add a magic item", magic),
        "set_spell": ("Add a spell, or set its casting number", {}),
        "remove_spell": ("Take a spell away", {"spell": spells}),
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
