"""A campaign's rulebook, read as one game."""

from functools import cached_property
from typing import TypeVar, cast

from skirmish.rules.content import (
    MOST_RESOURCES,
    MOST_STATS,
    Gear,
    Hired,
    Profile,
    Resource,
    Skill,
    Stat,
)
from skirmish.rules.outline import Doing, Experience, Limits, Part, PostGame, StepRule, Words
from tables.engine.rulebook import Rulebook

SLUG = "skirmish"
# The name in the site's pack, which a new campaign starts from.
UNNAMED = "Your game"
DEFINITIONS = (Profile, Gear, Skill, Stat, Resource, Words, Limits, Experience, PostGame)
P = TypeVar("P", bound=Part)


class GameRules:
    def __init__(self, rules: Rulebook) -> None:
        self.rules = rules
        self.words = self._part(Words)
        self.limits = self._part(Limits)
        self.experience = self._part(Experience)
        self.post_game = self._part(PostGame)

    def _part(self, kind: type[P]) -> P:
        return cast(P, self.rules.definitions[kind.kind, kind.kind])

    @property
    def is_named(self) -> bool:
        return self.words.name != UNNAMED

    @cached_property
    def stats(self) -> list[Stat]:
        return sorted(self.rules.every(Stat), key=lambda stat: stat.place)[:MOST_STATS]

    @cached_property
    def stats_by_slug(self) -> dict[str, Stat]:
        return {stat.slug: stat for stat in self.stats}

    @cached_property
    def resources(self) -> list[Resource]:
        return self.rules.every(Resource)[:MOST_RESOURCES]

    @cached_property
    def profiles(self) -> list[Profile]:
        return self.rules.every(Profile)

    @cached_property
    def gear(self) -> list[Gear]:
        return self.rules.every(Gear)

    @cached_property
    def skills(self) -> list[Skill]:
        return self.rules.every(Skill)

    @property
    def ranks(self) -> list[str]:
        return list(dict.fromkeys(profile.rank for profile in self.profiles))

    @property
    def factions(self) -> list[str]:
        return list(dict.fromkeys(each.faction for each in self.profiles if each.faction))

    def profiles_of(self, faction: str) -> list[Profile]:
        """A type with no faction serves any."""
        return [each for each in self.profiles if each.faction in ("", faction)]

    def steps_that(self, doing: Doing) -> list[StepRule]:
        return [step for step in self.post_game.steps if step.does == doing]

    @property
    def counts_objectives(self) -> bool:
        return any(step.sum.each_objective for step in self.post_game.steps)

    def resource_name(self, slug: str) -> str:
        """Blank if there is no such resource. No slug at all means the money."""
        if slug in ("", "money"):
            return self.words.money
        resource = self.rules.find(Resource, slug)
        return resource.name if resource else ""

    def as_hired(self, profile: Profile) -> Hired:
        known = {stat.slug for stat in self.stats}
        scores = tuple(score for score in profile.stats if score.stat in known)
        fields = {**dict(profile), "stats": scores, "stat_rules": tuple(self.stats)}
        return Hired.model_construct(**fields)
