"""Forms about a campaign itself. Their rulings and numbers come from the game's pack."""

from collections.abc import Iterable
from typing import Any
from unicodedata import normalize

from django import forms
from django.utils.html import format_html

from campaigns.game_system import GameSystem
from campaigns.models import Campaign
from campaigns.pages.forms import CountField, NameField
from campaigns.registry import SYSTEMS
from campaigns.settings.listing import FLAGS, Setting, rulings_of
from campaigns.templatetags.play import source
from tables import store
from tables.engine.schema import Number, Ruling
from tables.models import RuleSet

MOST_NUMBER = 100_000


def setting_field(setting: Setting, **kwargs: Any) -> forms.Field:
    rule = setting.rule
    # Django takes help text for HTML, and an organiser can write a rule's note.
    hint = format_html("{} {}", source(rule.source), rule.note)
    kwargs |= {"label": rule.name, "initial": setting.value}
    if isinstance(rule, Number):
        hint = format_html("{} Usually {}.", hint, setting.default)
        return CountField(MOST_NUMBER, rule.least, help_text=hint, **kwargs)
    choices = [(option.slug, option.label) for option in rule.options]
    return forms.ChoiceField(choices=choices, widget=forms.RadioSelect, help_text=hint, **kwargs)


class CampaignForm(forms.Form):
    """It holds every game's first questions, and cleans to the chosen game's as `options`."""

    name = NameField()
    system = forms.ChoiceField(
        label="Game",
        widget=forms.RadioSelect,
        choices=lambda: [(system.slug, system.name) for system in SYSTEMS.values()],
        initial=lambda: next(iter(SYSTEMS)),
    )

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.questions: dict[str, dict[str, str]] = {slug: {} for slug in SYSTEMS}
        for rule_set in RuleSet.objects.filter(parent=None, game__in=SYSTEMS):
            for setting in rulings_of(store.rulebook(rule_set)):
                if isinstance(setting.rule, Ruling) and setting.rule.ask_first:
                    name = f"{rule_set.game}-{setting.rule.slug}"
                    self.fields[name] = setting_field(setting, required=False)
                    self.questions[rule_set.game][setting.rule.slug] = name

    def games(self) -> list[tuple[Any, GameSystem, list[forms.BoundField]]]:
        """Each game's radio button, with the game and its questions."""
        return [
            (radio, system, [self[name] for name in self.questions[system.slug].values()])
            for radio, system in zip(self["system"].subwidgets, SYSTEMS.values(), strict=True)
        ]

    def clean(self) -> dict[str, Any]:
        data = self.cleaned_data
        asked = self.questions.get(data.get("system", ""), {})
        return data | {"options": {slug: data[n] for slug, n in asked.items() if data.get(n)}}


class ChangesForm(forms.Form):
    """Cleans to the `changes` made since it was drawn, so it never reverts another organiser's."""

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        for field in self.fields.values():
            field.show_hidden_initial = True

    def clean(self) -> dict[str, Any]:
        data = self.cleaned_data
        names = (name for name in self.changed_data if name in data)
        return {"changes": {name.removeprefix(_SETTING): data[name] for name in names}}


# A slug could otherwise clash with a ticket's fields.
_SETTING = "set-"


def settings_form(settings: Iterable[Setting]) -> type[forms.Form]:
    fields = {_SETTING + setting.rule.slug: setting_field(setting) for setting in settings}
    return type("SettingsForm", (ChangesForm,), fields)


class ConfigureForm(ChangesForm):
    name = NameField(label="Campaign name")
    app_dice_only = forms.BooleanField(
        label=FLAGS["app_dice_only"],
        help_text="Nobody types in real dice or picks a result by hand.",
        required=False,
    )
    only_organisers_undo_rolls = forms.BooleanField(
        label=FLAGS["only_organisers_undo_rolls"],
        help_text="Players can still undo their other actions.",
        required=False,
    )
    only_organisers_correct = forms.BooleanField(
        label=FLAGS["only_organisers_correct"],
        help_text="A correction changes a roster or a recorded game by hand, with a reason.",
        required=False,
    )


class DeleteForm(forms.Form):
    name = forms.CharField(
        max_length=200,
        label="Type the campaign's name",
        widget=forms.TextInput({"autocomplete": "off"}),
    )

    def __init__(self, campaign: Campaign, data: Any = None) -> None:
        super().__init__(data, auto_id="delete-%s")
        self.campaign = campaign

    def clean_name(self) -> str:
        typed: str = self.cleaned_data["name"]
        if _as_typed(typed) != _as_typed(self.campaign.name):
            raise forms.ValidationError(f"Nothing was deleted. Its name is “{self.campaign}”.")
        return typed


def _as_typed(name: str) -> str:
    """Without what a phone's keyboard changes by itself: capitals, spaces and curly quotes."""
    straight = name.translate(str.maketrans("‘’“”", "''\"\""))
    return " ".join(normalize("NFKC", straight).casefold().split())
