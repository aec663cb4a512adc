"""The wizard's own page: the school, the starting spells, and matching what was typed in."""

from uuid import UUID

from django.http import HttpRequest, HttpResponse

from campaigns.bands.views import Choices, definition_choices, show_band
from campaigns.pages.page import Context, Page, Verb
from frostgrave_captain import forms, magic_forms
from frostgrave_captain.actions import roster, spells
from frostgrave_captain.models import Item
from frostgrave_captain.rules import matching, starting_spells
from frostgrave_captain.rules.casting import penalty
from frostgrave_captain.rules.magic import NEAREST_FIRST, School, SpellRule, magic_item_names
from frostgrave_captain.spellbook import spell_lines
from frostgrave_captain.warband import Warband
from tables.engine.rulebook import Rulebook

VERBS = {
    "school": Verb(spells.choose_school, magic_forms.SchoolForm),
    "starting_spells": Verb(spells.choose_starting_spells, magic_forms.StartingSpellsForm),
    "match": Verb(spells.match_typed, magic_forms.MatchForm),
    "add_spell": Verb(roster.add_spell, forms.NewSpellForm),
    "drop_spell": Verb(roster.drop_spell, forms.SpellForm),
}


def spells_page(request: HttpRequest, band_id: UUID) -> HttpResponse:
    return show_band(request, band_id, Warband, "frostgrave_captain/wizard.html", draw, VERBS)


def draw(page: Page, warband: Warband) -> Context:
    """For `frostgrave_captain/outfit/spells.html`."""
    rules, school = warband.rules, warband.school
    names = {spell.slug: spell.name for spell in rules.every(SpellRule)}
    typed = [
        (spell, matching.closest(spell.name, names)) for spell in warband.spells if not spell.slug
    ]
    guessed = [
        (spell.casting, rule) for spell, slug in typed if (rule := rules.find(SpellRule, slug))
    ]
    items = _typed_items(warband)
    context = {
        "schools": schools_in_words(rules),
        "likely_school": matching.likely_school(rules, [rule for _, rule in guessed]),
        "spell_lines": spell_lines(warband),
        "spell_form": page.form("add_spell"),
        "typed_spells": typed,
        "spell_choices": spell_choices(rules) if typed else [],
        "with_penalties": matching.include_penalties(guessed),
        "typed_items": items,
        "has_guesses": bool(guessed) or any(guess for _, guess, _ in items),
    }
    if school and not warband.has_played:
        context |= _starting(warband, school)
    return context


def schools_in_words(rules: Rulebook) -> list[tuple[School, str]]:
    """Each with the schools that it is aligned with."""
    names = {school.slug: school.name for school in rules.every(School)}
    return [
        (school, ", ".join(names.get(slug, slug) for slug in school.aligned))
        for school in rules.every(School)
    ]


def spell_choices(rules: Rulebook) -> Choices:
    return definition_choices(sorted(rules.every(SpellRule), key=lambda spell: spell.name))


def _typed_items(warband: Warband) -> list[tuple[Item, str, Choices]]:
    """Each with a guess. Of the scrolls and grimoires, which are many, only a guess is listed."""
    typed = [item for item in warband.items if item.gear.is_typed]
    names = magic_item_names(warband.rules) if typed else {}
    offers = []
    for item in typed:
        guess = matching.closest(item.name, names)
        choices: Choices = [(k, name) for k, name in names.items() if ":" not in k or k == guess]
        offers.append((item, guess, choices))
    return offers


def _starting(warband: Warband, own: School) -> Context:
    rules = warband.rules
    known = {spell.slug for spell in warband.spells}
    chosen = [spell for spell in rules.every(SpellRule) if spell.slug in known]
    suggested = starting_spells.suggestion(rules, own, chosen)
    groups = []
    for school in rules.every(School):
        if most := starting_spells.most_from(rules, own, school.slug):
            spells_of_it = [each for each in rules.every(SpellRule) if each.school == school.slug]
            groups.append(
                {
                    "school": school,
                    "relation": own.relation_to(school.slug),
                    "most": most,
                    "penalty": penalty(rules, own, school.slug),
                    "spells": spells_of_it,
                    "chosen": [spell.name for spell in spells_of_it if spell in chosen],
                }
            )
    return {
        "chosen": chosen,
        "suggested": [
            (spell, spell.casting + penalty(rules, own, spell.school))
            for spell in suggested
            if spell not in chosen
        ],
        "full_count": starting_spells.full_count(rules, own),
        "neutral_count": rules.number("starting-neutral-spells"),
        "groups": sorted(groups, key=lambda group: NEAREST_FIRST.index(group["relation"])),
    }
