"""What a row can do to a figure's stats and gear, in any game with a roster."""

from typing import Annotated, Literal, Self

from pydantic import Field

from tables.engine.amounts import Rolled, is_loss, signed, size_of
from tables.engine.effects import Die, Effect, GainCurrency, GainItem, MissGame
from tables.engine.terms import GEAR_KIND, STAT, Wording, joined
from tables.engine.values import Name, Ref, Slug, SlugOrBlank, Value

MOST_CHANGES = 6

StatSlug = Annotated[Slug, Ref(STAT)]
Change = Annotated[int | str, Rolled(-99, 99)]
Limit = Annotated[int, Field(ge=-99, le=99)]


class StatChange(Value):
    stat: StatSlug
    amount: Change = -1
    floor: Limit | None = Field(default=None, title="Never below")

    def in_words(self, say: Wording) -> str:
        return f"{signed(self.amount)} {say.name_of(STAT, self.stat)}"


class ChangeStat(Effect):
    title = "Change a stat for good"
    kind: Literal["change_stat"] = "change_stat"
    stat: StatSlug
    amount: Change
    floor: Limit | None = Field(default=None, title="Never below")

    def claim(self) -> str:
        return f"stat:{self.stat}:{'down' if is_loss(self.amount) else 'up'}"

    def sentence(self, say: Wording) -> str:
        stat, name = say.terms.stat(self.stat), say.name_of(STAT, self.stat)
        if stat and stat.lower_is_better:
            verb = "improves" if is_loss(self.amount) else "worsens"
            text = f"{name} {verb} by {size_of(self.amount)}"
        else:
            verb = "Loses" if is_loss(self.amount) else "Gains"
            text = f"{verb} {size_of(self.amount)} {name}"
        return text if self.floor is None else f"{text}, never below {self.floor}"


class Injure(Effect):
    """One injury, however many stats it changes. Read them all through `changes`."""

    title = "Suffer a permanent injury"
    kind: Literal["injure"] = "injure"
    name: Name
    stat: Annotated[SlugOrBlank, Ref(STAT)] = ""
    amount: Change = -1
    floor: Limit | None = Field(default=None, title="Never below")
    leaves_below: Limit | None = Field(
        default=None, description="They leave for good when the stat falls below this."
    )
    also: tuple[StatChange, ...] = Field(
        default=(), max_length=MOST_CHANGES - 1, title="Further changes"
    )

    @classmethod
    def of(cls, name: str, changes: list[StatChange]) -> Self:
        first = dict(changes[0]) if changes else {}
        return cls(name=name, **first, also=tuple(changes[1:]))

    @property
    def changes(self) -> tuple[StatChange, ...]:
        if not self.stat:
            return self.also
        return (StatChange(stat=self.stat, amount=self.amount, floor=self.floor), *self.also)

    def sentence(self, say: Wording) -> str:
        changes = []
        for change in self.changes:
            floor = "" if change.floor is None else f" (never below {change.floor})"
            changes.append(change.in_words(say) + floor)
        text = f"Suffers {self.name}: {joined(changes)}" if changes else f"Suffers {self.name}"
        if self.stat and self.leaves_below is not None:
            stat = say.name_of(STAT, self.stat)
            text += f", and leaves if {stat} falls below {self.leaves_below}"
        return text


class LoseItems(Effect):
    title = "Lose gear"
    kind: Literal["lose_items"] = "lose_items"
    only: Annotated[tuple[Slug, ...], Ref(GEAR_KIND)] = Field(
        default=(), max_length=20, title="Kinds", description="With none, all that is carried."
    )

    def sentence(self, say: Wording) -> str:
        kinds = [say.name_of(GEAR_KIND, slug) for slug in self.only]
        return f"Loses all {joined(kinds)}" if kinds else "Loses everything carried"


# What `campaigns.bands` has handlers for. A game adds an injury: `Injure`, or one of its own.
ROSTER_EFFECTS = (Die, MissGame, ChangeStat, LoseItems, GainCurrency, GainItem)
