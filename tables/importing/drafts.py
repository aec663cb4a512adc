"""A table on its way in, with everything that was repaired or is in doubt."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from tables.engine.checks import range_problems
from tables.engine.effects import Effect
from tables.engine.schema import Row, Table
from tables.importing.rolls import Span

# The chosen option, by `Question.key`.
Answers = Mapping[str, str]


@dataclass(frozen=True)
class Question:
    """A doubt that only the table's owner can settle. Until then the first option stands."""

    key: str
    text: str
    options: Mapping[str, str]
    # Otherwise the first option is nearly certain, and the others are only on offer.
    needs_answer: bool = True

    def answer(self, answers: Answers) -> str:
        given = answers.get(self.key, "")
        return given if given in self.options else next(iter(self.options))

    def is_open(self, answers: Answers) -> bool:
        return self.needs_answer and answers.get(self.key) not in self.options

    def __str__(self) -> str:
        first, *others = self.options.values()
        return f"{self.text} Taken as: {first}. It could be: {'; '.join(others)}."


@dataclass
class Findings:
    """What the reader has to say about one table."""

    repairs: list[str] = field(default_factory=list)
    questions: list[Question] = field(default_factory=list)
    # Ordinary things, such as a footer that was left out.
    remarks: list[str] = field(default_factory=list)
    # How a text file was decoded, where its owner may choose again but is not asked.
    encoding: str = ""

    def ask(self, question: Question, answers: Answers) -> str:
        self.questions.append(question)
        return question.answer(answers)

    def add(self, other: "Findings") -> None:
        self.repairs += other.repairs
        self.questions += other.questions
        self.remarks += other.remarks
        self.encoding = self.encoding or other.encoding


@dataclass
class FoundRow:
    roll: str
    label: str
    note: str = ""


@dataclass
class Found:
    """A table as a file has it."""

    rows: list[FoundRow] = field(default_factory=list)
    name: str = ""
    note: str = ""
    # The words over the rolls, which may name the dice.
    heading: str = ""
    findings: Findings = field(default_factory=Findings)


@dataclass(frozen=True)
class DraftRow:
    # None where `written` is not a roll.
    span: Span | None
    written: str
    label: str
    note: str = ""
    # None where the file's format has no effects.
    effects: tuple[Effect, ...] | None = None

    @property
    def roll(self) -> str:
        return str(self.span) if self.span else self.written


@dataclass(frozen=True)
class Draft:
    name: str
    dice: str
    note: str
    rows: tuple[DraftRow, ...]
    findings: Findings = field(default_factory=Findings)
    # The whole table, where the file is one of our own.
    original: Table | None = None

    @classmethod
    def of(cls, table: Table) -> "Draft":
        rows = tuple(
            DraftRow(Span(r.low, r.high), r.span, r.label, r.note, r.effects) for r in table.rows
        )
        return cls(table.name, table.dice, table.note, rows, original=table)

    @property
    def problems(self) -> list[str]:
        """What must be put right before it can be saved."""
        rows = tuple(
            Row(low=row.span.low, high=row.span.high, label=row.label, source="house")
            for row in self.rows
            if row.span
        )
        table = Table(slug="draft", name=self.name, dice=self.dice, source="house", rows=rows)
        unread = [
            f"the roll for {quoted(row.label)} cannot be read: {quoted(row.written)}"
            for row in self.rows
            if row.span is None
        ]
        return [*unread, *range_problems(table)]

    @property
    def warnings(self) -> list[str]:
        """Every repair, doubt and problem, for a reader who cannot be asked."""
        return [
            *self.findings.repairs,
            *(str(question) for question in self.findings.questions if question.needs_answer),
            *(f"It cannot be saved while {problem}." for problem in self.problems),
        ]


def quoted(text: str) -> str:
    """The start of some words from the file, on one line, for a message."""
    words = " ".join(text[:200].split())
    return f"“{words}”" if len(words) <= 60 else f"“{words[:59]}…”"
