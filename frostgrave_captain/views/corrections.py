"""The pages for correcting a warband, and one of its figures."""

from uuid import UUID

from django.http import HttpRequest, HttpResponse

from campaigns.bands.forms import BalanceForm
from campaigns.bands.views import Choices, OfferedForms, definition_choices, folded_forms, show_band
from campaigns.pages.page import Context, Page, Verb
from frostgrave_captain import forms, outfitting, sheets
from frostgrave_captain.actions import corrections
from frostgrave_captain.models import Figure
from frostgrave_captain.rules.content import Equipment, Profile, Trick
from frostgrave_captain.warband import Warband

WARBAND_VERBS = {
    "gold": Verb(corrections.correct_gold, BalanceForm),
    "add_figure": Verb(corrections.add_figure, forms.AddFigureForm),
    "add_equipment": Verb(corrections.add_equipment, forms.AddEquipmentForm),
    "add_typed": Verb(corrections.add_typed, forms.AddTypedForm),
    "remove_item": Verb(corrections.remove_item, forms.RemoveItemForm),
    "set_spell": Verb(corrections.set_spell, forms.SetSpellForm),
    "remove_spell": Verb(corrections.remove_spell, forms.RemoveSpellForm),
}
FIGURE_VERBS = {
    "level": Verb(corrections.set_level, forms.SetLevelForm),
    "add_advance": Verb(corrections.add_advance, forms.AddAdvanceForm),
    "add_trick": Verb(corrections.add_trick, forms.AddTrickForm),
    "add_injury": Verb(corrections.add_injury, forms.AddInjuryForm),
    "remove_trait": Verb(corrections.remove_trait, forms.RemoveTraitForm),
    "stat": Verb(corrections.set_stat, forms.SetStatForm),
    "condition": Verb(corrections.set_condition, forms.ConditionForm),
}


def _draw_warband(page: Page, warband: Warband) -> Context:
    rules = warband.rules
    places: Choices = [("", "The vault"), *((each.pk, each.name) for each in warband.figures)]
    items: Choices = [
        (item.pk, f"{item} ({warband.carrier_of(item) or 'vault'})") for item in warband.items
    ]
    profiles = [
        each
        for each in rules.every(Profile)
        if each.role == "soldier" or not warband.holder(each.role)
        if each.role != "captain" or warband.allows_captains
    ]
    equipment = definition_choices(rules.every(Equipment))
    offered: OfferedForms = {
        "gold": ("Set the treasury", {}),
        "add_figure": ("Add a figure", {"profile": definition_choices(profiles)}),
        "add_equipment": ("Add equipment", {"item": equipment, "figure": places}),
        "add_typed": ("Add a magic item", {"base": outfitting.kinds(warband), "figure": places}),
        "remove_item": ("Take an item away", {"item": items}),
        "set_spell": ("Add a spell, or set its casting number", {}),
        "remove_spell": ("Take a spell away", {"spell": [(s.pk, s.name) for s in warband.spells]}),
    }
    return {"folds": folded_forms(page, offered, total=warband.balance)}


def warband(request: HttpRequest, band_id: UUID) -> HttpResponse:
    return show_band(
        request, band_id, Warband, "frostgrave_captain/correct.html", _draw_warband, WARBAND_VERBS
    )


def _offers_for(warband: Warband, figure: Figure) -> OfferedForms:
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


def figure(request: HttpRequest, band_id: UUID, figure_id: UUID) -> HttpResponse:
    def draw(page: Page, warband: Warband) -> Context:
        shown = Figure.objects.get(pk=figure_id, band=band_id)
        offered = _offers_for(warband, shown) if shown.is_active else {}
        offered["condition"] = ("Set their condition", {})
        initial = {"figure": shown.pk, "level": shown.level, "experience": shown.experience}
        return {
            "card": sheets.card(warband, shown),
            "folds": folded_forms(page, offered, **initial),
        }

    return show_band(
        request, band_id, Warband, "frostgrave_captain/correct.html", draw, FIGURE_VERBS
    )
