"""Layouts of running text in which some numbered lines are plainly no rows.

Each function marks or gathers those lines, before `prose` weighs the others one at a time.
"""

import re
from collections.abc import Sequence
from itertools import pairwise

from tables.importing.columns import as_note
from tables.importing.dice_names import is_roll_heading, misfit, named_dice
from tables.importing.prose_lines import Line

_ANOTHER_ROLL = re.compile(r"\b(?:roll|throw|die|dice|[0-9]?d[0-9]+)\b", re.I)
_MOST_SUB_ROLL_LINES = 30
_MOST_COLUMNS = 20
# Of a row's cells, how many lines may be wrapped or be a page's number.
_MOST_EXTRA_LINES = 12


def mark_heading_rows(lines: Sequence[Line]) -> None:
    """Where rows are headings, all that stands under one is its note, numbered or not."""
    # The heading above, and each numbered heading under it with its lines.
    title: list[Line] = []
    rows: list[list[Line]] = []
    for line in lines:
        is_under_row = bool(rows) and not 0 < line.level <= rows[0][0].level
        if is_under_row:
            rows[-1].append(line)
        elif line.level and line.span and line.rest:
            if rows and line.level != rows[0][0].level:
                _settle_headings(title, rows)
                title, rows = [], []
            rows.append([line])
        else:
            if rows or line.level:
                _settle_headings(title, rows)
                title, rows = [], []
            title.append(line)
    _settle_headings(title, rows)


def _settle_headings(title: Sequence[Line], rows: Sequence[list[Line]]) -> None:
    spans = [row[0].span for row in rows if row[0].span]
    if len(spans) < 2 or any(line.span and not line.is_page_number for line in title):
        return
    dice = named_dice(" ".join(line.text for line in title[:10]))
    are_rolls = not all(span.is_single for span in spans) or (dice and not misfit(spans, dice))
    if not are_rolls and any(line.span for row in rows for line in row[1:]):
        # They number the chapters, and the tables are under them.
        for heading, *under in rows:
            heading.span = None
            mark_heading_rows([heading, *under])
    elif not _are_only_some_bold(rows):
        for heading, *under in rows:
            heading.note = ""
            for line in under:
                line.give_to_row_above()


def _are_only_some_bold(rows: Sequence[list[Line]]) -> bool:
    """Whether a line under one heading is itself the row that comes before the next."""
    for row, following in pairwise(rows):
        own, later = row[0].span, following[0].span
        if own and later and not own.leads_to(later):
            return any(line.span and own.leads_to(line.span) for line in row[1:])
    return False


def mark_sub_rolls(lines: Sequence[Line]) -> None:
    """A row that says "Roll a D6:" may list that roll's results before the table goes on."""
    numbered = [place for place, line in enumerate(lines) if line.span]
    for index, (row, first) in enumerate(pairwise(numbered)):
        own, inner = lines[row].span, lines[first].span
        if not (own and inner) or inner.order > 2 or own.leads_to(inner):
            continue
        lead = [line for line in lines[row:first] if line.text]
        words = " ".join(line.text[-200:] for line in lead[-2:])
        if not _ANOTHER_ROLL.search(words) or any(_is_title(line) for line in lead[1:]):
            continue
        places = numbered[index + 1 : index + _MOST_SUB_ROLL_LINES]
        count = _sub_roll_length([lines[place] for place in places], words)
        after = lines[places[count]].span if count < len(places) else None
        is_attached = len(lead) == first - row == 1 and words.endswith(":")
        if count > 1 and ((after and own.leads_to(after)) or is_attached):
            for line in lines[row + 1 : places[count - 1] + 1]:
                line.give_to_row_above()


def _is_title(line: Line) -> bool:
    return bool(line.level) or (line.is_header and not line.text.endswith(":"))


def _sub_roll_length(numbered: Sequence[Line], lead: str) -> int:
    dice = named_dice(lead)
    spans = [line.span for line in numbered if line.span]
    for count, (span, following) in enumerate(pairwise(spans), 1):
        if not span.leads_to(following) or (dice and span.covers(dice.highest)):
            return count
    return len(spans)


