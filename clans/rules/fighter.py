"""A warrior's ratings, effective stats and value, each with how it is made up."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Self

from pydantic import model_validator

from clans.rules.content import STATS, TERMS, Ability, Item, Profile, StatName
from clans.rules.gear import Gear
from clans.rules.rulings import counts_improvements, follows_community_prices
from tables.engine.figure_effects import Injure
from tables.engine.rulebook import Rulebook
from tables.engine.stat_changes import Harm, LastingInjury, harm_from
from tables.engine.values import Source, Value

Parts = list[tuple[str, int]]
RANK = "rank"


class Injury(LastingInjury):
    """One stage of a permanent injury."""

    @model_validator(mode="after")
    def _marks_real_stats(self) -> Self:
        if any(mark.stat not in STATS for mark in self.marks):
            raise ValueError(f"a stat is one of {', '.join(STATS)}")
        return self


class Raise(Value):
    """One bought improvement. `key` is a stat, `ability_key(...)` or `strength_key(...)`."""

    key: str
    price: int
    side: str


def ability_key(name: str) -> str:
    return f"ability:{name}"


def strength_key(weapon: Gear) -> str:
    return f"st:{weapon.weapon_kind}"


@dataclass(frozen=True)
class Trainable:
    """Something with a rating that improvement can raise, and a correction can set."""

    key: str
    label: str
    # The warrior's own, without gear. None is "-".
    rating: int | None


@dataclass(frozen=True)
class Fighter:
    rules: Rulebook
    profile: Profile
    gear: tuple[Gear, ...] = ()
    injuries: tuple[Injury, ...] = ()
    raises: tuple[Raise, ...] = ()
    # Changes that were neither bought nor suffered as an injury, by the keys of `Raise` or RANK.
    adjustments: Mapping[str, int] = field(default_factory=dict)

    @cached_property
    def rank(self) -> int:
        earned = sum(not each.key.startswith(ability_key("")) for each in self.raises)
        return earned + self.adjustments.get(RANK, 0)

    def _training(self, key: str) -> Parts:
        raised = sum(each.key == key for each in self.raises)
        parts = (("raised", raised), ("adjusted", self.adjustments.get(key, 0)))
        return [part for part in parts if part[1]]

    def own_parts(self, stat: StatName) -> Parts:
        """The stat without gear. Empty for "-"."""
        base = getattr(self.profile.stats, stat)
        if base is None:
            return []
        parts = [(self.profile.name, base), *self._training(stat)]
        if stat == "hp" and (for_rank := self.rank // self.rules.number("ranks-per-hp")):
            parts.append((f"Rank {self.rank}", for_rank))
        for injury in self.injuries:
            if change := injury.change_to(stat):
                parts.append((injury.name, change))
        return parts

    def own(self, stat: StatName) -> int | None:
        return total(self.own_parts(stat))

    def rating(self, slug: str) -> int | None:
        """As `own`, for a stat that an effect names."""
        return next((self.own(stat) for stat in STATS if stat == slug), None)

    def parts(self, stat: StatName) -> Parts:
        """The effective stat. Gear does nothing for "-"."""
        own = self.own_parts(stat)
        return own + self.gear_bonuses.get(stat, []) if own else []

    def effective(self, stat: StatName) -> int | None:
        return total(self.parts(stat))

    @cached_property
    def gear_bonuses(self) -> dict[StatName, Parts]:
        parts: dict[StatName, Parts] = {}
        worn = set()
        # Past the carrying limit, only the best armour and the best shield protect.
        for each in sorted(self.gear, key=lambda gear: -gear.protection):
            if each.protection and each.category not in worn:
                parts.setdefault("rs", []).append((each.name, each.protection))
                worn |= {each.category} & {"armour", "shield"}
            for bonus in each.bonuses:
                parts.setdefault(bonus.stat, []).append((each.name, bonus.amount))
        return parts

    def own_strength_parts(self, weapon: Gear) -> Parts:
        return [("weapon", weapon.strength), *self._training(strength_key(weapon))]

    def strength_parts(self, weapon: Gear) -> Parts:
        return self.own_strength_parts(weapon) + weapon.extras

    @property
    def abilities(self) -> list[Ability]:
        """The warrior's own, with their raises."""
        return [
            each.model_copy(update={"rating": total([("", each.rating), *training])})
            if each.rating is not None and (training := self._training(ability_key(each.name)))
            else each
            for each in self.profile.abilities
        ]

    def trainables(self) -> list[Trainable]:
        """Stats, rated abilities, and the ST of each kind of weapon carried."""
        found = {
            str(stat): (f"{stat.upper()} ({title})", self.own(stat))
            for stat, title in STATS.items()
        }
        for ability in self.abilities:
            if ability.rating is not None:
                found[ability_key(ability.name)] = (ability.name, ability.rating)
        for weapon in self.gear:
            if weapon.category == "weapon":
                kind = self.rules.find(Item, weapon.weapon_kind) or weapon
                rating = total(self.own_strength_parts(weapon))
                found[strength_key(weapon)] = (f"ST with {kind.name}", rating)
        return [Trainable(key, label, rating) for key, (label, rating) in found.items()]

    @property
    def improvement_spend(self) -> int:
        return sum(each.price for each in self.raises)

    @property
    def value_parts(self) -> Parts:
        parts = [(self.profile.name, self.profile.price)]
        parts += [(each.name, each.price) for each in self.gear if each.price]
        if self.raises and counts_improvements(self.rules):
            parts.append(("improvements", self.improvement_spend))
        return parts

    @property
    def value(self) -> int:
        return sum(amount for _, amount in self.value_parts)

    def harm_from(self, effect: Injure, source: Source = "house") -> Harm:
        return harm_from(effect, TERMS, self.rating, source)

    def loss_from(self, effect: Injure) -> int:
        """How far this injury would lower its stat: not at all at its floor, or for "-"."""
        injury = self.harm_from(effect).injury
        return -injury.change_to(effect.stat) if injury else 0

    def would_leave(self, effect: Injure) -> bool:
        """Whether this injury takes its stat so low that the warrior leaves the clan."""
        return self.harm_from(effect).is_the_end


def total(parts: Parts) -> int | None:
    return sum(amount for _, amount in parts) if parts else None


def as_hired(rules: Rulebook, profile: Profile) -> Profile:
    """The profile at the price that this campaign pays."""
    if profile.community_price is not None and follows_community_prices(rules):
        return profile.model_copy(update={"price": profile.community_price})
    return profile
