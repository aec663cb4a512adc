"""Tell what kind of text a table is in, by which way of splitting it gives the most rows."""

import csv
import io
import re
from collections import deque
from collections.abc import Callable, Iterable, Sequence
from functools import partial
from typing import NamedTuple

from tables.importing.drafts import Answers, Found
from tables.importing.finding import Grid, Title, cleaned, find_tables, is_entry, is_header
from tables.importing.limits import MOST_COLUMNS, ReadError, Tally, check_span
from tables.importing.markup import from_cell, from_markdown, plain
from tables.importing.prose import count_rows, read_prose

LONGEST_LINE = 50_000
_SAMPLE_LINES = 300
_SAMPLE_CHARACTERS = 100_000
_RULE = re.compile(r"[ |:+]*+[-=–—][-=–— |:+]*")
_HEADING = re.compile(r" {0,3}#{1,6} ")
_EMPTY_CELL = re.compile(r"\A\s*+<t[dh]\b[^<>]*+>\s*+\Z", re.I)
_Split = Callable[[Sequence[str]], Iterable[list[str]]]


class _Way(NamedTuple):
    """A way to read lines as cells. Cleaning costs more, so cells are counted before it."""

    split: _Split
    clean: Callable[[str], str]


def read_text(text: str, answers: Answers) -> list[Found]:
    if text.lstrip().startswith("<") and re.search(r"</t[dh]>\s*+</tr>", text, re.I):
        text = _html_as_tabs(text)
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
    # On a tie the earlier way wins. None is running text.
    ways = {
        "tabs": _Way(partial(_delimited, "\t"), from_cell),
        "semicolons": _Way(partial(_delimited, ";"), from_cell),
        "pipes": _Way(_markdown, _markdown_cell),
        "aligned": _Way(_aligned, plain),
        "prose": None,
        "commas": _Way(partial(_delimited, ","), from_cell),
    }
    sample = _sample(lines)
    scores = {name: _score(way, sample) for name, way in ways.items()}
    if any(line.count("|") > 1 and _RULE.fullmatch(line) for line in lines):
        scores["pipes"] = _SAMPLE_LINES + 2
    for name in sorted(filter(scores.get, ways), key=lambda name: -scores[name])[:2]:
        if (way := ways[name]) is None:
            tables = read_prose(lines, answers)
        else:
            if name in ("commas", "tabs", "semicolons"):
                _check_quotes(way.split, lines)
            tables = find_tables(Grid(_cells(way, lines), has_loose_commas=name == "commas"))
        if tables:
            return tables
    return []


def _sample(lines: Sequence[str]) -> list[str]:
    """The start of the first lines, on which every way is tried."""
    sample: list[str] = []
    characters = 0
    for line in filter(str.strip, lines):
        sample.append(line[:2000])
        characters += len(sample[-1])
        if len(sample) == _SAMPLE_LINES or characters > _SAMPLE_CHARACTERS:
            break
    return sample


def _score(way: _Way | None, lines: Sequence[str]) -> int:
    if way is None:
        return count_rows(lines)
    try:
        rows = [[way.clean(text) for text in row if text] for row in way.split(lines)]
    except ReadError:
        return 0
    entries = sum(map(is_entry, rows))
    return entries + any(map(is_header, rows)) if entries else 0


def _cells(way: _Way, lines: Sequence[str]) -> list[list[str]]:
    rows, tally = [], Tally()
    for row in way.split(lines):
        cells = cleaned(row, way.clean, tally)
        check_span(1, len(cells) if any(cells[MOST_COLUMNS:]) else 1)
        del cells[MOST_COLUMNS:]
        rows.append(Title(cells) if isinstance(row, Title) else cells)
    return rows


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


def _markdown(lines: Sequence[str]) -> Iterable[list[str]]:
    for line in map(str.strip, lines):
        if _RULE.fullmatch(line) or line.startswith("```"):
            continue
        if heading := _HEADING.match(line):
            # Unlike a cell, a heading keeps the quotation marks around it.
            yield Title([re.sub('^"', "&#34;", line[heading.end() :])])
            continue
        line = line.replace("\\\\", "&#92;").replace("\\|", "&#124;").removeprefix("> ")
        cells = line.removeprefix("|").removesuffix("|").split("|")
        yield list(map(str.strip, cells))


def _markdown_cell(text: str) -> str:
    return from_markdown(_unquoted(text))


def _unquoted(text: str) -> str:
    is_quoted = re.fullmatch(r'"(?:[^"]|"")*+"', text)
    return text[1:-1].replace('""', '"') if is_quoted else text


def _aligned(lines: Sequence[str]) -> Iterable[list[str]]:
    """Columns that are lined up with spaces."""
    indent = min((len(line) - len(line.lstrip()) for line in lines if line.strip()), default=0)
    for line in lines:
        if not _RULE.fullmatch(line):
            cells = re.split(r"\s{2,}", line[indent:].rstrip())
            # Numbers may be lined up on the right.
            yield cells[1:] if len(cells) > 2 and not cells[0] else cells


def _html_as_tabs(text: str) -> str:
    rows = re.split(r"</(?:tr|h[1-6]|caption)>|<table\b[^<>]*>", text, flags=re.I)
    check_span(len(rows))
    out = io.StringIO()
    writer = csv.writer(out, delimiter="\t")
    for row in rows:
        cells = re.split(r"</t[dh]>", row, flags=re.I)
        writer.writerow(" ".join(_EMPTY_CELL.sub("", cell).split()) for cell in cells)
    return out.getvalue()
