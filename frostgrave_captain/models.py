"""A warband's records. What came from the rules is a frozen copy, parsed by `rules`."""

from django.db import models
from django.db.models import Q

from campaigns.bands.models import BaseAppearance, BaseFigure, BaseItem, Status
from campaigns.models import Band, Game, PlayModel, Side
from frostgrave_captain.rules.bases import Base, Benefits, Resource
from frostgrave_captain.rules.content import Advance, Profile, Trick
from frostgrave_captain.rules.creatures import Creature
from frostgrave_captain.rules.effects import Injury
from frostgrave_captain.rules.gear import Gear


class Figure(BaseFigure):
    class Role(models.TextChoices):
        WIZARD = "wizard"
        APPRENTICE = "apprentice"
        CAPTAIN = "captain"
        SOLDIER = "soldier"

    Status = Status

    band = models.ForeignKey(Band, models.PROTECT, related_name="+")
    role = models.CharField(max_length=10, choices=Role)
    # A captain dismissed in a post-game stays until it ends, and still takes his share.
    is_leaving = models.BooleanField(default=False)
    level = models.PositiveSmallIntegerField(default=0)
    experience = models.PositiveIntegerField("unspent experience", default=0)
    advances = models.JSONField(default=list, blank=True)
    tricks = models.JSONField(default=list, blank=True)
    # A wizard's, by its slug. Blank until one is chosen.
    school = models.SlugField(max_length=60, blank=True, db_index=False)
    # For a companion or a construct: the figure who brought them, and the slug of the spell.
    conjurer = models.UUIDField(null=True, blank=True)
    conjured_with = models.SlugField(max_length=60, blank=True, db_index=False)

    shapes = {"adjustments": dict[str, float]}
    reset_on_leaving = {"is_leaving": False}

    class Meta:
        constraints = (
            models.UniqueConstraint(
                fields=["band", "role"],
                condition=Q(status="active") & ~Q(role="soldier"),
                name="one_wizard_apprentice_and_captain",
            ),
        )

    @property
    def profile(self) -> Profile:
        return Profile.model_validate(self.profile_data)

    @property
    def increases(self) -> tuple[Advance, ...]:
        return tuple(map(Advance.model_validate, self.advances))

    @property
    def known_tricks(self) -> tuple[Trick, ...]:
        return tuple(map(Trick.model_validate, self.tricks))

    @property
    def lasting_injuries(self) -> tuple[Injury, ...]:
        return tuple(map(Injury.model_validate, self.injuries))

    @property
    def is_captain(self) -> bool:
        return self.role == self.Role.CAPTAIN

    @property
    def is_spellcaster(self) -> bool:
        return self.role in (self.Role.WIZARD, self.Role.APPRENTICE)

    @property
    def gains_levels(self) -> bool:
        return self.role in (self.Role.WIZARD, self.Role.CAPTAIN)


class Item(BaseItem):
    band = models.ForeignKey(Band, models.PROTECT, related_name="+")
    # None while it is in the vault.
    carrier = models.ForeignKey(Figure, models.PROTECT, null=True, blank=True, related_name="+")
    # Of those that never return. Those that do are counted in the game's `Outing`.
    charges_spent = models.PositiveSmallIntegerField(default=0)

    @property
    def gear(self) -> Gear:
        return Gear.model_validate(self.gear_data)

    @property
    def runs_out(self) -> bool:
        """Whether it has charges that never return."""
        powers = self.gear.powers
        return bool(powers.charges) and not powers.charges_return


class Spell(PlayModel):
    band = models.ForeignKey(Band, models.PROTECT, related_name="+")
    name = models.CharField(max_length=80)
    # With its improvements, and before the school's penalty.
    casting = models.PositiveSmallIntegerField("casting number")
    # These three are copied from the rules. A spell that was typed in has none.
    slug = models.SlugField(max_length=60, blank=True, db_index=False)
    school = models.SlugField(max_length=60, blank=True, db_index=False)
    first_casting = models.PositiveSmallIntegerField("unimproved number", null=True, blank=True)

    name_is_unique_in = "band_id"

    class Meta:
        ordering = ("name",)
        constraints = (models.UniqueConstraint(fields=["band", "name"], name="one_of_each_spell"),)

    def __str__(self) -> str:
        return self.name

    @property
    def improvements(self) -> int:
        return 0 if self.first_casting is None else self.first_casting - self.casting


