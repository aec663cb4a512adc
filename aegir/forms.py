"""The shapes of the companion's forms. The rules are in the actions."""

from collections.abc import Callable
from typing import Any, TypeVar

from django import forms

from aegir.actions.set_up import Seat
from aegir.models import Colour, Play
from aegir.rules.maps import MapError, MappedSea, read_names, read_typed_map
from aegir.system import SeasOfAegir
from campaigns.pages.forms import IdsField, NameField

SEATS = range(1, SeasOfAegir.most_sides + 1)
T = TypeVar("T")


def _read(reader: Callable[[str], T], text: str) -> T:
    try:
        return reader(text)
    except MapError as error:
        raise forms.ValidationError(str(error)) from error


class NamesField(forms.CharField):
    def __init__(self, **kwargs: Any) -> None:
        super().__init__(max_length=1000, required=False, **kwargs)

    def clean(self, value: Any) -> list[str]:
        return _read(read_names, super().clean(value))


class SeaField(NameField):
    """Typed, with the board's Seas as suggestions. A play with a map draws it as a list."""

    def __init__(self, **kwargs: Any) -> None:
        widget = forms.TextInput({"list": "known-seas", "autocomplete": "off"})
        super().__init__(widget=widget, **kwargs)


class RegionField(NameField):
    """Typed, with the Regions that the play has met as suggestions."""

    def __init__(self, **kwargs: Any) -> None:
        super().__init__(widget=_suggesting_regions(), **kwargs)


def _suggesting_regions() -> forms.TextInput:
    return forms.TextInput({"list": "known-regions", "autocomplete": "off"})


class MapForm(forms.Form):
    seas = forms.CharField(
        label="Seas and their Regions",
        help_text="A line for each Sea: its name, a colon or a dash, and the Regions that touch "
        "it, between commas. A Region may be on several lines, and a Sea may have none.",
        max_length=8000,
        required=False,
        strip=False,
        widget=forms.Textarea({"rows": 10, "placeholder": "First Sea: One Region, Another"}),
    )

    def clean_seas(self) -> list[MappedSea]:
        reading = _read(read_typed_map, self.cleaned_data["seas"])
        self.cleaned_data["doubts"] = reading.doubts
        return reading.seas


class SetUpForm(forms.Form):
    god_replaced = forms.ChoiceField(
        label="Aegir replaces",
        choices=[*Play.God.choices, ("", "Nobody: play without him")],
        required=False,
        widget=forms.RadioSelect,
    )
    attribute = forms.ChoiceField(
        label="That god's Monument slot",
        help_text="Look at the God card that he replaces.",
        choices=Play.Attribute.choices,
        required=False,
        widget=forms.RadioSelect,
    )
    with_naglfar = forms.BooleanField(label="Naglfar replaces Loki", required=False)
    use_map = forms.BooleanField(label="Use the saved map", required=False)

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        for seat in SEATS:
            widget = forms.TextInput({"list": "known-players", "autocomplete": "off"})
            self.fields[f"name_{seat}"] = NameField(
                label=f"Player {seat}", required=False, widget=widget
            )
            self.fields[f"colour_{seat}"] = forms.ChoiceField(
                label=f"Colour {seat}", choices=Colour.choices, required=False
            )

    def seats(self) -> list[tuple[forms.BoundField, forms.BoundField]]:
        return [(self[f"name_{seat}"], self[f"colour_{seat}"]) for seat in SEATS]

    def clean(self) -> dict[str, Any]:
        data = self.cleaned_data
        seats = {n: Seat(data.pop(f"name_{n}", ""), data.pop(f"colour_{n}", "")) for n in SEATS}
        for number, seat in seats.items():
            if seat.name and not seat.colour and not self.has_error(f"colour_{number}"):
                self.add_error(f"colour_{number}", "Choose a colour.")
        data["seats"] = [seat for seat in seats.values() if seat.name]
        return data


class SeasBySeatForm(forms.Form):
    """A Sea for each seat, which clean to one `seas`."""

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        for seat in SEATS:
            self.fields[f"sea_{seat}"] = SeaField(required=False)

    def clean(self) -> dict[str, Any]:
        data = self.cleaned_data
        data["seas"] = {seat: data.pop(f"sea_{seat}", "") for seat in SEATS}
        return data


class PlacingForm(SeasBySeatForm):
    naglfar = SeaField(label="Naglfar", required=False)


class SeveralForm(SeasBySeatForm):
    active = forms.UUIDField(label="The active player", widget=forms.Select)


class PlayerForm(forms.Form):
    player = forms.UUIDField(widget=forms.Select)


class SailForm(PlayerForm):
    sea = SeaField(label="Sail to")


class GatherForm(PlayerForm):
    snekkars = IdsField(required=False)


class HolderForm(forms.Form):
    player = forms.UUIDField(required=False)


class LevelForm(forms.Form):
    level = forms.IntegerField()


class BattleForm(forms.Form):
    seas = IdsField(label="Which of these Seas touch the battle's Region?", required=False)
    region = RegionField(
        label="The Region",
        help_text="Optional. It is remembered, and Seas already known to touch it need no tick.",
        required=False,
    )


class SpendForm(PlayerForm):
    sea = forms.UUIDField()


class MappedEventForm(forms.Form):
    """One list of every Region with each Sea that it touches, so an Event is a single choice."""

    # Tidied names never hold a tab.
    SEPARATOR = "\t"

    card = forms.CharField(
        label="The Region on the Event card",
        help_text="Where it touches several Seas, the active player chooses.",
        max_length=200,
        strip=False,
        widget=forms.Select,
    )

    def clean(self) -> dict[str, Any]:
        region, _, sea = self.cleaned_data.get("card", "").partition(self.SEPARATOR)
        return {"region": NameField(required=False).clean(region), "sea": sea}


class AskedEventForm(forms.Form):
    region = RegionField(label="The Region on the Event card")
    sea = SeaField(
        label="A Sea that touches it",
        help_text="The active player chooses among several. "
        "Leave it blank if there is none, or if you have named it for this Region before.",
        required=False,
    )
    regions = NamesField(
        label="Regions that touch the Sea where Naglfar ends up",
        help_text="Optional, between commas. They join those already known.",
        widget=_suggesting_regions(),
    )


class HuntForm(PlayerForm):
    hero_region = NameField(label="The Hero's Region", required=False, widget=forms.Select)
    hero_is_near = forms.BooleanField(
        label="The Hero is in a Region that touches Naglfar's Sea", required=False
    )


class RuneForm(HuntForm):
    sea = SeaField(label="Send Naglfar to")
    regions = NamesField(
        label="Regions that touch that Sea",
        help_text="Optional, between commas. They join those already known.",
        widget=_suggesting_regions(),
    )


class ShoresForm(forms.Form):
    monuments = NamesField(help_text="Blank if none does.")
    realms = NamesField(help_text="Blank if none does.")
    regions = NamesField(help_text="Optional.", widget=_suggesting_regions())


class SeaForm(forms.Form):
    sea = forms.UUIDField()


class CorrectSeaForm(SeaForm):
    name = NameField(help_text="Give it another Sea's name to make the two one.")
    regions = NamesField(label="Regions that touch it", widget=_suggesting_regions())
    is_whole = forms.BooleanField(label="No other Region touches it", required=False)


class MonstersForm(PlayerForm):
    slain = forms.IntegerField(required=False)
    change = forms.IntegerField(required=False)


class HuntEndForm(forms.Form):
    slain = forms.BooleanField(required=False)


class RenameForm(forms.Form):
    name = NameField()
