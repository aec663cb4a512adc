"""The grid as its template draws it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any

from campaigns.bands.cards import FigureCard
from campaigns.bands.scribe import NOTES
from campaigns.bands.terms import ITEM
from campaigns.roster_files.drafts import Draft, Outcome
from campaigns.roster_files.forms import BandForm, Fields
from campaigns.roster_files.listing import Line
from campaigns.roster_files.questions import BAND, STASH, Question, Questions
from campaigns.roster_files.transcribing.job import Way
from campaigns.roster_files.vocabulary import Vocabulary


@dataclass
class Said:
    """All that the page says at one place."""

    errors: Sequence[str] = ()
    questions: Sequence[Question] = ()
    hints: Sequence[str] = ()


@dataclass
class Row:
    line: Line
    said: Said = field(default_factory=Said)
    # The type's name, as the list of types has it. One that is not there is added to the list.
    type: str = ""
    stats: Sequence[dict[str, str]] = ()
    card: FigureCard | None = None


@dataclass
class Box:
    name: str
    label: str
    text: str
    said: Said
    is_notes: bool = False


class Grid:
    def __init__(
        self, number: int, fields: Fields, draft: Draft, outcome: Outcome, blank_lines: int
    ) -> None:
        self.prefix, self.fields, self.draft, self.outcome = f"b{number}", fields, draft, outcome
        self.vocabulary: Vocabulary = outcome.job.vocabulary
        self.questions = outcome.job.questions
        if draft.way == Way.WHOLE:
            # It comes row for row, so nothing in it has to be matched.
            self.questions = Questions({})
            self.questions.errors[BAND] = [error for _, error in draft.errors]
        for place, difference in outcome.differences():
            self.questions.hint(place, difference)
        self.types = [term.name for term in self.vocabulary.types.terms]
        self.rows = [*self._rows(), *self._blank_rows(blank_lines)]
        self.form = BandForm(initial=fields, prefix=self.prefix, use_required_attribute=False)
        system = self.vocabulary.system
        self.form.fields["name"].label = f"Name of the {system.band_word}"
        self.form.fields["money"].label = system.currency.capitalize() or "Money"

    def said_at(self, place: str) -> Said:
        questions = self.questions
        return Said(questions.errors[place], questions.asked[place], questions.hints[place])

    @property
    def said(self) -> Said:
        return self.said_at(BAND)

    @property
    def to_look_at(self) -> int:
        return len(self.questions.every) + len(self.questions.every_error)

    @property
    def is_held_up(self) -> bool:
        """Whether something has no answer to suggest."""
        return bool(self.questions.every_error) or any(not q.chosen for q in self.questions.every)

    @property
    def is_new(self) -> bool:
        return self.draft.way == Way.NEW

    @property
    def example(self) -> str:
        """In the game's own words."""
        terms = self.vocabulary.things.terms
        item = next((t.name for t in terms if t.kind == ITEM and t.name.isalpha()), "")
        injury = next((term.name for term in terms if term.stat), "")
        change = next((f"+1 {term.name}" for term in self.vocabulary.changes.terms), "")
        return ", ".join(filter(None, (item and f"2 × {item}", change, injury, "dead")))

    @property
    def size(self) -> int:
        return len(self.outcome.job.band.figures)

    @property
    def value(self) -> int:
        return sum(row.card.value for row in self.rows if row.card and row.card.figure.is_active)

    @property
    def warnings(self) -> list[str]:
        job = self.outcome.job
        return list(job.scribe.warnings(job.band)) if job.band.figures else []

    def _rows(self) -> Iterator[Row]:
        figures = {each.line.key: figure for each, figure in self.outcome.pairs}
        for line in self.draft.listing.lines:
            figure = figures.get(line.key)
            card = self.vocabulary.system.card(self.outcome.job.band, figure) if figure else None
            match = self.vocabulary.types.exact(line.type)
            is_listed = match and not match.is_guess and self.draft.way in (Way.NEW, Way.PAST)
            kind = match.term.name if match and is_listed else line.type
            yield Row(line, self.said_at(line.key), kind, self._stats(line, card), card)

    def _blank_rows(self, count: int) -> Iterator[Row]:
        taken, number = {line.key for line in self.draft.listing.lines}, 0
        for _ in range(count):
            while (key := f"n{(number := number + 1)}") in taken:
                continue
            yield Row(Line(key=key), stats=self._stats(Line(), None))

    def _stats(self, line: Line, card: FigureCard | None) -> list[dict[str, str]]:
        ruled = {stat.label: stat.value for stat in card.stats} if card else {}
        return [
            {
                "key": stat.key,
                "label": stat.label,
                # A number pad has no minus sign.
                "keys": "text" if stat.is_signed else "decimal",
                "typed": line.stats.get(stat.key, ""),
                "ruled": ruled.get(stat.label, ""),
            }
            for stat in self.vocabulary.stats
        ]

    @property
    def line_keys(self) -> str:
        return " ".join(row.line.key for row in self.rows)

    @property
    def boxes(self) -> list[Box]:
        listing, word = self.draft.listing, self.vocabulary.system.stash_word
        boxes = [Box("stash", word[:1].upper() + word[1:], listing.stash, self.said_at(STASH))]
        for part in self.vocabulary.parts:
            text, said = listing.parts.get(part.key, ""), self.said_at(part.key)
            boxes.append(Box(f"part-{part.key}", part.label, text, said, part.key == NOTES))
        return boxes

    @property
    def hidden(self) -> list[tuple[str, Any]]:
        carried = ("total", "loose", "origin", "file", "filed", "was")
        return [(name, self.fields[name]) for name in carried if self.fields.get(name)]
