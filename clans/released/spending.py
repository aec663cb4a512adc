from dataclasses import dataclass

from clans.models import Warrior
from clans.rules.fighter import Trainable


@dataclass(frozen=True)
class Offer:
    price: int
    # Why it cannot be bought, or blank.
    barred: str

    @classmethod
    def of(cls, price: int, objection: str, glory: int) -> "Offer":
        return cls(price, objection or (f"{price - glory} Glory short." if price > glory else ""))


@dataclass(frozen=True)
class Pupil:
    warrior: Warrior
    rank: int
    healing: str
    raised: int
    offers: list[tuple[Trainable, Offer]]
