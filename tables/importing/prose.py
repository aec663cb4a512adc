"""Tables in running text, as typed on a phone or copied from a PDF.

A line that starts with a number may be a row, a wrapped result or a page number. What tells them
apart is whether its number carries on from the row before.
"""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import pairwise

from tables.engine.dice import Dice
from tables.importing.dice_names import is_roll_heading, named_dice
from tables.importing.drafts import Answers, Found, FoundRow, Question, quoted
from tables.importing.finding import name_table
from tables.importing.furniture import drop_next_pages_head, is_running_head
from tables.importing.limits import check_rows, check_tables
from tables.importing.prose_lines import Line, read_lines
from tables.importing.prose_shapes import gather_cells, mark_heading_rows, mark_sub_rolls
from tables.importing.rolls import Span
from tables.importing.run_together import split_halves, split_names

_LOOK_AHEAD = 3
# A shorter line had room for another word, so what follows it is unlikely to be wrapped.
_FULL_LINE = 40
_LONGEST_HEADING = 1000
_TABLES_TITLE = re.compile(
    r"(?!roll |use |see )(?:[\w'-]+ ){1,4}(?:table|chart)(?: \(\w+\))?", re.I
)


@dataclass
class _Entry:
    """A row's first line, and the lines between it and the next row."""

    line: Line
    span: Span
    after: list[Line] = field(default_factory=list)


def count_rows(lines: Sequence[str]) -> int:
    # A roll comes first, so the rest of a line need not be parsed.
    return sum(bool(line.span) for line in read_lines([line[:100] for line in lines]))


def read_prose(texts: Sequence[str], answers: Answers, key: str = "") -> list[Found]:
    """`key` keeps this text's questions apart from those of others in the file."""
    lines = read_lines(texts)
    mark_heading_rows(lines)
    lines = gather_cells(lines)
    mark_sub_rolls(lines)
    above, entries = _entries(lines)
    tables: list[Found] = []
    is_new = True
    for place, entry in enumerate(entries):
        if is_new:
            tables.append(_new_table(above))
            repeated = {line.text.lower() for line in above}
            check_tables(len(tables))
            first = entry
        following = entries[place + 1] if place + 1 < len(entries) else None
        is_new = following is None or _starts_again(first, entry, following)
        own, above = _split_tail(entry, following is not None) if is_new else (entry.after, [])
        own = _own_lines(tables[-1], entry, own, repeated)
        own = _without_footer(tables[-1], entry, own, answers, f"{key}wrap{place}", is_last=is_new)
        _add_row(tables[-1], entry, own)
    if tables:
        footers = [line.text for line in above if line.text][:5]
        tables[-1].findings.remarks += [f"Left out, as a footer: {quoted(t)}." for t in footers]
    for table in tables:
        drop_next_pages_head(table)
        split_halves(table)
        split_names(table)
    return [table for table in tables if any(row.label for row in table.rows)]


def _entries(lines: list[Line]) -> tuple[list[Line], list[_Entry]]:
    """The lines above the first row, and the rows."""
    numbered = [line for line in lines if line.span]
    claims: Counter[float] = Counter()
    for low, high in (line.span for line in numbered if line.span):
        if low is not None and high is not None:
            claims.update(range(low, min(high, low + 100) + 1))
    above: list[Line] = []
    entries: list[_Entry] = []
    seen = 0
    dice = None
    for line in lines:
        if line.is_header:
            dice = named_dice(line.text)
        seen += bool(line.span)
        ahead = numbered[seen : seen + _LOOK_AHEAD]
        if line.span and (
            _is_next_row(line, line.span, entries[-1], ahead, claims)
            and not _is_stray(line, line.span, entries[-1], ahead, dice)
            if entries
            else _is_first_row(line.span, ahead)
        ):
            entries.append(_Entry(line, line.span))
        else:
            (entries[-1].after if entries else above).append(line)
    return above, entries


def _is_first_row(span: Span, ahead: list[Line]) -> bool:
    coming = [each.span for each in ahead if each.span]
    if not (span.is_single and coming) or any(map(span.leads_to, coming)):
        return True
    return span.order < coming[0].order or coming[0].leads_to(span)


def _is_stray(line: Line, span: Span, last: _Entry, ahead: list[Line], dice: Dice | None) -> bool:
    """Whether a number joins neither neighbour, and is not one that this table could have."""
    if not span.is_single or last.span.leads_to(span) or line.note is not None:
        return False
    before = (last.after or [last.line])[-1]
    if ahead and ahead[0].span and span.leads_to(ahead[0].span):
        return False
    if before.is_header:
        return False
    if dice and not dice.rolls_between(span.low, span.high):
        return True
    is_page = not line.rest and not last.span.is_single and not dice
    return is_page or (bool(line.rest) and before.is_unfinished and span.order <= last.span.order)


def _is_next_row(
    line: Line, span: Span, last: _Entry, ahead: list[Line], claims: Counter[float]
) -> bool:
    """`claims` counts the lines that name each roll."""
    if line.note is not None:
        return True
    follows = last.span.leads_to(span)
    # The lines to come that could be the next row in this one's place.
    rivals = [each for each in ahead if each.span and last.span.leads_to(each.span)]
    is_unfinished = (last.after or [last.line])[-1].is_unfinished
    if not span.is_single:
        return follows or not (rivals and line.rest[:1].islower())
    if not (last.line.rest or any(each.text for each in last.after)):
        # A roll alone on its line is owed a result.
        return follows and not line.rest and not rivals
    if last.line.rest and not line.rest:
        # Among full lines, a number alone is a page's.
        return follows and bool(ahead) and not rivals
    if follows:
        return not (line.rest and is_unfinished and any(rival.rest for rival in rivals))
    roll = span.order
    if line.rest and claims[roll] == 1 and (claims[roll - 1] or claims[roll + 1]):
        # Rows may be out of order, but then no other row has the same roll.
        return not is_unfinished
    is_beyond = bool(line.rest) and roll > last.span.order and not is_unfinished
    return not rivals and (bool(ahead) or is_beyond)


