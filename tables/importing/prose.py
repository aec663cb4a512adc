"""Tables in running text, as typed on a phone or copied from a PDF.

A line that starts with a number may be a row, a wrapped result or a page number. What tells them
apart is whether its number carries on from the row before.
"""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import pairwise

from tables.importing.dice_names import is_roll_heading, named_dice
from tables.importing.drafts import Answers, Found, FoundRow, Question, quoted
from tables.importing.finding import name_table
from tables.importing.limits import check_rows, check_tables
from tables.importing.markup import from_markdown
from tables.importing.rolls import DASH, ROLL, Span, read_roll

_ROW = re.compile(
    rf"\(?(?>((?:{ROLL})(?:(?:, ?| or )[0-9]{{1,3}}(?![0-9]))*))"
    rf"(?:[.:)=]?$|(?: ?[:=)]|\.(?![0-9])| ?{DASH}(?![0-9])| \.{{2,}}| ) ?(?![,;])(.+))",
    re.I,
)
_DASHED = re.compile(rf"([0-9]{{1,3}}) (?:{DASH} |(?={DASH}))(.+)")
_ROLL_WITHIN = re.compile(rf" ({ROLL}) ")
_BULLET = re.compile(r"^(?:[-*•·] |#{1,6} )")
_PAGE = re.compile(rf"(?:page|p\.|seite) ?[0-9]+(?: of [0-9]+)?|{DASH} ?[0-9]+ ?{DASH}", re.I)
_UNFINISHED = re.compile(r"(?:[,:;-]|\b(?:a|an|the|and|or|of|to|on|with))$")
_LOOK_AHEAD = 3
# A shorter line had room for another word, so what follows it is unlikely to be wrapped.
_FULL_LINE = 40
_LONGEST_HEADING = 1000


@dataclass
class _Line:
    text: str
    roll: str = ""
    rest: str = ""
    span: Span | None = None


@dataclass
class _Entry:
    """A row's first line, and the lines between it and the next row."""

    line: _Line
    span: Span
    after: list[_Line] = field(default_factory=list)


def count_rows(lines: Sequence[str]) -> int:
    return sum(bool(line.span) for line in _lines(lines))


def read_prose(texts: Sequence[str], answers: Answers) -> list[Found]:
    above, entries = _entries(_lines(texts))
    tables: list[Found] = []
    is_new = True
    for place, entry in enumerate(entries):
        if is_new:
            tables.append(_new_table(above))
            check_tables(len(tables))
            first = entry
        following = entries[place + 1] if place + 1 < len(entries) else None
        is_new = following is None or _starts_again(first, entry, following)
        own, above = _split_tail(entry, following is not None) if is_new else (entry.after, [])
        _add_row(tables[-1], entry, own, answers, f"wrap{place}" if is_new else "")
    if tables:
        footers = [line.text for line in above if line.text][:5]
        tables[-1].findings.remarks += [f"Left out, as a footer: {quoted(t)}." for t in footers]
    for table in tables:
        _split_halves(table)
    return [table for table in tables if any(row.label for row in table.rows)]


def _lines(texts: Sequence[str]) -> list[_Line]:
    lines = []
    for raw in texts:
        text = from_markdown(raw)
        line = _Line(text if _PAGE.fullmatch(text) else _BULLET.sub("", text))
        if (match := _ROW.fullmatch(line.text)) and (spans := read_roll(match[1])):
            line.roll, line.rest = match[1], match[2] or ""
            line.span = Span(spans[0].low, spans[-1].high)
        lines.append(line)
    _part_dashes([line for line in lines if line.span])
    return lines


def _part_dashes(lines: list[_Line]) -> None:
    """In "3 - 5 coins" and "3 -1 Speed" the roll is only 3, if the rows on either side say so."""
    dashed = [_DASHED.fullmatch(line.text) for line in lines]
    is_habit = len(lines) > 1 and all(dashed)
    for place, (line, match) in enumerate(zip(lines, dashed, strict=True)):
        if not (match and line.span and line.rest) or line.span.is_single:
            continue
        single = Span(int(match[1]), int(match[1]))
        following = lines[place + 1].span if place + 1 < len(lines) else None
        is_alone = single.leads_to(following) if following else is_habit and lines[0].roll.isdigit()
        if is_alone or line.span.is_backwards:
            line.roll, line.rest, line.span = match[1], match[2], single


def _entries(lines: list[_Line]) -> tuple[list[_Line], list[_Entry]]:
    """The lines above the first row, and the rows."""
    numbered = [line for line in lines if line.span]
    claims: Counter[float] = Counter()
    for low, high in (line.span for line in numbered if line.span):
        if low is not None and high is not None:
            claims.update(range(low, min(high, low + 100) + 1))
    above: list[_Line] = []
    entries: list[_Entry] = []
    seen = 0
    for line in lines:
        seen += bool(line.span)
        ahead = numbered[seen : seen + _LOOK_AHEAD]
        if line.span and (
            _is_next_row(line, line.span, entries[-1], ahead, claims)
            if entries
            else _is_first_row(line.span, ahead)
        ):
            entries.append(_Entry(line, line.span))
        else:
            (entries[-1].after if entries else above).append(line)
    return above, entries


