"""What the set-up's forms share. Their fields depend on the game as it stands."""

from collections.abc import Iterable
from typing import Any, ClassVar, Self

from django import forms

from campaigns.pages.forms import NameField
from skirmish.rules.game import GameRules


class GameForm(forms.Form):
    game: ClassVar[GameRules]

    @classmethod
    def of(cls, game: GameRules, **more: Any) -> type[Self]:
        """A `Verb` takes a class, so this makes one that knows the game."""
        return type(cls.__name__, (cls,), {"game": game, **more})

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields.update(self.own_fields())

    def own_fields(self) -> dict[str, forms.Field]:
        return {}

    def clean(self) -> dict[str, Any]:
        return self.cleaned_data if self.errors else self.arguments(self.cleaned_data)

    def arguments(self, data: dict[str, Any]) -> dict[str, Any]:
        """What the action is given, once every field is sound."""
        raise NotImplementedError

    def group(self, prefix: str) -> list[forms.BoundField]:
        return [self[name] for name in self.fields if name.startswith(prefix)]


def number(label: str, initial: int | None, least: int = 0, most: int = 999, **more: Any) -> Any:
    """It may be left empty. A phone's number pad has no minus, so a signed one asks for none."""
    widget = forms.NumberInput({"inputmode": "numeric"} if least >= 0 else {})
    limits: dict[str, Any] = {"min_value": least, "max_value": most}
    return forms.IntegerField(
        label=label, initial=initial, required=False, widget=widget, **limits, **more
    )


class Words(NameField):
    def __init__(self, label: str, initial: str, longest: int = 80, **more: Any) -> None:
        forms.CharField.__init__(self, label=label, initial=initial, max_length=longest, **more)


def tick(label: str, initial: bool, **more: Any) -> forms.BooleanField:
    return forms.BooleanField(label=label, initial=initial, required=False, **more)


def ticks(label: str, choices: Iterable[tuple[str, str]], initial: Iterable[str]) -> forms.Field:
    return forms.MultipleChoiceField(
        label=label,
        choices=list(choices),
        initial=list(initial),
        required=False,
        widget=forms.CheckboxSelectMultiple,
    )


def rank_choices(ranks: Iterable[str]) -> list[tuple[str, str]]:
    return [(rank, rank.capitalize()) for rank in dict.fromkeys(ranks)]
