"""One cell of a pasted list, as a value. A cell that makes no sense raises `Unreadable`."""

import re
from collections.abc import Sequence

from skirmish.rules.content import HIGHEST, LOWEST, USUAL_RANKS, Change, Stat, Writing

_LOOK_ALIKES = str.maketrans("−–—\u2011”“″’\u2032", '----"""\'\'')
_NOTHING = {"", "-", "--", "n/a", "none", "*"}
# A spreadsheet may have given a whole number its decimals.
_SCORE = re.compile(r"""([+-]?) ?(\d{1,4})(?:[.,]0+)? ?(\+|"|''|in\b|inch(?:es)?\b)?""")
_PRICE = re.compile(r"[£$€¤¢]? ?(\d{1,3}(?:[,. ]\d{3})+|\d{1,9})(?:[.,]0{1,2})? ?[^\d+/-]{0,24}")
_SIGNED = r"""([+-]) ?(\d{1,3})(?:"|'')?"""


class Unreadable(ValueError):
    """The message is a sentence for the organiser."""


def plain(cell: str) -> str:
    return " ".join(cell.translate(_LOOK_ALIKES).split())


def is_blank(cell: str) -> bool:
    return plain(cell).lower() in _NOTHING


def is_score(cell: str) -> bool:
    return bool(_SCORE.fullmatch(plain(cell)))


def read_score(cell: str) -> int | None:
    """A stat, however it is written. None for a figure who does not have it."""
    if is_blank(cell):
        return None
    found = _SCORE.fullmatch(plain(cell))
    if not found:
        raise Unreadable(f"“{cell:.30}” is not one whole number. Use a dash for none.")
    value = int(found[1] + found[2])
    if not LOWEST <= value <= HIGHEST:
        raise Unreadable(f"A stat runs from {LOWEST} to {HIGHEST}.")
    return value


def writing_of(cell: str) -> Writing:
    found = _SCORE.fullmatch(plain(cell))
    if found and found[3]:
        return "target" if found[3] == "+" else "inches"
    return "bonus" if found and found[1] else "plain"


def read_number(cell: str) -> int | None:
    """A price or a count, with or without its unit."""
    text = plain(cell).lower()
    if text in _NOTHING or text in ("any", "unlimited", "no limit", "∞"):
        return None
    if text == "free":
        return 0
    found = _PRICE.fullmatch(text)
    if not found:
        raise Unreadable(f"“{cell:.30}” is not one whole number.")
    return int(re.sub(r"\D", "", found[1]))


def read_allowed(cell: str) -> tuple[int, int | None]:
    """The fewest and the most: "1" is exactly one, "0-2" up to two, and "3+" three or more."""
    text = plain(cell).lower()
    if found := re.fullmatch(r"(\d{1,3}) ?(?:-|to) ?(\d{1,3})", text):
        return int(found[1]), int(found[2])
    if found := re.fullmatch(r"(\d{1,3}) ?(?:\+|or more)", text):
        return int(found[1]), None
    if found := re.fullmatch(r"(?:up to|max\.?) ?(\d{1,3})", text):
        return 0, int(found[1])
    exactly = read_number(cell)
    return exactly or 0, exactly


def is_range(cell: str) -> bool:
    try:
        fewest, most = read_allowed(cell)
    except Unreadable:
        return False
    return not is_blank(cell) and fewest != most


def read_list(cell: str) -> list[str]:
    """Names with commas between them. A comma within brackets parts nothing."""
    names = (name.strip(" .") for name in re.split(r"[,;\n•](?![^()]{0,80}\))", cell))
    return list(dict.fromkeys(name for name in names if not is_blank(name)))


def singular(word: str, known: Sequence[str] = USUAL_RANKS) -> str:
    """The known word of which this is the plural, in any case; or else the word itself."""
    folded = word.casefold()
    stems = (folded, folded[:-1], folded[:-2], folded.replace("men", "man"), f"{folded[:-3]}y")
    is_plural = folded.endswith(("s", "men"))
    for stem in stems if is_plural else stems[:1]:
        for each in known:
            if each.casefold() == stem:
                return each
    return word


def stat_named(name: str, stats: Sequence[Stat]) -> Stat | None:
    folded = name.casefold().strip(" .:")
    for stat in stats:
        if folded in (stat.short.casefold(), stat.name.casefold()):
            return stat
    return None


def read_changes(cell: str, stats: Sequence[Stat]) -> tuple[list[Change], str]:
    """The changes to stats, and the words that are left over.

    Only a sentence of nothing but changes counts: "When charging, +1 Fight" is for the players.
    """
    changes: list[Change] = []
    left = []
    for sentence in re.split(r"(?<=[.;])\s+|\n", cell):
        parts = re.split(r", ?| and | & ", plain(sentence).rstrip(".;"))
        found = [change for part in parts if (change := _change_in(part, stats))]
        if len(found) == len(parts):
            changes += found
        elif not is_blank(sentence):
            left.append(sentence)
    return changes, " ".join(left)


def _change_in(text: str, stats: Sequence[Stat]) -> Change | None:
    if found := re.fullmatch(r"(.+?) (improves|worsens) by ([1-9]\d?)\"?", text):
        stat = stat_named(found[1], stats)
        steps = int(found[3]) if found[2] == "improves" else -int(found[3])
        return Change(stat=stat.slug, by=steps * stat.better) if stat else None
    if found := re.fullmatch(rf"{_SIGNED} ?(?:to )?(.+)", text):
        name, amount = found[3], found[1] + found[2]
    elif found := re.fullmatch(rf"(.+?) ?{_SIGNED}", text):
        name, amount = found[1], found[2] + found[3]
    elif found := re.fullmatch(r"(.+?)(?: | ?= ?| of )(\d{1,3}[+\"]?)", text):
        name, amount = found[1], found[2]
    elif found := re.fullmatch(r"(\d{1,3}\+) (.+)", text):
        name, amount = found[2], found[1]
    else:
        return None
    stat = stat_named(name, stats)
    return change_of(stat, amount) if stat else None


def change_of(stat: Stat, cell: str) -> Change | None:
    """With a sign it is added to the stat. Without one, the stat becomes it."""
    value = read_score(cell)
    if value is None:
        return None
    if plain(cell)[0] in "+-":
        return Change(stat=stat.slug, by=value) if value else None
    return Change(stat=stat.slug, to=value) if value else None
