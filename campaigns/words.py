"""Small helpers for the chronicle's sentences."""

import re
from collections.abc import Iterable
from datetime import date

# It goes by sound: an outfit and an heir, but a unit.
_OPENS_WITH_A_VOWEL = re.compile(r"(?!uni[tfocv]|eu|us[eu]|one\b)[aeiouåäæéöø]|heir|hono", re.I)


def listed(names: Iterable[str]) -> str:
    """Names joined as in a sentence: "a, b and c"."""
    *others, last = list(names) or [""]
    return f"{', '.join(others)} and {last}" if others else last


def counted(number: int, noun: str, plural: str = "") -> str:
    return f"{number} {noun}" if number == 1 else f"{number} {plural or noun + 's'}"


def with_article(noun: str) -> str:
    return f"an {noun}" if _OPENS_WITH_A_VOWEL.match(noun) else f"a {noun}"


def day_and_month(day: date) -> str:
    return f"{day:%A} {day.day} {day:%B}"
