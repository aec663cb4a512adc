from typing import Any

from django import forms

from campaigns.pages.forms import (
    IdsField,
    NameField,
    NotesField,
    ReasonField,
)


class EndingField(forms.CharField):
    widget = forms.Select

    def clean(self, value: Any) -> Any:
        value = super().clean(value)
        return (
            value if value in ("draw", "defeat") else forms.UUIDField(required=False).clean(value)
        )


class GameForm(forms.Form):
    bands = IdsField(label="Who played", error_messages={"required": "Tick at least one."})
    ending = EndingField(label="Result", required=False)
    scenario = NameField(required=False)
    played_on = forms.DateField(label="Date", widget=forms.DateInput({"type": "date"}, "%Y-%m-%d"))
    notes = NotesField()


class EndGameForm(forms.Form):
    ending = EndingField(label="Result")


class CorrectGameForm(GameForm):
    reason = ReasonField(help_text="It goes in the chronicle.")
