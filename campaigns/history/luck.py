"""Each player's dice against what fair dice give.

To add up rolls of different dice, each is scored by its *rank*: the share of that die's rolls
that are lower, plus half the share that are the same. Fair dice average exactly a half.
"""

from collections import Counter, defaultdict
from collections.abc import Collection, Mapping
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache
from math import sqrt
from uuid import UUID

from django.db.models import Count
from django.db.models.fields.json import KT
from django.db.models.functions import Coalesce

from campaigns.history.entries import standing_of_kind
from campaigns.models import Campaign, Kind, Member
from tables.engine.dice import Dice

HALF = Fraction(1, 2)
# With fewer rolls, the bell curve behind the verdict is too rough a guide.
ENOUGH_ROLLS = 20
# In standard deviations. Fair dice stay within it about 19 times in 20.
USUAL = 2
# Any other die, such as a D29 for one of 29 creatures, only draws a lot from a list.
_REAL_SIDES = {2, 3, 4, 5, 6, 8, 10, 12, 20, 30, 100}


@dataclass(frozen=True)
class Tally:
    """One player's rolls of one kind of dice, made in one way."""

    dice: Dice
    method: str
    # How often each natural roll came up.
    counts: Counter[int]

    @property
    def rolls(self) -> int:
        return self.counts.total()

    @property
    def average(self) -> float:
        return sum(natural * count for natural, count in self.counts.items()) / self.rolls

    @property
    def expected(self) -> float:
        return float(sum(natural * chance for natural, chance in self.dice.chances.items()))

    @property
    def surplus(self) -> Fraction:
        """The sum of the rolls' ranks, less what fair dice would give."""
        ranks = _ranks(self.dice)
        return sum(((ranks[n] - HALF) * count for n, count in self.counts.items()), Fraction(0))

    @property
    def variance(self) -> Fraction:
        chances = self.dice.chances
        spread = (chances[n] * (rank - HALF) ** 2 for n, rank in _ranks(self.dice).items())
        return self.rolls * sum(spread, Fraction(0))


@dataclass(frozen=True)
class Luck:
    player: str
    tallies: list[Tally]

    @property
    def rolls(self) -> int:
        return sum(tally.rolls for tally in self.tallies)

    @property
    def score(self) -> float:
        """The average rank, out of 100."""
        return float(50 + 100 * sum(tally.surplus for tally in self.tallies) / self.rolls)

    @property
    def margin(self) -> float:
        """How far from 50 the score of as many fair rolls usually stays."""
        deviation = sqrt(sum(tally.variance for tally in self.tallies)) / self.rolls
        return min(50, 100 * USUAL * deviation)

    @property
    def usual(self) -> tuple[float, float]:
        return 50 - self.margin, 50 + self.margin

    @property
    def verdict(self) -> str:
        if self.rolls < ENOUGH_ROLLS:
            return "Too few rolls to tell"
        if abs(self.score - 50) <= self.margin:
            return "Within ordinary chance"
        return "Unusually high" if self.score > 50 else "Unusually low"


def luck_of(campaign: Campaign, games: Collection[UUID] | None = None) -> list[Luck]:
    """Highest first. A roll for a band is its owner's, whoever pressed the button."""
    rolls = standing_of_kind(campaign, Kind.ROLL)
    if games is not None:
        rolls = rolls.filter(game__in=games)
    thrown = (
        rolls.filter(data__roll__method__in=["app", "real"])
        .values_list(
            Coalesce("band__owner", "action__member"),
            KT("data__roll__dice"),
            KT("data__roll__method"),
            KT("data__roll__natural"),
        )
        .annotate(count=Count("*"))
    )
    tallies: defaultdict[object, dict[tuple[str, str], Tally]] = defaultdict(dict)
    for member, dice, method, natural, count in thrown:
        empty = Tally(Dice.parse(dice), method, Counter())
        if empty.dice.sides in _REAL_SIDES:
            tallies[member].setdefault((dice, method), empty).counts[int(natural)] += count
    players = [
        Luck(member.name, [tally for _, tally in sorted(tallies[member.pk].items())])
        for member in Member.objects.filter(campaign=campaign)
        if member.pk in tallies
    ]
    return sorted(players, key=lambda luck: -luck.score)


@lru_cache(maxsize=64)
def _ranks(dice: Dice) -> Mapping[int, Fraction]:
    ranks, below = {}, Fraction(0)
    for natural, chance in dice.chances.items():
        ranks[natural] = below + chance / 2
        below += chance
    return ranks
