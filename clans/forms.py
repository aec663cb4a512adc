"""The shapes of what the clan's pages post. The rules are in the actions."""

from collections.abc import Iterable
from typing import Any
from uuid import UUID

from django import forms

from campaigns.bands.views import Choices
from campaigns.pages.forms import IdsField, MoneyField, NameField, NotesField, ReasonField
from clans.actions.corrections import RECOVERING
from clans.clan import Clan
from clans.models import ClanItem, Warrior


def warrior_choices(clan: Clan, nobody: str) -> Choices:
    return [("", nobody), *((warrior.pk, warrior.name) for warrior in clan.warriors)]


def item_choices(clan: Clan, items: Iterable[ClanItem]) -> Choices:
    return [(item.pk, f"{item} ({clan.whereabouts(item)})") for item in items]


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


class WarriorForm(forms.Form):
    warrior = _hidden_id()


class ItemForm(forms.Form):
    item = _hidden_id()


class PowerForm(forms.Form):
    power = _hidden_id()


class HireForm(forms.Form):
    name = NameField(label="The next warrior's name", required=False)
    profile = forms.SlugField()


class DescribeWarriorForm(WarriorForm):
    name = NameField()
    size = NameField(required=False, help_text="From your book: we do not have it.")
    notes = NotesField()


class CureForm(WarriorForm, ItemForm):
    injury = forms.CharField(max_length=80)


class BuyForm(forms.Form):
    item = forms.SlugField()
    carrier = _hidden_id(required=False)


class MoveForm(ItemForm):
    carrier = _chosen_id(label="Move to", required=False)


class BindForm(ItemForm):
    weapon = _chosen_id(label="Bind to", help_text="A bound rune is there for good.")


class NameItemForm(ItemForm):
    name = NameField(required=False)


class PickPowerForm(forms.Form):
    power = forms.SlugField()


class NotePowerForm(PowerForm):
    note = NotesField()


class ResultForm(forms.Form):
    """Each warrior has a field of their own, `part-<id>`, which cleans into the two lists."""

    used = IdsField(label="Items used up", required=False)
    glory = MoneyField(label="Glory earned in the scenario", required=False)
    gear_as_now = forms.BooleanField(label="They had this gear in the game", required=False)
    keep_useful = forms.BooleanField(required=False)

    def parts(self) -> dict[UUID, str]:
        names = (name for name in self.data if name.startswith("part-"))
        return {_hidden_id().clean(name.removeprefix("part-")): self.data[name] for name in names}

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


class AddWarriorForm(forms.Form):
    profile = _chosen_text(label="Type")
    name = NameField(required=False)
    reason = ReasonField()


class AddItemForm(forms.Form):
    item = _chosen_text()
    quality = _chosen_text(required=False)
    carrier = _chosen_id(label="Where", required=False)
    reason = ReasonField()


class RemoveItemForm(forms.Form):
    item = _chosen_id()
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


class ConditionForm(WarriorForm):
    condition = forms.ChoiceField(
        choices=[("active", "Fit"), (RECOVERING, "Recovering"), *Warrior.Status.choices[1:]]
    )
    reason = ReasonField()
