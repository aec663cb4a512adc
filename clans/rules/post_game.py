"""The arithmetic of the Raid and of Improvement."""

from collections.abc import Sequence

from clans.rules.fighter import Fighter, Trainable
from clans.rules.rulings import ap_and_hp_can_be_raised
from tables.engine.rulebook import Rulebook

# However cheap a group makes a roll, a Raid stays something that a page can hold.
MOST_RAID_ROLLS = 100


def raid_rolls(rules: Rulebook, survivors_value: int) -> int:
    return min(1 + survivors_value // rules.number("value-per-raid-roll"), MOST_RAID_ROLLS)


def raise_price(rules: Rulebook, rating: int) -> int:
    return max(rating, 1) * rules.number("raise-price")


def raise_objection(fighter: Fighter, thing: Trainable, side: str) -> str:
    """Why this cannot be raised in this phase, Glory and healing aside."""
    rules = fighter.rules
    this_phase = [each.key for each in fighter.raises if each.side == side]
    if thing.rating is None:
        return "A stat of “-” cannot be raised."
    if thing.key in ("ap", "hp") and not ap_and_hp_can_be_raised(rules):
        return "In this campaign AP and HP cannot be bought."
    if thing.key in this_phase:
        return "Already raised in this phase."
    if len(this_phase) >= (most := rules.number("raises-per-phase")):
        return f"A warrior raises at most {most} things in a phase."
    return ""


def lowering_price(rules: Rulebook, cost: int) -> int:
    return cost * rules.number("lowering-price")


def lowering_objection(rules: Rulebook, lowered_in: Sequence[str], side: str) -> str:
    if lowered_in.count(side) >= (most := rules.number("lowerings-per-phase")):
        return f"A power is lowered at most {most} times in a phase."
    return ""
