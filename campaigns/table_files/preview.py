"""The preview of an import: how the file is read, and a form for each table that it would save."""

import hashlib
from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cached_property

from django.http import QueryDict

from campaigns.table_files.forms import EVERY_ROW, TableForm
from campaigns.table_files.rows import RowFields
from campaigns.table_files.sources import Source
from tables.editing import new_slug
from tables.engine.rulebook import Rulebook
from tables.engine.schema import MOST_ROWS, Table
from tables.importing.decoding import ENCODINGS
from tables.importing.drafts import Draft, Question
from tables.importing.reader import read_tables
from tables.importing.suggesting import Suggester, plain_name
from tables.models import RuleSet
from tables.pieces import TABLE

NEW = "+new"
LEFT_OUT = "+skip"
# A file with more than this is shown and saved a batch at a time.
TABLES_A_PAGE = 5


@dataclass(frozen=True)
class Asked:
    question: Question
    chosen: str


@dataclass
class Part:
    """One of the tables on the page, and where it would go."""

    preview: "RulesPreview"
    number: str
    draft: Draft
    replacing: Table | None
    # Blank for one that is left out.
    slug: str

    @property
    def target(self) -> str:
        return self.replacing.slug if self.replacing else NEW if self.slug else LEFT_OUT

    @property
    def prefix(self) -> str | None:
        return None if self.number == self.preview.number else f"t{self.number}"

    @property
    def reading_field(self) -> str:
        return f"{self.prefix}-reading" if self.prefix else "reading"

    @property
    def questions(self) -> list[Asked]:
        answers = self.preview.answers
        return [
            Asked(question, "" if question.is_open(answers) else question.answer(answers))
            for question in self.draft.findings.questions
        ]

    @cached_property
    def reading(self) -> str:
        """Changes when the rows do, so that edits never land on rows that they were not made to."""
        slugs = [part.slug for part in self.preview.parts]
        shown = (self.number, self.target, slugs, self.draft.name, self.draft.dice, self.draft.rows)
        return hashlib.sha256(repr(shown).encode()).hexdigest()

    @cached_property
    def form(self) -> TableForm:
        """Bound to what was typed, unless the table is now read another way."""
        preview, posted = self.preview, self.preview.posted
        rules = preview.rules_to_be
        titles = {part.draft.name: part.slug for part in preview.kept}
        form = TableForm(
            posted if posted.get(self.reading_field) == self.reading else None,
            draft=self.draft,
            rules=rules,
            replacing=self.replacing,
            suggester=Suggester(
                rules, preview.currency, rules.tables.get(self.slug), titles=titles
            ),
            from_book="from_book" in posted
            or ("book" in preview.query and "previewed" not in posted),
            prefix=self.prefix,
        )
        if not form.is_bound:
            form.keep_decisions(posted)
        return form