def gather_cells(lines: Sequence[Line]) -> list[Line]:
    """One line for each row of a table of three or more columns that was copied a cell a line."""
    filled = [line for line in lines if line.text]
    gathered: set[int] = set()
    place = 0
    while place < len(filled):
        headings = _headings_above(filled, place) if _is_bare_roll(filled[place]) else []
        rows = _stacked_rows(filled, place, len(headings)) if _is_bare_roll(filled[place]) else []
        if not _has_columns(rows, len(headings)):
            # A chain of rolls that has no columns has none from its second roll either.
            place += max(1, sum(map(len, rows[:-1])))
            continue
        rows[-1] = _last_row(rows, len(headings))
        numbers = min(sum(cell.text.isdigit() for cell in row[1:]) for row in rows)
        for roll, *cells in rows:
            cells = _without_page(cells, numbers, headings)
            _fill(roll, cells, headings)
            gathered.update(map(id, cells))
        place += sum(map(len, rows))
    return [line for line in lines if id(line) not in gathered]


def _is_bare_roll(line: Line) -> bool:
    return bool(line.span) and not line.rest


def _headings_above(lines: Sequence[Line], first: int) -> list[str]:
    """The headings of the columns after the roll's, if the header is a cell a line too."""
    headings: list[str] = []
    for line in reversed(lines[max(0, first - _MOST_COLUMNS) : first]):
        if is_roll_heading(line.text):
            return headings
        if line.span or line.text.endswith("."):
            break
        headings.insert(0, line.text)
    return []


def _stacked_rows(lines: Sequence[Line], first: int, columns: int) -> list[list[Line]]:
    """Each roll that follows on from the last, once that has its cells, with the lines under it."""
    rows = [[lines[first]]]
    for place in range(first + 1, len(lines)):
        line, row = lines[place], rows[-1]
        follows = row[0].span and line.span and row[0].span.leads_to(line.span)
        is_full = len(row) > max(columns, 1)
        if is_full and follows and not line.rest:
            rows.append([line])
        elif len(row) > columns + _MOST_EXTRA_LINES or (is_full and _heads(lines, place)):
            break
        else:
            row.append(line)
    return rows


def _heads(lines: Sequence[Line], place: int) -> bool:
    """Whether dice on a line of their own start a header, and are not a cell such as a count."""
    if not is_roll_heading(lines[place].text) or place + 1 == len(lines):
        return False
    following = lines[place + 1]
    return not following.span and not following.text.endswith(".")


def _has_columns(rows: Sequence[list[Line]], headings: int) -> bool:
    if len(rows) < 2 or len(rows[-1]) < 2:
        return False
    if headings:
        return headings > 1
    # With no header to count, every row must have as many lines, and none of them be wrapped.
    lengths = {len(row) for row in rows[:-1]}
    if len(rows) < 3 or len(lengths) > 1 or min(lengths) < 3:
        return False
    return not any(row[1].is_unfinished or row[2].text[0].islower() for row in rows[:-1])


def _last_row(rows: Sequence[list[Line]], columns: int) -> list[Line]:
    """As many lines as the other rows have, and any that carry on the last of them."""
    row = rows[-1]
    end = max(columns + 1, min(len(each) for each in rows[:-1]))
    ends_in_stop = all(each[-1].text.endswith(".") for each in rows[:-1])
    for place in range(columns + 1 if columns else end, len(row)):
        if ends_in_stop and row[place - 1].text.endswith("."):
            return row[:place]
        if place >= end and not (row[place].text[0].islower() or row[place - 1].is_unfinished):
            return row[:place]
    return row


def _without_page(cells: list[Line], numbers: int, headings: Sequence[str]) -> list[Line]:
    """A page's number stays behind. It shows as one number more than other rows have."""
    extra = sum(cell.text.isdigit() for cell in cells) - numbers
    if len(cells) <= max(len(headings), 2):
        return cells
    pages = [
        cell
        for cell in cells
        if cell.is_page_number and (not cell.text.isdigit() or (extra and not numbers))
    ]
    for page in pages:
        page.span = None
    return [cell for cell in cells if cell not in pages] or cells


def _fill(roll: Line, cells: Sequence[Line], headings: Sequence[str]) -> None:
    texts = [cell.text for cell in cells]
    while len(texts) > max(len(headings), 2) and texts[1][0].islower():
        texts[:2] = [f"{texts[0]} {texts[1]}"]
    roll.rest, *others = texts
    roll.text = f"{roll.text} {' '.join(texts)}"
    if len(headings) <= 2:
        roll.note = " ".join(others)
        return
    # Lines beyond the headings are the last column wrapped, or a description under the row.
    notes = [as_note(*each) for each in zip(headings[1:], others, strict=False)]
    roll.note = " ".join(["; ".join(notes), *others[len(notes) :]])
