"""An item as a clan owns it: frozen when it was acquired, so that no later edit changes it."""

import re
from collections import Counter
from collections.abc import Hashable, Iterable
from threading import Lock

from cachetools import LRUCache, cached

from clans.rules.content import Category, Item, Quality, rated
from clans.rules.rulings import market_sells_magic
from tables.engine.rulebook import Rulebook
from tables.engine.values import Value

_FROM_BASE = ("category", "strength", "range", "armour")
_FORMS = re.compile(r"\w+(?:/\w+)+")
_CARRIED: dict[Category, tuple[str, str]] = {
    "armour": ("carry-armour", "suits of armour"),
    "shield": ("carry-shields", "shields"),
    "weapon": ("carry-weapons", "weapons"),
    "other": ("carry-others", "other items"),
}


class BoundRune(Value):
    name: str
    ability: str


class Gear(Item):
    """`price` and `resale` already include its quality and its runes."""

    # The ordinary weapon that ST raises belong to.
    weapon_kind: str = ""
    quality: str = ""
    quality_bonus: int = 0
    runes: tuple[BoundRune, ...] = ()

    @property
    def forms(self) -> list[str]:
        """The names that an item such as "Axe/Sword/Hammer" may go by."""
        match = _FORMS.search(self.name)
        return [self.name.replace(match[0], form) for form in match[0].split("/")] if match else []

    @property
    def is_standard(self) -> bool:
        return not (self.enchantment or self.quality or self.group in ("magic", "legendary"))

    @property
    def helps_raids(self) -> bool:
        return bool(self.raid_roll_bonus or self.raid_rerolls)

    @property
    def extras(self) -> list[tuple[str, int]]:
        """What it adds to ST if a weapon, or else to RS, beyond the ordinary item."""
        extras = (("enchanted", self.enchantment), (self.quality, self.quality_bonus))
        return [(name, amount) for name, amount in extras if amount]

    @property
    def protection(self) -> int:
        extra = 0 if self.category == "weapon" else sum(amount for _, amount in self.extras)
        return self.armour + extra

    @property
    def all_traits(self) -> list[str]:
        """The first rune gives its ability at (0), and each further one adds 1."""
        runes = [rated(self.runes[0].ability, len(self.runes) - 1)] if self.runes else []
        return [*self.traits, *runes]

    def summary(self) -> str:
        parts = [f"+{self.protection} RS"] if self.protection else []
        if self.category == "weapon":
            strength = self.strength + sum(amount for _, amount in self.extras)
            parts = [f"ST {strength}", self.range, *parts]
        parts += [f"{bonus.amount:+} {bonus.stat.upper()}" for bonus in self.bonuses]
        parts += [*self.all_traits, *(rated(each.name, each.rating) for each in self.abilities)]
        return ", ".join(part for part in parts if part)

    def reminder(self) -> str:
        return ". ".join(part for part in (self.summary(), self.note) if part)


def _asked(rules: Rulebook, item: Item, quality_slug: str = "") -> Hashable:
    return rules.fingerprint, item, quality_slug


# The market makes every ware on its shelf again for each answer.
@cached(LRUCache(256), key=_asked, lock=Lock())
def forge(rules: Rulebook, item: Item, quality_slug: str = "") -> Gear:
    fields = dict(item)
    if base := rules.find(Item, item.base):
        fields |= {name: getattr(base, name) for name in _FROM_BASE}
        fields["profile_source"] = item.profile_source or base.profile_source
        fields["traits"] = (*base.traits, *item.traits)[:20]
    fields["weapon_kind"] = item.slug if item.is_legendary else item.base or item.slug
    price, resale = item.price, item.resale
    if price is None or item.is_legendary:
        price = resale = None
    elif resale is None:
        resale = price // rules.number("resale-divisor")
    if (quality := rules.find(Quality, quality_slug)) and not item.is_legendary:
        bonuses = {"weapon": quality.strength, "armour": quality.armour, "shield": quality.armour}
        fields["name"] = f"{quality.name} {item.name}"[:80]
        fields["quality"] = quality.name
        fields["quality_bonus"] = bonuses.get(fields["category"], 0)
        price, resale = _times(price, quality.worth), _times(resale, quality.worth)
    return Gear(**fields | {"price": price, "resale": resale})


def _times(amount: int | None, factor: int) -> int | None:
    return None if amount is None else min(amount * factor, 100_000)


def market_objection(rules: Rulebook, item: Item) -> str:
    """Why the market does not sell this, or nothing if it does."""
    if item.price is None or item.is_legendary:
        return f"{item.name} has no price: it is found, never bought."
    if not market_sells_magic(rules) and item.group == "magic":
        return "This campaign's market sells only equipment and usable items."
    return ""


def rune_objection(weapon: Gear, rune: Gear) -> str:
    if not rune.rune:
        return f"{rune.name} is not a rune."
    if weapon.category != "weapon" or not weapon.is_standard:
        return "A rune binds only to a standard weapon: not enchanted, Rhinegold or Legendary."
    if weapon.runes and weapon.runes[0].ability != rune.rune:
        return f"A weapon takes only one kind of rune, and this one has {weapon.runes[0].ability}."
    return ""


def with_rune(weapon: Gear, rune: Gear) -> Gear:
    return weapon.model_copy(
        update={
            "runes": (*weapon.runes, BoundRune(name=rune.name, ability=rune.rune)),
            "price": _times((weapon.price or 0) + (rune.price or 0), 1),
            "resale": _times((weapon.resale or 0) + (rune.resale or 0), 1),
        }
    )


def overloads(rules: Rulebook, gear: Iterable[Gear]) -> dict[Category, str]:
    """Each carrying limit that this load breaks, in words."""
    return overloads_of(rules, [each.category for each in gear])


def overloads_of(rules: Rulebook, categories: Iterable[Category]) -> dict[Category, str]:
    counts = Counter(categories)
    return {
        category: f"{counts[category]} {words}, and the limit is {rules.number(limit)}"
        for category, (limit, words) in _CARRIED.items()
        if counts[category] > rules.number(limit)
    }
