"""The number that a spellcaster must roll, and how it is made up."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Protocol

from frostgrave_captain.rules.bases import Benefits
from frostgrave_captain.rules.build import Build
from frostgrave_captain.rules.content import CastingBonus, signed
from frostgrave_captain.rules.magic import School
from tables.engine.amounts import fixed
from tables.engine.rulebook import Rulebook
from tables.engine.schema import Row, Table


class Known(Protocol):
    """A spell as a warband knows it. One that was typed in has only its number."""

    @property
    def slug(self) -> str: ...
    @property
    def school(self) -> str: ...
    @property
    def casting(self) -> int: ...
    @property
    def first_casting(self) -> int | None: ...


@dataclass(frozen=True)
class Casting:
    """Every bonus to the roll is taken off the number, so the bare d20 is compared with it."""

    terms: tuple[tuple[str, int], ...]
    # The name of the item that keeps its bearer from casting at all.
    barred_by: str = ""

    @property
    def number(self) -> int:
        return sum(amount for _, amount in self.terms)

    @property
    def working(self) -> str:
        (source, first), *changes = self.terms
        text = ", ".join([f"{first} {source}", *(f"{signed(n)} {name}" for name, n in changes)])
        return f"{text}; cannot cast with the {self.barred_by}" if self.barred_by else text


def penalty(rules: Rulebook, own: School | None, school: str) -> int:
    """What a wizard of one school adds to the spells of another."""
    if own is None or not school or school == own.slug:
        return 0
    return rules.number(f"{own.relation_to(school)}-school")


def casting_of(
    rules: Rulebook, own: School | None, spell: Known, caster: Build, base: Sequence[Benefits] = ()
) -> Casting:
    first, *changes = _terms(rules, own, spell, caster, base)
    barred_by = next((gear.name for gear in caster.gear if gear.powers.stops_casting), "")
    return Casting((first, *(term for term in changes if term[1])), barred_by)


def _terms(
    rules: Rulebook, own: School | None, spell: Known, caster: Build, base: Sequence[Benefits]
) -> Iterator[tuple[str, int]]:
    if spell.first_casting is None:
        yield "as typed", spell.casting
    else:
        yield "for the spell", spell.first_casting
        change = spell.casting - spell.first_casting
        yield "improved" if change < 0 else "corrected", change
    if own and spell.school:
        yield f"{own.relation_to(spell.school)} school", penalty(rules, own, spell.school)
    if caster.profile.role == "apprentice":
        yield "apprentice", rules.number("apprentice-casting")
    for injury in caster.injuries:
        yield injury.name, -fixed(injury.casting)
    for gear in caster.gear:
        yield gear.name, -_bonus(gear.powers.casting, spell.slug)
    for premises in base:
        yield premises.name, -_bonus(premises.casting, spell.slug)


def _bonus(bonuses: Sequence[CastingBonus], spell: str) -> int:
    return sum(each.bonus for each in bonuses if each.spell == spell)


def improving_objection(rules: Rulebook, name: str, casting: int) -> str:
    if casting <= (lowest := rules.number("lowest-casting")):
        return f"{name} can go no lower than {lowest}, before the school's penalty."
    return ""


def casting_table(name: str, number: int) -> Table:
    """One casting roll as a table, so that it is thrown, logged and counted like any other."""
    rows = (
        Row(low=None, high=number - 1, label=f"Fails, needing {number}", source="reported"),
        Row(low=number, high=None, label=f"Succeeds, needing {number}", source="reported"),
    )
    return Table(slug="casting-roll", name=name, dice="D20", source="reported", rows=rows)
