"""The shapes of what is posted about spells, magic items, bases and creatures."""

from typing import Any
from uuid import UUID

from django import forms
from django.forms import Select

from campaigns.bands.forms import FigureForm, ItemForm
from campaigns.pages.forms import CounterForm, CountField, ReasonField
from frostgrave_captain.forms import SlugsField


class SchoolForm(forms.Form):
    school = forms.SlugField(widget=Select)


class StartingSpellsForm(forms.Form):
    spells = SlugsField(required=False)


class MatchForm(forms.Form):
    """Each typed spell has a field `spell-<id>`, and each typed item one called `item-<id>`."""

    with_penalties = forms.BooleanField(required=False)

    def clean(self) -> dict[str, Any]:
        return self.cleaned_data | {
            "spells": self._chosen("spell-"),
            "items": self._chosen("item-"),
        }

    def _chosen(self, prefix: str) -> dict[UUID, str]:
        chosen = {}
        for name in self.data:
            if name.startswith(prefix) and self.data[name]:
                chosen[forms.UUIDField().clean(name.removeprefix(prefix))] = self.data[name]
        return chosen


class SpellItemForm(forms.Form):
    holder = forms.SlugField(label="Kind", widget=Select)
    spell = forms.SlugField(widget=Select, required=False)


class BaseForm(forms.Form):
    base = forms.SlugField(widget=Select)


class ResourceForm(forms.Form):
    resource = forms.SlugField(widget=Select)


class PremisesForm(forms.Form):
    premises = forms.UUIDField(label="Which", widget=Select)


class CastForm(forms.Form):
    way = forms.CharField(max_length=140)
    choice = forms.CharField(max_length=200, required=False)
    dice = forms.CharField(max_length=40, required=False)
    second_dice = forms.CharField(max_length=40, required=False)


class CastBeforeForm(CastForm):
    band = forms.UUIDField()


class UseItemForm(FigureForm, ItemForm):
    pass


class CreatureForm(forms.Form):
    creature = forms.SlugField(widget=Select)


class OnTableForm(forms.Form):
    creature = forms.UUIDField()


class CreatureHealthForm(OnTableForm, CounterForm):
    pass


class SearchForm(forms.Form):
    q = forms.CharField(label="Search", required=False, max_length=80, widget=forms.SearchInput)


# Corrections


class SetSchoolForm(SchoolForm):
    reason = ReasonField()


class AddKnownSpellForm(forms.Form):
    spell = forms.SlugField(widget=Select)
    improvements = CountField(98, label="Times improved", required=False)
    reason = ReasonField()


class AddSpellItemForm(SpellItemForm):
    spell = forms.SlugField(widget=Select)
    reason = ReasonField()


class SetChargesForm(forms.Form):
    item = forms.UUIDField(widget=Select)
    left = CountField(99, label="Points left")
    reason = ReasonField()


class SetBaseForm(BaseForm):
    reason = ReasonField()


class AddResourceForm(ResourceForm):
    reason = ReasonField()


class RemovePremisesForm(PremisesForm):
    reason = ReasonField()


class AddFollowerForm(CreatureForm):
    reason = ReasonField()
