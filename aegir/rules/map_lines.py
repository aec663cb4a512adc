"""One line of a typed map, taken apart: a Sea with its Regions, or just some names."""

import re
from dataclasses import dataclass

from aegir.rules.names import MapError, plain_text

_BULLET = re.compile(r"(?:[-*+>\N{EN DASH}\N{EM DASH}] |[•·◦▪] ?|\(?\d+[.)] |-(?=\w))")
_HEADING = re.compile(r"#+ ")
# What stands between a Sea and its Regions where there is no colon. A hyphen needs a space
# beside it, or it is part of a name.
DIVIDER = re.compile(
    r"\t|\|| ?[-=]{0,3}>|[=→\N{EN DASH}\N{EM DASH}]| ?-{2,}| -|-(?: |$)| (?:touches|borders) ",
    re.IGNORECASE,
)
_BRACKETED = re.compile(r"([^,;(\[]+)[(\[](.*?)[)\]]?\.?")
_NO_REGIONS = re.compile(r"\W*(?:none|nothing|no regions?|n/a)?\W*", re.IGNORECASE)


@dataclass(frozen=True)
class Line:
    number: int
    # Its indent, and one more if it has a bullet.
    depth: int
    # None if nothing on the line divides a Sea from its Regions.
    sea: str | None
    names: str
    follows_gap: bool

    @property
    def runs_on(self) -> bool:
        """Whether its list breaks off where another name is due."""
        return self.names.lower().endswith((",", ";", " and", " &"))


def split_line(number: int, typed: str, *, follows_gap: bool) -> Line | None:
    """None for a line with no words, such as a rule under a heading."""
    text = plain_text(typed).replace("**", "").strip(" \t|")
    if not any(each.isalnum() for each in text):
        return None
    depth = len(typed) - len(typed.lstrip())
    if bullet := _BULLET.match(text):
        text, depth = text[bullet.end() :].strip(), depth + 1
    elif heading := _HEADING.match(text):
        text = text[heading.end() :]
    sea, names = _divide(text)
    if sea is None and typed.rstrip(" ").endswith(("\t", "|")):
        # A table's row, with nothing in its second cell.
        sea, names = text, ""
    if sea is not None and _NO_REGIONS.fullmatch(names):
        names = ""
    return Line(number, depth, sea, names.strip().removesuffix("."), follows_gap)


def _divide(text: str) -> tuple[str | None, str]:
    if text.count(":") > 1:
        raise MapError("It has two colons. Give each Sea a line of its own.")
    if ":" in text:
        sea, _, names = text.partition(":")
        return sea, names
    if divider := DIVIDER.search(text):
        return text[: divider.start()], text[divider.end() :]
    if bracketed := _BRACKETED.fullmatch(text):
        return bracketed[1], bracketed[2]
    return None, text
