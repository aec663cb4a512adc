"""Small checks and changes of rows that several actions share. They log nothing."""

from typing import Any
from uuid import UUID

from campaigns.writes.refusals import Refusal
from campaigns.writes.unit_of_work import Act
from frostgrave_captain.models import Figure, Spell
from frostgrave_captain.rules.bases import Benefits
from frostgrave_captain.rules.magic import School, SpellRule
from frostgrave_captain.warband import Warband
from tables.engine.values import Value


def append(act: Act, figure: Figure, field: str, value: Value) -> None:
    """Give the figure a frozen copy among their "advances", "tricks" or "injuries"."""
    act.update(figure, **{field: [*getattr(figure, field), value.model_dump(mode="json")]})


def open_before_play(act: Act, band_id: UUID) -> Warband:
    warband = Warband.open(act, band_id)
    if warband.has_played:
        raise Refusal("After the first game, spells change with a level or by a correction.")
    return warband


def set_school(act: Act, warband: Warband, school: School) -> None:
    if warband.last_wizard is None:
        raise Refusal(f"{warband} has no wizard.")
    act.update(warband.last_wizard, school=school.slug)


def require_school(act: Act, warband: Warband) -> School:
    if warband.last_wizard is None or warband.school is None:
        raise Refusal("Choose the wizard's school first.")
    act.rely(warband.last_wizard, "school")
    return warband.school


def require_unknown(warband: Warband, name: str, slug: str = "", but: Spell | None = None) -> None:
    for spell in warband.spells:
        is_the_same = spell.name.casefold() == name.casefold() or (slug and spell.slug == slug)
        if is_the_same and spell != but:
            raise Refusal(f"{warband} already knows {name}.", field="name")


def add_spell(act: Act, warband: Warband, name: str, casting: int) -> Spell:
    """One that a player typed in."""
    require_unknown(warband, name)
    warband.forget("spells")
    return act.create(Spell(band=warband.band, name=name, casting=casting))


def learn(act: Act, warband: Warband, rule: SpellRule, improvements: int = 0) -> Spell:
    """One of the rules' spells."""
    require_unknown(warband, rule.name, rule.slug)
    warband.forget("spells")
    casting = max(rule.casting - improvements, 1)
    return act.create(Spell(band=warband.band, casting=casting, **spell_fields(rule)))


def spell_fields(rule: SpellRule) -> dict[str, Any]:
    return {
        "name": rule.name,
        "slug": rule.slug,
        "school": rule.school,
        "first_casting": rule.casting,
    }


def benefits_in_game(act: Act, warband: Warband) -> list[Benefits]:
    """What the base does for this game. The action then depends on the warband having it."""
    premises = warband.premises_in_game
    for each in premises:
        act.rely(each, "rule_data")
    return [each.rule for each in premises]
