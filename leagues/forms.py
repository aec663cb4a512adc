from typing import Any

from django import forms

from campaigns.games.forms import EndingField
from campaigns.pages.forms import CountField, IdsField, NameField, NotesField, ReasonField
from leagues.models import MOST_ENTRANTS, MOST_POINTS, MOST_ROUNDS, Season
from leagues.rewards import MOST_OBJECTIVES
from leagues.rules.table import TIE_BREAKS

HOW_OFTEN = {7: "Every week", 14: "Every two weeks", 28: "Every four weeks", 1: "Every day"}
HOW_OFTEN[0] = "All on one day"
PLACES = ("First", "Second", "Third", "Fourth")


class NightField(forms.DateField):
    widget = forms.DateInput({"type": "date"}, "%Y-%m-%d")


class LimitField(CountField):
    """Left empty it is zero, which a season reads as "none"."""

    def __init__(self, most: int, **kwargs: Any) -> None:
        super().__init__(most, required=False, **kwargs)

    def clean(self, value: Any) -> int:
        return super().clean(value) or 0

    def prepare_value(self, value: Any) -> Any:
        return value or None


class PointsField(forms.IntegerField):
    def __init__(self, **kwargs: Any) -> None:
        super().__init__(min_value=-MOST_POINTS, max_value=MOST_POINTS, **kwargs)


class ShapeForm(forms.Form):
    """What is asked as a season starts, and can be changed afterwards."""

    name = NameField(required=False)
    starts_at = forms.TimeField(
        label="Time", required=False, widget=forms.TimeInput({"type": "time"}, "%H:%M")
    )
    knockout = forms.TypedChoiceField(label="The end", choices=Season.Knockout.choices, coerce=int)
    table_size = forms.IntegerField(label="At each table", min_value=2, max_value=MOST_ENTRANTS)
    gives_byes = forms.TypedChoiceField(
        label="With an odd number",
        choices=[(True, "One has a bye"), (False, "One table of three")],
        coerce=lambda choice: choice == "True",
    )
    most_games = LimitField(
        999, label="Games that count for each", help_text="The first so many. Empty counts all."
    )


class StartForm(ShapeForm):
    bands = IdsField(label="Who is in", required=False)
    newcomers = NotesField(label="More players", help_text="One name on each line.")
    format = forms.ChoiceField(choices=Season.Format.choices)
    most_rounds = LimitField(MOST_ROUNDS, label="Rounds")
    first_night = NightField()
    days_between = forms.TypedChoiceField(label="How often", choices=HOW_OFTEN, coerce=int)

    def clean_newcomers(self) -> list[str]:
        lines = [line for line in self.cleaned_data["newcomers"].splitlines() if line.strip()]
        if len(lines) > MOST_ENTRANTS:
            raise forms.ValidationError(f"A season has room for {MOST_ENTRANTS}.")
        return [NameField().clean(line) for line in lines]


class SettingsForm(ShapeForm):
    name = NameField()
    for_win = PointsField(label="Win")
    for_draw = PointsField(label="Draw")
    for_loss = PointsField(label="Loss")
    for_bye = PointsField(label="Bye")
    for_forfeit = PointsField(label="Forfeit")
    most_value = LimitField(
        1_000_000, label="Limit on value", help_text="The desk lists whoever is over it."
    )
    underdog_bonus = LimitField(10_000, label="Bonus")
    underdog_step = forms.IntegerField(label="For each full", min_value=1, max_value=100_000)

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        choices = [("", "None"), *((key, name.capitalize()) for key, name in TIE_BREAKS.items())]
        for place in PLACES:
            self.fields[f"tie-{place}"] = forms.ChoiceField(
                label=place, choices=choices, required=False
            )

    @property
    def tie_breaks(self) -> list[forms.BoundField]:
        return [self[f"tie-{place}"] for place in PLACES]

    @classmethod
    def initial_for(cls, season: Season) -> dict[str, Any]:
        ties = {f"tie-{at}": key for at, key in zip(PLACES, season.tie_breaks, strict=False)}
        return {name: getattr(season, name) for name in cls.base_fields} | ties

    def clean(self) -> dict[str, Any]:
        data = self.cleaned_data
        data["tie_breaks"] = []
        for place in PLACES:
            chosen = data.pop(f"tie-{place}", "")
            if chosen in data["tie_breaks"]:
                self.add_error(f"tie-{place}", "That tie-break is already in the list.")
            elif chosen:
                data["tie_breaks"].append(chosen)
        return data


class PresentForm(forms.Form):
    present = IdsField(label="Who turned up", required=False)


class RoundForm(forms.Form):
    round = forms.IntegerField(min_value=1, max_value=9999)


class PairAgainForm(RoundForm, PresentForm):
    pass


class SwapForm(RoundForm):
    one = forms.UUIDField()
    other = forms.UUIDField()


class MoveRoundForm(RoundForm):
    night = NightField(label="New date")
    later_ones_too = forms.BooleanField(label="Move the later rounds with it", required=False)


class ScenarioForm(RoundForm):
    scenario = forms.CharField(required=False, max_length=60, widget=forms.Select)


class BandForm(forms.Form):
    band = forms.UUIDField()


class NewcomerForm(forms.Form):
    name = NameField(label="A new player's name")


class AwardForm(BandForm):
    points = PointsField(help_text="With a minus, to dock them.")
    reason = ReasonField(help_text="Everyone can read it.")


class FixtureForm(forms.Form):
    fixture = forms.UUIDField()


class PlayForm(FixtureForm):
    ending = EndingField(label="Result", required=False)


class ForfeitForm(FixtureForm, BandForm):
    pass


class MoveFixtureForm(FixtureForm):
    night = NightField(label="New date")


class ConcludeForm(forms.Form):
    champion = forms.UUIDField(required=False)


class FriendlyForm(forms.Form):
    is_friendly = forms.BooleanField(required=False)


class RewardsForm(forms.Form):
    """Its fields are whatever was offered. They clean to one `claims`."""

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        for name in self.data:
            if name.startswith("reward-"):
                self.fields[name] = LimitField(MOST_OBJECTIVES, label="How many objectives")

    def clean(self) -> dict[str, Any]:
        return {"claims": {name: count for name, count in self.cleaned_data.items() if count}}
