"""A game's stats, guessed from the headings of a profile and one row of it."""

import re
from collections.abc import Sequence

from skirmish.reading import cells
from skirmish.rules.content import MOST_STATS, Stat
from skirmish.rules.slugs import free_slug

_HEALTH = {"w", "hp", "wounds", "health", "hit points", "life", "vitality"}
_LONGEST_SHORT = 5


def read_stats(headings: str, example: str, present: Sequence[Stat]) -> list[Stat]:
    """New stats, to follow those `present`. It raises `Unreadable`."""
    names = re.split(r"\s*[,;\t|]\s*", headings.strip(" ,;|"))
    if len(names) == 1:
        names = re.findall(r"[^\s(]+(?: ?\([^)]*\))?", headings)
    names = [name for name in names if name]
    values = [each for each in re.split(r"[\s,;|]+", cells.plain(example)) if each]
    if len(present) + len(names) > MOST_STATS:
        raise cells.Unreadable(f"A game can have up to {MOST_STATS} stats.")
    if values and len(values) != len(names):
        raise cells.Unreadable(
            f"There are {len(names)} stats and {len(values)} numbers. "
            "If a name has two words, put commas between the names."
        )
    stats = list(present)
    for heading, value in zip(names, values or [""] * len(names), strict=True):
        stats.append(_stat(heading, value, stats))
    return stats[len(present) :]


def _stat(heading: str, value: str, earlier: Sequence[Stat]) -> Stat:
    name, _, short = (part.strip(" )") for part in heading.partition("("))
    if len(short) > len(name):
        name, short = short, name
    if not name or cells.is_score(name):
        raise cells.Unreadable(f"“{heading:.20}” is not a name. Give the headings here.")
    if cells.stat_named(name, earlier) or (short and cells.stat_named(short, earlier)):
        raise cells.Unreadable(f"The game already has the stat {name:.20}.")
    written = cells.writing_of(value)
    floors = {"target": 2, "bonus": -9}
    has_health = any(stat.is_health for stat in earlier)
    is_health = not has_health and bool({name.casefold(), short.casefold()} & _HEALTH)
    return Stat(
        slug=free_slug(name, {stat.slug for stat in earlier}),
        name=name[:40],
        short=short[:_LONGEST_SHORT] or _shortened(name, earlier),
        source="house",
        written=written,
        lower_is_better=written == "target",
        floor=1 if is_health else floors.get(written, 0),
        ceiling=_ceiling(value) if written == "target" else 99,
        is_health=is_health,
        place=len(earlier),
    )


def _ceiling(target: str) -> int:
    """The highest face of the die that a number such as 4+ is likely to be rolled on."""
    number = cells.read_score(target) or 0
    return next((sides for sides in (6, 20) if number <= sides), 100)


def _shortened(name: str, earlier: Sequence[Stat]) -> str:
    initials = "".join(word[0] for word in name.split()).upper()[:_LONGEST_SHORT]
    options = [name] if len(name) <= 3 else [initials, name[:2], name[:3], name[:4]]
    options += [f"{name[0]}{number}" for number in range(2, MOST_STATS + 2)]
    return next(each for each in options if not cells.stat_named(each, earlier))
