from django import forms

from campaigns.bands import forms as shared
from campaigns.pages.forms import MoneyField
from frostgrave_captain.models import Figure
from frostgrave_captain.outfitting import OUTFITTER
from frostgrave_captain.views.warband import PAGES
from moved_names import with_old_arguments

found = PAGES.found
sheet = PAGES.sheet
outfit = PAGES.outfit
figure = PAGES.figure
correct_warband = PAGES.correct
correct_figure = PAGES.correct_figure
draw = with_old_arguments(OUTFITTER.draw, band="warband")
AddEquipmentForm = shared.AddItemForm
AddInjuryForm = shared.InjuryForm


class SellForm(shared.ItemForm):
    price = MoneyField(label="Sold for")


class ConditionForm(shared.ConditionForm):
    condition = forms.ChoiceField(  # type: ignore[assignment]
        choices=[("active", "Fit"), ("wounded", "Badly wounded"), *Figure.Status.choices[1:]]
    )