def _starts_again(first: _Entry, last: _Entry, following: _Entry) -> bool:
    """Whether `following` is the first row of another table."""
    start, end, order = first.span.order, last.span.order, following.span.order
    has_break = any(not (line.text[:1].islower() or line.is_owned) for line in last.after)
    if end < start:
        return has_break and order > end
    if order > end:
        return has_break and (last.span.high is None or _begins_a_d66(last, following))
    return order == start != end or (has_break and (order < end or last is first))


def _begins_a_d66(last: _Entry, following: _Entry) -> bool:
    """Its first roll is higher than the last of a small table above it."""
    if following.span.order != 11 or all(line.text for line in last.after):
        return False
    is_named = any(str(named_dice(line.text)) == "D66" for line in last.after)
    return is_named or not last.span.leads_to(following.span)


def _split_tail(entry: _Entry, is_followed: bool) -> tuple[list[Line], list[Line]]:
    """The lines after a table's last row: its own, and a footer or the next table's title."""
    lines = entry.after
    least = 0 if entry.line.rest else next((p for p, x in enumerate(lines, 1) if x.text), 0)
    least = max([least, *(p for p, line in enumerate(lines, 1) if line.is_owned)])
    end = next((p for p in range(least, len(lines)) if not lines[p].text), len(lines))
    if is_followed and not any(line.text for line in lines[end:]):
        end = next((p for p in range(end - 1, least - 1, -1) if lines[p].is_header), end)
        if end > least and not lines[end - 1].text[:1].islower():
            end -= 1
    return lines[:end], lines[end:]


def _new_table(above: list[Line]) -> Found:
    found = Found()
    lines = [line for line in _from_own_title(above) if line.text and not line.is_page_number]
    # Under a heading, whatever came before belongs to something else.
    titles = [place for place, line in enumerate(lines) if line.level and not line.is_header]
    lines = lines[titles[-1] :] if titles else lines
    texts = [line.text for line in lines]
    headers = [place for place, line in enumerate(lines) if line.is_header]
    if headers:
        place = headers[-1]
        # Copied a cell a line, the header goes on over the next lines.
        end = len(texts) if is_roll_heading(texts[place]) else place + 1
        found.heading = " ".join(texts[place:end])[:_LONGEST_HEADING]
        del texts[place:end]
    name_table(found, [text for text in texts if not is_running_head(text)] or texts)
    return found


def _from_own_title(above: list[Line]) -> list[Line]:
    """A chapter's title and first words may stand above "Salvage Table", which is the name."""
    for place in range(len(above) - 1, 0, -1):
        if not above[place - 1].text and _TABLES_TITLE.fullmatch(above[place].text):
            return above[place:]
    return above


def _own_lines(table: Found, entry: _Entry, lines: list[Line], repeated: set[str]) -> list[Line]:
    """The lines under a row, without a page's number or a heading that is printed again."""
    lines = [line for line in lines if line.text]
    own: list[Line] = []
    is_new_page = False
    for place, line in enumerate(lines):
        has_result = bool(entry.line.rest or own)
        is_number = line.is_page_number and (has_result or place + 1 < len(lines))
        is_repeat = has_result and line.text.lower() in repeated
        if (is_number or is_repeat) and not line.is_owned:
            table.findings.repairs.append(
                f"Left out {quoted(line.text)}, as a page's number or heading."
            )
            is_new_page = has_result
        else:
            line.opens_page, is_new_page = is_new_page, False
            own.append(line)
    return own


def _without_footer(
    table: Found, entry: _Entry, lines: list[Line], answers: Answers, key: str, *, is_last: bool
) -> list[Line]:
    """Asks about the first line that could be a footer, or the next page's running head."""
    for place, (previous, line) in enumerate(pairwise([entry.line, *lines])):
        if line.is_owned or previous.is_unfinished or not (entry.line.rest or place):
            continue
        # A wrapped line is no longer than the one that it ran over from.
        is_short_above = len(previous.text) < min(len(line.text), _FULL_LINE)
        is_fresh = is_short_above or previous.text.endswith(".") or not line.text[0].islower()
        if line.opens_page or (is_last and is_fresh):
            options = {"yes": "Yes, it is part of the result", "no": "No, leave it out"}
            if len(previous.text) < _FULL_LINE:
                options = dict(reversed(options.items()))
            asked = f"Does {quoted(line.text)} belong to the result for {entry.span}?"
            if table.findings.ask(Question(key, asked, options), answers) == "yes":
                return lines
            return lines[:place] if is_last else [*lines[:place], *lines[place + 1 :]]
    return lines


def _add_row(table: Found, entry: _Entry, lines: list[Line]) -> None:
    first, repairs = entry.line, table.findings.repairs
    # The result, or else its note, a line at a time.
    start = first.rest.strip() if first.note is None else first.note
    words = [start] if start else []
    for line in lines:
        text = line.text
        if line.span and words:
            repairs.append(f"{quoted(text)} was read as more of the row {entry.span}.")
        if words and re.search(r"[a-z]-$", words[-1][-2:]) and text[0].islower():
            repairs.append(f"Joined a word split over two lines, in the row {entry.span}.")
            words[-1:] = [words[-1][:-1], text]
        else:
            words += [" ", text]
    joined = "".join(words).strip()
    if first.note is None:
        table.rows.append(FoundRow(first.roll, joined))
    else:
        table.rows.append(FoundRow(first.roll, first.rest.strip(), joined))
    check_rows(len(table.rows))
