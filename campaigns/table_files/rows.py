"""One row of a preview: the effects that are ticked or on offer, and whether it is settled."""

import hashlib
import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

from django import forms
from pydantic import TypeAdapter, ValidationError

from tables.engine.effects import AnyEffect, ByHand, Die, Effect, Nothing
from tables.engine.figure_effects import LoseItems
from tables.engine.schema import MOST_EFFECTS
from tables.forms.row_effects import EffectsEditor
from tables.importing.drafts import DraftRow
from tables.importing.suggesting import Meaning

_EFFECT: TypeAdapter[Effect] = TypeAdapter(AnyEffect)
_GEAR = re.compile(r"\b(?:gear|equipment|weapons|items|possessions|belongings)\b", re.IGNORECASE)


def keys_of(effects: Sequence[Effect]) -> list[str]:
    """A tick box's value holds its effect, so that what is saved is what was shown."""
    return [f"{place}{effect.model_dump_json()}" for place, effect in enumerate(effects)]


def effects_in(keys: Sequence[str]) -> tuple[Effect, ...]:
    """Or `ValidationError`."""
    return tuple(_effect_in(key.lstrip("0123456789")) for key in keys)


@lru_cache(maxsize=256)
def _effect_in(json: str) -> Effect:
    return _EFFECT.validate_json(json)


def fingerprint(row: DraftRow) -> str:
    """Knows a settled row again after the text around it has changed."""
    return hashlib.sha256(repr((row.label, row.note)).encode()).hexdigest()[:16]


class EffectsField(forms.Field):
    widget = forms.CheckboxSelectMultiple

    def to_python(self, value: Any) -> tuple[Effect, ...]:
        if len(value or ()) > MOST_EFFECTS:
            raise forms.ValidationError(f"A row can have at most {MOST_EFFECTS} effects.")
        try:
            return effects_in(value or ())
        except ValidationError as error:
            raise forms.ValidationError("The rules have changed. Check these again.") from error


@dataclass(frozen=True)
class Settling:
    """Where one row stands."""

    meaning: Meaning
    ticked: tuple[Effect, ...]
    # A person has pressed one of its buttons.
    is_decided: bool = False

    @property
    def is_partial(self) -> bool:
        """Some of it is ticked and some unread, and nobody has touched it."""
        is_untouched = not self.is_decided and self.ticked == self.meaning.sure
        return bool(self.ticked and self.meaning.unread and is_untouched)

    @property
    def likely(self) -> tuple[Effect, ...]:
        """Effects that wait for one tap, and are taken together or not at all."""
        return self.meaning.offered if self.meaning.is_likely and not self.ticked else ()

    @property
    def is_flagged(self) -> bool:
        return not self.ticked or self.is_partial

    @property
    def offered(self) -> list[Effect]:
        if self.is_decided and self.ticked:
            return []
        suggested = (*self.meaning.sure, *self.meaning.offered)
        return [effect for effect in suggested if effect not in self.ticked]

    @property
    def by_hand(self) -> tuple[Effect, ...]:
        if self.is_partial:
            return (*self.ticked, ByHand(text=self.meaning.unread[:1000]))
        return (ByHand(),)

    @property
    def nothing_more(self) -> tuple[Effect, ...]:
        return self.ticked or self.likely or (Nothing(),)

    @property
    def to_save(self) -> tuple[Effect, ...]:
        """Half a rule must never pass for the whole. A row with no effect is by hand anyway."""
        return self.by_hand if self.is_partial else self.ticked


@dataclass(frozen=True)
class Tick:
    id: str
    value: str
    words: str
    is_ticked: bool


@dataclass
class RowFields:
    row: DraftRow
    roll: forms.BoundField
    effects: forms.BoundField
    # For the page to draw. The widget takes seconds over a long table's thousands of boxes.
    ticks: Sequence[Tick] = ()
    settling: Settling | None = None
    editor: EffectsEditor | None = None
    # The next row that is flagged, going round the page.
    next_id: str = ""

    @property
    def id(self) -> str:
        return self.roll.html_name.replace("roll", "row")

    @property
    def name(self) -> str:
        return re.split(r"(?<=[:.!]) ", self.row.label, maxsplit=1)[0]

    @property
    def rule(self) -> str:
        """The rest of the label, after its name."""
        return self.row.label.removeprefix(self.name)

    @property
    def speaks_of_the_deads_gear(self) -> bool:
        """With no effect that takes it, the campaign's rules decide what becomes of it."""
        ticked = self.settling.ticked if self.settling else ()
        is_death = any(isinstance(effect, Die) for effect in ticked)
        is_lost = any(isinstance(effect, LoseItems) for effect in ticked)
        return is_death and not is_lost and bool(_GEAR.search(self.row.label))

    @property
    def is_flagged(self) -> bool:
        """A row whose roll was emptied is left out, so it needs no settling."""
        return bool(self.settling and self.settling.is_flagged and self.roll.value())

    @property
    def fingerprint(self) -> str:
        return fingerprint(self.row)
