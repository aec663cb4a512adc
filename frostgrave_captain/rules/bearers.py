"""Only to rank suggestions for who should carry what. None of it is a rule of the game."""

from collections.abc import Set
from dataclasses import replace

from frostgrave_captain.rules.build import Build, prowess
from frostgrave_captain.rules.gear import Gear

# Enough to suggest an item that changes no stat, and too little to outweigh one that does.
_OF_SOME_USE = 0.01


def benefit(now: Build, gear: Gear, kept: tuple[Gear, ...], spells: Set[str]) -> float:
    """Of taking the gear up beside what is `kept`. `spells` are those known, by slug."""
    if not _suits(now, gear, kept, spells):
        return 0
    gain = prowess(replace(now, gear=(*kept, gear))) - prowess(now)
    if gain or not gear.powers.is_magic or any(each.magic for each in now.gear if each not in kept):
        return gain
    if gear.is_weapon:
        return _OF_SOME_USE * now.effective("shoot" if gear.is_ranged else "fight")
    return _OF_SOME_USE * max(now.effective("health"), 1) / (1 + len(kept))


def _suits(now: Build, gear: Gear, kept: tuple[Gear, ...], spells: Set[str]) -> bool:
    powers = gear.powers
    is_spellcaster = now.profile.role in ("wizard", "apprentice")
    if powers.teaches or (powers.for_spellcasters and not is_spellcaster):
        return False
    if is_spellcaster and (powers.stops_casting or gear.category in ("armour", "shield")):
        return False
    if powers.casting and not any(each.spell in spells for each in powers.casting):
        return False
    if gear.is_ranged and now.effective("shoot") <= 0:
        return False
    rivals = [each for each in kept if each.magic and each.is_weapon]
    return not (gear.is_weapon and any(each.is_ranged == gear.is_ranged for each in rivals))
