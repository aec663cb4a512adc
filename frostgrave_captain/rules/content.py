"""The kinds of definition in the Frostgrave pack."""

from collections.abc import Iterator
from typing import Annotated, ClassVar, Literal

from pydantic import Field

from tables.engine.schema import Definition
from tables.engine.terms import USUAL_GEAR, Idiom, Stat, Terms
from tables.engine.values import Label, Ref, Slug, SlugOrBlank, Value, Word

StatName = Literal["move", "fight", "shoot", "armour", "will", "health"]
STATS: tuple[StatName, ...] = ("move", "fight", "shoot", "armour", "will", "health")
# A house ruling. What is added to a die roll may be negative, and a living figure can still move.
FLOORS = {"move": 1, "fight": -10, "shoot": -10, "armour": 0, "will": -10, "health": 1}
TERMS = Terms(
    currency="gold",
    money_unit="gc",
    stats=tuple(Stat(stat, stat.title(), stat.title(), FLOORS[stat]) for stat in STATS),
    gear_kinds=USUAL_GEAR,
    idiom=Idiom(
        figures=("wizard", "apprentice", "spellcaster", "captain", "soldier"),
        bands=("warband",),
        money=("gc", "gold crowns", "crowns"),
    ),
)
Role = Literal["wizard", "apprentice", "captain", "soldier"]
Category = Literal[
    "hand weapon", "dagger", "two-handed", "bow or crossbow", "armour", "shield", "other"
]
Moment = Literal["on activation", "before rolling", "after rolling", "after damage"]
MOMENTS: tuple[Moment, ...] = ("on activation", "before rolling", "after rolling", "after damage")
Shelf = Literal["equipment", "potions", "magic arms", "magic items"]

Price = Annotated[int, Field(ge=0, le=100_000)]
Bonus = Annotated[int, Field(ge=-99, le=99)]


def signed(amount: float) -> str:
    return f"{amount:+g}".replace("-", "\N{MINUS SIGN}")


def times(number: int) -> str:
    return {1: "once", 2: "twice"}.get(number, f"{number} times")


def written(stat: StatName, rating: float) -> str:
    """As a stat line has it: what is added to a die roll carries its sign."""
    return signed(rating) if stat in ("fight", "shoot", "will") else f"{rating:g}"


def change(stat: StatName, amount: float) -> str:
    return f"{signed(amount)} {stat.title()}"


class Linked(Definition):
    """A definition that points at others from within its lists of parts, which are checked too."""

    def references(self) -> Iterator[tuple[str, str]]:
        yield from super().references()
        for _, parts in self.lists_of_parts():
            for part in parts:
                yield from part.references()


class CastingBonus(Value):
    spell: Annotated[Slug, Ref("spell")]
    bonus: Bonus = Field(description="Added to the casting roll.")


class Stats(Value):
    move: float = Field(ge=-99, le=99)
    fight: Bonus
    shoot: Bonus
    armour: Bonus
    will: Bonus
    health: Bonus

    def of(self, stat: StatName) -> float:
        return float(getattr(self, stat))

    def __str__(self) -> str:
        return ", ".join(f"{stat[0].upper()} {written(stat, self.of(stat))}" for stat in STATS)


class Profile(Definition):
    kind = "profile"
    title = "Profile"
    plural = "Soldiers and other profiles"

    role: Role = Field(
        default="soldier",
        description="A warband uses the first wizard, apprentice and captain in the list.",
    )
    price: Price
    price_per_level: Price = Field(default=0, description="Added for each of the wizard's levels.")
    stats: Stats = Field(description="An apprentice's are added to the wizard's.")
    slots: int = Field(default=1, ge=0, le=20, title="Item slots")
    gear: Word = Field(default="", description="What a soldier's stats already count.")
    fee_discount: Price = Field(default=0, description="Taken off each Niggling Injury fee.")
    needs: Annotated[SlugOrBlank, Ref("resource")] = Field(
        default="", title="Needs, for each one hired", description="A resource of the base."
    )
    brings: Annotated[SlugOrBlank, Ref("creature")] = Field(
        default="", description="A creature that comes to every game with them."
    )

    def summary(self) -> str:
        return f"{self.price}gc; {self.stats}"


