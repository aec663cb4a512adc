"""The part of a preview that can be corrected: the name, the dice, the rolls and the effects."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache, partial
from typing import Any

from django import forms
from django.http import QueryDict

from campaigns.pages.forms import NameField
from tables.engine.checks import range_problems
from tables.engine.dice import Dice, DiceError
from tables.engine.rulebook import Rulebook
from tables.engine.schema import Row, Table
from tables.forms.sourcing import with_sources
from tables.importing.drafts import Draft, DraftRow, quoted
from tables.importing.rolls import LONGEST_ROLL, Span, read_roll
from tables.importing.suggesting import Suggester, Suggestion
from tables.wording import describe


class DiceField(forms.CharField):
    def clean(self, value: Any) -> str:
        try:
            return str(Dice.parse(super().clean(value)))
        except DiceError as error:
            raise forms.ValidationError(str(error)) from error


class RollField(forms.CharField):
    """Cleans to a span, or to None for a row that is left out."""

    def clean(self, value: Any) -> Span | None:
        if not (text := super().clean(value)):
            return None
        spans = read_roll(text)
        if len(spans) != 1 or spans[0].is_backwards:
            raise forms.ValidationError("Write one roll or range, such as 7, 2-4 or 11 or more.")
        return spans[0]


@dataclass(frozen=True)
class Tick:
    id: str
    value: str
    words: str
    is_ticked: bool


@dataclass(frozen=True)
class RowFields:
    row: DraftRow
    roll: forms.BoundField
    effects: forms.BoundField
    choices: Sequence[tuple[str, str]] = ()

    @property
    def ticks(self) -> list[Tick]:
        """For the page to draw. The widget takes seconds over a long table's thousands of boxes."""
        ticked = self.effects.value() or ()
        field_id = self.effects.auto_id
        return [
            Tick(f"{field_id}_{place}", key, words, key in ticked)
            for place, (key, words) in enumerate(self.choices)
        ]


class TableForm(forms.Form):
    name = NameField()
    dice = DiceField(max_length=16)
    from_book = forms.BooleanField(
        label="Copied from the book",
        required=False,
        help_text="Otherwise what is new is marked as a house rule.",
    )

    def __init__(
        self,
        data: QueryDict | None,
        *,
        draft: Draft,
        rules: Rulebook,
        replacing: Table | None,
        suggester: Suggester,
        from_book: bool,
    ) -> None:
        name = replacing.name if replacing and not draft.original else draft.name
        super().__init__(data, initial={"name": name, "dice": draft.dice, "from_book": from_book})
        self.draft, self.replacing = draft, replacing
        self.offers = [self._offers(row, suggester) for row in draft.rows]
        words_for = cache(partial(describe, rules))
        self.choices = [
            [(key, words_for(offer.effect)) for key, offer in offers.items()]
            for offers in self.offers
        ]
        for place, (row, offers) in enumerate(zip(draft.rows, self.offers, strict=True)):
            self.fields[f"roll{place}"] = RollField(
                required=False,
                max_length=LONGEST_ROLL,
                initial=row.roll or "?",
                widget=forms.TextInput({"aria-label": f"Roll for {quoted(row.label)}"}),
            )
            self.fields[f"effects{place}"] = forms.MultipleChoiceField(
                required=False,
                choices=self.choices[place],
                initial=[key for key, offer in offers.items() if offer.is_sure],
                widget=forms.CheckboxSelectMultiple,
                error_messages={"invalid_choice": "The rules have changed. Check these again."},
            )

    def _offers(self, row: DraftRow, suggester: Suggester) -> dict[str, Suggestion]:
        """By a key that holds the effect itself, so that only what was shown can be saved."""
        if row.effects is None:
            offers = suggester.suggest(row.label, row.note)
        else:
            offers = [Suggestion(effect) for effect in row.effects]
        return {f"{n}{offer.effect.model_dump_json()}": offer for n, offer in enumerate(offers)}

    @property
    def rows(self) -> list[RowFields]:
        return [
            RowFields(row, self[f"roll{place}"], self[f"effects{place}"], self.choices[place])
            for place, row in enumerate(self.draft.rows)
        ]

    @property
    def problems(self) -> list[str]:
        """Gaps and overlaps, in the rolls as they now stand."""
        if not self.is_bound:
            return self.draft.problems
        return list(range_problems(self.table("draft"))) if self.is_valid() else []

    def clean(self) -> dict[str, Any]:
        rolls = (self.cleaned_data.get(f"roll{place}") for place in range(len(self.draft.rows)))
        if not (self.errors or any(rolls)):
            self.add_error("roll0", "Keep at least one row.")
        return self.cleaned_data

    def table(self, slug: str) -> Table:
        data, original = self.cleaned_data, self.draft.original
        rows = []
        for place, (row, offers) in enumerate(zip(self.draft.rows, self.offers, strict=True)):
            if span := data[f"roll{place}"]:
                effects = tuple(offers[k].effect for k in offers if k in data[f"effects{place}"])
                words = {"label": row.label, "note": row.note}
                rows.append(Row(**span._asdict(), **words, source="house", effects=effects))
        # Only our own files say what to do when a table runs out, or when it is rolled.
        settings = original or self.replacing
        table = Table(
            slug=slug,
            name=data["name"],
            dice=data["dice"],
            source="house",
            note=self.draft.note,
            rows=tuple(rows),
            when_exhausted=settings.when_exhausted if settings else "",
            in_post_game=settings.in_post_game if settings else False,
        )
        names = {"slug": slug, "name": table.name}
        earlier = [each.model_copy(update=names) for each in (original, self.replacing) if each]
        return with_sources(table, earlier, from_book=data["from_book"])
