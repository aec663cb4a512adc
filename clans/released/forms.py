from django import forms

from campaigns.bands.forms import ItemForm
from campaigns.bands.views import Choices
from campaigns.pages.forms import NameField, NotesField, ReasonField
from clans.clan import Clan
from clans.forms import WarriorForm, _chosen_id, _chosen_text, _hidden_id
from clans.models import Warrior


def warrior_choices(clan: Clan, nobody: str) -> Choices:
    return [("", nobody), *((warrior.pk, warrior.name) for warrior in clan.warriors)]


class HireForm(forms.Form):
    name = NameField(label="The next warrior's name", required=False)
    profile = forms.SlugField()


class DescribeWarriorForm(WarriorForm):
    name = NameField()
    size = NameField(required=False, help_text="From your book: we do not have it.")
    notes = NotesField()


class BuyForm(forms.Form):
    item = forms.SlugField()
    carrier = _hidden_id(required=False)


class MoveForm(ItemForm):
    carrier = _chosen_id(label="Move to", required=False)


class AddWarriorForm(forms.Form):
    profile = _chosen_text(label="Type")
    name = NameField(required=False)
    reason = ReasonField()


class RemoveItemForm(forms.Form):
    item = _chosen_id()
    reason = ReasonField()


class ConditionForm(WarriorForm):
    condition = forms.ChoiceField(
        choices=[("active", "Fit"), ("recovering", "Recovering"), *Warrior.Status.choices[1:]]
    )
    reason = ReasonField()
