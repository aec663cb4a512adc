"""How much good a warrior gets from their gear, to suggest who should carry what.

The weights are only for ranking suggestions. They are no rule of the game, and are never shown.
"""

from clans.rules.content import STATS
from clans.rules.fighter import Fighter, total
from clans.rules.gear import Gear

_MELEE = ("ML", "MR")
_PER_TRAIT = 0.2
_SHIELD = 0.6
_RAID_HELP = 1.0
_SUPPLY = 0.1


def prowess(fighter: Fighter) -> float:
    stats = sum(fighter.effective(stat) or 0 for stat in STATS)
    weapons = _with_weapon(fighter, melee=True) + _with_weapon(fighter, melee=False)
    return stats + weapons + _with_shield(fighter) + _with_other_items(fighter)


def best_weapon(fighter: Fighter, *, melee: bool) -> Gear | None:
    weapons = [each for each in fighter.gear if each.category == "weapon"]
    of_kind = [weapon for weapon in weapons if is_melee(weapon) == melee]
    return max(of_kind, key=lambda weapon: _worth(fighter, weapon), default=None)


def is_melee(weapon: Gear) -> bool:
    return weapon.range in _MELEE


def strength_with(fighter: Fighter, weapon: Gear) -> int:
    return total(fighter.strength_parts(weapon)) or 0


def _worth(fighter: Fighter, weapon: Gear) -> float:
    return strength_with(fighter, weapon) + _PER_TRAIT * (weapon.is_legendary + len(weapon.runes))


def _with_weapon(fighter: Fighter, *, melee: bool) -> float:
    """Only the best weapon of each kind counts, and it counts for more in a surer hand."""
    weapon = best_weapon(fighter, melee=melee)
    skill = max(fighter.effective("ma" if melee else "ra") or 0, 0)
    return (1 + _worth(fighter, weapon)) * skill / 2 if weapon else 0


def _with_shield(fighter: Fighter) -> float:
    weapon = best_weapon(fighter, melee=True)
    if weapon and "No Shield" in weapon.traits:
        return 0
    shields = [gear for gear in fighter.gear if gear.category == "shield"]
    return max((_SHIELD if shield.is_standard else 2 * _SHIELD for shield in shields), default=0)


def _with_other_items(fighter: Fighter) -> float:
    """A second of the same thing adds nothing. Runes and what is spent from the Hall stay there."""
    worth = 0.0
    for gear in {each.slug: each for each in fighter.gear if each.category == "other"}.values():
        if gear.helps_raids or gear.is_legendary:
            worth += _RAID_HELP
        elif not (gear.rune or gear.initiative_rerolls or gear.injury_roll_bonus or gear.revives):
            worth += _SUPPLY
    return worth
