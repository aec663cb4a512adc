"""The part of a preview that can be corrected: the name, the dice, the rolls and the effects.

A button on a row posts `step`, as "hand:row3". The form carries that out on its own copy of what
was posted, and the page is drawn again from the result. Nothing is stored until a save.
"""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import cache, cached_property, partial
from typing import Any

from django import forms
from django.http import QueryDict

from campaigns.pages.forms import NameField
from campaigns.table_files.rows import (
    EffectsField,
    RowFields,
    Settling,
    Tick,
    fingerprint,
    keys_of,
)
from tables.engine.checks import range_problems
from tables.engine.dice import Dice, DiceError
from tables.engine.effects import Effect
from tables.engine.rulebook import Rulebook
from tables.engine.schema import Row, Table
from tables.forms.row_effects import EffectsEditor
from tables.forms.sourcing import with_sources
from tables.importing.drafts import Draft, DraftRow, quoted
from tables.importing.rolls import LONGEST_ROLL, Span, read_roll
from tables.importing.suggesting import Meaning, Suggester
from tables.wording import describe

EVERY_ROW = "rest"
# Of one table. It keeps a preview quick, and is more than a whole chapter of a book.
MOST_LETTERS_READ = 40_000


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
        prefix: str | None = None,
    ) -> None:
        name = replacing.name if replacing and not draft.original else draft.name
        initial = {"name": name, "dice": draft.dice, "from_book": from_book}
        self.posted = QueryDict(mutable=True) if data is None else data.copy()
        super().__init__(None if data is None else self.posted, initial=initial, prefix=prefix)
        self.draft, self.rules, self.replacing = draft, rules, replacing
        self.meanings = list(_meanings(draft, suggester))
        self.decided: set[int] = set()
        # The one row whose effects are open, by its place.
        self.editors: dict[int, EffectsEditor] = {}
        for place, row in enumerate(draft.rows):
            self.fields[f"roll{place}"] = RollField(
                required=False,
                max_length=LONGEST_ROLL,
                initial=row.roll or "?",
                widget=forms.TextInput({"aria-label": f"Roll for {quoted(row.label)}"}),
            )
            sure = keys_of(self.meanings[place].sure)
            self.fields[f"effects{place}"] = EffectsField(required=False, initial=sure)
            if self.add_prefix(f"row{place}-settled") in self.posted:
                self.decided.add(place)
        if self.is_bound:
            self._take_step()

    def add_prefix(self, field_name: str) -> str:
        """One tick says that every table on the page is from the book."""
        return field_name if field_name == "from_book" else super().add_prefix(field_name)

    def keep_decisions(self, posted: QueryDict) -> None:
        """For a table that is now read another way: rows with the same words stay settled."""
        decisions = {}
        for name in posted:
            if name.endswith("-settled"):
                ticks = name.removesuffix("-settled").replace("row", "effects")
                decisions[posted[name]] = posted.getlist(ticks)
        for place, row in enumerate(self.draft.rows):
            if keys := decisions.get(fingerprint(row)):
                self.initial[f"effects{place}"] = keys
                self.decided.add(place)

    def _take_step(self) -> None:
        verb, _, target = self.posted.get("step", "").partition(":")
        for place in range(len(self.draft.rows)):
            row_id = self.add_prefix(f"row{place}")
            if self.posted.get("open") == row_id and verb != "cancel":
                self._read_open_row(place)
            if place in self.editors or target not in (row_id, EVERY_ROW):
                continue
            settling = self.settling(place)
            if verb == "open" and target == row_id:
                self.editors[place] = EffectsEditor(self.rules, settling.likely or settling.to_save)
            elif verb in ("hand", "nothing") and settling.is_flagged:
                self._decide(place, settling.by_hand if verb == "hand" else settling.nothing_more)

    def _read_open_row(self, place: int) -> None:
        """Any button but the editor's own closes it, unless a field is at fault."""
        editor = EffectsEditor(self.rules)
        editor.read({name: str(value) for name, value in self.posted.items()})
        effects = None if "edit" in self.posted else editor.effects()
        if effects is None:
            self.editors[place] = editor
        else:
            self._decide(place, effects)

    def _decide(self, place: int, effects: Sequence[Effect]) -> None:
        self.posted.setlist(self.add_prefix(f"effects{place}"), keys_of(effects))
        self.decided.add(place)

    def settling(self, place: int) -> Settling:
        field = self[f"effects{place}"]
        ticked: tuple[Effect, ...] = ()
        # The field reports its own fault.
        with suppress(forms.ValidationError):
            ticked = field.field.to_python(field.value()) or ()
        return Settling(self.meanings[place], ticked, place in self.decided)

    @cached_property
    def rows(self) -> list[RowFields]:
        words_for = cache(partial(describe, self.rules))
        rows = []
        for place, row in enumerate(self.draft.rows):
            settling, field = self.settling(place), self[f"effects{place}"]
            shown = [*settling.ticked, *settling.offered]
            ticks = [
                Tick(f"{field.auto_id}_{n}", key, words_for(shown[n]), n < len(settling.ticked))
                for n, key in enumerate(keys_of(shown))
            ]
            roll = self[f"roll{place}"]
            rows.append(RowFields(row, roll, field, ticks, settling, self.editors.get(place)))
        return rows

    @property
    def is_too_wordy(self) -> bool:
        rows = (row for row in self.draft.rows if row.effects is None)
        return sum(len(row.label) + len(row.note) for row in rows) > MOST_LETTERS_READ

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
        for place, row in enumerate(self.draft.rows):
            if span := data[f"roll{place}"]:
                ticked = data[f"effects{place}"]
                effects = Settling(self.meanings[place], ticked, place in self.decided).to_save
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


def _meanings(draft: Draft, suggester: Suggester) -> Iterator[Meaning]:
    letters = 0
    for row in draft.rows:
        letters += len(row.label) + len(row.note)
        if letters > MOST_LETTERS_READ and not row.effects:
            yield Meaning(unread=row.label)
        else:
            yield _meaning_of(row, suggester)


def _meaning_of(row: DraftRow, suggester: Suggester) -> Meaning:
    """Our own files say what each row does, so their words tick nothing."""
    if row.effects:
        return Meaning(row.effects)
    meaning = suggester.meaning(row.label, row.note)
    if row.effects is None:
        return meaning
    return Meaning(offered=(*meaning.sure, *meaning.offered), unread=meaning.unread)
