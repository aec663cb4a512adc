"""Dice notation, the chance of each roll, and how a modifier moves one."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache
from itertools import accumulate
from random import Random
from typing import Literal, Self

MOST_DICE = 10
MOST_SIDES = 1000
MOST_OUTCOMES = 1000
D66_ROLLS = tuple(tens * 10 + ones for tens in range(1, 7) for ones in range(1, 7))

# "step" walks along the 36 outcomes; "add" adds as a number and rounds up to the next outcome.
D66Mode = Literal["step", "add"]

_NOTATION = re.compile(r"(\d{0,4})D(\d{1,6})([+-]\d{1,3})?", re.ASCII)
_NUMBER = re.compile(r"-?\d{1,6}", re.ASCII)


class DiceError(ValueError):
    """Dice or a roll that cannot be; the message is worded for the player."""


@dataclass(frozen=True)
class Dice:
    count: int
    sides: int
    bonus: int = 0
    is_d66: bool = False

    @classmethod
    def parse(cls, notation: str) -> Self:
        match = _NOTATION.fullmatch("".join(notation.split()).upper())
        if match is None:
            raise DiceError(f"“{notation[:20]}” is not dice. Write D66, D20, 2D6 or 2D6+1.")
        count, sides, bonus = int(match[1] or 1), int(match[2]), int(match[3] or 0)
        if sides == 66:
            if count != 1 or bonus:
                raise DiceError("A D66 is rolled alone, with nothing added.")
            return cls(2, 6, is_d66=True)
        if not (1 <= count <= MOST_DICE and 2 <= sides <= MOST_SIDES):
            raise DiceError(f"Use 1 to {MOST_DICE} dice of 2 to {MOST_SIDES} sides.")
        if count * (sides - 1) + 1 > MOST_OUTCOMES:
            raise DiceError(f"Dice may have at most {MOST_OUTCOMES} different totals.")
        return cls(count, sides, bonus)

    def __str__(self) -> str:
        if self.is_d66:
            return "D66"
        count = self.count if self.count > 1 else ""
        return f"{count}D{self.sides}{self.bonus:+}" if self.bonus else f"{count}D{self.sides}"

    @property
    def chances(self) -> Mapping[int, Fraction]:
        """The exact chance of each natural roll, lowest first."""
        return _chances(self)

    @property
    def lowest(self) -> int:
        return 11 if self.is_d66 else self.count + self.bonus

    @property
    def highest(self) -> int:
        return 66 if self.is_d66 else self.count * self.sides + self.bonus

    def throw(self, rng: Random) -> tuple[int, ...]:
        return tuple(rng.randint(1, self.sides) for _ in range(self.count))

    def total(self, faces: Sequence[int]) -> int:
        return faces[0] * 10 + faces[1] if self.is_d66 else sum(faces) + self.bonus

    def faces_of(self, natural: int) -> tuple[int, ...]:
        """The faces behind a roll, where the roll alone gives them away."""
        if self.is_d66:
            return divmod(natural, 10)
        return (natural - self.bonus,) if self.count == 1 else ()

    def check(self, natural: int) -> None:
        if natural in self.chances:
            return
        if self.is_d66:
            raise DiceError(
                f"{natural} is not a D66 roll: it has two digits, each from 1 to 6, such as 62."
            )
        raise DiceError(
            f"{natural} is not a {self} roll: it runs from {self.lowest} to {self.highest}."
        )

    def read(self, typed: str) -> tuple[int, tuple[int, ...]]:
        """The roll and its faces, from a typed total ("7") or each die in turn ("3 4")."""
        parts = re.split(r"[\s,.+]+", typed.strip(" ,.+\t\r\n"))
        if not all(_NUMBER.fullmatch(part) for part in parts):
            raise DiceError(f"Type the {self} roll as a number, such as {self.highest}.")
        numbers = tuple(int(part) for part in parts)
        if len(numbers) == 1:
            natural = 100 if parts == ["00"] and self == Dice(1, 100) else numbers[0]
            self.check(natural)
            return natural, self.faces_of(natural)
        if len(numbers) != self.count or not all(1 <= face <= self.sides for face in numbers):
            dice = "one die" if self.count == 1 else f"{self.count} dice"
            raise DiceError(f"{self} is {dice} showing 1 to {self.sides}.")
        return self.total(numbers), numbers

    def is_reachable(self, roll: int) -> bool:
        """Whether some modifier can give this roll. Nothing gives 17 on a D66."""
        return not (self.is_d66 and 11 <= roll <= 66 and roll not in D66_ROLLS)

    def rolls_between(self, low: int | None, high: int | None) -> Sequence[int]:
        """The natural rolls from `low` to `high`, either of which may be open."""
        first = self.lowest if low is None else max(low, self.lowest)
        last = self.highest if high is None else min(high, self.highest)
        if self.is_d66:
            return D66_ROLLS[bisect_left(D66_ROLLS, first) : bisect_right(D66_ROLLS, last)]
        return range(first, last + 1)

    def modify(self, natural: int, modifier: int, mode: D66Mode = "step") -> int:
        """The modified roll. Past either end of a D66 it counts on in plain numbers."""
        roll = natural + modifier
        if not self.is_d66:
            return roll
        if mode == "add":
            return next(r for r in D66_ROLLS if r >= roll) if 11 <= roll <= 66 else roll
        place = D66_ROLLS.index(natural) + modifier
        nearest = min(max(place, 0), len(D66_ROLLS) - 1)
        return D66_ROLLS[nearest] + place - nearest


@lru_cache(maxsize=64)
def _chances(dice: Dice) -> Mapping[int, Fraction]:
    if dice.is_d66:
        return dict.fromkeys(D66_ROLLS, Fraction(1, 36))
    return dict(enumerate(_chances_of_totals(dice.count, dice.sides), dice.lowest))


@lru_cache(maxsize=64)
def _chances_of_totals(count: int, sides: int) -> list[Fraction]:
    """Lowest total first. A bonus only moves them along."""
    ways = [1]
    for _ in range(count):
        # One more die reaches a total from any of the `sides` totals below it: a sliding sum.
        padding = [0] * (sides - 1)
        running = [0, *accumulate([*padding, *ways, *padding])]
        ways = [running[end] - running[end - sides] for end in range(sides, len(running))]
    throws = sides**count
    return [Fraction(way, throws) for way in ways]
