"""What a caster may aim an out-of-game spell at. A spell with no option is not offered."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any

from frostgrave_captain.models import Figure, Spell
from frostgrave_captain.rules.content import Equipment, Profile, signed
from frostgrave_captain.rules.creatures import Creature
from frostgrave_captain.rules.magic import Outcome, SpellItem, SpellRule
from frostgrave_captain.warband import Warband


@dataclass(frozen=True)
class Option:
    key: str = ""
    label: str = ""
    # What it is about: an item, a creature, a figure. The spell's outcome knows which.
    subject: Any = None
    # Added to the casting roll.
    bonus: int = 0
    # A known spell that must then be cast too.
    second: Spell | None = None


def _no_choice(warband: Warband, rule: SpellRule) -> Iterator[Option]:
    yield Option()


def _potions(warband: Warband, rule: SpellRule) -> Iterator[Option]:
    for item in warband.rules.every(Equipment):
        if item.shelf == "potions" and not item.cannot_be_brewed:
            yield Option(item.slug, item.name, item)


def _known_rules(warband: Warband) -> Iterator[tuple[Spell, SpellRule]]:
    for spell in warband.spells:
        if rule := warband.rules.find(SpellRule, spell.slug):
            yield spell, rule


def _spell_items(warband: Warband, rule: SpellRule) -> Iterator[Option]:
    holder = warband.rules.find(SpellItem, rule.makes)
    if holder is None:
        return
    for spell, held in _known_rules(warband):
        item = holder.holding(held)
        yield Option(held.slug, item.name, item, second=spell if rule.needs_second_roll else None)


def _enchantments(warband: Warband, rule: SpellRule) -> Iterator[Option]:
    for spell, held in _known_rules(warband):
        for slug in held.embeds_as:
            if item := warband.rules.find(Equipment, slug):
                yield Option(f"{slug}:new", f"{item.name}, cast now", item, second=spell)
                yield Option(f"{slug}:running", f"{item.name}, still running", item)


def _creatures(warband: Warband, rule: SpellRule) -> Iterator[Option]:
    """Where the margin of success decides, there is nothing to choose."""
    if any(each.margin is not None for each in rule.creatures):
        yield Option()
        return
    for each in rule.creatures:
        if creature := warband.rules.find(Creature, each.creature):
            harder = f" ({signed(each.casting)} to cast)" if each.casting else ""
            yield Option(creature.slug, creature.name + harder, each, bonus=each.casting)


def _soldiers(warband: Warband, rule: SpellRule) -> Iterator[Option]:
    for profile in warband.rules.every(Profile):
        if profile.role == "soldier":
            yield Option(profile.slug, profile.name, profile)


def _injuries(warband: Warband, rule: SpellRule) -> Iterator[Option]:
    for figure in warband.figures:
        for injury in warband.build(figure).distinct_injuries:
            yield Option(f"{figure.pk}:{injury.name}", f"{figure}: {injury.name}", (figure, injury))


def _the_dead(warband: Warband, rule: SpellRule) -> Iterator[Option]:
    for figure in warband.everyone:
        outing = warband.outings.get(figure.pk)
        if figure.status == Figure.Status.DEAD and outing and outing.fell:
            yield Option(str(figure.pk), figure.name, figure)


_OPTIONS: dict[Outcome, Callable[[Warband, SpellRule], Iterator[Option]]] = {
    "a potion": _potions,
    "an item that holds a spell": _spell_items,
    "a lasting enchantment": _enchantments,
    "a creature in the warband": _creatures,
    "a creature for one game": _creatures,
    "a soldier for one game": _soldiers,
    "a cure": _injuries,
    "a life": _the_dead,
}


def options_for(warband: Warband, rule: SpellRule) -> list[Option]:
    return list(_OPTIONS.get(rule.gives, _no_choice)(warband, rule))
