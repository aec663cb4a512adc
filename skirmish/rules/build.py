"""A figure's stats, worked out from their type and all that has happened to them."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

from skirmish.rules.content import Change, Gear, Hired, Skill, Stat, Ware
from tables.engine.stat_changes import LastingInjury, within_limits


@dataclass(frozen=True)
class Build:
    profile: Hired
    # The game's stats as they are now, by slug.
    current: Mapping[str, Stat]
    adjustments: Mapping[str, int]
    injuries: Sequence[LastingInjury] = ()
    skills: Sequence[Skill] = ()
    gear: Sequence[Gear] = ()

    @cached_property
    def _as_hired(self) -> dict[str, Stat]:
        return {stat.slug: stat for stat in self.profile.stat_rules}

    @cached_property
    def _scores(self) -> dict[str, int]:
        return self.profile.scores

    @cached_property
    def stats(self) -> list[Stat]:
        """Those that the figure was hired with, as the game names them today."""
        stats = [self.current.get(slug, stat) for slug, stat in self._as_hired.items()]
        if self._as_hired.keys() <= self.current.keys():
            stats.sort(key=lambda stat: stat.place)
        return stats

    def stat(self, slug: str) -> Stat | None:
        return next((stat for stat in self.stats if stat.slug == slug), None)

    def base(self, stat: Stat) -> int | None:
        return self._scores.get(stat.slug)

    def _in_range(self, stat: Stat, value: int) -> int:
        """A range that the organiser narrows takes nothing from a figure."""
        was, base = self._as_hired[stat.slug], self.base(stat)
        ends = [stat.floor, stat.ceiling, was.floor, was.ceiling]
        if base is not None:
            ends.append(base)
        return max(min(ends), min(value, max(ends)))

    def _lasting(self, stat: Stat) -> int:
        hurt = sum(injury.change_to(stat.slug) for injury in self.injuries)
        return self.adjustments.get(stat.slug, 0) + hurt

    def own(self, stat: Stat) -> int | None:
        """Without gear and skills. None for a stat that the figure lacks."""
        base = self.base(stat)
        return None if base is None else base + self._lasting(stat)

    def _helped_by(self, stat: Stat) -> list[tuple[Ware, Change]]:
        wares = (*self.skills, *self.gear)
        return [(ware, each) for ware in wares for each in ware.changes if each.stat == stat.slug]

    def value(self, stat: Stat) -> int | None:
        changes = [change for _, change in self._helped_by(stat)]
        offers = [self.own(stat), *(change.to for change in changes)]
        known = [offer for offer in offers if offer is not None]
        if not known:
            return None
        best = min(known) if stat.lower_is_better else max(known)
        return self._in_range(stat, best + sum(change.by for change in changes))

    def room_for(self, stat: Stat, amount: int) -> int:
        """How much of a lasting change fits between the stat's floor and its ceiling."""
        own = self.own(stat)
        return 0 if own is None else within_limits(stat.as_term(), own, amount)

    def account(self, stat: Stat) -> str:
        parts = []
        if adjustment := self.adjustments.get(stat.slug):
            parts.append(f"{adjustment:+} for good")
        for injury in self.injuries:
            if hurt := injury.change_to(stat.slug):
                parts.append(f"{hurt:+} {injury.name}")
        for ware, change in self._helped_by(stat):
            amount = f"{change.by:+}" if change.to is None else f"{stat.write(change.to)} with"
            parts.append(f"{amount} {ware.name}")
        return ", ".join([f"{stat.write(self.base(stat))} as hired", *parts]) if parts else ""
