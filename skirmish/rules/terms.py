"""A game's own words, for the shared effects and for reading pasted tables."""

from itertools import product
from uuid import UUID

from skirmish.rules.content import Gear, Profile, Resource, Skill, Stat
from skirmish.rules.game import UNNAMED
from skirmish.rules.outline import Words
from skirmish.rules.slugs import slug_for
from tables.engine.rulebook import Rulebook
from tables.engine.terms import USUAL_GEAR, Idiom, Terms

_EXPERIENCE = ("experience", "experience point", "experience points", "xp", "exp")
_BEFORE_A_SKILL = ("", "a", "any", "new", "a new", "choose a", "choose any", "choose a new")
_AFTER_A_SKILL = ("", "of your choice")
_MOST_SKILL_KINDS = 12
_MOST_KNOWN = 64
_known: dict[UUID, Terms] = {}


def kind_of_gear(group: str) -> str:
    """“Weapons” and “Armor” are the kinds that a pasted row's words are read as."""
    slug = slug_for(group).replace("armor", "armour")
    return slug.removesuffix("s") if slug.removesuffix("s") in USUAL_GEAR else slug


def terms_in(rules: Rulebook) -> Terms:
    """Every effect's sentence asks for these, so they are worked out once for a revision."""
    if (terms := _known.get(rules.revision)) is None:
        if len(_known) >= _MOST_KNOWN:
            _known.clear()
        terms = _known[rules.revision] = _terms(rules)
    return terms


def _terms(rules: Rulebook) -> Terms:
    """Rules that are being checked may lack a part."""
    words = rules.find(Words, Words.kind) or Words(slug=Words.kind, name=UNNAMED, source="house")
    stats = sorted(rules.every(Stat), key=lambda stat: stat.place)
    kinds = {}
    for group in dict.fromkeys(gear.group.lower() for gear in rules.every(Gear)):
        if kind := kind_of_gear(group):
            kinds[kind] = USUAL_GEAR.get(kind, group)
    return Terms(words.money, tuple(stat.as_term() for stat in stats), kinds, _idiom(rules, words))


def _idiom(rules: Rulebook, words: Words) -> Idiom:
    counted = {name: {"kind": "gain_experience"} for name in _EXPERIENCE}
    for each in rules.every(Resource):
        counted[each.name] = {"kind": "gain_resource", "resource": each.slug}
    groups = list(dict.fromkeys(["", *(skill.group for skill in rules.every(Skill))]))
    skills = {}
    for before, group, after in product(
        _BEFORE_A_SKILL, groups[:_MOST_SKILL_KINDS], _AFTER_A_SKILL
    ):
        name = " ".join(filter(None, (before, group, "skill", after)))
        skills[name] = {"kind": "choose_skill", "group": group}
    ranks = dict.fromkeys(profile.rank for profile in rules.every(Profile))
    return Idiom((words.figure, *ranks), (words.band,), counted=counted, things=skills)
