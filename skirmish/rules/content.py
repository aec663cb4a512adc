"""What a game's bands are made of: stats, resources, types of figure, items and skills."""

from typing import Annotated, Literal, Self

from pydantic import AfterValidator, Field, model_validator

from tables.engine import terms
from tables.engine.schema import Definition
from tables.engine.values import Name, Ref, Slug, Value, Word

MOST_STATS = 12
MOST_RESOURCES = 4
LOWEST, HIGHEST = -99, 999

Points = Annotated[int, Field(ge=LOWEST, le=HIGHEST)]
Price = Annotated[int, Field(ge=0, le=100_000)]
Count = Annotated[int, Field(ge=0, le=999)]
StatSlug = Annotated[Slug, Ref("stat")]
# A class of figure, such as "hero". The word itself is Python's.
Rank = Annotated[Name, AfterValidator(str.lower)]
Writing = Literal["plain", "bonus", "target", "inches"]
WRITINGS: dict[Writing, str] = {"plain": "{}", "bonus": "{:+}", "target": "{}+", "inches": '{}"'}
USUAL_RANKS = ("leader", "hero", "henchman")


class Stat(Definition):
    kind = "stat"
    title = "Stat"
    plural = "Stats"

    short: Name = Field(max_length=5, title="Short name")
    written: Writing = "plain"
    lower_is_better: bool = False
    floor: Points = 0
    ceiling: Points = 99
    is_health: bool = Field(default=False, title="It is health")
    place: int = Field(default=0, ge=0, le=99, title="Place in the profile")

    @model_validator(mode="after")
    def _floor_is_below_ceiling(self) -> Self:
        if self.floor > self.ceiling:
            raise ValueError("the floor is above the ceiling")
        return self

    @property
    def better(self) -> int:
        """The change that improves it by one."""
        return -1 if self.lower_is_better else 1

    def as_term(self) -> terms.Stat:
        """Effects say its full name, since a short one may be a single letter."""
        limits = (self.floor, self.ceiling, self.lower_is_better)
        return terms.Stat(self.slug, self.name, self.name, *limits, other_names=(self.short,))

    def write(self, value: int | None) -> str:
        return "–" if value is None else WRITINGS[self.written].format(value).replace("-", "−")

    def summary(self) -> str:
        return f"{self.short}, from {self.write(self.floor)} to {self.write(self.ceiling)}"


class Resource(Definition):
    """A counter beside the money."""

    kind = "resource"
    title = "Resource"
    plural = "Resources"

    start: Price = Field(default=0, title="To start with")


class Score(Value):
    stat: StatSlug
    value: Points


class Change(Value):
    stat: StatSlug
    by: Points = 0
    to: Points | None = Field(default=None, description="It becomes this, unless it is better.")


class Profile(Definition):
    kind = "profile"
    title = "Type"
    plural = "Types for hire"

    price: Price
    stats: tuple[Score, ...] = Field(default=(), max_length=MOST_STATS)
    abilities: tuple[Name, ...] = Field(default=(), max_length=20)
    rank: Rank = Field(default="henchman", title="Class")
    fewest: Count = 0
    most: Count | None = None
    faction: Word = ""
    experience: Count = Field(default=0, title="Starting experience")

    @model_validator(mode="after")
    def _fewest_is_below_most(self) -> Self:
        if self.most is not None and self.fewest > self.most:
            raise ValueError("the fewest allowed is more than the most")
        return self

    @property
    def scores(self) -> dict[str, int]:
        return {score.stat: score.value for score in self.stats}

    @property
    def known_as(self) -> set[str]:
        """The words by which an item or a skill can say that it is for this type."""
        return {word.casefold() for word in (self.name, self.rank, self.faction) if word}

    def summary(self) -> str:
        return ", ".join(filter(None, (self.rank, self.faction, str(self.price))))


class Hired(Profile):
    """A type as a figure keeps it: with the game's stats as they were, so that none is lost."""

    stat_rules: tuple[Stat, ...] = Field(default=(), max_length=MOST_STATS)


class Ware(Definition):
    """What items and skills have in common. The note is its reminder."""

    group: Word = Field(default="", title="Kind")
    price: Price | None = None
    changes: tuple[Change, ...] = Field(default=(), max_length=MOST_STATS)
    takers: tuple[Name, ...] = Field(
        default=(),
        max_length=20,
        title="Who may take it",
        description="Classes, types or factions. With none, anyone may.",
    )

    def is_for(self, profile: Profile) -> bool:
        return not self.takers or any(each.casefold() in profile.known_as for each in self.takers)

    def summary(self) -> str:
        return ", ".join(str(each) for each in (self.group, self.price) if each not in ("", None))


class Gear(Ware):
    kind = "item"
    title = "Item"
    plural = "Items"


class Skill(Ware):
    kind = "skill"
    title = "Skill"
    plural = "Skills"
