"""Who picks first, whose turn it is, and what may be picked."""

from collections.abc import Sequence
from dataclasses import dataclass
from uuid import UUID

from campaigns.rolls.throws import RollRecord
from encounters.rules.content import Creature
from encounters.rules.dice import roll_among
from tables.engine.resolve import PendingRoll
from tables.engine.rulebook import Rulebook
from tables.engine.values import Value

# However large a group makes it, a pool stays something that a page can hold.
MOST_ENTRIES = 20
ROLL_OFF = roll_among("roll-off", "Roll-off", "book", [(str(face), ()) for face in range(1, 7)])


class RollOffDie(Value):
    side: UUID
    roll: RollRecord


@dataclass(frozen=True)
class RollOff:
    # The sides that have yet to throw, in seating order. Empty once there is a winner.
    due: list[UUID]
    winner: UUID | None = None
    is_tie_break: bool = False


def roll_off(seating: Sequence[UUID], dice: Sequence[RollOffDie]) -> RollOff:
    """Everyone throws once, and then those tied for highest again, until one is left."""
    thrown = {side: [die.roll.roll for die in dice if die.side == side] for side in seating}
    contenders, heat = list(seating), 0
    while len(contenders) > 1:
        if due := [side for side in contenders if len(thrown[side]) <= heat]:
            return RollOff(due, is_tie_break=heat > 0)
        highest = max(thrown[side][heat] for side in contenders)
        contenders = [side for side in contenders if thrown[side][heat] == highest]
        heat += 1
    return RollOff([], contenders[0])


def picker(seating: Sequence[UUID], first: UUID, picks_made: int) -> UUID:
    return seating[(seating.index(first) + picks_made) % len(seating)]


def pool_size(rules: Rulebook) -> int:
    return min(rules.number("pool-size"), MOST_ENTRIES)


def water_objection(rules: Rulebook, creature: Creature, water_share: int) -> str:
    """Why the table is too dry for this creature, or nothing if it is not."""
    needed = rules.number("water-share")
    if creature.water and water_share < needed:
        return (
            f"{creature.name} is a Water creature: it needs {needed}% Water terrain, "
            f"and this table has {water_share}%."
        )
    return ""


def eligible(rules: Rulebook, water_share: int) -> list[Creature]:
    return [each for each in rules.every(Creature) if not water_objection(rules, each, water_share)]


def as_it_is_now(rules: Rulebook, frozen: Creature) -> Creature:
    """A reused pool gains the stats entered since, and keeps a creature that was removed."""
    return rules.find(Creature, frozen.slug) or frozen


def random_pick(creatures: Sequence[Creature]) -> PendingRoll:
    choices = [(creature.name, ()) for creature in creatures]
    return roll_among("random-creature", "Random creature", "house", choices)
