"""The forms for types of figure, items and skills: a pasted list, or one at a time."""

import csv
import io
from typing import Any, ClassVar

from django import forms

from skirmish.reading.columns import STAT, Layout, Sheet, Splitter
from skirmish.reading.entries import Reader, Reading, read_sheet
from skirmish.rules.content import Profile, Skill, Ware
from skirmish.rules.game import GameRules
from skirmish.rules.wording import changes_in_words
from skirmish.set_up.forms.base import GameForm, tick
from tables.importing.decoding import to_text
from tables.importing.grids import is_workbook, read_grids, refuse_other_formats
from tables.importing.limits import ReadError, check_size

LONGEST_PASTE = 200_000
_FROM_THE_BOOK = "Copied from the book"


def text_of_file(data: bytes, splitter: Splitter) -> str:
    """What would have been pasted. Of a workbook, the sheet with the most headings that fit."""
    check_size(len(data))
    if not is_workbook(data):
        refuse_other_formats(data)
        return to_text(data).text

    def fit(rows: Any) -> int:
        headings = (splitter.roles_in(row) for row in rows[:5])
        return max((len(set(roles)) for roles in headings), default=0)

    rows = max((grid.rows for grid in read_grids(data)), key=fit, default=[])
    text = io.StringIO()
    csv.writer(text, delimiter="\t", lineterminator="\n").writerows(rows)
    return text.getvalue()


class PasteForm(GameForm):
    """Cleans to the `entries`. Even if it is not valid, `readings` has what the preview shows."""

    layout: ClassVar[Layout]
    reader: ClassVar[Reader]

    text = forms.CharField(
        label="Paste or type the list",
        required=False,
        strip=False,
        widget=forms.Textarea({"rows": 7, "spellcheck": "false", "wrap": "off"}),
    )
    file = forms.FileField(label="Or choose a file", required=False, help_text="CSV, xlsx or ods.")
    from_book = tick(_FROM_THE_BOOK, False, help_text="Otherwise they are marked as house rules.")

    sheet: Sheet | None = None
    readings: list[Reading] = []

    @property
    def role_choices(self) -> list[tuple[str, str]]:
        roles = [(role, label) for role, (label, _) in self.layout.roles.items()]
        stats = [(STAT + stat.slug, stat.name) for stat in self.game.stats]
        return [*roles, *stats, ("", "Leave it out")]

    @property
    def shape(self) -> str:
        """What the organiser chose for each column holds only while the columns stay the same."""
        return "|".join(self.sheet.headings) if self.sheet else ""

    def arguments(self, data: dict[str, Any]) -> dict[str, Any]:
        try:
            self.sheet = self._split(data["text"], data["file"])
        except ReadError as error:
            raise forms.ValidationError({"file" if data["file"] else "text": str(error)}) from error
        if not data["file"] and self.data.get("shape") == self.shape:
            offered = dict(self.role_choices)
            for place, guess in enumerate(self.sheet.roles):
                chosen = self.data.get(f"column-{place}", guess)
                self.sheet.roles[place] = chosen if chosen in offered else guess
        self.readings = read_sheet(self.sheet, self.game, type(self).reader)
        entries = [each.entry for each in self.readings if each.entry and not each.faults]
        if not entries or len(entries) < len(self.readings):
            raise forms.ValidationError("Mend the rows that are marked, or take them out.")
        source = "book" if data["from_book"] else "house"
        return {"entries": [entry.model_copy(update={"source": source}) for entry in entries]}

    def _split(self, text: str, upload: Any) -> Sheet:
        splitter = Splitter(self.layout, self.game.stats, self.game.words.money)
        if upload:
            check_size(upload.size)
            text = text_of_file(upload.read(), splitter)
        if len(text) > LONGEST_PASTE:
            raise ReadError(f"This is longer than the limit of {LONGEST_PASTE:,} characters.")
        if not text.strip():
            raise ReadError("Paste a list, or choose a file.")
        # The file's text takes its place in the box, where a row can be mended.
        self.data = {**dict(self.data.items()), "text": text}
        return splitter.split(text)


class EntryForm(GameForm):
    """Its fields are the cells of one pasted row."""

    reader: ClassVar[Reader]
    # By role: a label, its text, and a hint.
    cells: ClassVar[dict[str, tuple[str, str, str]]]
    is_from_book: ClassVar[bool] = False

    def own_fields(self) -> dict[str, forms.Field]:
        fields: dict[str, forms.Field] = {}
        for role, (label, text, hint) in self.cells.items():
            fields[role] = forms.CharField(
                label=label, initial=text, help_text=hint, max_length=1700, required=role == "name"
            )
        return {**fields, "from_book": tick(_FROM_THE_BOOK, self.is_from_book)}

    def stats(self) -> list[forms.BoundField]:
        return self.group(STAT)

    def arguments(self, data: dict[str, Any]) -> dict[str, Any]:
        source = "book" if data.pop("from_book") else "house"
        reading = type(self).reader(data, self.game)
        for role, fault in reading.faults.items():
            self.add_error(role or None, fault)
        return {"entry": reading.entry and reading.entry.model_copy(update={"source": source})}


def cells_of_type(game: GameRules, old: Profile | None) -> dict[str, tuple[str, str, str]]:
    def was(name: str) -> str:
        value = getattr(old, name, None)
        return "" if value is None else str(value)

    scores = old.scores if old else {}
    stats = {
        STAT + stat.slug: (
            stat.short,
            stat.write(scores[stat.slug]) if stat.slug in scores else "",
            "",
        )
        for stat in game.stats
    }
    return {
        "name": ("Name", was("name"), ""),
        "price": (f"Price in {game.words.money}", was("price"), ""),
        **stats,
        "abilities": ("Abilities", ", ".join(old.abilities if old else ()), "With commas between."),
        "rank": ("Class", was("rank"), "Leader, hero, henchman, or one of your own."),
        "fewest": ("Fewest allowed", was("fewest"), ""),
        "most": ("Most allowed", was("most"), "Empty for no limit."),
        "faction": ("Faction", was("faction"), "Empty if any may hire it."),
        "experience": ("Starting experience", was("experience"), ""),
        "note": ("A note", was("note"), ""),
    }


def cells_of_ware(game: GameRules, old: Ware | None) -> dict[str, tuple[str, str, str]]:
    group = old.group if old else ""
    if isinstance(old, Skill):
        group = f"{group} skill".strip()
    price = "" if old is None or old.price is None else str(old.price)
    changes = changes_in_words(old.changes, game.stats) if old else ""
    return {
        "name": ("Name", old.name if old else "", ""),
        "group": ("Kind", group, "Such as weapon or armour. With the word “skill”, it is a skill."),
        "price": ("Price", price, "Empty if it is not for sale."),
        "changes": ("Changes to stats", changes, "“+1 Move” adds to a stat, and “Move 8” sets it."),
        "note": ("Reminder", old.note if old else "", ""),
        "takers": (
            "Who may take it",
            ", ".join(old.takers if old else ()),
            "Classes, types or factions. Empty for anyone.",
        ),
    }
