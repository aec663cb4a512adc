"""Play data that every game shares. Only the write path changes it."""

from collections.abc import Mapping, Set
from typing import Annotated, Any, ClassVar
from uuid import uuid4

from django.db import models
from django.urls import reverse
from pydantic import Field

from campaigns.heraldry import COLOURS, EMBLEMS, PATTERNS, Shield, choices, shield_for
from campaigns.models.frozen import FrozenTable
from campaigns.models.people import Campaign, Member
from tables.engine.chains import left_undone
from tables.engine.resolve import PendingRoll, Result


class PlayModel(models.Model):
    """A row that actions record and undo restores. Subclassing is all it takes to register one.

    Keys are UUIDs because SQLite can reuse an integer. Foreign keys must be PROTECT, since a
    cascade would change rows that no action recorded.
    """

    id = models.UUIDField(primary_key=True, default=uuid4, editable=False)
    campaign = models.ForeignKey(Campaign, models.PROTECT, related_name="+")

    # The types of the JSON fields that no property parses, for an import to check.
    shapes: ClassVar[Mapping[str, Any]] = {}
    # The names and notes that no rule reads. Changing only these is no move in a post-game.
    descriptive_fields: ClassVar[Set[str]] = frozenset()
    # The field within which no two rows share a `name`, in any case. No constraint says so,
    # because databases disagree about case.
    name_is_unique_in: ClassVar[str] = ""
    # The field, if any, that holds the digest of one of the campaign's photos.
    photo_field: ClassVar[str] = ""

    class Meta:
        abstract = True

    @property
    def photo_digest(self) -> str:
        return str(getattr(self, self.photo_field)) if self.photo_field else ""


class Subject(PlayModel):
    """A row that forms are about. Its version tells a stale form from a fresh one."""

    version = models.PositiveIntegerField(default=0, editable=False)

    class Meta:
        abstract = True

    def move_version_on(self) -> None:
        self.version += 1
        self.save(update_fields=["version"])


class Band(Subject):
    """What one player brings to a game, whatever that game calls it."""

    owner = models.ForeignKey(Member, models.PROTECT, related_name="bands")
    name = models.CharField(max_length=80)
    retired = models.BooleanField(default=False)
    # Blank until a shield is given or chosen. Read them through `shield`.
    colour = models.CharField(max_length=12, blank=True, choices=choices(COLOURS))
    pattern = models.CharField(max_length=12, blank=True, choices=choices(PATTERNS))
    emblem = models.CharField(max_length=12, blank=True, choices=choices(EMBLEMS))
    motto = models.CharField(max_length=80, blank=True)
    lore = models.TextField(max_length=4000, blank=True)
    # Its record from before it was brought in, which the standings add to its games here.
    earlier_wins = models.PositiveSmallIntegerField(default=0)
    earlier_draws = models.PositiveSmallIntegerField(default=0)
    earlier_losses = models.PositiveSmallIntegerField(default=0)

    descriptive_fields = {"name", "colour", "pattern", "emblem", "motto", "lore"}
    name_is_unique_in = "campaign_id"

    class Meta:
        ordering = ("name",)

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("band", args=[self.pk])

    @property
    def shield(self) -> Shield:
        given = shield_for(self.name)
        return Shield(
            colour=self.colour or given.colour,
            pattern=self.pattern or given.pattern,
            emblem=self.emblem or given.emblem,
        )


class Game(Subject):
    number = models.PositiveIntegerField()
    played_on = models.DateField()
    scenario = models.CharField(max_length=80, blank=True)
    notes = models.TextField(max_length=2000, blank=True)
    ended = models.BooleanField(default=False)

    class Meta:
        ordering = ("number",)
        constraints = (
            models.UniqueConstraint(fields=["campaign", "number"], name="one_game_a_number"),
        )

    def __str__(self) -> str:
        return f"Game {self.number}: {self.scenario}" if self.scenario else f"Game {self.number}"

    def get_absolute_url(self) -> str:
        return reverse("game", args=[self.pk])


