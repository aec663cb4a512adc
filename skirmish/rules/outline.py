"""The parts of which a game has exactly one: its words, limits, experience and post-game."""

from typing import Annotated, ClassVar, Literal, Self

from pydantic import AfterValidator, Field, model_validator

from skirmish.rules.content import MOST_STATS, Count, Price, Rank, StatSlug
from tables.engine.amounts import RolledAmount
from tables.engine.schema import Definition
from tables.engine.values import Name, Note, Ref, Slug, SlugOrBlank, Value

MOST_STEPS = 12
MOST_DEEDS = 8
MOST_RANKS = 30
LONGEST_WORD = 24

Noun = Annotated[Name, Field(max_length=LONGEST_WORD)]
TableOrNone = Annotated[SlugOrBlank, Ref("table")]
Ranks = Annotated[tuple[Rank, ...], Field(max_length=MOST_RANKS)]
Totals = Annotated[tuple[Annotated[int, Field(ge=1, le=9999)], ...], Field(max_length=60)]


class Part(Definition):
    """Its slug is its kind."""

    is_single: ClassVar[bool] = True

    @model_validator(mode="after")
    def _is_the_only_one(self) -> Self:
        if self.slug != self.kind:
            raise ValueError(f"a game has only one, whose slug is “{self.kind}”")
        return self


class Words(Part):
    """Its name is the game's."""

    kind = "words"
    title = "Words"
    plural = "Words"

    accent: Literal["ember", "frost", "sea", "moss", "heather", "brass"] = "moss"
    band: Noun = "band"
    bands: Noun = "bands"
    figure: Noun = "figure"
    figures: Noun = "figures"
    stash: Noun = "stash"
    money: Noun = "Coins"


class Rating(Value):
    """What each figure adds to a band's rating."""

    price: bool = Field(default=True, title="Its price")
    gear: bool = Field(default=True, title="The price of what it carries")
    each_figure: Count = 0
    each_experience: Count = Field(default=0, title="Each point of experience")
    each_advance: Count = 0

    def shares(self, price: int, gear: int, experience: int, advances: int) -> dict[str, int]:
        return {
            "to hire": price * self.price,
            "in gear": gear * self.gear,
            "for being there": self.each_figure,
            "for experience": experience * self.each_experience,
            "for advances": advances * self.each_advance,
        }


class Limits(Part):
    kind = "limits"
    title = "Limits"
    plural = "Limits"

    starting_money: Price = 0
    fewest: Count = Field(default=1, title="Smallest size")
    most: Count | None = Field(default=None, title="Largest size")
    items_carried: Count | None = None
    resale: int = Field(default=50, ge=0, le=100, description="Percent of the price, rounded down.")
    dead_lose_gear: bool = Field(default=False, title="The dead lose their gear")
    rating: Rating = Rating()


class Deed(Value):
    """Something that is counted for each figure in a game."""

    slug: Slug
    name: Name
    experience: Count


class Ladder(Value):
    rank: Rank = Field(title="Class")
    totals: Totals


class Experience(Part):
    kind = "experience"
    title = "Experience"
    plural = "Experience"

    taking_part: Count = 0
    surviving: Count = 0
    winning: Count = 0
    deeds: tuple[Deed, ...] = Field(default=(), max_length=MOST_DEEDS)
    earns_none: Ranks = Field(default=(), title="Classes that earn none")
    totals: Totals = Field(default=(), description="An advance is due at each.")
    ladders: tuple[Ladder, ...] = Field(
        default=(), max_length=MOST_RANKS, title="Classes with totals of their own"
    )
    price: Price | None = Field(default=None, description="If set, advances are bought instead.")
    paid_in: Slug = Field(default="experience", description="“experience”, “money” or a resource.")

    @property
    def has_awards(self) -> bool:
        return bool(self.taking_part or self.surviving or self.winning or self.deeds)

    @property
    def has_advances(self) -> bool:
        return bool(self.totals or self.ladders) or self.price is not None

    def totals_for(self, rank: str) -> list[int]:
        if self.price is not None or rank in self.earns_none:
            return []
        own = [ladder.totals for ladder in self.ladders if ladder.rank == rank]
        return sorted(set(own[0] if own else self.totals))


