"""What a level can buy the wizard and the captain, for `frostgrave_captain/levels.html`."""

from campaigns.bands.forms import ItemForm
from campaigns.pages.page import Context, Page, Verb
from campaigns.words import listed
from frostgrave_captain import forms, sheets
from frostgrave_captain.actions import levels
from frostgrave_captain.models import Figure, Item, Spell
from frostgrave_captain.rules import post_game
from frostgrave_captain.rules.casting import improving_objection, penalty
from frostgrave_captain.rules.content import Deed, Trick
from frostgrave_captain.rules.magic import SpellRule
from frostgrave_captain.spellbook import casting_for
from frostgrave_captain.warband import Warband

VERBS = {
    "raise_stat": Verb(levels.take_increase, forms.AdvanceForm),
    "learn_trick": Verb(levels.take_trick, forms.TrickForm),
    "improve_spell": Verb(levels.take_improvement, forms.SpellForm),
    "study": Verb(levels.study, ItemForm),
    "learn_spell": Verb(levels.take_typed_spell, forms.NewSpellForm),
}


def who_can_level(warband: Warband) -> list[Figure]:
    ready = []
    for figure in filter(None, (warband.captain, warband.wizard)):
        if not _level_objection(warband, figure):
            ready.append(figure)
    return ready


def _level_objection(warband: Warband, figure: Figure) -> str:
    return post_game.level_objection(warband.rules, figure.role, figure.level, figure.experience)


def draw(page: Page, warband: Warband, figures: list[Figure]) -> Context:
    return {
        "pupils": [_pupil(warband, figure) for figure in figures],
        "ready": listed(figure.name for figure in who_can_level(warband)),
        "level_price": warband.rules.number("experience-per-level"),
        "spells": _improvable(warband),
        "grimoires": _grimoires(warband),
        "spell_form": page.form("learn_spell"),
    }


def _pupil(warband: Warband, figure: Figure) -> Context:
    rules, card = warband.rules, sheets.card(warband, figure)
    outing = warband.outings.get(figure.pk) if warband.side else None
    known = {trick.slug for trick in card.build.tricks}
    return {
        "card": card,
        "earned": outing.earned if outing else [],
        "sources": sorted({deed.source for deed in rules.every(Deed) if deed.role == figure.role}),
        "barred": _level_objection(warband, figure),
        "advances": [
            (advance, post_game.increase_objection(rules, card.build, advance))
            for advance in post_game.level_advances(rules, figure.role)
        ],
        "tricks": [trick for trick in rules.every(Trick) if trick.slug not in known],
    }


def _improvable(warband: Warband) -> list[tuple[Spell, int]]:
    """Each with the wizard's number now."""
    wizard = warband.wizard
    return [
        (spell, casting_for(warband, wizard, spell).number)
        for spell in warband.spells
        if wizard and not improving_objection(warband.rules, spell.name, spell.casting)
    ]


def _grimoires(warband: Warband) -> list[tuple[Item, SpellRule, int]]:
    """One for each spell that can be learnt, with its number in the wizard's school."""
    found = {}
    for item in warband.items:
        if spell := warband.new_spell_in(item):
            number = spell.casting + penalty(warband.rules, warband.school, spell.school)
            found[spell.slug] = (item, spell, number)
    return list(found.values())