class RulesPreview:
    """All of it follows from the source and the posted answers. It raises `ReadError`."""

    encodings = ENCODINGS

    def __init__(
        self,
        rule_set: RuleSet,
        rules: Rulebook,
        currency: str,
        source: Source,
        posted: QueryDict,
        query: Mapping[str, object],
    ) -> None:
        self.rule_set, self.rules, self.currency = rule_set, rules, currency
        self.source, self.posted, self.query = source, posted, query
        self.answers = {key: str(value) for key, value in posted.items()}
        # Pasted text was encoded here, so there is nothing to detect.
        encoding = "" if source.file_name else "utf-8"
        drafts = read_tables(source.data, source.file_name, answers=self.answers, encoding=encoding)
        self.drafts = {str(number): draft for number, draft in enumerate(drafts, 1)}
        self.batches = _batches(self.drafts)
        self.saved = [number for number in self.batches if number in posted.getlist("saved")]
        self.number = posted.get("which", "") if posted.get("which") in self.batches else "1"
        self.parts: list[Part] = []
        for number in self.batches[self.number]:
            self.parts.append(self._part(number))
        self.kept = [part for part in self.parts if part.slug]

    def _part(self, number: str) -> Part:
        draft, chosen = self.drafts[number], self.posted.get(f"target{number}")
        if chosen == LEFT_OUT:
            return Part(self, number, draft, None, "")
        taken = [part.slug for part in self.parts]
        replacing = self.rules.tables.get(chosen) if chosen else self._likeliest_target(number)
        if replacing and (chosen or replacing.slug not in taken):
            return Part(self, number, draft, replacing, replacing.slug)
        return Part(self, number, draft, None, new_slug(self.rule_set, TABLE, draft.name, taken))

    def _likeliest_target(self, number: str) -> Table | None:
        tables, draft = self.rules.tables, self.drafts[number]
        asked_for = tables.get(str(self.query.get("replace")))
        if asked_for and len(self.drafts) == 1:
            return asked_for
        slug = draft.original.slug if draft.original else ""
        name = plain_name(draft.name)
        namesake = next((t for t in tables.values() if plain_name(t.name) == name), None)
        return tables.get(slug) or namesake or (asked_for if number == "1" else None)

    @cached_property
    def rules_to_be(self) -> Rulebook:
        """With an empty table for each new one, so that a row on the page can roll on it."""
        tables = dict(self.rules.tables)
        for part in self.kept:
            empty = Table.model_construct(
                slug=part.slug, name=part.draft.name, dice=part.draft.dice, source="house", rows=()
            )
            tables.setdefault(part.slug, empty)
        return replace(self.rules, tables=tables)

    @property
    def targets(self) -> dict[str, str]:
        tables = self.rules.tables.values()
        targets = {NEW: "A new table", **{t.slug: f"A replacement for {t.name}" for t in tables}}
        return targets | ({LEFT_OUT: "Nothing: leave it out"} if len(self.drafts) > 1 else {})

    @property
    def batch_names(self) -> dict[str, str]:
        return {
            first: ", ".join(self.drafts[number].name for number in numbers)
            for first, numbers in self.batches.items()
        }

    @cached_property
    def rows(self) -> list[RowFields]:
        """Those of every table. Only one may be open, since the editor's fields have one name."""
        rows = [row for part in self.kept for row in part.form.rows]
        opened = [row for row in rows if row.editor]
        for row in opened if len(opened) > 1 else ():
            if row.id != self.posted.get("open"):
                row.editor = None
        return rows

    @cached_property
    def flagged(self) -> list[RowFields]:
        flagged = [row for row in self.rows if row.is_flagged]
        for row, following in zip(flagged, flagged[1:] + flagged[:1], strict=True):
            row.next_id = "" if following is row else following.id
        return flagged

    @property
    def has_likely_rows(self) -> bool:
        """Each of those needs a look of its own, so they are never settled all at once."""
        return any(row.settling and row.settling.likely for row in self.flagged)

    @cached_property
    def focus(self) -> str:
        """The row to go to: the open one, or the next flagged after one that was settled."""
        for row in self.rows:
            if row.editor:
                return "" if "edit" in self.posted else row.id
        verb, _, target = self.posted.get("step", "").partition(":")
        ids = [row.id for row in self.rows]
        if target == EVERY_ROW or target not in ids:
            return ""
        later = [row for row in self.rows[ids.index(target) :] if row.is_flagged]
        onward = later or self.flagged
        return onward[0].id if onward and verb != "cancel" else target

    def next_posted(self) -> QueryDict | None:
        """What to post for the file's next tables, once these are saved."""
        saved = [*self.saved, self.number]
        waiting = [number for number in self.batches if number not in saved]
        if not waiting:
            return None
        posted = self.posted.copy()
        posted.setlist("saved", saved)
        posted["which"] = waiting[0]
        return posted


def _batches(drafts: Mapping[str, Draft]) -> dict[str, list[str]]:
    """The numbers of the tables that share a page, by that of the first."""
    batches: list[list[str]] = []
    rows = 0
    for number, draft in drafts.items():
        rows += len(draft.rows)
        if not batches or len(batches[-1]) == TABLES_A_PAGE or rows > MOST_ROWS:
            batches.append([])
            rows = len(draft.rows)
        batches[-1].append(number)
    return {numbers[0]: numbers for numbers in batches}
