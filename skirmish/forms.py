"""The forms of play that the shared ones do not cover."""

from typing import Any

from django import forms
from django.forms import HiddenInput, Select

from campaigns.bands.forms import FigureForm, PartsForm
from campaigns.pages.forms import CounterForm, MoneyField, NameField, ReasonField
from skirmish.actions.table import MOST_COUNTED


def _count(label: str = "A count") -> forms.IntegerField:
    widget = forms.NumberInput({"inputmode": "numeric", "placeholder": "0"})
    return forms.IntegerField(
        label=label, min_value=0, max_value=MOST_COUNTED, required=False, widget=widget
    )


class ResultForm(PartsForm):
    """Each figure also has a field for each deed, `deed:<id>:<slug>`."""

    objectives = _count("Objectives held")

    def clean(self) -> dict[str, Any]:
        deeds = {}
        for name in self.data:
            if name.startswith("deed:"):
                figure, _, deed = name.removeprefix("deed:").partition(":")
                deeds[forms.UUIDField().clean(figure), deed] = _count().clean(self.data[name]) or 0
        data = super().clean() | {"deeds": deeds}
        if "objectives" in self.data:
            data["objectives"] = data.get("objectives") or 0
        return data


class TickForm(forms.Form):
    step = forms.SlugField()


class AdvanceForm(FigureForm):
    stat = forms.SlugField(required=False)
    skill = forms.SlugField(required=False)


class SkillForm(FigureForm):
    skill = forms.SlugField(widget=Select)


class BuySkillForm(FigureForm):
    thing = forms.SlugField()


class OutForm(FigureForm):
    is_out = forms.BooleanField(required=False)


class ObjectivesForm(CounterForm):
    band = forms.UUIDField(widget=HiddenInput)


# Corrections


class ResourceForm(forms.Form):
    resource = forms.SlugField(widget=Select)
    amount = MoneyField(label="The right total")
    reason = ReasonField()


class AdjustForm(FigureForm):
    stat = forms.SlugField(widget=Select)
    change = forms.IntegerField(min_value=-99, max_value=99, help_text="Such as 1, or -1.")
    reason = ReasonField()


class ExperienceForm(FigureForm):
    experience = MoneyField(label="All the experience ever earned")
    had_advances = forms.BooleanField(label="They have had their advances for it", required=False)
    reason = ReasonField()


class AddSkillForm(SkillForm):
    reason = ReasonField()


class RemoveSkillForm(FigureForm):
    skill = NameField(widget=Select)
    reason = ReasonField()


class AddInjuryForm(FigureForm):
    injury = NameField(label="Its name")
    stat = forms.SlugField(widget=Select, required=False)
    change = forms.IntegerField(
        min_value=-99, max_value=99, required=False, help_text="Such as -1."
    )
    reason = ReasonField()


class TypeForm(FigureForm):
    profile = forms.SlugField(label="Type", widget=Select)
    reason = ReasonField()
