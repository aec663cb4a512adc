"""A warband's spells as its pages show them: each caster's number, and what lies behind it."""

from dataclasses import dataclass

from campaigns import roster
from campaigns.bands.cards import Trait
from campaigns.words import counted
from frostgrave_captain.models import Figure, Spell
from frostgrave_captain.rules.casting import Casting, casting_of
from frostgrave_captain.rules.magic import NEAREST_FIRST, School, SpellRule
from frostgrave_captain.warband import Warband


@dataclass(frozen=True)
class SpellLine:
    spell: Spell
    # In the campaign's words of today. None for a spell that was typed in, or has since gone.
    rule: SpellRule | None
    school: str
    numbers: list[tuple[Figure, Casting]]

    @property
    def about(self) -> str:
        parts = (self.school, self.rule.category if self.rule else "")
        return " · ".join(part for part in parts if part)

    @property
    def able(self) -> list[tuple[Figure, Casting]]:
        """The numbers of those who may cast it."""
        if self.rule and self.rule.wizard_only:
            return [each for each in self.numbers if each[0].role == Figure.Role.WIZARD]
        return self.numbers

    @property
    def trait(self) -> Trait:
        if self.rule is None:
            return Trait(self.spell.name)
        reminder = f"{self.rule.category.capitalize()}. {self.rule.note}"
        return Trait(self.spell.name, source=self.rule.source, reminder=reminder)

    def frozen(self) -> roster.Line:
        """For history, print and plain text."""
        numbers = [_in_words(figure, casting) for figure, casting in self.able]
        detail = ", ".join(numbers) or f"cast on {self.spell.casting}"
        if self.spell.improvements > 0:
            detail += f"; {counted(self.spell.improvements, 'improvement')}"
        return roster.Line(name=self.spell.name, detail=detail)


def _in_words(figure: Figure, casting: Casting) -> str:
    who = "cast" if figure.role == Figure.Role.WIZARD else "apprentice"
    return f"{who} on {casting.number}"


def casting_for(warband: Warband, caster: Figure, spell: Spell) -> Casting:
    return casting_of(warband.rules, warband.school, spell, warband.build(caster), warband.benefits)


def spell_lines(warband: Warband) -> list[SpellLine]:
    """Those of the wizard's own school come first."""
    rules, own, benefits = warband.rules, warband.school, warband.benefits
    builds = [(figure, warband.build(figure)) for figure in warband.spellcasters]
    lines = []
    for spell in warband.spells:
        school = rules.find(School, spell.school)
        numbers = [(each, casting_of(rules, own, spell, build, benefits)) for each, build in builds]
        rule = rules.find(SpellRule, spell.slug)
        lines.append(SpellLine(spell, rule, school.name if school else "", numbers))
    if own:
        lines.sort(key=lambda line: NEAREST_FIRST.index(own.relation_to(line.spell.school)))
    return lines
