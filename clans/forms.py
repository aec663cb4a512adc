"""The shapes of what the clan's pages post. The rules are in the actions."""

from typing import Any

from django import forms

from campaigns.bands.forms import DescribeForm, ItemForm, PartsForm
from campaigns.pages.forms import IdsField, MoneyField, NameField, NotesField, ReasonField


def _hidden_id(**options: Any) -> forms.UUIDField:
    return forms.UUIDField(widget=forms.HiddenInput, **options)


def _chosen_id(**options: Any) -> forms.UUIDField:
    return forms.UUIDField(widget=forms.Select, **options)


def _chosen_text(**options: Any) -> forms.CharField:
    return forms.CharField(max_length=100, widget=forms.Select, **options)


class FoundForm(forms.Form):
    name = NameField(label="Clan name")
    owner = _chosen_id(label="Player", required=False)
    ready_made = forms.BooleanField(required=False)


class DescribeClanForm(forms.Form):
    name = NameField()
    rank = NameField(label="War Clan Rank", required=False)
    notes = NotesField()


class DescribeWithSizeForm(DescribeForm):
    size = NameField(required=False, help_text="From your book: we do not have it.")

    field_order = ("name", "size", "notes")


class WarriorForm(forms.Form):
    warrior = _hidden_id()


class PowerForm(forms.Form):
    power = _hidden_id()


class CureForm(WarriorForm, ItemForm):
    injury = forms.CharField(max_length=80)


class BindForm(ItemForm):
    weapon = _chosen_id(label="Bind to", help_text="A bound rune is there for good.")


class NameItemForm(ItemForm):
    name = NameField(required=False)


class PickPowerForm(forms.Form):
    power = forms.SlugField()


class NotePowerForm(PowerForm):
    note = NotesField()


class ResultForm(PartsForm):
    used = IdsField(label="Items used up", required=False)
    glory = MoneyField(label="Glory earned in the scenario", required=False)
    gear_as_now = forms.BooleanField(label="They had this gear in the game", required=False)
    keep_useful = forms.BooleanField(required=False)

    def clean(self) -> dict[str, Any]:
        parts = self.parts()
        return self.cleaned_data | {
            "glory": self.cleaned_data.get("glory") or 0,
            "fielded": [pk for pk, part in parts.items() if part == "fielded"],
            "removed": [pk for pk, part in parts.items() if part == "removed"],
        }


class RollForm(forms.Form):
    roll = _hidden_id()


class RemedyForm(RollForm, ItemForm):
    keep_bonus = forms.BooleanField(required=False)


class KeepForm(forms.Form):
    roll = _hidden_id(required=False)


class RaiseForm(WarriorForm):
    thing = forms.CharField(max_length=100)


class LowerForm(PowerForm):
    warrior = _chosen_id(required=False)


class AddItemForm(forms.Form):
    item = _chosen_text()
    quality = _chosen_text(required=False)
    carrier = _chosen_id(label="Where", required=False)
    reason = ReasonField()


class AddPowerForm(forms.Form):
    power = _chosen_text(label="God Power")
    cost = forms.IntegerField(
        label="Godspark cost", min_value=1, max_value=99, required=False, help_text="If lowered."
    )
    imprinted_on = _chosen_id(required=False)
    reason = ReasonField()


class RemovePowerForm(forms.Form):
    power = _chosen_id(label="God Power")
    reason = ReasonField()


class SetRatingForm(WarriorForm):
    thing = _chosen_text(label="What")
    rating = forms.IntegerField(
        label="The right rating",
        min_value=0,
        max_value=99,
        required=False,
        help_text="The warrior's own, without gear. Leave it empty for “-”.",
    )
    reason = ReasonField()


class InjuryForm(WarriorForm):
    injury = _chosen_text()
    reason = ReasonField()
