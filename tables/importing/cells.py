"""Cells and lines, as every format gives them, before anything is known of what they mean."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass

from tables.importing.limits import MOST_COLUMNS, Tally, check_span
from tables.importing.rolls import read_roll

Cells = Sequence[str]


class Title(list[str]):
    """A row that its file marks as a heading."""


@dataclass(frozen=True)
class Grid:
    rows: Sequence[Cells]
    # Where commas part the cells, one with no quotes around it may belong to the words.
    has_loose_commas: bool = False
    # A workbook's name for the sheet.
    name: str = ""


@dataclass(frozen=True)
class Passage:
    """The lines between the tables of a page, in Markdown."""

    lines: Sequence[str]
    # The same lines as rows of plain words.
    rows: Sequence[Cells]


Page = list[Grid | Passage]


def cleaned(row: Cells, clean: Callable[[str], str], tally: Tally) -> list[str]:
    """A row's cells as plain words, if the file has not yet held too much."""
    tally.add_row(row)
    cells = [text and clean(text) for text in row]
    # "1, 3, 5" is as much work as three cells.
    tally.add_cells(sum(len(read_roll(text)[1:]) for text in filter(None, cells)))
    return cells


def cleaned_rows(rows: Iterable[Cells], clean: Callable[[str], str], tally: Tally) -> list[Cells]:
    """The same for many rows, none of which may be too wide."""
    result: list[Cells] = []
    for row in rows:
        check_span(1, len(row) if any(map(str.strip, row[MOST_COLUMNS:])) else 1)
        cells = cleaned(row[:MOST_COLUMNS], clean, tally)
        result.append(Title(cells) if isinstance(row, Title) else cells)
    return result