class Equipment(Linked):
    kind = "item"
    title = "Equipment"
    plural = "Equipment and magic items"
    only_for: ClassVar = {
        **dict.fromkeys(("armour", "move"), ("armour", "shield", "other")),
        "paired_fight": ("dagger", "other"),
        **dict.fromkeys(
            ("used_up", "heals", "works_as", "teaches", "cannot_be_brewed"), ("other",)
        ),
    }

    shelf: Shelf = Field(
        default="equipment", description="All but equipment is magic, and anyone may buy it."
    )
    category: Category = Field(description="Decides what a captain may carry with it.")
    price: Price | None = Field(
        default=None, description="For equipment, what a captain pays. Empty if it is not sold."
    )
    spellcaster_price: Price | None = Field(
        default=None, title="Price for a spellcaster", description="Empty if they cannot buy it."
    )
    armour: Bonus = 0
    move: Bonus = 0
    paired_fight: Bonus = Field(default=0, title="Fight, together with a hand weapon")
    resale: Price | None = Field(
        default=None, title="Sells for", description="Empty for half of a magic item's price."
    )
    stat: StatName | None = Field(default=None, title="Magic bonus to")
    bonus: Bonus = Field(default=0, title="Magic bonus")
    used_up: bool = Field(default=False, title="Gone once it is used")
    charges: int = Field(default=0, ge=0, le=99, description="Uses or points to count off.")
    charges_return: bool = Field(default=False, title="The charges return for every game")
    heals: int = Field(default=0, ge=0, le=99, title="Health that using it restores")
    works_as: Annotated[SlugOrBlank, Ref("spell")] = Field(
        default="", description="Using it up has this spell's effect."
    )
    teaches: Annotated[SlugOrBlank, Ref("spell")] = Field(
        default="", description="A level can learn this spell from it."
    )
    casting: tuple[CastingBonus, ...] = Field(default=(), max_length=20, title="Bonuses to cast")
    stops_casting: bool = Field(default=False, title="Its bearer cannot cast")
    for_spellcasters: bool = Field(default=False, title="Suggest it only for spellcasters")
    cannot_be_brewed: bool = False

    @property
    def is_magic(self) -> bool:
        return self.shelf != "equipment"

    @property
    def sale_price(self) -> int | None:
        """None where the seller names it."""
        if self.resale is None and self.is_magic and self.price is not None:
            return self.price // 2
        return self.resale

    def price_for(self, role: Role) -> int | None:
        if self.is_magic:
            return self.price
        if role == "soldier":
            return None
        return self.price if role == "captain" else self.spellcaster_price

    def summary(self) -> str:
        effects = [
            self.armour and change("armour", self.armour),
            self.move and change("move", self.move),
            self.paired_fight and f"{change('fight', self.paired_fight)} with a hand weapon",
            self.stat and self.bonus and f"{change(self.stat, self.bonus)} by magic",
        ]
        return ", ".join(effect for effect in effects if effect)


class Trick(Definition):
    kind = "trick"
    title = "Trick of the Trade"
    plural = "Tricks of the Trade"

    effect: Label
    declared: Moment
    group_activation: int = Field(
        default=0, ge=0, le=20, description="How many soldiers it lets him activate with."
    )

    def summary(self) -> str:
        return f"{self.effect}; declared {self.declared}"

    def reminder(self) -> str:
        use = f"Declare it {self.declared}. It takes no action, and can be used once a game."
        return f"{self.effect}. {use} {self.note}".strip()


class CaptainRule(Definition):
    """Something that every captain has. Its note says how it works."""

    kind = "captain-rule"
    title = "Captain's rule"
    plural = "Captain's rules"


class Advance(Definition):
    kind = "advance"
    title = "Stat increase"
    plural = "Stat increases"

    offered: Literal["hiring a captain", "a captain's level", "a wizard's level"] = Field(
        title="Comes with"
    )
    stat: StatName
    amount: int = Field(default=1, ge=1, le=20)
    most: int | None = Field(
        default=None, ge=1, le=99, title="Times at most", description="Empty for no limit."
    )

    def summary(self) -> str:
        limit = f", {self.most} at most" if self.most else ""
        return f"{change(self.stat, self.amount)} with {self.offered}{limit}"


class Deed(Definition):
    kind = "deed"
    title = "Source of experience"
    plural = "Sources of experience"

    role: Literal["captain", "wizard"] = Field(title="Earned by")
    experience: int = Field(ge=0, le=10_000)
    earned: Literal["each time", "for playing", "for staying up"] = Field(
        default="each time", description="“Each time” gets a counter at the table."
    )
    in_person: bool = Field(default=True, description="Not earned in a game that they miss.")

    def summary(self) -> str:
        return f"{self.experience} for the {self.role}, {self.earned}"
