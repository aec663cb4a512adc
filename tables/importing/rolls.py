"""The ways in which people write a roll or a range, and what spreadsheets make of them."""

import re
import unicodedata
from datetime import date, timedelta
from functools import lru_cache
from typing import NamedTuple

from tables.engine.dice import D66_ROLLS
from tables.importing.limits import MOST_FILLED_CELLS

LONGEST_ROLL = 80

DASH = r"[-\u2010-\u2015\u2212]"
_NUMBER = r"[-\u2013\u2212]?[0-9]{1,4}(?![0-9])"
_TO = rf"(?:{DASH}{{1,2}}?|to|thru|through|bis|till?|à|\.\.\.?|…|~)"
_OR = r"(?:or|and|&|oder)"
_LESS = rf"{_OR} ?(?:less|lower|below|under|fewer|weniger)\b"
_MORE = rf"(?:\+|{_OR} ?(?:more|higher|above|over|up|greater|better|mehr)\b)"
_AT_MOST = r"(?:≤|⩽|<=|=<|up to|at most)"
_AT_LEAST = r"(?:≥|⩾|>=|=>|at least)"
_UNDER = r"(?:<|under|below|less than)"
_OVER = r"(?:>|over|above|more than)"
_RANGE = rf"({_NUMBER}) ?{_TO} ?({_NUMBER})"
# Any one roll, for finding it at the start of a line.
ROLL = (
    rf"(?:{_AT_MOST}|{_AT_LEAST}|{_UNDER}|{_OVER}) ?{_NUMBER}"
    rf"|{_NUMBER}(?: ?{_TO} ?{_NUMBER})?(?: ?(?:{_LESS}|{_MORE}(?![0-9])))?"
)

_ONE_NUMBER = re.compile(_NUMBER)
_ONE_RANGE = re.compile(rf"{_RANGE} ?({_MORE})?")
_OPEN_BELOW = re.compile(rf"{_AT_MOST} ?({_NUMBER})|({_NUMBER}) ?(?:{_LESS}|{DASH})")
_OPEN_ABOVE = re.compile(rf"{_AT_LEAST} ?({_NUMBER})|({_NUMBER}) ?{_MORE}")
_BELOW = re.compile(rf"{_UNDER} ?([0-9]{{1,3}})")
_ABOVE = re.compile(rf"{_OVER} ?([0-9]{{1,3}})")
_TRAILING = re.compile(r"(?<=[0-9])(?:[.,]00?|\.|%)$")
_BETWEEN_ROLLS = re.compile(r" ?(?:, ?or|[,;&]|or|and) ?")
_BETWEEN_DATE_PARTS = re.compile(rf"(?:{DASH}|[/., ])+")
# Finding a table looks at each cell several times, so there is room for a whole file's.
_CELLS_REMEMBERED = MOST_FILLED_CELLS + 1000

_MONTHS = (
    "jan janv jän ene gen", "feb fév févr fev", "mar mär mrz mars mrt", "apr avr abr",
    "may mai maj mei mag", "jun juin giu", "jul juil lug", "aug aoû ago", "sep sept set",
    "oct okt ott out", "nov", "dec dez déc des dic",
)  # fmt: skip
_MONTH_NAMES = (
    "january february march april may june july august september october november december"
)
_MONTH_NUMBERS = {
    name: number
    for number, (short, full) in enumerate(zip(_MONTHS, _MONTH_NAMES.split(), strict=True), 1)
    for name in (*short.split(), full)
}
_TIME_OF_DAY = re.compile(r"[ t](?:00?|12):00(?::00)?(?: ?am|z)?$")
_SPREADSHEET_EPOCH = date(1899, 12, 30)


class Span(NamedTuple):
    """None is an open end."""

    low: int | None
    high: int | None

    def __str__(self) -> str:
        if self.low is None:
            return "any" if self.high is None else f"{self.high} or less"
        if self.high is None:
            return f"{self.low} or more"
        if self.low == self.high:
            return str(self.low)
        return f"{self.low} to {self.high}" if self.low < 0 else f"{self.low}-{self.high}"

    def covers(self, roll: int) -> bool:
        return (self.low is None or self.low <= roll) and (self.high is None or roll <= self.high)

    @property
    def is_single(self) -> bool:
        return self.low is not None and self.low == self.high

    @property
    def is_backwards(self) -> bool:
        return self.low is not None and self.high is not None and self.low > self.high

    @property
    def order(self) -> float:
        return float("-inf") if self.low is None else self.low

    def leads_to(self, other: "Span") -> bool:
        """Whether `other` starts on the very next roll, as on a D66 21 does after 16."""
        if self.high is None or other.low is None:
            return False
        ends_a_ten = self.high in D66_ROLLS[5:-1:6]
        return other.low == self.high + 1 or (ends_a_ten and other.low == self.high + 5)


