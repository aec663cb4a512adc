"""One pool's rows, each kind loaded in one query when first needed."""

from functools import cached_property
from uuid import UUID

from campaigns.models import Member, Side
from encounters.models import Arrival, EncounterPool, PoolEntry, Round
from encounters.rules import draft
from encounters.rules.content import Bring
from tables.engine.resolve import Taken
from tables.engine.rulebook import Rulebook


def seated_sides(game_id: UUID) -> list[Side]:
    return list(Side.objects.filter(game=game_id).select_related("band"))


class Encounter:
    def __init__(self, pool: EncounterPool, rules: Rulebook) -> None:
        self.pool = pool
        self.rules = rules

    @cached_property
    def sides(self) -> dict[UUID, Side]:
        """In seating order."""
        return {side.pk: side for side in seated_sides(self.pool.game_id)}

    @cached_property
    def entries(self) -> list[PoolEntry]:
        return list(self.pool.entries.select_related("picked_by__band"))

    @cached_property
    def round(self) -> Round | None:
        """The round being played. None during the draft."""
        return self.pool.rounds.last()

    @cached_property
    def arrivals(self) -> list[Arrival]:
        arrivals = Arrival.objects.filter(entry__pool=self.pool)
        return list(arrivals.select_related("entry", "round", "slayer_side__band"))

    @property
    def is_full(self) -> bool:
        return len(self.entries) >= self.pool.size

    @property
    def roll_off(self) -> draft.RollOff:
        return draft.roll_off(list(self.sides), self.pool.roll_off_dice)

    @property
    def picker(self) -> Side | None:
        """Whose pick it is. None until the roll-off is won."""
        first = self.pool.first_picker_id
        if first is None:
            return None
        return self.sides[draft.picker(list(self.sides), first, len(self.entries))]

    @property
    def on_table(self) -> list[Arrival]:
        return [arrival for arrival in self.arrivals if arrival.is_on_table]

    @property
    def taken(self) -> Taken:
        """The entries that cannot arrive now, each with the reason."""
        spent = self.on_table if self.rules.choice("e2") == "returns" else self.arrivals
        return {
            Bring(entry=each.entry.number).claim(): (
                f"Entry {each.entry.number} has already been deployed."
            )
            for each in spent
        }

    @property
    def is_exhausted(self) -> bool:
        return len(self.taken) >= len(self.entries)

    def roller(self, member: Member | None) -> Side:
        """The round's roller. Until it has one: the member's own side, or else the first seat."""
        if self.round and self.round.roller_id:
            return self.sides[self.round.roller_id]
        sides = list(self.sides.values())
        return next((s for s in sides if member and s.band.owner_id == member.pk), sides[0])
