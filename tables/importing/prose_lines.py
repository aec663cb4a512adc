"""The lines of running text, each with the roll that it may start with."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from tables.importing.dice_names import is_roll_heading
from tables.importing.furniture import is_page_mark
from tables.importing.markup import Cleaner
from tables.importing.rolls import DASH, ROLL, Span, read_roll

_ROW = re.compile(
    rf"\(?(?>((?:{ROLL})(?:(?:, ?| or )[0-9]{{1,3}}(?![0-9]))*))"
    rf"(?:[.:)=]?$|(?: ?[:=)]|\.(?![0-9])| ?{DASH}(?![0-9])| \.{{2,}}| ) ?(?![,;])(.+))",
    re.I,
)
_DASHED = re.compile(rf"([0-9]{{1,3}}) (?:{DASH} |(?={DASH}))(.+)")
_BULLET = re.compile(r"^(?:[-*•·] |#{1,6} )")
_HEADING = re.compile(r"(#{1,6}) |\*\*[^*]++\*\*$")
_BOLD_LEVEL = 7
_UNFINISHED = re.compile(
    r"(?:[,:;-]|\b(?:a|an|the|and|or|of|to|on|with|by|than|lose|loses|gains|pays?))$",
)


@dataclass
class Line:
    text: str
    roll: str = ""
    rest: str = ""
    span: Span | None = None
    # How deep a heading it is. 0 is none.
    level: int = 0
    # Set for a row whose result is complete, so that any further words are its note.
    note: str | None = None
    # Set for a line that is known to be part of the row above.
    is_owned: bool = False
    # Set for the first line after a page's number, which may be a running head.
    opens_page: bool = False

    @property
    def is_unfinished(self) -> bool:
        return bool(_UNFINISHED.search(self.text[-9:]))

    @property
    def is_page_number(self) -> bool:
        return self.text.isdigit() or is_page_mark(self.text)

    @property
    def is_header(self) -> bool:
        words = self.text.split(maxsplit=8)
        if not 0 < len(words) <= 8 or self.text.endswith(".") or self.is_owned:
            return False
        return is_roll_heading(words[0]) or (len(words) > 1 and words[0].lower() == "result")

    def give_to_row_above(self) -> None:
        self.span, self.is_owned = None, True


def read_lines(texts: Sequence[str]) -> list[Line]:
    lines, cleaner = [], Cleaner()
    for raw in texts:
        text = cleaner.from_markdown(raw)
        line = Line(text if is_page_mark(text) else _BULLET.sub("", text))
        if heading := _HEADING.match(raw.strip()):
            line.level = len(heading[1]) if heading[1] else _BOLD_LEVEL
        if (match := _ROW.fullmatch(line.text)) and (spans := read_roll(match[1])):
            line.roll, line.rest = match[1], match[2] or ""
            line.span = Span(spans[0].low, spans[-1].high)
        lines.append(line)
    _part_dashes([line for line in lines if line.span])
    return lines


def _part_dashes(lines: list[Line]) -> None:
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
