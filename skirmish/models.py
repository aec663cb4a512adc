"""A band's records. What came from the rules is a frozen copy, which no edit reaches."""

from django.db import models

from campaigns.bands.models import BaseAppearance, BaseFigure, BaseItem, Part
from campaigns.models import Band, PlayModel, Side
from skirmish.rules.content import Gear, Hired, Points, Skill
from skirmish.rules.outline import StepRule
from tables.engine.stat_changes import LastingInjury


class Figure(BaseFigure):
    band = models.ForeignKey(Band, models.PROTECT, related_name="+")
    # All that was ever earned, and how much of that has bought advances.
    experience = models.PositiveIntegerField(default=0)
    experience_spent = models.PositiveIntegerField(default=0)
    advances = models.PositiveSmallIntegerField(default=0)
    # The total up to which advances have been given. No new total below it falls due.
    advanced_to = models.PositiveIntegerField(default=0)
    skills = models.JSONField(default=list, blank=True)
    # For each skill that the player has yet to choose, its kind; or blank for any.
    skills_owed = models.JSONField(default=list, blank=True)

    shapes = {"adjustments": dict[str, Points], "skills_owed": list[str]}

    @property
    def profile(self) -> Hired:
        return Hired.model_validate(self.profile_data)

    @property
    def rank(self) -> str:
        return str(self.profile_data["rank"])

    @property
    def known_skills(self) -> tuple[Skill, ...]:
        return tuple(map(Skill.model_validate, self.skills))

    @property
    def lasting_injuries(self) -> tuple[LastingInjury, ...]:
        return tuple(map(LastingInjury.model_validate, self.injuries))

    @property
    def experience_left(self) -> int:
        return max(self.experience - self.experience_spent, 0)


class Item(BaseItem):
    band = models.ForeignKey(Band, models.PROTECT, related_name="+")
    # None while it is in the stash.
    carrier = models.ForeignKey(Figure, models.PROTECT, null=True, blank=True, related_name="+")

    @property
    def gear(self) -> Gear:
        return Gear.model_validate(self.gear_data)


class Stock(PlayModel):
    """How much a band has of one resource."""

    band = models.ForeignKey(Band, models.PROTECT, related_name="+")
    resource = models.SlugField(max_length=60, db_index=False)
    # Shown once the game no longer has the resource.
    name = models.CharField(max_length=80)
    amount = models.PositiveIntegerField(default=0)

    class Meta:
        constraints = (
            models.UniqueConstraint(fields=["band", "resource"], name="one_stock_a_resource"),
        )

    def __str__(self) -> str:
        return f"{self.amount} {self.name}"


class Appearance(BaseAppearance):
    figure = models.ForeignKey(Figure, models.PROTECT, related_name="+")
    part = models.CharField(max_length=10, choices=Part, default=Part.FIELDED)
    wounds = models.PositiveSmallIntegerField(default=0)
    # How often each deed was done, by its slug.
    tally = models.JSONField(default=dict, blank=True)

    shapes = {"tally": dict[str, int]}

    class Meta:
        constraints = (
            models.UniqueConstraint(fields=["side", "figure"], name="one_part_in_a_skirmish"),
        )


class Report(PlayModel):
    """One band's game as a whole, and the post-game that it plays."""

    side = models.OneToOneField(Side, models.PROTECT, related_name="report")
    objectives = models.PositiveSmallIntegerField(default=0)
    # Empty until the result is marked. From then on, the game's steps may change and these stay.
    steps_data = models.JSONField(default=list, blank=True)
    # By step: what it did by itself as it opened, each line with its working.
    receipts = models.JSONField(default=dict, blank=True)

    shapes = {"receipts": dict[str, list[tuple[str, str]]]}

    def __str__(self) -> str:
        return f"The report of {self.side}"

    @property
    def steps(self) -> tuple[StepRule, ...]:
        return tuple(map(StepRule.model_validate, self.steps_data))
