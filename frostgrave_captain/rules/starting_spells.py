"""A new wizard's spells: what the rule allows, and a choice that keeps to it."""

from collections import Counter
from collections.abc import Sequence

from campaigns.words import counted
from frostgrave_captain.rules.magic import NEAREST_FIRST, School, SpellRule
from tables.engine.rulebook import Rulebook


def most_from(rules: Rulebook, own: School, school: str) -> int:
    """How many starting spells may come from that one school."""
    return {
        "own": rules.number("starting-own-spells"),
        "aligned": rules.number("starting-aligned-spells"),
        "neutral": min(rules.number("starting-neutral-spells"), 1),
        "opposed": 0,
    }[own.relation_to(school)]


def full_count(rules: Rulebook, own: School) -> int:
    aligned = len(own.aligned) * rules.number("starting-aligned-spells")
    return rules.number("starting-own-spells") + aligned + rules.number("starting-neutral-spells")


def objection(rules: Rulebook, own: School, schools: Sequence[str]) -> str:
    """Why spells of these schools cannot be started with. Too few is no objection."""
    for slug, count in Counter(schools).items():
        most, school = most_from(rules, own, slug), rules.find(School, slug)
        name = school.name if school else slug
        if count > most and own.relation_to(slug) == "opposed":
            return f"{name} is the opposed school, so no starting spell comes from it."
        if count > most:
            return f"You start with {counted(most, f'{name} spell')} at most, and chose {count}."
    neutral = sum(own.relation_to(slug) == "neutral" for slug in schools)
    if neutral > (most := rules.number("starting-neutral-spells")):
        return f"You start with {counted(most, 'neutral spell')}, and chose {neutral}."
    return ""


def suggestion(rules: Rulebook, own: School, chosen: Sequence[SpellRule] = ()) -> list[SpellRule]:
    """Fill up the choice with the easiest spells, taking first those that are cast in play."""
    spells = list(chosen)
    for spell in sorted(rules.every(SpellRule), key=lambda s: (s.when != "in play", s.casting)):
        schools = [each.school for each in (*spells, spell)]
        if spell not in spells and not objection(rules, own, schools):
            spells.append(spell)
    return sorted(spells, key=lambda spell: NEAREST_FIRST.index(own.relation_to(spell.school)))