class Outing(BaseAppearance):
    class Part(models.TextChoices):
        FIELDED = "fielded"
        OUT = "out", "Reduced to 0 Health"
        ABSENT = "absent"
        RECOVERING = "recovering"

    figure = models.ForeignKey(Figure, models.PROTECT, related_name="+")
    part = models.CharField(max_length=10, choices=Part, default=Part.FIELDED)
    # None until a Niggling Injury is settled.
    fee_paid = models.BooleanField(null=True, blank=True)
    wounds = models.PositiveSmallIntegerField(default=0)
    tricks_used = models.JSONField(default=list, blank=True)
    # How often each counted deed was done, by its slug.
    tally = models.JSONField(default=dict, blank=True)
    # What it would cost not to miss the next game, and whether the player means to pay.
    healing_fee = models.PositiveIntegerField(null=True, blank=True)
    buys_healing = models.BooleanField(default=False)
    # The label and amount of each piece of experience.
    earned = models.JSONField(default=list, blank=True)
    # For this game only, above the figure's own.
    extra_health = models.PositiveSmallIntegerField(default=0)
    # By the id of the item.
    charges_spent = models.JSONField(default=dict, blank=True)

    fallen_part = Part.OUT
    shapes = {
        "tricks_used": list[str],
        "tally": dict[str, int],
        "earned": list[tuple[str, int]],
        "charges_spent": dict[str, int],
    }

    class Meta:
        constraints = (
            models.UniqueConstraint(fields=["side", "figure"], name="one_outing_a_game"),
        )


class Takings(PlayModel):
    """One game's gold, gathered so that the captain's share is worked out once."""

    side = models.OneToOneField(Side, models.PROTECT, related_name="+")
    captain = models.ForeignKey(Figure, models.PROTECT, null=True, blank=True, related_name="+")
    level_in_game = models.PositiveSmallIntegerField(default=0)
    from_tables = models.PositiveIntegerField(default=0)
    # How many figures the player has yet to choose, to miss the next game.
    absences_owed = models.PositiveSmallIntegerField(default=0)
    # The label and amount of each line. None until the gold is counted.
    receipt = models.JSONField(null=True, blank=True)

    shapes = {"receipt": list[tuple[str, int]] | None}

    class Meta:
        verbose_name_plural = "takings"

    def __str__(self) -> str:
        return f"The gold of {self.side}"


class Premises(PlayModel):
    """A warband's base, or one of its resources."""

    band = models.ForeignKey(Band, models.PROTECT, related_name="+")
    is_base = models.BooleanField(default=False)
    # A frozen copy, like a figure's profile.
    rule_data = models.JSONField()

    class Meta:
        verbose_name_plural = "premises"
        constraints = (
            models.UniqueConstraint(fields=["band"], condition=Q(is_base=True), name="one_base"),
        )

    def __str__(self) -> str:
        return str(self.rule_data["name"])

    @property
    def rule(self) -> Benefits:
        return (Base if self.is_base else Resource).model_validate(self.rule_data)


class Attempt(PlayModel):
    """One try at an out-of-game spell, before a game or after it."""

    side = models.ForeignKey(Side, models.PROTECT, related_name="+")
    caster = models.ForeignKey(Figure, models.PROTECT, related_name="+")
    # The spell's slug.
    spell = models.SlugField(max_length=60, db_index=False)
    # The name of the scroll or potion that stood in for the roll, if any.
    item_used = models.CharField(max_length=80, blank=True)
    is_after_the_game = models.BooleanField(default=False)
    succeeded = models.BooleanField(default=False)
    position = models.PositiveSmallIntegerField()
    # What came of it, in sentences, and the id of any item that it made.
    outcome = models.JSONField(default=list, blank=True)
    item_made = models.UUIDField(null=True, blank=True)

    shapes = {"outcome": list[str]}

    class Meta:
        ordering = ("position",)

    def __str__(self) -> str:
        return f"A try at {self.spell}"


class TableCreature(PlayModel):
    """A creature in one game: wild, or on the side that raised or summoned it."""

    game = models.ForeignKey(Game, models.PROTECT, related_name="+")
    side = models.ForeignKey(Side, models.PROTECT, null=True, blank=True, related_name="+")
    position = models.PositiveSmallIntegerField()
    name = models.CharField(max_length=90)
    # A frozen copy, like a figure's profile.
    creature_data = models.JSONField()
    wounds = models.PositiveSmallIntegerField(default=0)

    class Meta:
        ordering = ("position",)

    def __str__(self) -> str:
        return self.name

    @property
    def creature(self) -> Creature:
        return Creature.model_validate(self.creature_data)

    @property
    def full_health(self) -> int:
        return max(self.creature.stats.health, 1)

    @property
    def health(self) -> int:
        return max(self.full_health - self.wounds, 0)