class Side(PlayModel):
    """One band's part in one game, and how far its post-game has come."""

    DONE = "done"

    class Outcome(models.TextChoices):
        WON = "won"
        DREW = "drew"
        LOST = "lost"

    game = models.ForeignKey(Game, models.PROTECT, related_name="sides")
    band = models.ForeignKey(Band, models.PROTECT, related_name="sides")
    seat = models.PositiveSmallIntegerField()
    outcome = models.CharField(max_length=4, choices=Outcome, blank=True)
    # Blank until the first step is saved; then the open step's slug; at last DONE.
    step = models.SlugField(blank=True, db_index=False)

    class Meta:
        ordering = ("seat",)
        constraints = (models.UniqueConstraint(fields=["game", "band"], name="one_side_a_band"),)
        indexes = (models.Index(fields=["band", "outcome"], name="side_record"),)

    def __str__(self) -> str:
        return f"{self.band} in {self.game}"

    def get_absolute_url(self) -> str:
        return reverse("post_game", args=[self.pk])

    @property
    def is_done(self) -> bool:
        return self.step == self.DONE


class Roll(PlayModel):
    """One roll in a post-game. A re-roll is a further row at the same place."""

    class Status(models.TextChoices):
        WAITING = "waiting"
        HELD = "held", "Rolled, and waiting on a choice"
        APPLIED = "applied"
        SET_ASIDE = "set_aside", "Re-rolled or not kept"
        SKIPPED = "skipped"

    UNFINISHED = (Status.WAITING, Status.HELD)

    side = models.ForeignKey(Side, models.PROTECT, related_name="rolls")
    step = models.SlugField(db_index=False)
    # [3] is the step's third roll, and [3, 1] that roll's first follow-up.
    place = models.JSONField()
    attempt = models.PositiveIntegerField(default=0)
    figure = models.UUIDField(null=True, blank=True)
    figure_name = models.CharField(max_length=80, blank=True)
    status = models.CharField(max_length=9, choices=Status, default=Status.WAITING)
    # The pending roll, with only the name of its table. A roll that the first release made has
    # no frozen table, and holds the whole table here.
    pending_data = models.JSONField()
    frozen_table = models.ForeignKey(
        FrozenTable, models.PROTECT, null=True, blank=True, related_name="+"
    )
    # Without its row, which the table has. The first release's results hold theirs.
    result_data = models.JSONField(null=True, blank=True)
    # What came of it, in sentences.
    outcome = models.JSONField(default=list, blank=True)

    shapes = {"place": Annotated[list[int], Field(min_length=1)], "outcome": list[str]}

    class Meta:
        indexes = (models.Index(fields=["campaign", "status"], name="roll_status"),)

    def __str__(self) -> str:
        return f"{self.pending_data['table']['name']} roll"

    @property
    def pending(self) -> PendingRoll:
        if self.frozen_table is None:
            return PendingRoll.model_validate(self.pending_data)
        return PendingRoll.model_validate({**self.pending_data, "table": self.frozen_table.table})

    @property
    def result(self) -> Result | None:
        if not self.result_data:
            return None
        if "row" in self.result_data:
            return Result.model_validate(self.result_data)
        _, row = self.pending.table.look_up(self.result_data["roll"])
        return Result.model_validate({**self.result_data, "row": row})

    @property
    def is_follow_up(self) -> bool:
        return len(self.place) > 1

    @property
    def is_waiting(self) -> bool:
        return self.status == self.Status.WAITING

    @property
    def is_held(self) -> bool:
        return self.status == self.Status.HELD


class LooseEnd(PlayModel):
    """Something that a roll called for, and that the app did not apply."""

    class Topic(models.TextChoices):
        """Which correction is likeliest to do it."""

        MONEY = "money"
        STAT = "stat"
        CONDITION = "condition"
        NEW_ITEM = "new_item"
        LOST_ITEM = "lost_item"

    side = models.ForeignKey(Side, models.PROTECT, related_name="loose_ends")
    roll = models.ForeignKey(Roll, models.PROTECT, related_name="+")
    text = models.TextField()
    # Why the app could not do it. Blank for what the table leaves to the players.
    reason = models.TextField(blank=True)
    topic = models.CharField(max_length=9, choices=Topic, blank=True)
    is_done = models.BooleanField(default=False)

    descriptive_fields = {"is_done"}

    def __str__(self) -> str:
        who = self.roll.figure_name
        return f"{self.text} ({who})" if who else self.text

    @property
    def lines(self) -> set[str]:
        """How the roll's outcome may tell of it."""
        return {self.text, left_undone(self.text, self.reason)}
