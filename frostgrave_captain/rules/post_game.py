"""Experience, levels and the captain's share."""

from collections.abc import Mapping
from dataclasses import dataclass

from frostgrave_captain.rules.build import Build
from frostgrave_captain.rules.content import Advance, Deed, written
from tables.engine.rulebook import Rulebook

MOST_DEEDS = 99


@dataclass(frozen=True)
class Share:
    percent: int
    gold: int

    @classmethod
    def of(cls, rules: Rulebook, level: int, income: int) -> "Share":
        percent = share_percent(rules, level)
        return cls(percent, income * percent // 100)


def share_percent(rules: Rulebook, level: int) -> int:
    return min(rules.number("captain-share") + level, 100)


def counters(rules: Rulebook, role: str) -> list[Deed]:
    return [deed for deed in rules.every(Deed) if deed.role == role and deed.earned == "each time"]


def experience(
    rules: Rulebook, role: str, tally: Mapping[str, int], *, played: bool, stayed_up: bool
) -> list[tuple[str, int]]:
    """What one game earned, line by line."""
    lines = []
    for deed in rules.every(Deed):
        count = {
            "each time": tally.get(deed.slug, 0) if played or not deed.in_person else 0,
            "for playing": int(played),
            "for staying up": int(stayed_up),
        }[deed.earned]
        if deed.role == role and count:
            label = f"{deed.name} × {count}" if deed.earned == "each time" else deed.name
            lines.append((label, deed.experience * count))
    return lines


def level_objection(rules: Rulebook, role: str, level: int, unspent: int) -> str:
    """Why no level can be taken, or nothing if one can."""
    if role == "captain" and level >= (most := rules.number("captain-most-level")):
        return f"Level {most} is a captain's highest."
    if unspent < (price := rules.number("experience-per-level")):
        return f"{price - unspent} more experience buys the next level."
    return ""


def increase_objection(rules: Rulebook, build: Build, advance: Advance) -> str:
    """A wizard's highest ratings are judged without injuries or items."""
    stat, slug = advance.stat, f"{build.profile.role}-most-{advance.stat}"
    if rules.has("number", slug) and build.trained(stat) + advance.amount > rules.number(slug):
        return f"{stat.title()} can go no higher than {written(stat, rules.number(slug))}."
    return build.advance_objection(advance)


def level_advances(rules: Rulebook, role: str) -> list[Advance]:
    return [each for each in rules.every(Advance) if each.offered == f"a {role}'s level"]


def hiring_advances(rules: Rulebook) -> list[Advance]:
    return [each for each in rules.every(Advance) if each.offered == "hiring a captain"]