class Sum(Value):
    """A number of rolls, or an amount, that depends on how the game went."""

    fixed: Price = 0
    each_figure: Price = Field(default=0, description="Each survivor; for upkeep, each figure.")
    of: Ranks = Field(default=(), title="Of these classes", description="With none, of any.")
    each_objective: Price = 0
    for_a_win: Price = 0

    @property
    def is_nothing(self) -> bool:
        return not (self.fixed or self.each_figure or self.each_objective or self.for_a_win)

    def counts(self, rank: str) -> bool:
        return not self.of or rank in self.of


class RankTable(Value):
    rank: Rank = Field(title="Class")
    table: Annotated[Slug, Ref("table")]


Doing = Literal[
    "result", "injuries", "experience", "advances", "roll", "income", "upkeep", "spend", "reminder"
]
# The shared pages know these two by their slugs.
FIXED_SLUGS: dict[Doing, str] = {"result": "result", "spend": "market"}
ONCE_ONLY: tuple[Doing, ...] = ("result", "experience", "advances", "spend")


def _rolled(notation: str) -> str:
    if not notation:
        return ""
    amount = RolledAmount.parse(notation)
    if amount.is_loss or amount.extent[1] > 100_000:
        raise ValueError("The amount must be from 0 to 100,000.")
    return str(amount)


class StepRule(Value):
    """One step of the post-game. Each kind reads only the fields that it needs."""

    slug: Slug = Field(max_length=40)
    does: Doing
    title: Noun
    table: TableOrNone = Field(default="", description="For any class with no table of its own.")
    tables: tuple[RankTable, ...] = Field(default=(), max_length=MOST_RANKS, title="Class tables")
    sum: Sum = Sum()
    dice: Annotated[str, Field(max_length=20), AfterValidator(_rolled)] = Field(
        default="", description="Rolled, and added to the sum."
    )
    resource: Annotated[SlugOrBlank, Ref("resource")] = Field(
        default="", description="Blank for the money."
    )
    stats: tuple[StatSlug, ...] = Field(
        default=(), max_length=MOST_STATS, title="Stats that a chosen advance cannot raise"
    )
    text: Note = Field(default="", description="Shown to the player.")

    @model_validator(mode="after")
    def _has_a_usable_slug(self) -> Self:
        fixed = FIXED_SLUGS.get(self.does)
        if fixed and self.slug != fixed:
            raise ValueError(f"a “{self.does}” step has the slug “{fixed}”")
        if not fixed and self.slug in ("done", *FIXED_SLUGS.values()):
            raise ValueError(f"the slug “{self.slug}” is taken")
        return self

    def table_for(self, rank: str) -> str:
        return next((each.table for each in self.tables if each.rank == rank), self.table)

    @property
    def every_table(self) -> list[str]:
        slugs = [self.table, *(each.table for each in self.tables)]
        return list(dict.fromkeys(filter(None, slugs)))


class PostGame(Part):
    kind = "post-game"
    title = "Post-game"
    plural = "Post-game"

    steps: tuple[StepRule, ...] = Field(min_length=1, max_length=MOST_STEPS)

    @model_validator(mode="after")
    def _can_be_played(self) -> Self:
        if self.steps[0].does != "result":
            raise ValueError("the first step marks the result")
        if len({step.slug for step in self.steps}) < len(self.steps):
            raise ValueError("two steps have the same slug")
        for doing in ONCE_ONLY:
            if sum(step.does == doing for step in self.steps) > 1:
                raise ValueError(f"there can be only one “{doing}” step")
        return self
