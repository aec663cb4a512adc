"""The rolls of an HQ Phase, and the seats around the table."""

from collections.abc import Sequence
from fractions import Fraction
from typing import TypeVar
from uuid import UUID

from encounters.rules.content import ARRIVAL_TABLE, Arrive, Bring
from encounters.rules.dice import roll_among
from tables.engine.odds import expectation
from tables.engine.resolve import PendingRoll
from tables.engine.rulebook import Rulebook
from tables.engine.schema import Row
from tables.engine.values import Value

MOST_ROUNDS = 99
ENTRY_TABLE = "encounter-pool"
Seat = TypeVar("Seat")


class Foe(Value):
    """A warrior who could destroy a creature, as named when it arrived."""

    id: UUID
    name: str
    side: UUID


def arrival_roll(rules: Rulebook, round_number: int) -> PendingRoll:
    return PendingRoll(table=rules.tables[ARRIVAL_TABLE], modifier=round_number)


def arrival_chance(pending: PendingRoll) -> Fraction:
    def brings_one(row: Row) -> bool:
        return any(isinstance(effect, Arrive) for effect in row.effects)

    return expectation(pending, brings_one)


def chance_in_words(chance: Fraction) -> str:
    if chance in (0, 1):
        return "A creature is sure to arrive" if chance else "No creature can arrive yet"
    sixths = chance * 6
    odds = f"{sixths} in 6" if sixths.denominator == 1 else str(chance).replace("/", " in ")
    return f"{odds} ({float(chance):.0%}) that a creature arrives"


def entry_roll(names: Sequence[str]) -> PendingRoll:
    choices = [(name, (Bring(entry=number),)) for number, name in enumerate(names, 1)]
    return roll_among(ENTRY_TABLE, "Encounter Pool", "book", choices)


def opposite(seating: Sequence[Seat], seat: Seat) -> Seat | None:
    """Who faces this seat. With an odd number at the table, nobody does."""
    half, odd = divmod(len(seating), 2)
    return None if odd else seating[(seating.index(seat) + half) % len(seating)]