def read_roll(text: str) -> tuple[Span, ...]:
    """The rolls that a cell names: one range, several for "1, 3, 5", or none if it is no roll."""
    return _read_roll(text) if len(text) <= LONGEST_ROLL else ()


def read_date(text: str) -> tuple[Span, ...]:
    """The ranges that a spreadsheet could have turned into this date."""
    return _read_date(text) if len(text) <= LONGEST_ROLL else ()


def readings(text: str) -> tuple[Span, ...]:
    return read_roll(text) or read_date(text)


def _simplified(text: str) -> str:
    words = " ".join(unicodedata.normalize("NFKC", text).lower().split())
    # Spreadsheets keep a range from becoming a date as '2-4 or ="2-4".
    return words.removeprefix('="').strip("'’\"()[]*†: ")


@lru_cache(maxsize=_CELLS_REMEMBERED)
def _read_roll(text: str) -> tuple[Span, ...]:
    text = _TRAILING.sub("", _simplified(text))
    if span := _one_range(text):
        return (span,)
    spans: list[Span] = []
    for part in map(_one_range, _BETWEEN_ROLLS.split(text)):
        if part is None or (spans and part.order <= spans[-1].order):
            return ()
        if spans and spans[-1].high is not None and part.low == spans[-1].high + 1:
            part = Span(spans.pop().low, part.high)
        spans.append(part)
    return tuple(spans)


@lru_cache(maxsize=4096)
def _one_range(text: str) -> Span | None:
    if text == "any":
        return Span(None, None)
    if _ONE_NUMBER.fullmatch(text):
        return Span(_number(text), _number(text))
    if match := _ONE_RANGE.fullmatch(text):
        low, high = _number(match[1]), _number(match[2])
        if high == 0 < low:
            # The 0 on a D10 and the 00 on a D100 are the top of the die.
            high = 100 if match[2] == "00" or low > 10 else 10
        return Span(low, None if match[3] else high)
    if match := _OPEN_BELOW.fullmatch(text):
        return Span(None, _number(match[1] or match[2]))
    if match := _OPEN_ABOVE.fullmatch(text):
        return Span(_number(match[1] or match[2]), None)
    if match := _BELOW.fullmatch(text):
        return Span(None, int(match[1]) - 1)
    if match := _ABOVE.fullmatch(text):
        return Span(int(match[1]) + 1, None)
    return None


def _number(text: str) -> int:
    return int(text.replace("\u2013", "-").replace("\u2212", "-"))


@lru_cache(maxsize=_CELLS_REMEMBERED)
def _read_date(text: str) -> tuple[Span, ...]:
    text = _simplified(text)
    if re.fullmatch(r"[1-5][0-9]{4}", text):
        text = str(_SPREADSHEET_EPOCH + timedelta(int(text)))
    parts = _BETWEEN_DATE_PARTS.split(_TIME_OF_DAY.sub("", text).rstrip("."))
    if len(parts) not in (2, 3):
        return ()
    months = [_MONTH_NUMBERS[part] for part in parts if part in _MONTH_NUMBERS]
    digits = [part for part in parts if re.fullmatch(r"[0-9]{1,2}|(?:19|20)[0-9]{2}", part)]
    if len(months) + len(digits) != len(parts) or len(months) > 1:
        return ()
    if len(parts) == 2 and not months and not re.search("[/.]", text):
        return ()
    # A year is written in full, or comes last. "Jan-80" is 1-80, and "Dec-00" is 12-100.
    digits.sort(key=lambda part: len(part) == 4)
    first, second, *year = (*months, *(int(part[-2:]) or 100 for part in digits))
    low, high = sorted((first, second))
    if low > 12 or (year and high > 31):
        return ()
    spans = [Span(low, high)]
    if year and low == 1 and high <= min(12, year[0]):
        spans.append(Span(high, year[0]))
    return tuple(dict.fromkeys(spans))
