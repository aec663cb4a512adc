"""The shapes of what the encounter pages send. The rules are in the actions."""

from collections.abc import Sequence
from typing import Any

from django import forms

from campaigns.pages.forms import CounterForm, CountField, IdsField
from encounters.rules.content import Creature


class TableForm(forms.Form):
    water_share = CountField(100, label="Water terrain, as a percentage of the table")
    seating = IdsField(required=False)


class PickForm(forms.Form):
    creature = forms.SlugField(max_length=60)


class ReuseForm(forms.Form):
    pool = forms.UUIDField()


class RollerForm(forms.Form):
    side = forms.UUIDField()


class CreatureForm(forms.Form):
    arrival = forms.UUIDField()


class HpForm(CreatureForm, CounterForm):
    pass


class DestroyForm(CreatureForm):
    slayer = forms.UUIDField(required=False)


class SearchForm(forms.Form):
    q = forms.CharField(label="Search", max_length=80, required=False)
    water = forms.ChoiceField(
        required=False, choices=[("", "Any"), ("yes", "Water only"), ("no", "No Water")]
    )

    def __init__(self, data: Any, categories: Sequence[tuple[str, str]]) -> None:
        super().__init__(data)
        self.fields["category"] = forms.ChoiceField(
            required=False, choices=[("", "All"), *categories]
        )
        self.order_fields(["q", "category", "water"])

    def matches(self, creature: Creature, category_name: str) -> bool:
        """Call it after validating. A field that is in error narrows nothing."""
        wanted = self.cleaned_data
        parts = (creature.name, creature.family, category_name, creature.note, creature.abilities)
        text = " ".join(parts).casefold()
        return (
            all(word in text for word in wanted.get("q", "").casefold().split())
            and wanted.get("category", "") in ("", creature.category)
            and wanted.get("water", "") in ("", "yes" if creature.water else "no")
        )
