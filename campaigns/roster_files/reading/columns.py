"""What each column of a roster's sheet holds, going by its heading."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

from campaigns.bands.terms import BandPart, StatColumn, Term
from campaigns.roster_files.names import key_of
from campaigns.roster_files.vocabulary import Heading, Vocabulary
from tables.importing.cells import Cells

# These head the rows' own numbers in one sheet, and how many figures each row is in another.
_NUMBER_OR_COUNT = ("#", "no", "nr")
_BESIDE_A_LIST = {key_of(title) for title in ("casting number", "cast on", "CN", "effect")}


@dataclass(frozen=True)
class Column:
    title: str
    heading: Heading | None = None
    stat: StatColumn | None = None
    # Set where the heading is itself something to have, such as "Shield" or "Level".
    term: Term | None = None

    @property
    def is_known(self) -> bool:
        return bool(self.heading or self.stat or self.term)


def columns_in(row: Cells, vocabulary: Vocabulary) -> list[Column]:
    """The columns that a row heads, or none if it is no row of headings."""
    if sum(map(bool, row)) < 2 or any(map(vocabulary.types.exact, row)):
        return []
    # "Notes" and one more cell is a fact about the band, whatever that cell says.
    first = vocabulary.band_heading(next(filter(None, row)))
    if sum(map(bool, row)) == 2 and (isinstance(first, BandPart) or first == Heading.STASH):
        return []
    columns = []
    for title in row:
        match = vocabulary.things.exact(title)
        term = match.term if match and not match.is_guess else None
        columns.append(
            Column(title, vocabulary.figure_heading(title), vocabulary.stat(title), term)
        )
    known = [column for column in columns if column.is_known]
    says_who = any(column.heading in (Heading.NAME, Heading.TYPE) for column in known)
    is_headings = len(known) > 1 and 2 * len(known) >= sum(map(bool, row))
    return columns if says_who and is_headings else []


def turned(rows: Sequence[Cells]) -> list[Cells]:
    """For a sheet with a column for each figure."""
    width = max(map(len, rows), default=0)
    return [[row[place] if place < len(row) else "" for row in rows] for place in range(width)]


def list_headed_by(row: Cells, vocabulary: Vocabulary) -> BandPart | None:
    """The box whose own table starts here, as under "Skill, Cost, Effect"."""
    first, *others = [text for text in row if text] or [""]
    part = vocabulary.band_heading(first)
    if not (isinstance(part, BandPart) and part.kind and others):
        return None
    for title in others:
        if vocabulary.belongs_in(part, title):
            return None
        is_a_heading = vocabulary.figure_heading(title) or vocabulary.band_heading(title)
        if not (is_a_heading or key_of(title) in _BESIDE_A_LIST):
            return None
    return part


def with_counts(columns: list[Column], rows: Sequence[Cells]) -> tuple[list[Column], str]:
    """The columns, with "No." as a count if its numbers say so; and a remark if that is unsure."""
    titles = [column.title.lower().rstrip(".") for column in columns]
    place = next((place for place, title in enumerate(titles) if title in _NUMBER_OR_COUNT), None)
    if place is None or any(column.heading == Heading.COUNT for column in columns):
        return columns, ""
    numbered = [row for row in rows if _is_number("".join(row[place : place + 1]))]
    numbers = [int(row[place]) for row in numbered]
    steps = {later - number for number, later in pairwise(numbers)}
    if steps <= {1} or set(numbers) == {1}:
        return columns, ""
    title = columns[place].title
    is_one_named = any(_has_a_name(row, columns) for row in numbered if int(row[place]) > 1)
    if min(steps) > 0 or is_one_named:
        return columns, f"“{title}” was read as each row's number. If it is how many, head it Qty."
    counted = [
        *columns[:place],
        replace(columns[place], heading=Heading.COUNT),
        *columns[place + 1 :],
    ]
    return counted, f"“{title}” was read as how many there are of each."


def _is_number(text: str) -> bool:
    return text.isdecimal() and len(text) < 4


def _has_a_name(row: Cells, columns: list[Column]) -> bool:
    pairs = zip(columns, row, strict=False)
    return any(text.strip("-–— ") for column, text in pairs if column.heading == Heading.NAME)
