"""Tell what kind of text a table is in, by which way of splitting it gives the most rows."""

import csv
import io
import re
from collections.abc import Callable, Iterable, Sequence
from functools import partial
from itertools import islice

from tables.importing.drafts import Answers, Found
from tables.importing.finding import Grid, Title, find_tables, is_entry, is_header
from tables.importing.limits import MOST_COLUMNS, ReadError, check_span
from tables.importing.markup import from_cell, from_markdown, plain
from tables.importing.prose import count_rows, read_prose

LONGEST_LINE = 50_000
_SAMPLE_LINES = 300
_RULE = re.compile(r"[ |:+]*+[-=–—][-=–— |:+]*")
_HEADING = re.compile(r" {0,3}#{1,6} ")
_Split = Callable[[Sequence[str]], Iterable[list[str]]]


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
    ways: dict[str, _Split | None] = {
        "tabs": partial(_delimited, "\t"),
        "semicolons": partial(_delimited, ";"),
        "pipes": _markdown,
        "aligned": _aligned,
        "prose": None,
        "commas": partial(_delimited, ","),
    }
    sample = list(islice((line[:2000] for line in lines if line.strip()), _SAMPLE_LINES))
    scores = {name: _score(split, sample) for name, split in ways.items()}
    if any(line.count("|") > 1 and _RULE.fullmatch(line) for line in lines):
        scores["pipes"] = _SAMPLE_LINES + 2
    for way in sorted(filter(scores.get, ways), key=lambda name: -scores[name])[:2]:
        if (split := ways[way]) is None:
            tables = read_prose(lines, answers)
        else:
            if way in ("commas", "tabs", "semicolons"):
                _check_quotes(split, lines)
            tables = find_tables(Grid(_limited(split(lines)), has_loose_commas=way == "commas"))
        if tables:
            return tables
    return []


def _score(split: _Split | None, lines: Sequence[str]) -> int:
    if split is None:
        return count_rows(lines)
    try:
        rows = list(split(lines))
    except ReadError:
        return 0
    entries = sum(map(is_entry, rows))
    return entries + any(map(is_header, rows)) if entries else 0


def _limited(rows: Iterable[list[str]]) -> list[list[str]]:
    kept, cells = [], 0
    for row in rows:
        check_span(1, len(row) if any(row[MOST_COLUMNS:]) else 1)
        del row[MOST_COLUMNS:]
        cells += sum(map(bool, row))
        check_span(1, cells=cells)
        kept.append(row)
    return kept


def _delimited(separator: str, lines: Sequence[str]) -> Iterable[list[str]]:
    text = io.StringIO("\n".join(_requoted(line, separator) for line in lines))
    reader = csv.reader(text, delimiter=separator, skipinitialspace=True)
    try:
        for row in reader:
            yield [cell and from_cell(cell) for cell in row]
    except csv.Error as error:
        raise ReadError(f"A quotation mark before line {reader.line_num} is not closed.") from error


def _requoted(line: str, separator: str) -> str:
    """Keep the quotation marks of a cell that only starts with a quotation: "Big" Jim."""
    if '""' in line:
        return line
    cell = rf'(?<![^{separator}]) ?"[^"{separator}]++" ++[^"{separator}]++(?![^{separator}])'
    return re.sub(cell, lambda found: '"' + found[0].replace('"', '""') + '"', line)


def _check_quotes(split: _Split, lines: Sequence[str]) -> None:
    """An unclosed quotation mark would swallow every row after it."""
    last = list(split([*lines, "end"]))[-1]
    if last != ["end"]:
        raise ReadError(f"A quotation mark is not closed, in the row that starts “{last[0][:20]}”.")


def _markdown(lines: Sequence[str]) -> Iterable[list[str]]:
    for line in map(str.strip, lines):
        if _RULE.fullmatch(line) or line.startswith("```"):
            continue
        if heading := _HEADING.match(line):
            yield Title([from_markdown(line[heading.end() :])])
            continue
        line = line.replace("\\\\", "&#92;").replace("\\|", "&#124;").removeprefix("> ")
        cells = line.removeprefix("|").removesuffix("|").split("|")
        yield [from_markdown(_unquoted(text.strip())) for text in cells]


def _unquoted(text: str) -> str:
    is_quoted = re.fullmatch(r'"(?:[^"]|"")*+"', text)
    return text[1:-1].replace('""', '"') if is_quoted else text


def _aligned(lines: Sequence[str]) -> Iterable[list[str]]:
    """Columns that are lined up with spaces."""
    indent = min((len(line) - len(line.lstrip()) for line in lines if line.strip()), default=0)
    for line in lines:
        if not _RULE.fullmatch(line):
            cells = [plain(text) for text in re.split(r"\s{2,}", line[indent:].rstrip())]
            # Numbers may be lined up on the right.
            yield cells[1:] if len(cells) > 2 and not cells[0] else cells


def _html_as_tabs(text: str) -> str:
    rows = re.split(r"</(?:tr|h[1-6]|caption)>|<table\b[^<>]*>", text, flags=re.I)
    check_span(len(rows))
    out = io.StringIO()
    for row in rows:
        cells = re.split(r"</t[dh]>", row, flags=re.I)
        csv.writer(out, delimiter="\t").writerow(" ".join(cell.split()) for cell in cells)
    return out.getvalue()
