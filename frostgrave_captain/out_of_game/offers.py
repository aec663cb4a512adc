"""Which out-of-game spells a warband can try just now, and who can try each."""

from collections.abc import Iterator
from dataclasses import dataclass

from frostgrave_captain.models import Figure, Item, Outing, Spell
from frostgrave_captain.out_of_game.options import Option, options_for
from frostgrave_captain.rules.casting import Casting
from frostgrave_captain.rules.magic import SpellRule
from frostgrave_captain.spellbook import casting_for
from frostgrave_captain.warband import Warband
from tables.engine.terms import joined


@dataclass(frozen=True)
class Way:
    """One way to cast a spell: a spellcaster's roll, or an item that needs none."""

    key: str
    caster: Figure
    casting: Casting | None = None
    item: Item | None = None


@dataclass(frozen=True)
class Offer:
    rule: SpellRule
    ways: list[Way]
    options: list[Option]
    # A known spell that must succeed after it, whichever option is chosen.
    then: Spell | None = None

    @property
    def has_second_roll(self) -> bool:
        return bool(self.then) or any(option.second for option in self.options)

    @property
    def ways_with_numbers(self) -> list[tuple[Way, str]]:
        """What the d20 must show, which is "8, 11 or 14" where some options are harder."""
        bonuses = dict.fromkeys(option.bonus for option in self.options)
        ways = []
        for way in self.ways:
            numbers = [str(way.casting.number - each) for each in bonuses] if way.casting else []
            ways.append((way, joined(numbers, "or")))
        return ways

    @property
    def has_a_roll(self) -> bool:
        return self.has_second_roll or any(way.casting for way in self.ways)


def offers(warband: Warband, *, after: bool) -> list[Offer]:
    """Before the warband's game, or `after` it."""
    rituals = {} if after else _rituals(warband)
    found = []
    for rule in warband.rules.every(SpellRule):
        is_its_moment = rule.is_cast(after=after)
        if not is_its_moment and rule.slug not in rituals:
            continue
        ways = [*_rolls(warband, rule), *(_items(warband, rule) if is_its_moment else ())]
        ways = [way for way in ways if _is_allowed(warband, rule, way.caster)]
        if ways and (options := options_for(warband, rule)):
            found.append(Offer(rule, ways, options, rituals.get(rule.slug)))
    return found


def overdue_offers(warband: Warband) -> list[Offer]:
    """For a game that is over: what could be cast before it, and would still matter."""
    return [offer for offer in offers(warband, after=False) if offer.rule.outlasts_the_game]


def known_for_before_a_game(warband: Warband) -> list[Spell]:
    """Those that the post-game's Spells step will not offer."""
    rituals, known = _rituals(warband), []
    for spell in warband.spells:
        rule = warband.rules.find(SpellRule, spell.slug)
        if rule and (rule.when == "before a game" or rule.slug in rituals):
            known.append(spell)
    return known


def _rituals(warband: Warband) -> dict[str, Spell | None]:
    """The spells that the base lets them cast before a game, each with the one to follow it."""
    rituals = {}
    for premises in warband.benefits:
        then = warband.known(premises.ritual_then)
        if premises.ritual and (then or not premises.ritual_then):
            rituals[premises.ritual] = then
    return rituals


def _able(warband: Warband) -> list[Figure]:
    """Not those who are laid up, unless their healing is to be paid for, nor hired since."""
    able = []
    for figure in warband.figures:
        outing = warband.outings.get(figure.pk)
        is_laid_up = figure.games_to_miss and not (outing and outing.buys_healing)
        missed_the_game = warband.current_side.game.ended and warband.is_late_hire(figure)
        if not is_laid_up and not missed_the_game:
            able.append(figure)
    return able


def _rolls(warband: Warband, rule: SpellRule) -> Iterator[Way]:
    spell = warband.known(rule.slug)
    if spell is None:
        return
    tries = [each for each in warband.attempts if each.spell == rule.slug and not each.item_used]
    tried = {each.caster_id for each in tries}
    for caster in _able(warband):
        may_cast = caster == warband.wizard if rule.wizard_only else caster.is_spellcaster
        if may_cast and caster.pk not in tried:
            casting = casting_for(warband, caster, spell)
            if not casting.barred_by:
                yield Way(f"{rule.slug}:{caster.pk}", caster, casting)


def _items(warband: Warband, rule: SpellRule) -> Iterator[Way]:
    """One of each name. It is used by its bearer if they can, or else by the first who can."""
    by_name: dict[str, Way] = {}
    for item in warband.items:
        if item.gear_data.get("base") and item.gear_data["base"].get("works_as") == rule.slug:
            powers = item.gear.powers
            users = [f for f in _able(warband) if f.is_spellcaster or not powers.for_spellcasters]
            if users and powers.used_up:
                user = max(users, key=lambda f: f.is_spellcaster and f.pk == item.carrier_id)
                by_name.setdefault(item.name, Way(f"{rule.slug}:{item.pk}", user, item=item))
    yield from by_name.values()


def _is_allowed(warband: Warband, rule: SpellRule, caster: Figure) -> bool:
    outing = warband.outings.get(caster.pk)
    if rule.must_stay_up and not (outing and outing.part == Outing.Part.FIELDED):
        return False
    if rule.gives == "experience" and warband.wizard is None:
        return False
    if rule.gives == "a creature in the warband":
        holders = [each.conjurer for each in warband.figures if each.conjured_with == rule.slug]
    else:
        holders = [a.caster_id for a in warband.attempts if a.spell == rule.slug and a.succeeded]
    if rule.limit == "one per warband":
        return not holders
    return rule.limit != "one per caster" or caster.pk not in holders
