"""The forms that the pages of any band share. They check shapes; the rules are in the actions."""

from collections.abc import Mapping
from typing import Any
from uuid import UUID

from django import forms
from django.forms import HiddenInput, Select
from django.http import QueryDict

from campaigns.bands.actions.copies import MOST_AT_ONCE
from campaigns.bands.actions.loot import Gift
from campaigns.pages.forms import (
    CounterForm,
    IdsField,
    MoneyField,
    NameField,
    NotesField,
    ReasonField,
)

# The page sends "fielded" for everyone, with a box for absent and one for fallen on top.
_WEAKER_PARTS = {"fielded": 0, "absent": 1}


def also_reading(form: type[forms.Form], aliases: Mapping[str, str]) -> type[forms.Form]:
    """The form, also taking fields under the names that a game's pages were released with."""

    def __init__(self: forms.Form, data: Any = None, **options: Any) -> None:
        if data is not None:
            data = data.copy()
            for alias, name in aliases.items():
                if alias in data and name not in data:
                    data[name] = data[alias]
        form.__init__(self, data, **options)

    return type(form.__name__, (form,), {"__init__": __init__})


class FoundForm(forms.Form):
    name = NameField()
    owner = forms.UUIDField(label="Player", required=False, widget=Select)


class RenameForm(forms.Form):
    name = NameField()


class FigureForm(forms.Form):
    figure = forms.UUIDField(widget=HiddenInput)


class HealthForm(FigureForm, CounterForm):
    pass


class CountForm(HealthForm):
    deed = forms.SlugField()


class ItemForm(forms.Form):
    item = forms.UUIDField(widget=HiddenInput)


class HireForm(forms.Form):
    name = NameField(label="The next recruit's name", required=False)
    profile = forms.SlugField()


class DescribeForm(FigureForm):
    name = NameField()
    notes = NotesField()


class BuyForm(forms.Form):
    item = forms.SlugField()
    figure = forms.UUIDField(required=False, widget=HiddenInput)
    swap = forms.BooleanField(required=False, widget=HiddenInput)


class MoveForm(ItemForm):
    figure = forms.UUIDField(label="Move to", required=False)
    swap = forms.BooleanField(required=False, widget=HiddenInput)


class SellForm(ItemForm):
    price = MoneyField(label="Sold for", required=False)


class AgainForm(FigureForm):
    count = forms.IntegerField(min_value=1, max_value=MOST_AT_ONCE, initial=1, required=False)

    def clean_count(self) -> int:
        return self.cleaned_data["count"] or 1


class GiftsField(forms.Field):
    widget = forms.MultipleHiddenInput

    def to_python(self, value: Any) -> list[Gift]:
        gifts = []
        for written in value or ():
            item, _, rest = written.partition(":")
            figure, _, swap = rest.partition(":")
            ids = [forms.UUIDField().clean(each) for each in (item, figure)]
            gifts.append(Gift(ids[0], ids[1], swap=bool(swap)))
        return gifts


class HandOutForm(forms.Form):
    gifts = GiftsField(required=False)


class SellSeveralForm(forms.Form):
    """Where the seller names the price, each item also has a field `price-<id>`."""

    items = IdsField(required=False)

    def clean(self) -> dict[str, Any]:
        prices = {}
        for item in self.cleaned_data.get("items", ()):
            if typed := self.data.get(f"price-{item}"):
                prices[item] = MoneyField().clean(typed)
        return self.cleaned_data | {"prices": prices}


class PartsForm(forms.Form):
    """The Result step. Each figure has a field of their own, `part-<id>`."""

    def parts(self) -> dict[UUID, str]:
        parts = {}
        for name in self.data:
            if name.startswith("part-"):
                figure = forms.UUIDField().clean(name.removeprefix("part-"))
                sent = (
                    self.data.getlist(name)
                    if isinstance(self.data, QueryDict)
                    else [self.data[name]]
                )
                parts[figure] = max(sent, key=lambda mark: _WEAKER_PARTS.get(mark, 2))
        return parts

    def clean(self) -> dict[str, Any]:
        return self.cleaned_data | {"parts": self.parts()}


class BalanceForm(forms.Form):
    total = MoneyField(label="The right total")
    reason = ReasonField()


class AddFigureForm(forms.Form):
    profile = forms.SlugField(label="Type", widget=Select)
    name = NameField(required=False)
    reason = ReasonField()


class AddItemForm(forms.Form):
    item = forms.SlugField(widget=Select)
    figure = forms.UUIDField(label="Where", required=False, widget=Select)
    reason = ReasonField()


class RemoveItemForm(forms.Form):
    item = forms.UUIDField(widget=Select)
    reason = ReasonField()


class InjuryForm(FigureForm):
    injury = NameField(widget=Select)
    reason = ReasonField()


class ConditionForm(FigureForm):
    condition = forms.SlugField(label="Mark as", widget=Select)
    reason = ReasonField()
