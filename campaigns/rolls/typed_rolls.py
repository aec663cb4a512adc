"""Tell several rolls, typed in a row, from the several dice of one."""

import re

from campaigns.words import counted
from campaigns.writes.refusals import Refusal
from tables.engine.dice import Dice, DiceError


def split_rolls(dice: Dice, typed: str, most: int) -> list[str]:
    """Whatever reads as one roll is one. Commas and stops part rolls too, for a phone's pad."""
    parts = re.split(r"[\s,.;]+", typed.strip(" ,.;\t\r\n"))
    if len(parts) == 1 or _is_one_roll(dice, typed):
        return [typed]
    are_faces = all(part.isdecimal() and 1 <= int(part[:6]) <= dice.sides for part in parts)
    if dice.count > 1 and are_faces and len(parts) % dice.count == 0:
        by_dice = ["+".join(parts[i : i + dice.count]) for i in range(0, len(parts), dice.count)]
        could_be_totals = len(parts) <= most and all(_is_one_roll(dice, part) for part in parts)
        if could_be_totals:
            raise Refusal(
                f"Those could be dice or totals. For dice, write {' '.join(by_dice)}. "
                "For totals, enter the first one alone.",
                field="dice",
            )
        parts = by_dice
    if most == 1:
        # The reason why it is not one roll is the one to give.
        return [typed]
    if len(parts) > most:
        waiting = counted(most, "roll")
        raise Refusal(
            f"That is {len(parts)} rolls, and this table waits for {waiting}.", field="dice"
        )
    return parts


def _is_one_roll(dice: Dice, typed: str) -> bool:
    try:
        dice.read(typed)
    except DiceError:
        return False
    return True
