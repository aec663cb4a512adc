"""The kinds of definition in the Ragnarok pack."""

import re
from collections.abc import Iterator
from typing import Annotated, ClassVar, Literal

from pydantic import Field

from tables.engine.schema import Definition
from tables.engine.terms import USUAL_GEAR, Idiom, Stat, Terms
from tables.engine.values import Name, Note, Ref, Slug, SlugOrBlank, Source, Value, Word

StatName = Literal["ap", "hp", "sp", "ma", "ra", "df", "rs", "dr", "mn"]
STATS: dict[StatName, str] = {
    "ap": "Action Points",
    "hp": "Health",
    "sp": "Speed",
    "ma": "Melee Attack",
    "ra": "Ranged Attack",
    "df": "Defence",
    "rs": "Resisting damage",
    "dr": "Will to fight",
    "mn": "Mind",
}
_OTHER_NAMES = {"hp": ("Hit Points", "Health Points"), "df": ("Defense",), "rs": ("Resilience",)}
# A house ruling: a warrior who lives can act and be hurt, and no other stat is negative.
_FLOORS = {"ap": 1, "hp": 1}
TERMS = Terms(
    currency="Glory",
    stats=tuple(
        Stat(slug, slug.upper(), name, _FLOORS.get(slug, 0), other_names=_OTHER_NAMES.get(slug, ()))
        for slug, name in STATS.items()
    ),
    gear_kinds=USUAL_GEAR,
    idiom=Idiom(
        figures=("warrior", "viking"),
        bands=("clan", "war clan", "warband"),
        deaths=tuple(
            f"{goes} to {where}"
            for goes in ("goes", "gone", "has gone", "is carried", "is taken", "is sent", "off")
            for where in ("Valhalla", "Hel")
        ),
    ),
)
Category = Literal["weapon", "armour", "shield", "other"]
Group = Literal["equipment", "usable", "magic", "legendary"]
MOST_RECRUITS = 40
RATING_MARK = re.compile(r"\bX\b")

Rating = Annotated[int, Field(ge=0, le=99)]
Bonus = Annotated[int, Field(ge=-99, le=99)]
Price = Annotated[int, Field(ge=0, le=100_000)]


class Stats(Value):
    """None is the book's "-": a stat that the warrior does not have."""

    ap: Rating | None = Field(title="AP")
    hp: Rating | None = Field(title="HP")
    sp: Rating | None = Field(title="SP")
    ma: Rating | None = Field(title="MA")
    ra: Rating | None = Field(title="RA")
    df: Rating | None = Field(title="DF")
    rs: Rating | None = Field(title="RS")
    dr: Rating | None = Field(title="DR")
    mn: Rating | None = Field(title="MN")


class StatBonus(Value):
    stat: StatName
    amount: Bonus


class Ability(Value):
    name: Name
    rating: Rating | None = Field(default=None, description="Only a rated ability can be raised.")
    note: Note = ""


class Profile(Definition):
    kind = "profile"
    title = "Warrior type"
    plural = "Warrior types"

    price: Price
    community_price: Price | None = Field(
        default=None, description="The price where a campaign follows the community data."
    )
    leader: bool = Field(default=False, description="A clan has only one such warrior.")
    size: Word = ""
    godspark_discount: Rating = Field(default=0, description="Taken off a God Power that they use.")
    stats: Stats
    abilities: tuple[Ability, ...] = Field(default=(), max_length=20)

    def summary(self) -> str:
        stats = (f"{n.upper()} {'-' if v is None else v}" for n, v in self.stats)
        return f"{self.price} Glory; {', '.join(stats)}"


