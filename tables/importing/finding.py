"""Find the tables in a grid of cells, among titles, headers, blank rows and footers."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise

from tables.importing.cells import Cells, Grid, Title
from tables.importing.columns import Layout, cell, layouts
from tables.importing.dice_names import is_roll_heading, named_dice
from tables.importing.drafts import Found, FoundRow, quoted
from tables.importing.furniture import is_page_mark
from tables.importing.limits import check_rows, check_rows_in_all, check_span, check_tables
from tables.importing.rolls import Span, read_roll, readings
from tables.importing.settling import LONGEST_NAME
from tables.importing.sideways import upright
from tables.importing.targets import is_target_list
from tables.importing.weights import WeightsHeader, with_rolls_for_weights

# Such as "# Exported: 2026-01-02", which a program writes above its data.
_COMMENTED_FACT = re.compile(r"(?:#|//) [A-Za-z ]{2,30}: ")


@dataclass
class _Block:
    above: list[Cells]
    header: Cells
    body: list[Cells]


class _Coverage:
    """The rolls that a table's rows have named so far."""

    # No roll has more than four digits, so this puts each at a place from 1 to 19,999.
    _OFFSET = 10_000

    def __init__(self) -> None:
        self._is_covered = bytearray(2 * self._OFFSET)

    def add(self, table: Found) -> None:
        for low, high in _first_spans(table):
            start = 0 if low is None else low + self._OFFSET
            end = len(self._is_covered) if high is None else high + self._OFFSET + 1
            if start < end:
                self._is_covered[start:end] = b"\1" * (end - start)

    def covers(self, roll: int) -> bool:
        return bool(self._is_covered[roll + self._OFFSET])


def is_entry(cells: Cells) -> bool:
    """Whether a row could be a roll with its result."""
    filled = list(filter(None, cells))
    return len(filled) > 1 and any(map(readings, filled))


def is_header(cells: Cells) -> bool:
    filled = list(filter(None, cells))
    return len(filled) > 1 and not is_entry(filled) and any(map(is_roll_heading, filled))


def find_tables(grid: Grid) -> list[Found]:
    tables: list[Found] = []
    leftover: list[Cells] = []
    sections = list(_sections(with_rolls_for_weights(upright(grid.rows))))
    if len(sections) > 1 and _is_preamble(sections[0]):
        leftover = list(sections.pop(0))
    coverage = _Coverage()
    rows_in_all = 0
    for section in sections:
        blocks, leftover = _blocks(leftover, section)
        for block in blocks:
            for found in _read(block, grid, is_first=not tables):
                rows_in_all += len(found.rows)
                check_rows_in_all(rows_in_all)
                if tables and _continues(tables[-1], coverage, found):
                    tables[-1].rows += found.rows
                    tables[-1].findings.add(found.findings)
                    check_rows(len(tables[-1].rows))
                else:
                    tables.append(found)
                    check_tables(len(tables))
                    coverage = _Coverage()
                coverage.add(found)
    if tables:
        tables[-1].findings.remarks += [_left_out(cells) for cells in leftover if any(cells)][:5]
    return tables


def _sections(rows: Sequence[Cells]) -> Iterator[Sequence[Cells]]:
    """The rows, cut before every header, and at a break after which the rolls change column."""
    cuts = [0]
    last_entry: int | None = None
    for place, cells in enumerate(rows):
        if is_header(cells):
            cuts.append(place)
            last_entry = None
        elif is_entry(cells):
            if last_entry is not None and _is_another_layout(rows[last_entry : place + 1]):
                cuts.append(last_entry + 1)
            last_entry = place
    return (rows[start:end] for start, end in pairwise([*cuts, len(rows)]) if start < end)


def _is_another_layout(rows: Sequence[Cells]) -> bool:
    """Whether the first and last of these rows, with words between, have no rolls in line."""
    if not any(map(any, rows[1:-1])):
        return False
    return not any(readings(a) and readings(b) for a, b in zip(rows[0], rows[-1], strict=False))


def _is_preamble(rows: Sequence[Cells]) -> bool:
    """Whether the numbers above a header are only such as a version or the date of an export."""
    entries = list(filter(is_entry, rows))
    is_worded = all(not readings(next(filter(None, cells))) for cells in entries)
    return not is_header(rows[0]) and (len(entries) == 1 or is_worded)


def _blocks(between: list[Cells], rows: Sequence[Cells]) -> tuple[list[_Block], list[Cells]]:
    """Runs of entries, cut where the rolls start again after a break; and the rows left over."""
    entries = [cells for cells in rows if is_entry(cells)]
    header = rows[0] if rows and is_header(rows[0]) else ()
    if not (columns := layouts(header, entries)):
        between.extend(rows)
        return [], between
    _check_area(columns, rows)
    blocks: list[_Block] = []
    first: Span | None = None
    last: Span | None = None
    for cells in rows:
        spans = next(filter(None, (readings(each.roll_in(cells)) for each in columns)), ())
        is_bare = spans and not is_entry(cells)
        if not spans or (is_bare and not (last and last.leads_to(spans[0]))):
            between.append(cells)
            continue
        if not (first and last) or (between and _starts_again(first, last, spans[0])):
            blocks.append(_new_block(between, columns[0]))
            first, between = spans[0], []
        blocks[-1].body += [*between, cells]
        last, between = spans[0], []
    while blocks and between and _is_misread_entry(between[0], columns[0]):
        blocks[-1].body.append(between.pop(0))
    return blocks, between


