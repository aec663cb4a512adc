"""The preview of an import: how the file is read, and the form that saves one of its tables."""

import hashlib
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property

from django.http import QueryDict

from campaigns.pages.access import Access
from campaigns.table_files.forms import TableForm
from campaigns.table_files.sources import Source
from tables.engine.schema import Table
from tables.importing.decoding import ENCODINGS
from tables.importing.drafts import Draft, Question
from tables.importing.reader import read_tables
from tables.importing.suggesting import Suggester, plain_name

NEW = "+new"


@dataclass(frozen=True)
class Asked:
    question: Question
    chosen: str


class Preview:
    """All of it follows from the source and the posted answers. It raises `ReadError`."""

    encodings = ENCODINGS

    def __init__(
        self, access: Access, source: Source, posted: QueryDict, query: Mapping[str, object]
    ) -> None:
        self.access, self.source, self.posted, self.query = access, source, posted, query
        self.rules = access.campaign.rules
        self.answers = {key: str(value) for key, value in posted.items()}
        # Pasted text was encoded here, so there is nothing to detect.
        encoding = "" if source.file_name else "utf-8"
        drafts = read_tables(source.data, source.file_name, answers=self.answers, encoding=encoding)
        self.drafts = {str(number): draft for number, draft in enumerate(drafts, 1)}
        self.saved = [number for number in self.drafts if number in posted.getlist("saved")]
        self.number = posted.get("which", "") if posted.get("which") in self.drafts else "1"

    @property
    def draft(self) -> Draft:
        return self.drafts[self.number]

    @cached_property
    def replacing(self) -> Table | None:
        tables = self.rules.tables
        if chosen := self.posted.get(f"target{self.number}"):
            return tables.get(chosen)
        asked_for = tables.get(str(self.query.get("replace")))
        if asked_for and len(self.drafts) == 1:
            return asked_for
        slug = self.draft.original.slug if self.draft.original else ""
        name = plain_name(self.draft.name)
        namesake = next((t for t in tables.values() if plain_name(t.name) == name), None)
        return tables.get(slug) or namesake or (asked_for if self.number == "1" else None)

    @property
    def targets(self) -> dict[str, str]:
        tables = self.rules.tables.values()
        return {NEW: "A new table", **{t.slug: f"A replacement for {t.name}" for t in tables}}

    @property
    def questions(self) -> list[Asked]:
        return [
            Asked(question, "" if question.is_open(self.answers) else question.answer(self.answers))
            for question in self.draft.findings.questions
        ]

    @cached_property
    def reading(self) -> str:
        """Changes when the rows do, so that edits never land on rows that they were not made to."""
        target = self.replacing.slug if self.replacing else NEW
        shown = (self.number, target, self.draft.name, self.draft.dice, self.draft.rows)
        return hashlib.sha256(repr(shown).encode()).hexdigest()

    @cached_property
    def form(self) -> TableForm:
        """Bound to what was typed, unless the table is now read another way."""
        return TableForm(
            self.posted if self.posted.get("reading") == self.reading else None,
            draft=self.draft,
            rules=self.rules,
            replacing=self.replacing,
            suggester=Suggester(self.rules, self.access.system.currency, self.replacing),
            from_book="from_book" in self.posted
            or ("book" in self.query and "reading" not in self.posted),
        )

    def next_posted(self) -> QueryDict | None:
        """What to post for the next table in the file, once this one is saved."""
        saved = [*self.saved, self.number]
        waiting = [number for number in self.drafts if number not in saved]
        if not waiting:
            return None
        posted = self.posted.copy()
        posted.setlist("saved", saved)
        posted["which"] = waiting[0]
        return posted