class Item(Definition):
    """What an item does is in its fields, never in its name."""

    kind = "item"
    title = "Item"
    plural = "Items"
    only_for: ClassVar = {
        **dict.fromkeys(("strength", "range", "traits"), ("weapon",)),
        **dict.fromkeys(("base", "enchantment"), ("weapon", "armour", "shield")),
        "armour": ("armour", "shield"),
        **dict.fromkeys(("rune", "consumable", "becomes", "becomes_count"), ("other",)),
        **dict.fromkeys(("heals", "revives", "cures_injury", "injury_roll_bonus"), ("other",)),
        **dict.fromkeys(("raid_roll_bonus", "raid_rerolls", "initiative_rerolls"), ("other",)),
    }

    group: Group = Field(default="equipment", description="A legendary item is one of a kind.")
    category: Category = Field(default="other", description="For the carrying limits.")
    price: Price | None = Field(default=None, description="With none it is never bought or sold.")
    resale: Price | None = Field(default=None, description="With none, the usual share of price.")
    profile_source: Source | None = Field(
        default=None, description="Where the profile comes from, if not the same as the price."
    )
    base: Annotated[SlugOrBlank, Ref("item")] = Field(
        default="", description="The ordinary item whose profile this one takes."
    )
    enchantment: Rating = Field(default=0, description="Adds to a weapon's ST, or else to RS.")
    strength: Rating = Field(default=0, title="ST")
    range: Word = Field(default="", title="RN", description="ML, MR or inches.")
    armour: Rating = Field(default=0, description="Adds to the wearer's RS.")
    traits: tuple[Name, ...] = Field(default=(), max_length=20)
    bonuses: tuple[StatBonus, ...] = Field(default=(), max_length=9)
    abilities: tuple[Ability, ...] = Field(default=(), max_length=20)
    rune: Word = Field(default="", description="The ability that it gives a weapon when bound.")
    consumable: bool = Field(default=False, description="It can be used up.")
    becomes: Annotated[SlugOrBlank, Ref("item")] = Field(
        default="", description="What it turns into when used up."
    )
    becomes_count: int = Field(default=1, ge=1, le=20)
    heals: Rating = Field(default=0, description="HP that it restores in a game.")
    revives: bool = Field(default=False, description="It revives a warrior removed from play.")
    cures_injury: bool = Field(default=False, description="It heals one permanent injury.")
    injury_roll_bonus: Rating = Field(default=0, description="Spent for this on an Injury roll.")
    raid_roll_bonus: Rating = Field(default=0, description="A survivor spends it on a Raid roll.")
    raid_rerolls: int = Field(default=0, ge=0, le=9, description="When a survivor wears it.")
    initiative_rerolls: int = Field(default=0, ge=0, le=9, description="Spent as a game starts.")

    @property
    def is_legendary(self) -> bool:
        return self.group == "legendary"

    def summary(self) -> str:
        parts = [] if self.price is None else [f"{self.price} Glory"]
        if self.category == "weapon" and not self.base:
            parts += [f"ST {self.strength}", self.range]
        if self.armour:
            parts.append(f"+{self.armour} RS")
        if self.enchantment:
            parts.append(
                f"enchanted: +{self.enchantment} {'ST' if self.category == 'weapon' else 'RS'}"
            )
        parts += [f"{bonus.amount:+} {bonus.stat.upper()}" for bonus in self.bonuses]
        parts += [*self.traits, *(rated(each.name, each.rating) for each in self.abilities)]
        return ", ".join(part for part in parts if part)


class Quality(Definition):
    """A finer make of an item, which a roll can pass to the item that it finds."""

    kind = "quality"
    title = "Item quality"
    plural = "Item qualities"

    strength: Rating = Field(default=0, description="Adds to a weapon's ST.")
    armour: Rating = Field(default=0, description="Adds to the RS of armour or a shield.")
    worth: int = Field(default=1, ge=1, le=100, description="Multiplies price and resale.")

    def summary(self) -> str:
        return f"+{self.strength} ST or +{self.armour} RS, worth {self.worth} times as much"


class GodPower(Definition):
    kind = "power"
    title = "God Power"
    plural = "God Powers"

    cost: int = Field(ge=1, le=99, description="In Godspark.")
    effect: Note = Field(default="", title="What it does")
    boosts: Note = Field(default="", description="What 1 more Godspark can buy.")

    def summary(self) -> str:
        return f"{self.cost} Godspark"

    def reminder(self) -> str:
        boosts = f"Boosts, for 1 more Godspark each: {self.boosts}." if self.boosts else ""
        return " ".join(part for part in (self.effect, boosts, self.note) if part)


class AbilityRule(Definition):
    """What an ability of a warrior or of an attack does. Its note says so, with X for a rating."""

    kind = "ability"
    title = "Ability"
    plural = "Abilities"

    def summary(self) -> str:
        return "X is the rating in brackets after its name" if RATING_MARK.search(self.note) else ""


class Recruit(Value):
    profile: Annotated[Slug, Ref("profile")]
    weapon: Annotated[SlugOrBlank, Ref("item")] = ""
    armour: Annotated[SlugOrBlank, Ref("item")] = ""
    extra: Annotated[SlugOrBlank, Ref("item")] = ""


class Muster(Definition):
    """A ready-made clan. What a campaign has removed or cannot afford is left out."""

    kind = "muster"
    title = "Ready-made clan"
    plural = "Ready-made clans"

    recruits: tuple[Recruit, ...] = Field(min_length=1, max_length=MOST_RECRUITS)

    def kit(self, place: int) -> Iterator[str]:
        recruit = self.recruits[place]
        yield from filter(None, (recruit.weapon, recruit.armour, recruit.extra))


def rated(name: str, rating: int | None) -> str:
    return name if rating is None else f"{name} ({rating})"
