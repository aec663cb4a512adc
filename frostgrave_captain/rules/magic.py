"""Schools, spells and the items that hold a spell. What each does is in its fields."""

from typing import Annotated, ClassVar, Literal

from pydantic import Field

from frostgrave_captain.rules.content import Bonus, CastingBonus, Equipment, Linked, Price
from tables.engine.rulebook import Rulebook
from tables.engine.schema import Definition
from tables.engine.values import Ref, Slug, SlugOrBlank, Value

Relation = Literal["own", "aligned", "neutral", "opposed"]
NEAREST_FIRST: tuple[Relation, ...] = ("own", "aligned", "neutral", "opposed")
When = Literal["in play", "before a game", "after a game", "before or after a game"]
Outcome = Literal[
    "a reminder",
    "experience",
    "extra Health",
    "a potion",
    "an item that holds a spell",
    "a lasting enchantment",
    "a creature in the warband",
    "a creature for one game",
    "a soldier for one game",
    "a cure",
    "a life",
]
_FOR_ONE_GAME: tuple[Outcome, ...] = (
    "a reminder",
    "extra Health",
    "a creature for one game",
    "a soldier for one game",
)


class School(Linked):
    kind = "school"
    title = "School of magic"
    plural = "Schools of magic"

    aligned: Annotated[tuple[Slug, ...], Ref("school")] = Field(default=(), max_length=20)
    opposed: Annotated[tuple[Slug, ...], Ref("school")] = Field(
        default=(), max_length=20, description="Any other school is neutral."
    )

    def relation_to(self, school: str) -> Relation:
        if school == self.slug:
            return "own"
        if school in self.aligned:
            return "aligned"
        return "opposed" if school in self.opposed else "neutral"


class Summons(Value):
    """One of the creatures that a spell can bring."""

    creature: Annotated[Slug, Ref("creature")]
    casting: Bonus = Field(default=0, description="Added to the casting roll for this one.")
    will: Bonus = Field(default=0, description="Added to the creature's.")
    margin: int | None = Field(
        default=None,
        ge=0,
        le=99,
        description="The least by which the roll must succeed. Empty if the caster chooses.",
    )


class SpellRule(Linked):
    kind = "spell"
    title = "Spell"
    plural = "Spells"
    only_for: ClassVar = dict.fromkeys(
        ("when", "amount", "makes", "needs_second_roll", "limit", "wizard_only", "must_stay_up"),
        ("out of game", "out of game or touch"),
    )

    school: Annotated[Slug, Ref("school")]
    casting: int = Field(ge=1, le=99, title="Casting number")
    category: Literal[
        "line of sight", "area", "self", "touch", "out of game", "out of game or touch"
    ]
    when: When = Field(default="in play", description="The app rolls for any but the first.")
    gives: Outcome = Field(default="a reminder", description="When it is cast out of game.")
    amount: int = Field(default=0, ge=0, le=10_000, description="Of experience or Health.")
    creatures: tuple[Summons, ...] = Field(default=(), max_length=20)
    makes: Annotated[SlugOrBlank, Ref("spell-item")] = Field(
        default="", title="The item that holds the spell"
    )
    needs_second_roll: bool = Field(default=False, title="The spell held must be cast too")
    limit: Literal["none", "one per caster", "one per warband"] = "none"
    wizard_only: bool = False
    must_stay_up: bool = Field(default=False, title="Only if never at 0 Health in that game")
    embeds_as: Annotated[tuple[Slug, ...], Ref("item")] = Field(
        default=(), max_length=20, title="Made to last, it gives one of"
    )

    def summary(self) -> str:
        return f"{self.school.replace('-', ' ').title()}; cast on {self.casting}; {self.category}"

    @property
    def outlasts_the_game(self) -> bool:
        return self.gives not in _FOR_ONE_GAME

    def is_cast(self, *, after: bool) -> bool:
        """Whether it is cast out of game at that moment."""
        return self.when in ("before or after a game", "after a game" if after else "before a game")


class SpellItem(Definition):
    """A scroll, a grimoire or the like: with any spell, it makes an item."""

    kind = "spell-item"
    title = "Item that holds a spell"
    plural = "Items that hold a spell"

    price: Price | None = Field(default=None, description="Empty if it is not sold.")
    resale: Price | None = Field(default=None, title="Sells for", description="Empty for half.")
    use: Literal["cast it once", "learn it", "a bonus to cast it"]
    bonus: Bonus = Field(default=0, title="The bonus")
    rolled_on: Annotated[SlugOrBlank, Ref("table")] = Field(
        default="", title="A buyer rolls its spell on", description="Empty if they choose."
    )

    def summary(self) -> str:
        return self.use if self.price is None else f"{self.price}gc; {self.use}"

    def name_with(self, spell: SpellRule) -> str:
        is_a_bonus = self.use == "a bonus to cast it"
        return (f"{self.name} ({spell.name})" if is_a_bonus else f"{self.name} of {spell.name}")[
            :80
        ]

    def holding(self, spell: SpellRule) -> Equipment:
        is_cast, is_learnt = self.use == "cast it once", self.use == "learn it"
        has_bonus = not (is_cast or is_learnt)
        return Equipment(
            slug=self.slug,
            name=self.name_with(spell),
            source=self.source,
            note=(spell.note if is_cast else self.note),
            shelf="magic items",
            category="other",
            price=self.price,
            resale=self.resale,
            used_up=is_cast,
            works_as=spell.slug if is_cast else "",
            teaches=spell.slug if is_learnt else "",
            casting=(CastingBonus(spell=spell.slug, bonus=self.bonus),) if has_bonus else (),
            for_spellcasters=True,
        )


def magic_item_names(rules: Rulebook) -> dict[str, str]:
    """By key: an item's slug, or for one that holds a spell, the two slugs, as "scroll:heal"."""
    names = {item.slug: item.name for item in rules.every(Equipment) if item.is_magic}
    for holder in rules.every(SpellItem):
        for spell in rules.every(SpellRule):
            names[f"{holder.slug}:{spell.slug}"] = holder.name_with(spell)
    return names


def magic_item(rules: Rulebook, key: str) -> Equipment | None:
    """The item with this key from `magic_item_names`."""
    slug, _, held = key.partition(":")
    if not held:
        item = rules.find(Equipment, slug)
        return item if item and item.is_magic else None
    holder, spell = rules.find(SpellItem, slug), rules.find(SpellRule, held)
    return holder.holding(spell) if holder and spell else None
