"""Guess which of the rules' spells, schools and items a player meant by what they typed."""

import re
from collections.abc import Mapping, Sequence

from frostgrave_captain.rules.casting import penalty
from frostgrave_captain.rules.magic import School, SpellRule
from tables.engine.rulebook import Rulebook

# Out of 100. It lets through a slip or two, and keeps "Bone Dart" from "Poison Dart".
_CLOSE_ENOUGH = 82


def closest(typed: str, names: Mapping[str, str]) -> str:
    """The key of the name that is most like the typed one, or nothing if none is close."""
    from rapidfuzz import fuzz, process

    found = process.extractOne(
        typed, names, scorer=fuzz.token_sort_ratio, processor=_plain, score_cutoff=_CLOSE_ENOUGH
    )
    return str(found[2]) if found else ""


def _plain(name: str) -> str:
    words = re.findall(r"\w+", name.casefold().replace("'", "").replace("’", ""))
    return " ".join(word for word in words if word not in ("of", "the", "magic"))


def likely_school(rules: Rulebook, spells: Sequence[SpellRule]) -> School | None:
    """The school that would cast these most easily."""
    if not spells:
        return None

    def burden(school: School) -> int:
        return sum(penalty(rules, school, spell.school) for spell in spells)

    return min(rules.every(School), key=burden, default=None)


def include_penalties(typed: Sequence[tuple[int, SpellRule]]) -> bool:
    """Improvements only lower a number, so one above the spell's own must hold a penalty."""
    return any(casting > spell.casting for casting, spell in typed)
