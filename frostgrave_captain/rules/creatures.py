"""The bestiary's creatures, and the tables that bring them."""

from pydantic import Field

from frostgrave_captain.rules.content import Profile, Stats
from frostgrave_captain.rules.effects import BringCreature
from tables.engine.rulebook import Rulebook
from tables.engine.schema import Definition, Table, effects_in
from tables.engine.values import Word


class Creature(Definition):
    kind = "creature"
    title = "Creature"
    plural = "Creatures"

    family: Word = Field(default="Other", description="Its heading in the bestiary.")
    stats: Stats

    def summary(self) -> str:
        return f"{self.family}; {self.stats}"

    def as_soldier(self, will: int = 0) -> Profile:
        """As it serves in a warband, where it costs nothing and carries nothing."""
        stats = self.stats.model_copy(update={"will": min(self.stats.will + will, 99)})
        about = self.model_dump(include={"slug", "name", "source", "note"})
        return Profile(**about, price=0, stats=stats, slots=0, gear=self.family.lower())


def encounter_table(rules: Rulebook) -> Table | None:
    """The first of the group's tables that brings a creature. The pack has none."""
    for table in rules.tables.values():
        if any(isinstance(effect, BringCreature) for effect in effects_in([table])):
            return table
    return None
