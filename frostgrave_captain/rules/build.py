"""A figure's stats and limits, worked out from all that they are made of."""

from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field

from campaigns.words import counted
from frostgrave_captain.rules.content import (
    FLOORS,
    STATS,
    Advance,
    Profile,
    StatName,
    Trick,
    signed,
    times,
)
from frostgrave_captain.rules.effects import Injury, Niggle
from frostgrave_captain.rules.gear import Gear
from tables.engine.amounts import fixed

# What went into a stat, and how much.
Term = tuple[str, float]


@dataclass(frozen=True)
class Build:
    profile: Profile
    advances: tuple[Advance, ...] = ()
    adjustments: Mapping[str, float] = field(default_factory=dict)
    injuries: tuple[Injury, ...] = ()
    gear: tuple[Gear, ...] = ()
    tricks: tuple[Trick, ...] = ()
    # An apprentice's wizard.
    master: "Build | None" = None

    def trained(self, stat: StatName) -> float:
        """Without injuries or gear."""
        return sum(amount for _, amount in self._training(stat))

    def effective(self, stat: StatName) -> float:
        return sum(amount for _, amount in self.terms(stat))

    def terms(self, stat: StatName) -> list[Term]:
        first, *changes = self._training(stat)
        changes += self._from_injuries(stat)
        changes += self._from_gear(stat)
        return [first, *(term for term in changes if term[1])]

    def own(self, stat: StatName) -> float:
        """Without gear."""
        return self.trained(stat) + sum(amount for _, amount in self._from_injuries(stat))

    def _from_injuries(self, stat: StatName) -> Iterator[Term]:
        """Together they stop at the stat's floor."""
        room = max(self.trained(stat) - FLOORS[stat], 0)
        for injury in self.injuries:
            for loss in injury.losses:
                if loss.stat == stat:
                    taken = min(-fixed(loss.amount), room)
                    room -= taken
                    yield injury.name, -taken

    def _training(self, stat: StatName) -> Iterator[Term]:
        if self.master:
            # However far tables have lowered the wizard, the apprentice stays at the floor.
            least = FLOORS[stat] - self.profile.stats.of(stat) - self.adjustments.get(stat, 0)
            yield "the wizard's", max(self.master.trained(stat), least)
        yield self.profile.name, self.profile.stats.of(stat)
        yield from (("increase", each.amount) for each in self.advances if each.stat == stat)
        yield "correction", self.adjustments.get(stat, 0)

    def _from_gear(self, stat: StatName) -> Iterator[Term]:
        yield from ((each.name, each.bonus) for each in self.gear if each.stat == stat)
        # A soldier's stats already count their ordinary gear.
        if self.profile.role == "soldier":
            return
        bases = [(each.name, each.base) for each in self.gear if each.base]
        if stat in ("armour", "move"):
            yield from ((name, getattr(base, stat)) for name, base in bases)
        if stat == "fight" and any(each.category == "hand weapon" for each in self.gear):
            yield max(((name, base.paired_fight) for name, base in bases), key=lambda t: t[1])

    def times_had(self, injury: Injury) -> int:
        return sum(each.claim() == injury.claim() for each in self.injuries)

    def is_at_limit(self, injury: Injury) -> bool:
        return self.times_had(injury) >= injury.limit(self.profile.role)

    def would_die_of(self, injury: Injury) -> bool:
        limit = injury.limit(self.profile.role)
        return injury.last_is_fatal and self.times_had(injury) + 1 >= limit

    @property
    def distinct_injuries(self) -> list[Injury]:
        return list({each.claim(): each for each in self.injuries}.values())

    def niggle_of(self, injury: Injury) -> Niggle | None:
        stages = injury.niggles[: self.times_had(injury)]
        return stages[-1] if stages else None

    def niggle(self, discount: int) -> Niggle | None:
        """What starting a game costs this figure, in gold or else in Health."""
        owed = [niggle for each in self.distinct_injuries if (niggle := self.niggle_of(each))]
        if not owed:
            return None
        return Niggle.model_construct(
            fee=sum(max(each.fee - discount, 0) for each in owed),
            health=sum(each.health for each in owed),
        )

    def consequences(self, injury: Injury) -> str:
        """What the injury does to this figure, for as many times as they have it."""
        is_captain = self.profile.role == "captain"
        niggle = self.niggle_of(injury)
        # A rolled amount may differ from one time to the next.
        stages = [each for each in self.injuries if each.claim() == injury.claim()]
        casting = sum(fixed(each.casting) for each in stages)
        lost: dict[str, float] = {}
        for stage in stages:
            for loss in stage.losses:
                lost[loss.stat] = lost.get(loss.stat, 0) + fixed(loss.amount)
        parts = [
            *(f"{signed(amount)} {stat.title()}" for stat, amount in lost.items()),
            casting and not is_captain and f"{signed(casting)} to casting",
            injury.ends_group_activation and is_captain and "no Group Activation",
            niggle and f"{niggle.fee}gc before each game, or {signed(-niggle.health)} Health",
        ]
        return ", ".join(part for part in parts if part)

    @property
    def can_lead(self) -> bool:
        return not any(each.ends_group_activation for each in self.injuries)

    def group_activation(self, usual: int) -> str:
        """How many soldiers a captain may activate with, in words."""
        if not self.can_lead:
            return "none, through injury"
        more = "".join(
            f", or {trick.group_activation} with {trick.name}"
            for trick in self.tricks
            if trick.group_activation > usual
        )
        return counted(usual, "soldier") + more

    def advance_objection(self, advance: Advance) -> str:
        taken = Counter(each.slug for each in self.advances)[advance.slug]
        if advance.most and taken >= advance.most:
            return f"{advance.name} can be taken {times(advance.most)} at most."
        return ""


def prowess(build: Build) -> float:
    """Only to rank suggestions for who should carry what. It is no rule of the game.

    A bonus does most for whoever already relies on that stat.
    """
    return sum(max(build.effective(stat), 0) ** 1.2 for stat in STATS)
