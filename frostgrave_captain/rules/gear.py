"""An item as a warband holds it, and what may be carried together."""

from collections.abc import Sequence
from itertools import combinations
from typing import Self

from campaigns.words import counted
from frostgrave_captain.rules.content import (
    Category,
    Equipment,
    Profile,
    Role,
    StatName,
    change,
)
from tables.engine.values import Value

_CLOSE_WEAPONS = ("hand weapon", "dagger", "two-handed")
_NEEDS_BOTH_HANDS = "a staff or two-handed weapon allows no"
_CLASHES: dict[tuple[str, ...], str] = {
    **{
        ("two-handed", weapon): f"{_NEEDS_BOTH_HANDS} other weapon but a bow or crossbow"
        for weapon in _CLOSE_WEAPONS
    },
    ("two-handed", "shield"): f"{_NEEDS_BOTH_HANDS} shield",
    ("dagger", "shield"): "a dagger or a shield, not both",
    ("armour", "armour"): "one armour at most",
    ("shield", "shield"): "one shield at most",
}
_POWERLESS = Equipment(slug="typed", name="Typed", source="house", category="other")


class Gear(Value):
    """An item from the rules, which is its `base`, or a magic item that a player typed in.

    A typed item may be a kind of ordinary equipment, and then has that as its base.
    """

    name: str
    price: int
    base: Equipment | None = None
    magic: bool = False
    stat: StatName | None = None
    bonus: int = 0
    note: str = ""

    @classmethod
    def ordinary(cls, equipment: Equipment, role: Role = "captain") -> Self:
        prices = (equipment.price_for(role), equipment.price, equipment.spellcaster_price, 0)
        price = next(each for each in prices if each is not None)
        return cls(
            name=equipment.name,
            price=price,
            base=equipment,
            magic=equipment.is_magic,
            stat=equipment.stat,
            bonus=equipment.bonus,
            note=equipment.note,
        )

    @property
    def powers(self) -> Equipment:
        """What the rules say that it does. A typed item does nothing beyond its one bonus."""
        return self.base or _POWERLESS

    @property
    def is_typed(self) -> bool:
        return self.magic and not self.powers.is_magic

    @property
    def category(self) -> Category:
        return self.base.category if self.base else "other"

    @property
    def is_weapon(self) -> bool:
        return self.category in (*_CLOSE_WEAPONS, "bow or crossbow")

    @property
    def is_ranged(self) -> bool:
        return self.category == "bow or crossbow"

    @property
    def is_free(self) -> bool:
        return not self.magic and not self.price

    @property
    def reminder(self) -> str:
        parts = [
            self.is_typed and self.base and self.base.name,
            self.powers.summary(),
            self.is_typed and self.stat and change(self.stat, self.bonus),
            self.note,
        ]
        return "; ".join(part for part in parts if part)


class TypedItem(Value):
    """A magic item as a player types it in. `base` is the slug of the equipment that it is."""

    name: str
    base: str = ""
    stat: StatName | None = None
    bonus: int = 0
    price: int = 0
    note: str = ""

    def as_gear(self, base: Equipment | None) -> Gear:
        return Gear(**self.model_dump(exclude={"base"}), base=base, magic=True)


def clash(one: Gear, other: Gear) -> str:
    """The rule that keeps a captain from carrying both, or nothing if he can."""
    categories = (one.category, other.category)
    return _CLASHES.get(categories) or _CLASHES.get(categories[::-1], "")


def load_objection(profile: Profile, load: Sequence[Gear]) -> str:
    """Why this figure cannot carry all of these, or nothing if they can."""
    if profile.role == "captain":
        for held, added in combinations(load, 2):
            if rule := clash(held, added):
                return f"Not with his {held.name}: {rule}."
    if len(load) <= profile.slots:
        return ""
    if not profile.slots:
        return f"The {profile.name} carries no items."
    return f"No slot is free: the {profile.name} has {counted(profile.slots, 'item slot')}."
