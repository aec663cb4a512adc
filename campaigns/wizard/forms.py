from typing import Any

from django import forms

from campaigns.pages.forms import THROW_METHODS, ThrowForm


class NextForm(forms.Form):
    whole_page = forms.BooleanField(required=False)


class UndoFromForm(forms.Form):
    step = forms.SlugField()


class StepThrowForm(ThrowForm):
    """In a post-game, Roll all is one more button that sends the form."""

    pressed = forms.ChoiceField(choices=[(m, m) for m in (*THROW_METHODS, "all")], required=False)

    def clean(self) -> dict[str, Any]:
        wants_all = self.cleaned_data.get("pressed") == "all"
        if wants_all:
            self.cleaned_data["pressed"] = "app"
        data = super().clean()
        data["all_of_them"] = wants_all
        return data


class LooseEndForm(forms.Form):
    loose_end = forms.UUIDField()
