"""The rows that every roster has. A game subclasses each, and adds its keys and its own fields."""

from typing import Any, ClassVar
from uuid import UUID

from django.db import models

from campaigns.models import PlayModel, Side
from campaigns.models.photos import photo_url


class Status(models.TextChoices):
    ACTIVE = "active"
    DEAD = "dead"
    DISMISSED = "dismissed"


class Part(models.TextChoices):
    FIELDED = "fielded"
    REMOVED = "removed", "Removed from play"
    ABSENT = "absent", "Not fielded"
    RECOVERING = "recovering"


class BandRow(PlayModel):
    """A row that belongs to one band."""

    # The name of the subclass's foreign key, whose value is the band's id.
    band_field: ClassVar[str] = "band"

    class Meta:
        abstract = True


class BaseFigure(BandRow):
    position = models.PositiveIntegerField()
    name = models.CharField(max_length=80)
    # A frozen copy, so that editing the rules changes nobody who is already hired.
    profile_data = models.JSONField()
    # What a refund gives back. None for a figure who was not paid for.
    paid = models.PositiveIntegerField(null=True, blank=True)
    status = models.CharField(max_length=9, choices=Status, default=Status.ACTIVE)
    games_to_miss = models.PositiveSmallIntegerField(default=0)
    notes = models.TextField(max_length=2000, blank=True)
    injuries = models.JSONField(default=list, blank=True)
    adjustments = models.JSONField(default=dict, blank=True)
    # The digest of a `Photo`.
    photo = models.CharField(max_length=64, blank=True)

    descriptive_fields = {"name", "notes", "photo"}
    photo_field = "photo"
    # The subclass's fields that are reset when a figure dies or leaves.
    reset_on_leaving: ClassVar[dict[str, Any]] = {}

    class Meta:
        abstract = True

    def __str__(self) -> str:
        return self.name

    @property
    def profile(self) -> Any:
        """`profile_data`, parsed by the game."""
        raise NotImplementedError

    @property
    def is_active(self) -> bool:
        return self.status == Status.ACTIVE

    @property
    def photo_url(self) -> str:
        return photo_url(self.campaign_id, self.photo)

    @property
    def thumbnail(self) -> str:
        """The address of a small square photo, or blank."""
        return photo_url(self.campaign_id, self.photo, small=True)


class BaseItem(BandRow):
    """A subclass adds `carrier`, a key to its figure, which is None in the stash."""

    carrier_id: UUID | None
    # A frozen copy, like a figure's profile.
    gear_data = models.JSONField()
    # What a refund gives back. None for an item that was not bought.
    paid = models.PositiveIntegerField(null=True, blank=True)

    class Meta:
        abstract = True

    def __str__(self) -> str:
        return self.name

    @property
    def name(self) -> str:
        return str(self.gear_data["name"])

    @property
    def gear(self) -> Any:
        """`gear_data`, parsed by the game."""
        raise NotImplementedError


class BaseAppearance(PlayModel):
    """A figure's part in one game: marked at the table, or else in the post-game."""

    # The name of the subclass's foreign key to its figure.
    figure_field: ClassVar[str] = "figure"
    # The `part` of a figure who was taken out of the game.
    fallen_part: ClassVar[str] = Part.REMOVED

    side = models.ForeignKey(Side, models.PROTECT, related_name="+")
    part = models.CharField(max_length=10, choices=Part)

    class Meta:
        abstract = True

    def __str__(self) -> str:
        return f"{getattr(self, self.figure_field)}: {self.get_part_display().lower()}"

    @property
    def fell(self) -> bool:
        return self.part == self.fallen_part

    @property
    def played(self) -> bool:
        return self.part == Part.FIELDED or self.fell
