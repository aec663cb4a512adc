"""The shapes of what a warband's pages post. The rules are in the actions."""

from typing import Any
from uuid import UUID

from django import forms
from django.forms import Select

from campaigns.bands.forms import FigureForm, PartsForm
from campaigns.pages.forms import CountField, MoneyField, NameField, ReasonField
from frostgrave_captain.rules.content import STATS
from frostgrave_captain.rules.gear import TypedItem
from frostgrave_captain.rules.post_game import MOST_DEEDS

_STAT_CHOICES = [(stat, stat.title()) for stat in STATS]


class SlugsField(forms.Field):
    widget = forms.CheckboxSelectMultiple

    def to_python(self, value: Any) -> list[str]:
        return [forms.SlugField(max_length=60).clean(each) for each in value or ()]


class FoundForm(forms.Form):
    name = NameField(label="Warband name")
    wizard = NameField(label="Wizard's name")
    school = forms.SlugField(required=False)
    owner = forms.UUIDField(label="Player", required=False, widget=Select)


class SpellForm(forms.Form):
    spell = forms.UUIDField(widget=Select)


class HireCaptainForm(forms.Form):
    name = NameField(label="His name")
    increase = forms.SlugField(label="His increase", widget=forms.RadioSelect)
    tricks = SlugsField(label="His tricks", required=False)


class PromoteForm(forms.Form):
    level = CountField(999, label="New level", help_text="From your book: we do not have the rule.")


class TypedItemForm(forms.Form):
    """Its fields clean to one `typed`."""

    name = NameField(label="Item name")
    base = forms.SlugField(label="Kind", required=False, widget=Select)
    stat = forms.ChoiceField(
        label="Bonus to", required=False, choices=[("", "No stat"), *_STAT_CHOICES]
    )
    bonus = forms.IntegerField(min_value=-20, max_value=20, required=False)
    price = MoneyField(required=False)
    note = forms.CharField(label="Anything else it does", max_length=200, required=False)

    def clean(self) -> dict[str, Any]:
        data = self.cleaned_data
        if data.get("stat") and not data.get("bonus") and "bonus" not in self.errors:
            self.add_error("bonus", "Say how much it adds.")
        if data.get("bonus") and not data.get("stat") and "stat" not in self.errors:
            self.add_error("stat", "Say which stat the bonus is for.")
        if not self.errors:
            given = {name: data.pop(name) for name in TypedItem.model_fields}
            data["typed"] = TypedItem(**{name: value for name, value in given.items() if value})
        return data


class FindForm(TypedItemForm):
    """Continue sends it too, so that an item typed in but not yet saved is kept."""

    name = NameField(label="Item name", required=False)
    onward = forms.BooleanField(required=False, widget=forms.HiddenInput)

    def clean(self) -> dict[str, Any]:
        data = self.cleaned_data
        if data.get("onward") and self.changed_data == ["onward"]:
            return {"onward": True}
        if data.get("name") == "":
            self.add_error("name", "Give the item a name.")
        return super().clean()


class BuyTypedForm(TypedItemForm):
    price = MoneyField()


class NewSpellForm(forms.Form):
    name = NameField(label="Spell name")
    casting = CountField(99, 1, label="Casting number")


class PaysForm(FigureForm):
    pays = forms.BooleanField(required=False)


class TrickForm(forms.Form):
    trick = forms.SlugField(widget=Select)


class UseTrickForm(FigureForm, TrickForm):
    pass


class AdvanceForm(FigureForm):
    advance = forms.SlugField(label="Increase", widget=Select)


class GoldForm(forms.Form):
    gold = MoneyField(label="Gold found", required=False)

    def clean_gold(self) -> int:
        return self.cleaned_data["gold"] or 0


class ResultForm(PartsForm):
    """Its fields: `part-<figure>`, `fee-<figure>`, `deed-<slug>` and `spent-<item>`."""

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        for name in self.data:
            self._add(name)

    def _add(self, name: str) -> None:
        match name.partition("-")[0]:
            case "fee":
                fees = [("paid", "Paid"), ("untreated", "Not paid")]
                self.fields[name] = forms.ChoiceField(
                    label="A fee", choices=fees, required=False, widget=forms.RadioSelect
                )
            case "deed" | "spent":
                self.fields[name] = CountField(MOST_DEEDS, label="A count", required=False)

    def ask(self, name: str, label: str, initial: object = None) -> forms.BoundField:
        """One of its fields, for the page."""
        if name not in self.fields:
            self._add(name)
        self.initial = {**self.initial, name: initial}
        self[name].label = label
        return self[name]

    def clean(self) -> dict[str, Any]:
        def named(prefix: str) -> dict[str, Any]:
            data = self.cleaned_data.items()
            return {name.removeprefix(prefix): v for name, v in data if name.startswith(prefix)}

        def by_id(prefix: str) -> dict[UUID, Any]:
            return {forms.UUIDField().clean(pk): v for pk, v in named(prefix).items() if v}

        return {
            "parts": self.parts(),
            "fees": {pk: answer == "paid" for pk, answer in by_id("fee-").items()},
            "spent": by_id("spent-"),
            "tally": {slug: count or 0 for slug, count in named("deed-").items()},
        }


class AddTypedForm(TypedItemForm):
    figure = forms.UUIDField(label="Where", required=False, widget=Select)
    reason = ReasonField()


class SetSpellForm(NewSpellForm):
    casting = CountField(
        99,
        1,
        label="Casting number",
        help_text="For one of the app's spells, leave out the school's penalty.",
    )
    reason = ReasonField()


class RemoveSpellForm(SpellForm):
    reason = ReasonField()


class SetLevelForm(FigureForm):
    level = CountField(999)
    experience = CountField(100_000, label="Unspent experience")
    reason = ReasonField()


class SetStatForm(FigureForm):
    stat = forms.ChoiceField(choices=_STAT_CHOICES)
    rating = forms.FloatField(
        label="The right rating",
        min_value=-20,
        max_value=99,
        step_size=0.5,
        help_text="The figure's own, without injuries or items.",
    )
    reason = ReasonField()


class AddAdvanceForm(AdvanceForm):
    reason = ReasonField()


class AddTrickForm(UseTrickForm):
    reason = ReasonField()


class RemoveTraitForm(FigureForm):
    trait = forms.CharField(label="Which", max_length=100, widget=Select)
    reason = ReasonField()
