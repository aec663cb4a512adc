"""The dice tables in text of any kind. Plain text is split in the way that gives most rows."""

import re
from collections.abc import Sequence

from tables.importing.cells import Cells, Grid, Page, Passage, Title
from tables.importing.dice_names import likely_dice, misfit, named_dice
from tables.importing.drafts import Answers, Found, quoted
from tables.importing.finding import find_tables, is_entry, is_header
from tables.importing.furniture import without_contents
from tables.importing.grids import page_in
from tables.importing.limits import ReadError, check_rows_in_all, check_tables
from tables.importing.prose import count_rows, read_prose
from tables.importing.rolls import read_roll
from tables.importing.sideways import rows_of_one_line
from tables.importing.splitting import WAYS, Way, lines_of, sample_of
from tables.importing.weights import is_weights_header

# On a tie the earlier way wins.
_ORDER = ("tabs", "semicolons", "bars", "aligned", "prose", "commas")
# Enough to tell which cells are rolls, at far less cost than parsing them in every way.
_MARKS = re.compile(r"<[a-z/][^<>]*+>|&nbsp;|\x1b\[[0-9;]*+m|[*_`\\\xad\u200b\u2060\ufeff]", re.I)
# Steps to follow are numbered too, but are seldom as many as this.
_FEWEST_IN_A_BARE_LIST = 6


def read_text(text: str, answers: Answers) -> list[Found]:
    page = page_in(text)
    if page and (tables := _read_page(page, answers)):
        return tables
    lines, remarks = without_contents(lines_of(text))
    sample = sample_of(lines)
    scores = {name: _score(way, sample) for name, way in WAYS.items()}
    scores["prose"] = count_rows(sample)
    for name in sorted(filter(scores.get, _ORDER), key=lambda name: -scores[name])[:2]:
        if name == "prose":
            tables = read_prose(lines, answers)
        else:
            tables = find_tables(WAYS[name].grid(lines))
        if tables:
            tables[0].findings.remarks += remarks
            return tables
    return read_prose(rows_of_one_line(sample[0]), answers) if len(sample) == 1 else []


def _score(way: Way, lines: Sequence[str]) -> int:
    try:
        rows = [[_MARKS.sub("", text).strip() for text in row if text] for row in way.split(lines)]
    except ReadError:
        return 0
    entries = sum(map(is_entry, rows)) or sum(map(is_weights_header, rows))
    return entries + any(map(is_header, rows)) if entries else 0


def _read_page(page: Page, answers: Answers) -> list[Found]:
    """A page's tables in order, whether they are ruled or are written as lists or headings."""
    if all(isinstance(part, Passage) for part in page):
        lines = [line for part in page if isinstance(part, Passage) for line in part.lines]
        return read_prose(without_contents(lines)[0], answers)
    tables: list[Found] = []
    doubts: list[str] = []
    rows: list[Cells] = []
    for place, part in enumerate(page):
        lists = []
        if isinstance(part, Passage):
            lists = read_prose(without_contents(part.lines)[0], answers, f"part{place}-")
        listed = list(filter(_is_rolled, lists))
        doubts += [_not_rolled(each) for each in lists if len(each.rows) > 1 and not listed]
        if listed:
            tables += [*find_tables(Grid(rows)), *listed]
            rows = _next_title(part.rows)
            check_tables(len(tables))
            check_rows_in_all(sum(len(table.rows) for table in tables))
        else:
            rows += part.rows
    tables += find_tables(Grid(rows))
    if tables:
        tables[0].findings.repairs += doubts[:5]
    return tables


def _is_rolled(found: Found) -> bool:
    spans = [span for row in found.rows for span in read_roll(row.roll)]
    if len(spans) < 2:
        return False
    if found.heading or not all(span.is_single for span in spans):
        return True
    if dice := named_dice(found.name) or named_dice(found.note):
        return 2 * misfit(spans, dice) < len(spans)
    return len(spans) >= _FEWEST_IN_A_BARE_LIST and likely_dice(spans)[1]


def _not_rolled(found: Found) -> str:
    return (
        f"The numbered list that starts {quoted(found.rows[0].label)} was not read as a table, "
        "since no dice are named that fit it. If it is one, name them in its heading."
    )


def _next_title(rows: Sequence[Cells]) -> list[Cells]:
    """A passage's last heading and the lines under it, unless they hold rows of their own."""
    starts = [place for place, cells in enumerate(rows) if isinstance(cells, Title)]
    tail = list(rows[starts[-1] :]) if starts else []
    return [] if count_rows([" ".join(cells) for cells in tail]) else tail
