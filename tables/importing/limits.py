"""How much the reader takes on, and how it says no."""

from collections.abc import Sequence

from tables.engine.schema import MOST_ROWS

MEGABYTE = 1024 * 1024
MOST_BYTES = 5 * MEGABYTE
MOST_UNPACKED_BYTES = 25 * MEGABYTE
MOST_LINES = 10_000
MOST_COLUMNS = 200
# The area that a file's tables span, with its empty cells.
MOST_CELLS = 200_000
MOST_FILLED_CELLS = 50_000
MOST_CHARACTERS = MOST_BYTES
MOST_ROWS_IN_ALL = 20_000
MOST_TABLES = 100
# What the parsers take on. Each is about a second's work.
MOST_MARKS = 150_000
MOST_MARKDOWN_CELLS = 50_000
MOST_HTML_ITEMS = 200_000
MOST_HTML_STEPS = 400_000_000


class ReadError(ValueError):
    """A file that gives no table. The message is one line, worded for its owner."""


def check_size(size: int) -> None:
    if size > MOST_BYTES:
        raise ReadError(f"This is larger than the limit of {MOST_BYTES // MEGABYTE} MB.")


def check_rows(count: int) -> None:
    if count > MOST_ROWS:
        raise ReadError(f"A table has more rows than the limit of {MOST_ROWS:,}.")


def check_rows_in_all(count: int) -> None:
    if count > MOST_ROWS_IN_ALL:
        raise ReadError(
            f"These tables have more rows in all than the limit of {MOST_ROWS_IN_ALL:,}. "
            "Import a few at a time."
        )


def check_tables(count: int) -> None:
    if count > MOST_TABLES:
        raise ReadError(f"This holds more tables than the limit of {MOST_TABLES}.")


def check_span(lines: int, columns: int = 1, cells: int = 0) -> None:
    if lines > MOST_LINES:
        raise ReadError(
            f"This runs past the limit of {MOST_LINES:,} lines. "
            f"One table may have at most {MOST_ROWS:,} rows."
        )
    if columns > MOST_COLUMNS:
        raise ReadError(f"This spans more than the limit of {MOST_COLUMNS} columns.")
    if cells > MOST_CELLS:
        raise ReadError(f"This spans more than the limit of {MOST_CELLS:,} cells.")


def check_markdown_cells(count: int) -> None:
    if count > MOST_MARKDOWN_CELLS:
        raise ReadError(
            f"These Markdown tables span more than the limit of {MOST_MARKDOWN_CELLS:,} cells. "
            "Import a few at a time."
        )


def check_html(items: int, steps: int) -> None:
    advice = "Copy the table from the page, and paste that."
    if items > MOST_HTML_ITEMS:
        raise ReadError(
            f"This has more than the limit of {MOST_HTML_ITEMS:,} HTML tags and attributes. "
            + advice
        )
    if steps > MOST_HTML_STEPS:
        raise ReadError(f"This has too much HTML besides its tables' rows and cells. {advice}")


def check_characters(count: int) -> None:
    if count > MOST_CHARACTERS:
        raise ReadError(
            f"Its cells hold more text than the limit of {MOST_CHARACTERS // MEGABYTE} MB."
        )


class Tally:
    """Counts what a file's cells hold as they are read, and stops when it is too much."""

    def __init__(self) -> None:
        self.cells = self.characters = self.marks = 0

    def add_row(self, row: Sequence[str]) -> None:
        self.add_cells(len(row) - row.count(""))
        self.characters += len("".join(row))
        check_characters(self.characters)

    def add_marks(self, count: int) -> None:
        self.marks += count
        if self.marks > MOST_MARKS:
            raise ReadError(
                f"This has more than the limit of {MOST_MARKS:,} Markdown or HTML marks. "
                "Import a few tables at a time, or paste them as plain text."
            )

    def add_cells(self, count: int) -> None:
        self.cells += count
        if self.cells > MOST_FILLED_CELLS:
            raise ReadError(
                f"This holds more than the limit of {MOST_FILLED_CELLS:,} filled cells. "
                "Import a few tables at a time."
            )
