"""What encounters add to the Ragnarok pack: creatures, their categories, and row effects."""

from typing import Annotated, Literal

from pydantic import Field

from campaigns.roster import StatLine
from tables.engine.effects import Effect
from tables.engine.schema import Definition
from tables.engine.terms import Wording
from tables.engine.values import Note, Ref, Slug, Source, Value, Word

ARRIVAL_TABLE = "encounter-arrival"
DEPLOYMENT_TABLE = "encounter-deployment"

Rating = Annotated[int, Field(ge=0, le=99)]
Where = Literal["own_zone", "left_edge", "right_edge", "opposite_zone", "any_edge"]


class CreatureCategory(Definition):
    kind = "category"
    title = "Creature category"
    plural = "Creature categories"


class CreatureStats(Value):
    """Each is None until a group enters it."""

    ap: Rating | None = Field(default=None, title="AP", description="Action Points")
    hp: Rating | None = Field(default=None, title="HP", description="Health")
    sp: Rating | None = Field(default=None, title="SP", description="Speed")
    ma: Rating | None = Field(default=None, title="MA", description="Melee Attack")
    ra: Rating | None = Field(default=None, title="RA", description="Ranged Attack")
    df: Rating | None = Field(default=None, title="DF", description="Defence")
    rs: Rating | None = Field(default=None, title="RS", description="Resisting damage")
    dr: Rating | None = Field(default=None, title="DR", description="Will to fight")
    mn: Rating | None = Field(default=None, title="MN", description="Mind")


# With blanks for values, to be filled in on paper.
STAT_KEY = [
    StatLine(field.title or "", field.description or "", "\N{NO-BREAK SPACE}")
    for field in CreatureStats.model_fields.values()
]


class Creature(Definition):
    kind = "creature"
    title = "Creature"
    plural = "Creatures"

    category: Annotated[Slug, Ref("category")]
    family: Word = Field(default="", description="Its group within the category, such as Wolves.")
    water: bool = Field(
        default=False, title="Water creature", description="It needs enough Water terrain."
    )
    water_source: Source | None = Field(
        default=None, description="Who says that it is a Water creature. With none, house."
    )
    stats: CreatureStats = CreatureStats()
    attacks: Note = ""
    abilities: Note = ""

    @property
    def stat_line(self) -> list[StatLine]:
        """Empty if no stat has been entered."""
        if self.stats == CreatureStats():
            return []
        return [
            blank._replace(value="-" if value is None else str(value))
            for blank, (_, value) in zip(STAT_KEY, self.stats, strict=True)
        ]

    def summary(self) -> str:
        stats = (f"{stat.label} {stat.value}" for stat in self.stat_line)
        return ", ".join(filter(None, (self.family, "Water" if self.water else "", *stats)))


class Arrive(Effect):
    title = "A creature arrives (HQ Phase)"
    kind: Literal["arrive"] = "arrive"


class Deploy(Effect):
    title = "Place the creature (HQ Phase)"
    kind: Literal["deploy"] = "deploy"
    where: Where = Field(description="As seen from the rolling player's seat.")

    def sentence(self, say: Wording) -> str:
        return "Places the creature (HQ Phase)"


class Bring(Effect):
    """Only on the table that is made from a pool, so no pack may use it."""

    title = "Bring a pool entry"
    kind: Literal["bring"] = "bring"
    entry: int

    def claim(self) -> str:
        return f"entry:{self.entry}"
