"""What belongs to the whole warband: the school, the spells and the base."""

import re
from collections.abc import Iterator

from campaigns.bands.scribe import AnyScribe
from campaigns.bands.terms import Mention, Term
from campaigns.writes.refusals import Refusal
from campaigns.writes.unit_of_work import Act
from frostgrave_captain.actions import stores
from frostgrave_captain.actions.base import add_premises
from frostgrave_captain.models import Spell
from frostgrave_captain.rules import starting_spells
from frostgrave_captain.rules.bases import Base, Resource
from frostgrave_captain.rules.casting import penalty
from frostgrave_captain.rules.magic import School, SpellRule
from frostgrave_captain.warband import Warband
from tables.engine.rulebook import Rulebook

SCHOOL, SPELL, BASE, RESOURCE = "school", "spell", "base", "resource"
_IMPROVED = re.compile(r"improved (-?[0-9]{1,2})")


def terms(rules: Rulebook) -> Iterator[Term]:
    for spell in rules.every(SpellRule):
        yield Term(SPELL, spell.slug, spell.name, pattern=f"{spell.name} (cast on {{}})")
    for kind, model in ((SCHOOL, School), (BASE, Base), (RESOURCE, Resource)):
        yield from (Term(kind, each.slug, each.name) for each in rules.every(model))


def mentions(scribe: AnyScribe, warband: Warband) -> Iterator[Mention]:
    if school := warband.school:
        yield Mention(scribe.term(SCHOOL, school.slug))
    for spell in warband.spells:
        yield spell_mention(scribe, spell)
    for each in warband.premises:
        kind = BASE if each.is_base else RESOURCE
        yield Mention(scribe.term(kind, each.rule_data["slug"], str(each)))


def spell_mention(scribe: AnyScribe, spell: Spell) -> Mention:
    if not spell.slug:
        return Mention(Term(SPELL, "", spell.name), spell.casting)
    details = (f"improved {spell.improvements}",) if spell.improvements else ()
    return Mention(scribe.term(SPELL, spell.slug, spell.name), details=details)


def improvements(warband: Warband, rule: SpellRule, mention: Mention) -> int:
    """A number on a list may be the book's, or the wizard's own with the school's penalty."""
    for detail in mention.details:
        if improved := _IMPROVED.fullmatch(detail):
            return int(improved[1])
    if mention.number is None:
        return 0
    if not 1 <= mention.number <= 99:
        raise Refusal("A casting number is from 1 to 99.")
    if mention.number <= rule.casting:
        return rule.casting - int(mention.number)
    own = rule.casting + penalty(warband.rules, warband.school, rule.school)
    # Without a school, what is above the book's number is taken to be its penalty.
    return own - int(mention.number) if warband.school else 0


def add(act: Act, warband: Warband, mention: Mention) -> None:
    kind, slug = mention.term.kind, mention.term.key
    if kind == SCHOOL:
        stores.set_school(act, warband, act.look_up(School, slug))
    elif kind == SPELL and mention.is_one_off:
        if mention.number is None or not 1 <= mention.number <= 99:
            raise Refusal("A spell that is not in the rules needs its casting number after it.")
        stores.add_spell(act, warband, mention.term.name, int(mention.number))
    elif kind == SPELL:
        _learn(act, warband, act.look_up(SpellRule, slug), mention)
    else:
        add_premises(
            act, warband, act.look_up(Base, slug) if kind == BASE else act.look_up(Resource, slug)
        )
        warband.forget("premises")


def _learn(act: Act, warband: Warband, rule: SpellRule, mention: Mention) -> None:
    improved = improvements(warband, rule, mention)
    if known := warband.known(rule.slug):
        act.update(known, casting=max((known.first_casting or rule.casting) - improved, 1))
        return
    stores.learn(act, warband, rule, improved)
    if warband.school and not warband.has_played:
        schools = [spell.school for spell in warband.spells if spell.slug]
        if objection := starting_spells.objection(act.rules, warband.school, schools):
            act.past_limit(objection)


def remove(scribe: AnyScribe, act: Act, warband: Warband, mention: Mention) -> None:
    kind, slug = mention.term.kind, mention.term.key
    if kind == SCHOOL and warband.last_wizard:
        act.update(warband.last_wizard, school="")
    elif kind == SPELL:
        act.delete(next(each for each in warband.spells if spell_mention(scribe, each) == mention))
        warband.forget("spells")
    elif kind != SCHOOL:
        act.delete(next(each for each in warband.premises if each.rule_data["slug"] == slug))
        warband.forget("premises")
