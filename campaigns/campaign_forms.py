"""Forms about a campaign itself, which are outside the write path."""

from django import forms

from campaigns.forms import NameField
from campaigns.registry import SYSTEMS


class CampaignForm(forms.Form):
    name = NameField()
    system = forms.ChoiceField(
        label="Game",
        widget=forms.RadioSelect,
        choices=lambda: [(system.slug, system.name) for system in SYSTEMS.values()],
        initial=lambda: next(iter(SYSTEMS)),
    )
