"""Forms and fields that every game uses. They check shapes; the rules are in the actions."""

from typing import Any
from uuid import UUID

from django import forms
from django.forms.renderers import TemplatesSetting

from campaigns.rolls.throws import Throw

MOST_MONEY = 1_000_000
THROW_METHODS = ("app", "real", "picked", "among_left")
# One for each row of the pad of die faces.
PAD_FIELDS = ("face-1", "face-2", "face-3")


class Renderer(TemplatesSetting):
    form_template_name = "components/form.html"
    field_template_name = "components/field.html"


class NameField(forms.CharField):
    def __init__(self, **kwargs: Any) -> None:
        super().__init__(max_length=80, **kwargs)

    def to_python(self, value: Any) -> str:
        return " ".join((super().to_python(value) or "").split())


class ReasonField(forms.CharField):
    def __init__(self, **kwargs: Any) -> None:
        super().__init__(max_length=200, **kwargs)


class NotesField(forms.CharField):
    def __init__(self, max_length: int = 2000, rows: int = 3, **kwargs: Any) -> None:
        widget = forms.Textarea({"rows": rows})
        super().__init__(max_length=max_length, required=False, widget=widget, **kwargs)

    def to_python(self, value: Any) -> str:
        # Browsers count a line break as one character but send two.
        return (super().to_python(value) or "").replace("\r\n", "\n")


class CountField(forms.IntegerField):
    """A phone shows its number pad, which has no minus."""

    def __init__(self, most: int, least: int = 0, **kwargs: Any) -> None:
        widget = forms.NumberInput({"inputmode": "numeric"})
        super().__init__(min_value=least, max_value=most, widget=widget, **kwargs)


class MoneyField(CountField):
    def __init__(self, **kwargs: Any) -> None:
        super().__init__(MOST_MONEY, **kwargs)


class IdsField(forms.Field):
    """Any number of row ids, from checkboxes."""

    widget = forms.CheckboxSelectMultiple

    def to_python(self, value: Any) -> list[UUID]:
        return list(dict.fromkeys(forms.UUIDField().clean(each) for each in value or ()))


class TicketForm(forms.Form):
    key = forms.RegexField(
        r"^[0-9a-f]{32}\Z",
        label="This form is incomplete",
        error_messages=dict.fromkeys(("required", "invalid"), "reload the page and try again."),
    )
    version = forms.IntegerField(required=False)
    confirmed = forms.BooleanField(required=False)
    asked_after = forms.IntegerField(required=False)
    override_reason = ReasonField(label="Reason", required=False)


class CounterForm(forms.Form):
    """The fields of `components/counter.html`: a step's `change`, or else the number to set."""

    change = forms.IntegerField(min_value=-99, max_value=99, required=False)
    to = forms.IntegerField(label="The number", min_value=0, max_value=999, required=False)

    def clean(self) -> dict[str, Any]:
        data = self.cleaned_data
        if data.get("change") is not None:
            data["to"] = None
        elif data.get("to") is None and not self.errors:
            raise forms.ValidationError("Type the number to set the counter to.")
        data["change"] = data.get("change") or 0
        return data


class UndoForm(forms.Form):
    action = forms.IntegerField(min_value=1, max_value=2**62)


class ThrowForm(forms.Form):
    """The fields of `components/throw.html`, which clean to one `throw`."""

    method = forms.ChoiceField(choices=[(m, m) for m in THROW_METHODS])
    # The button that sent the form, if not its own Enter.
    pressed = forms.ChoiceField(choices=[(m, m) for m in THROW_METHODS], required=False)
    dice = forms.CharField(required=False, max_length=40)
    # What the player has just been told is no roll. Left as it is, it does not hold up the app.
    refused_dice = forms.CharField(required=False)
    pick = forms.IntegerField(required=False)

    def clean(self) -> dict[str, Any]:
        data = self.cleaned_data
        own_method = data.pop("method", "app")
        method = data.pop("pressed", "") or own_method
        dice, pick = data.pop("dice", ""), data.pop("pick", None)
        if faces := [self.data[name] for name in PAD_FIELDS if name in self.data]:
            dice = "+".join(faces)[:40]
        refused_dice = data.pop("refused_dice", "")
        # Whoever typed or chose a result means that one, even if they then press the app's button.
        if method not in ("real", "picked"):
            if dice and dice != refused_dice:
                method = "real"
            elif pick is not None:
                method = "picked"
        data["throw"] = Throw(method, dice, pick)
        return data
