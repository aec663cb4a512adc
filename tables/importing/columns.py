"""Which columns of a block of cells hold the rolls, the results and the notes."""

import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import compress, pairwise

from tables.importing.cells import Cells
from tables.importing.dice_names import is_roll_heading
from tables.importing.drafts import FoundRow
from tables.importing.rolls import Span, read_roll, readings

_LOW_HEADING = re.compile(r"\b(?:low|lowest|min|minimum|from|start|von)\b")
_HIGH_HEADING = re.compile(r"\b(?:high|highest|max|maximum|to|end|bis)\b")
_RESULT_HEADINGS = {"result", "results", "label", "name", "outcome", "ergebnis", "resultat"}
WEIGHT_HEADINGS = {
    "weight", "weights", "weighting", "chance", "odds", "probability", "frequency", "likelihood",
    "gewicht",
}  # fmt: skip
_NOTE_HEADINGS = {"", "note", "notes", "description", "details", "effect", "effects"}
_LONGEST_HEADING = 200


def cell(cells: Cells, column: int) -> str:
    return cells[column] if column < len(cells) else ""


@dataclass(frozen=True)
class Layout:
    """The columns of one table, or of one half of a table."""

    roll: int
    # Where a range is written as two columns, the second.
    high: int | None
    label: int
    notes: tuple[int, ...]

    def roll_in(self, cells: Cells) -> str:
        low = cell(cells, self.roll)
        high = low if self.high is None else cell(cells, self.high)
        if low == high:
            return low
        if not low:
            return f"{high} or less"
        return f"{low} to {high}" if high else low

    def read(self, cells: Cells, header: Cells) -> FoundRow:
        notes = [
            as_note(cell(header, column), text)
            for column in self.notes
            if (text := cell(cells, column))
        ]
        return FoundRow(self.roll_in(cells), cell(cells, self.label), "; ".join(notes))


def as_note(heading: str, text: str) -> str:
    # Every row repeats the heading, so it is kept short.
    heading = heading[:_LONGEST_HEADING]
    return text if heading.lower() in _NOTE_HEADINGS else f"{heading}: {text}"


def layouts(header: Cells, rows: Sequence[Cells]) -> list[Layout]:
    """One layout for each table or half that stands side by side in these rows."""
    columns = _filled_columns(rows)
    numeric = [c for c, texts in columns.items() if _mostly([bool(readings(t)) for t in texts])]
    numeric = [c for c in numeric if cell(header, c).lower() not in WEIGHT_HEADINGS]
    if not numeric:
        return []
    starts = _roll_columns(header, columns, numeric)
    found = []
    for start, end in pairwise([*starts, max(columns) + 1]):
        high = start + 1 if start + 1 in numeric and _is_pair(header, columns, start) else None
        others = [c for c in columns if (high or start) < c < end]
        if len(starts) == 1:
            others += [c for c in columns if c < start and (c not in numeric or not others)]
        if others:
            label = min(others, key=lambda c: _unfitness(cell(header, c), columns[c], len(rows)))
            found.append(Layout(start, high, label, tuple(c for c in others if c != label)))
    return found


def _filled_columns(rows: Sequence[Cells]) -> dict[int, list[str]]:
    """The filled cells of each column that has any, from left to right."""
    columns: defaultdict[int, list[str]] = defaultdict(list)
    for row in rows:
        for place in compress(range(len(row)), row):
            columns[place].append(row[place])
    return dict(sorted(columns.items()))


def _mostly(facts: Sequence[bool]) -> bool:
    return 2 * sum(facts) >= len(facts)


def _unfitness(heading: str, texts: Cells, rows: int) -> tuple[bool, ...]:
    """Sorts first the column most likely to be the result."""
    has_words = _mostly([any(map(str.isalpha, text)) for text in texts])
    return (
        heading.lower() not in _RESULT_HEADINGS,
        not has_words,
        heading.lower() in ("note", "notes"),
        2 * len(texts) < rows,
    )


def _roll_columns(header: Cells, columns: dict[int, list[str]], numeric: list[int]) -> list[int]:
    named = [c for c in numeric if is_roll_heading(cell(header, c))]
    bounds = [c for c in numeric if _LOW_HEADING.search(cell(header, c).lower())]
    spans = {column: _spans(columns[column]) for column in numeric}
    ranged = [c for c in numeric if not all(span.is_single for span in spans[c])]
    first = (named or bounds or ranged or numeric)[0]
    if not (named or bounds) and _are_halves(spans[numeric[0]], spans[first]):
        first = numeric[0]
    starts, spans_so_far = [first], list(spans[first])
    for column in numeric:
        if column <= starts[-1] + 1 or column + 1 not in columns:
            continue
        if heading := cell(header, column):
            is_start = column in named or heading == cell(header, first)
        else:
            is_start = _are_halves(spans_so_far, spans[column])
        if is_start:
            starts.append(column)
            spans_so_far += spans[column]
    return starts


def _spans(texts: Cells) -> list[Span]:
    return [span for text in texts for span in read_roll(text)]


def _are_halves(left: list[Span], right: list[Span]) -> bool:
    spans = sorted([*left, *right], key=lambda span: span.order)
    return all(first.leads_to(second) for first, second in pairwise(spans))


def _is_pair(header: Cells, columns: dict[int, list[str]], low: int) -> bool:
    """Whether this column and the next are the two ends of a range."""
    if low + 1 == max(columns) and low == min(columns):
        return False
    if heading := cell(header, low + 1).lower():
        return bool(_HIGH_HEADING.search(heading))
    lows, highs = _spans(columns[low]), _spans(columns[low + 1])
    return len(lows) == len(highs) > 1 and all(map(Span.leads_to, highs, lows[1:]))
