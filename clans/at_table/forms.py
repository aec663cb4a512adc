"""The shapes of what the clan's part of a game page posts."""

from django import forms

from campaigns.pages.forms import CounterForm, IdsField


class SideForm(forms.Form):
    side = forms.UUIDField()


class LineupForm(SideForm):
    fielded = IdsField(label="Who is fielded", error_messages={"required": "Tick at least one."})


class ChangeForm(SideForm, CounterForm):
    pass


class PowerForm(SideForm):
    power = forms.UUIDField()
    warrior = forms.UUIDField(required=False)


class WarriorForm(SideForm):
    warrior = forms.UUIDField()


class HpForm(WarriorForm, ChangeForm):
    pass


class ItemForm(SideForm):
    item = forms.UUIDField()


class UseForm(ItemForm):
    warrior = forms.UUIDField(required=False)