def _is_first_row(span: Span, ahead: list[_Line]) -> bool:
    coming = [each.span for each in ahead if each.span]
    if not (span.is_single and coming) or any(map(span.leads_to, coming)):
        return True
    return span.order < coming[0].order or coming[0].leads_to(span)


def _is_next_row(
    line: _Line, span: Span, last: _Entry, ahead: list[_Line], claims: Counter[float]
) -> bool:
    """`claims` counts the lines that name each roll."""
    follows = last.span.leads_to(span)
    # The lines to come that could be the next row in this one's place.
    rivals = [each for each in ahead if each.span and last.span.leads_to(each.span)]
    is_unfinished = bool(_UNFINISHED.search((last.after or [last.line])[-1].text[-9:]))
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
    has_break = any(not line.text[:1].islower() for line in last.after)
    if end < start:
        return has_break and order > end
    if order > end:
        return has_break and last.span.high is None
    return order == start != end or (has_break and (order < end or last is first))


def _is_header(text: str) -> bool:
    words = text.split()
    if not 0 < len(words) <= 8 or text.endswith("."):
        return False
    return is_roll_heading(words[0]) or (len(words) > 1 and words[0].lower() == "result")


def _split_tail(entry: _Entry, is_followed: bool) -> tuple[list[_Line], list[_Line]]:
    """The lines after a table's last row: its own, and a footer or the next table's title."""
    lines = entry.after
    least = 0 if entry.line.rest else next((p for p, x in enumerate(lines, 1) if x.text), 0)
    end = next((p for p in range(least, len(lines)) if not lines[p].text), len(lines))
    if is_followed and not any(line.text for line in lines[end:]):
        end = next((p for p in range(end - 1, least - 1, -1) if _is_header(lines[p].text)), end)
        if end > least and not lines[end - 1].text[:1].islower():
            end -= 1
    return lines[:end], lines[end:]


def _new_table(above: list[_Line]) -> Found:
    found = Found()
    texts = [line.text for line in above if line.text and not _is_page_number(line)]
    headers = [place for place, text in enumerate(texts) if _is_header(text)]
    if headers:
        place = headers[-1]
        # Copied a cell a line, the header goes on over the next lines.
        end = len(texts) if is_roll_heading(texts[place]) else place + 1
        found.heading = " ".join(texts[place:end])[:_LONGEST_HEADING]
        del texts[place:end]
    name_table(found, texts)
    return found


def _is_page_number(line: _Line) -> bool:
    return line.text.isdigit() or bool(_PAGE.fullmatch(line.text))


def _add_row(table: Found, entry: _Entry, lines: list[_Line], answers: Answers, last: str) -> None:
    """`last` is a question's key, for the last row of a table, which a footer may follow."""
    previous, findings = entry.line.text, table.findings
    # The result, a line at a time.
    label = [entry.line.rest.strip()] if entry.line.rest else []
    repeated = (table.name.lower(), table.heading.lower())
    lines = [line for line in lines if line.text]
    is_footer = False
    for place, line in enumerate(lines):
        text = line.text
        is_repeat = text.lower() in repeated
        if (_is_page_number(line) and (label or place + 1 < len(lines))) or (label and is_repeat):
            findings.repairs.append(f"Left out {quoted(text)}, as a page's number or heading.")
            continue
        is_wrapped = text[0].islower() or bool(_UNFINISHED.search(previous[-9:]))
        if last and label and not is_wrapped:
            options = {"yes": "Yes, it is part of the result", "no": "No, leave it out"}
            if len(previous) < _FULL_LINE:
                options = dict(reversed(options.items()))
            asked = f"Does {quoted(text)} belong to the result for {entry.span}?"
            is_footer, last = findings.ask(Question(last, asked, options), answers) == "no", ""
        if is_footer:
            break
        if line.span and label:
            findings.repairs.append(f"{quoted(text)} was read as more of the row {entry.span}.")
        if label and re.search(r"[a-z]-$", label[-1][-2:]) and text[0].islower():
            findings.repairs.append(f"Joined a word split over two lines, in the row {entry.span}.")
            label[-1:] = [label[-1][:-1], text]
        else:
            label += [" ", text]
        previous = text
    table.rows.append(FoundRow(entry.line.roll, "".join(label).strip()))
    check_rows(len(table.rows))


def _split_halves(table: Found) -> None:
    """Part lines such as "1 Raven 4 Wolf", which hold a row from each half of a table."""
    last, dice = read_roll(table.rows[-1].roll)[-1], named_dice(table.heading)
    if len(table.rows) < 2 or (dice and last.covers(dice.highest)):
        return
    left, right = [], []
    for row in table.rows:
        for match in _ROLL_WITHIN.finditer(row.label[:500]):
            if (spans := read_roll(match[1])) and last.leads_to(spans[0]):
                left.append(FoundRow(row.roll, row.label[: match.start()]))
                right.append(FoundRow(match[1], row.label[match.end() :]))
                last = spans[-1]
                break
        else:
            break
    is_varied = any(a.label != b.label for a, b in pairwise(right))
    if len(right) >= len(table.rows) - 1 and is_varied:
        table.rows = [*left, *table.rows[len(left) :], *right]
        table.findings.repairs.append("Each line held two rows, so the halves were joined.")
