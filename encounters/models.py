"""A game's Encounter Pool, its rounds, and the creatures that came to the table."""

from django.db import models
from django.db.models import Q
from django.urls import reverse

from campaigns.models import Game, PlayModel, Side, Subject
from campaigns.rolls.throws import RollRecord
from encounters.rules.content import Creature
from encounters.rules.draft import RollOffDie
from encounters.rules.rounds import Foe
from tables.engine.resolve import PendingRoll


class EncounterPool(Subject):
    """The subject of the draft and of every round, so that two taps at once make one roll."""

    game = models.OneToOneField(Game, models.PROTECT, related_name="+")
    water_share = models.PositiveSmallIntegerField("percentage of Water terrain")
    size = models.PositiveSmallIntegerField()
    roll_off_data = models.JSONField(default=list, blank=True)
    first_picker = models.ForeignKey(Side, models.PROTECT, null=True, blank=True, related_name="+")

    class Meta:
        verbose_name = "Encounter Pool"

    def __str__(self) -> str:
        return "The Encounter Pool"

    def get_absolute_url(self) -> str:
        return reverse("encounter_pool", args=[self.game_id])

    @property
    def roll_off_dice(self) -> list[RollOffDie]:
        return [RollOffDie.model_validate(each) for each in self.roll_off_data]


class PoolEntry(PlayModel):
    pool = models.ForeignKey(EncounterPool, models.PROTECT, related_name="entries")
    number = models.PositiveSmallIntegerField()
    creature_data = models.JSONField()
    # None for an entry that was filled at random or taken from an earlier pool.
    picked_by = models.ForeignKey(Side, models.PROTECT, null=True, blank=True, related_name="+")

    class Meta:
        verbose_name_plural = "pool entries"
        ordering = ("number",)
        constraints = (
            models.UniqueConstraint(fields=["pool", "number"], name="one_entry_a_number"),
        )

    def __str__(self) -> str:
        return str(self.creature_data["name"])

    @property
    def creature(self) -> Creature:
        return Creature.model_validate(self.creature_data)


class Round(PlayModel):
    """It is in its HQ Phase while rolls are waiting, and after that in its End Phase."""

    pool = models.ForeignKey(EncounterPool, models.PROTECT, related_name="rounds")
    number = models.PositiveSmallIntegerField()
    # None until a player is named or makes the first roll.
    roller = models.ForeignKey(Side, models.PROTECT, null=True, blank=True, related_name="+")
    waiting_data = models.JSONField(default=list, blank=True)
    rolls_data = models.JSONField(default=list, blank=True)

    class Meta:
        ordering = ("number",)
        constraints = (
            models.UniqueConstraint(fields=["pool", "number"], name="one_round_a_number"),
        )

    def __str__(self) -> str:
        return f"Round {self.number}"

    @property
    def waiting(self) -> list[PendingRoll]:
        return [PendingRoll.model_validate(each) for each in self.waiting_data]

    @property
    def rolls(self) -> list[RollRecord]:
        return [RollRecord.model_validate(each) for each in self.rolls_data]


class Arrival(Subject):
    """One creature's time on the table. An entry that returns has a further one."""

    class Fate(models.TextChoices):
        ON_TABLE = "on_table", "On the table"
        DESTROYED = "destroyed"
        REMOVED = "removed", "Removed from play"

    entry = models.ForeignKey(PoolEntry, models.PROTECT, related_name="arrivals")
    round = models.ForeignKey(Round, models.PROTECT, related_name="arrivals")
    # Counts the game's arrivals from 1.
    number = models.PositiveSmallIntegerField()
    # Where it came on: in words, and as the drawing knows it. Blank until that is rolled.
    place = models.TextField(blank=True)
    where = models.SlugField(blank=True, db_index=False)
    damage = models.PositiveSmallIntegerField(default=0)
    foes_data = models.JSONField(default=list, blank=True)
    fate = models.CharField(max_length=9, choices=Fate, default=Fate.ON_TABLE)
    slayer_side = models.ForeignKey(Side, models.PROTECT, null=True, blank=True, related_name="+")
    slayer_name = models.CharField(max_length=80, blank=True)

    class Meta:
        verbose_name = "creature"
        ordering = ("number",)
        constraints = (
            models.UniqueConstraint(
                fields=["entry"], condition=Q(fate="on_table"), name="an_entry_is_on_the_table_once"
            ),
        )

    def __str__(self) -> str:
        return f"The {self.entry}"

    @property
    def foes(self) -> list[Foe]:
        return [Foe.model_validate(each) for each in self.foes_data]

    @property
    def is_on_table(self) -> bool:
        return self.fate == self.Fate.ON_TABLE

    @property
    def hp_left(self) -> int | None:
        """None for a creature whose HP the group has not entered."""
        most = self.entry.creature.stats.hp
        return most - self.damage if most else None
