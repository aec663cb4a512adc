"""Text into lines, and the ways in which a line is parted into cells."""

import csv
import io
import re
from collections import deque
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import partial

from tables.importing.cells import Grid, Title, cleaned_rows
from tables.importing.limits import ReadError, Tally, check_span
from tables.importing.markup import Cleaner, from_cell

LONGEST_LINE = 50_000
RULE = re.compile(r"[ |:+]*+[-=–—][-=–— |:+]*")
_SAMPLE_LINES = 300
_SAMPLE_CHARACTERS = 100_000
_FENCE = re.compile(r"```\w*+ *")
_HEADING = re.compile(r"#{1,6} ")
_Split = Callable[[Sequence[str]], Iterable[list[str]]]


@dataclass(frozen=True)
class Way:
    """A way to read lines as cells. Cleaning costs more, so cells are counted before it."""

    split: _Split
    clean: Callable[[Cleaner, str], str]
    # Set where quotation marks can hold a cell together.
    separator: str = ""

    def grid(self, lines: Sequence[str]) -> Grid:
        if self.separator:
            _check_quotes(self.split, lines)
        tally = Tally()
        rows = cleaned_rows(self.split(lines), partial(self.clean, Cleaner(tally)), tally)
        return Grid(rows, has_loose_commas=self.separator == ",")


def lines_of(text: str) -> list[str]:
    text = text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")
    # Spreadsheets write empty rows far past the last one in use.
    lines = text[: len(text.rstrip(",;\t \n")) + LONGEST_LINE].split("\n")
    while lines and not lines[-1].strip(",;\t "):
        lines.pop()
    check_span(len(lines))
    if any(len(line) > LONGEST_LINE for line in lines):
        raise ReadError(f"A line is longer than the limit of {LONGEST_LINE:,} characters.")
    if lines and re.fullmatch(r'"?sep=."?', lines[0], re.I):
        del lines[0]
    # A chat message may have its table in a code fence.
    return ["" if _FENCE.fullmatch(line) else line for line in lines]


def sample_of(lines: Sequence[str]) -> list[str]:
    """The start of the first lines, on which every way is tried."""
    sample: list[str] = []
    characters = 0
    for line in filter(str.strip, lines):
        sample.append(line[:2000])
        characters += len(sample[-1])
        if len(sample) == _SAMPLE_LINES or characters > _SAMPLE_CHARACTERS:
            break
    return sample


def _delimited(separator: str, lines: Sequence[str]) -> Iterable[list[str]]:
    text = io.StringIO("\n".join(_requoted(line, separator) for line in lines))
    reader = csv.reader(text, delimiter=separator, skipinitialspace=True)
    try:
        yield from reader
    except csv.Error as error:
        raise ReadError(f"A quotation mark before line {reader.line_num} is not closed.") from error


def _requoted(line: str, separator: str) -> str:
    """Keep the quotation marks of a cell that only starts with a quotation: "Big" Jim."""
    if '""' in line or '"' not in line:
        return line
    cell = rf'(?<![^{separator}]) ?"[^"{separator}]++" ++[^"{separator}]++(?![^{separator}])'
    return re.sub(cell, lambda found: '"' + found[0].replace('"', '""') + '"', line)


def _check_quotes(split: _Split, lines: Sequence[str]) -> None:
    """An unclosed quotation mark would swallow every row after it."""
    [last] = deque(split([*lines, "end"]), maxlen=1)
    if last != ["end"]:
        start = from_cell(last[0])[:20]
        raise ReadError(f"A quotation mark is not closed, in the row that starts “{start}”.")


def _barred(lines: Sequence[str]) -> Iterable[list[str]]:
    for line in map(str.strip, lines):
        if heading := _HEADING.match(line):
            yield Title([line[heading.end() :]])
        elif not (RULE.fullmatch(line) or line.startswith("```")):
            yield split_at_bars(line.removeprefix("> "))


def split_at_bars(line: str) -> list[str]:
    line = line.replace("\\\\", "&#92;").replace("\\|", "&#124;")
    cells = line.removeprefix("|").rstrip("|").split("|")
    return [cell and unquoted(cell.strip()) for cell in cells]


def unquoted(text: str) -> str:
    is_quoted = re.fullmatch(r'"(?:[^"]|"")*+"', text)
    return text[1:-1].replace('""', '"') if is_quoted else text


def _aligned(lines: Sequence[str]) -> Iterable[list[str]]:
    """Columns that are lined up with spaces."""
    indent = min((len(line) - len(line.lstrip()) for line in lines if line.strip()), default=0)
    for line in lines:
        if not RULE.fullmatch(line):
            cells = re.split(r"\s{2,}", line[indent:].rstrip())
            # Numbers may be lined up on the right.
            yield cells[1:] if len(cells) > 2 and not cells[0] else cells


WAYS = {
    "tabs": Way(partial(_delimited, "\t"), Cleaner.from_cell, "\t"),
    "semicolons": Way(partial(_delimited, ";"), Cleaner.from_cell, ";"),
    "bars": Way(_barred, Cleaner.from_markdown),
    "aligned": Way(_aligned, Cleaner.plain),
    "commas": Way(partial(_delimited, ","), Cleaner.from_cell, ","),
}