def _check_area(columns: list[Layout], rows: Sequence[Cells]) -> None:
    """Each table that stands side by side is looked for in every row, blank or not."""
    check_span(1, cells=2 * len(columns) * len(rows))


def _starts_again(first: Span, last: Span, span: Span) -> bool:
    is_falling = last.order < first.order
    return not is_falling and span.order <= min(last.order, max(first.order, 11))


def _is_misread_entry(cells: Cells, layout: Layout) -> bool:
    """A result beside something that was meant as a roll, or beside nothing."""
    roll = layout.roll_in(cells)
    is_attempt = len(roll) < 16 and any(map(str.isdigit, roll)) and not named_dice(roll)
    return bool(cell(cells, layout.label)) and (is_attempt or not roll)


def _new_block(above: list[Cells], layout: Layout) -> _Block:
    wide = [place for place, cells in enumerate(above) if sum(map(bool, cells)) > 1]
    named = [place for place in wide if is_header(above[place])]
    if not wide or not (named or not any(map(any, above[wide[-1] + 1 :]))):
        return _Block(above, (), [])
    place = (named or wide)[-1]
    if not named and layout.roll_in(above[place]) and _is_misread_entry(above[place], layout):
        return _Block(above[:place], (), above[place:])
    return _Block(above[:place], above[place], above[place + 1 :])


def _read(block: _Block, grid: Grid, *, is_first: bool) -> Iterator[Found]:
    body = block.body
    if grid.has_loose_commas:
        width = len(block.header) or min(map(len, filter(is_entry, body)), default=2)
        body = [_rejoined(cells, width) for cells in body]
    above = _own_rows(block.above, is_first=is_first)
    columns = layouts(block.header, [cells for cells in body if is_entry(cells)])
    _check_area(columns, [*above, *body])
    for layout in columns:
        found = Found(heading=cell(block.header, layout.roll))
        if isinstance(block.header, WeightsHeader):
            found.findings.repairs += block.header.repairs
        # Tables that stand side by side may each have a title.
        titles = [cell(cells, layout.roll) for cells in above] if len(columns) > 1 else []
        if not any(titles) and layout is columns[0]:
            titles = [" ".join(filter(None, cells)) for cells in above]
        name_table(found, titles)
        if layout is columns[0]:
            passed_over = block.above[: len(block.above) - len(above)]
            found.findings.remarks += [_left_out(cells) for cells in passed_over if any(cells)][-5:]
        _add_rows(found, (layout.read(cells, block.header) for cells in body if any(cells)))
        check_rows(len(found.rows))
        if any(readings(row.roll) for row in found.rows):
            yield found


def _rejoined(cells: Cells, width: int) -> Cells:
    """A row that commas cut too often: "11,12" is one roll, and the rest is one cell."""
    while len(cells) > width and cells[1].isdigit() and len(read_roll(",".join(cells[:2]))) == 1:
        cells = [",".join(cells[:2]), *cells[2:]]
    return [*cells[: width - 1], ", ".join(filter(None, cells[width - 1 :]))]


def _add_rows(found: Found, rows: Iterable[FoundRow]) -> None:
    # Each row, followed by the lines with no roll that carry it on.
    groups: list[list[FoundRow]] = []
    for row in rows:
        if row.roll and (row.label or readings(row.roll)):
            groups.append([row])
        elif row.roll:
            found.findings.repairs.append(_left_out([row.roll]))
        elif groups and (row.label or row.note):
            groups[-1].append(row)
            found.findings.repairs.append(
                f"{quoted(row.label or row.note)} has no roll, so it joined the row above."
            )
        elif row.label:
            groups.append([row])
    for group in groups:
        label = " ".join(line.label for line in group if line.label)
        note = " ".join(line.note for line in group if line.note)
        found.rows.append(FoundRow(group[0].roll, label, note))


def _own_rows(above: list[Cells], *, is_first: bool) -> list[Cells]:
    """Of the rows above a table, its title and what follows, without another table's footer."""
    starts = [place for place, cells in enumerate(above) if isinstance(cells, Title)]
    if not starts and not is_first:
        starts = [p for p in range(1, len(above)) if any(above[p]) and not any(above[p - 1])]
    return above[starts[-1] :] if starts else above


def name_table(found: Found, lines: Sequence[str]) -> None:
    """The first line above a table is its name, and the others are its note."""
    lines = [line for line in lines if line]
    lines = [line for line in lines if not is_page_mark(line)] or lines
    titles = [line for line in lines if not _COMMENTED_FACT.match(line)]
    if titles and len(titles[0]) <= LONGEST_NAME:
        found.name = titles[0]
        lines.remove(found.name)
    found.note = " ".join(lines)


def _continues(table: Found, coverage: _Coverage, more: Found) -> bool:
    """Whether `more` is the other half of a table, or its next page."""
    dice, more_dice = named_dice(table.heading), named_dice(more.heading)
    if more_dice not in (None, dice) or not (more.name.startswith(table.name) or not more.name):
        return False
    if (more.name and not table.name) or is_target_list(more):
        return False
    theirs = list(_first_spans(more))
    clashes = sum(coverage.covers(span.low) for span in theirs if span.low is not None)
    return 2 * clashes < len(theirs) and theirs[0].order > next(_first_spans(table)).order


def _first_spans(table: Found) -> Iterator[Span]:
    """The first range of each row whose roll can be read."""
    return (spans[0] for row in table.rows if (spans := readings(row.roll)))


def _left_out(cells: Cells) -> str:
    return f"Left out, as no part of the table: {quoted(' '.join(cells))}."
