"""Small helpers for the chronicle's sentences."""

from collections.abc import Iterable


def listed(names: Iterable[str]) -> str:
    """Names joined as in a sentence: "a, b and c"."""
    *others, last = list(names) or [""]
    return f"{', '.join(others)} and {last}" if others else last


def counted(number: int, noun: str, plural: str = "") -> str:
    return f"{number} {noun}" if number == 1 else f"{number} {plural or noun + 's'}"
