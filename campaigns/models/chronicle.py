"""The chronicle that people read, and the record of actions that undo works from."""

from typing import Any, NoReturn, Self
from uuid import UUID

from django.db import models
from django.utils import timezone

from campaigns.models.fields import CompressedListField
from campaigns.models.people import Campaign, Member
from campaigns.models.play import Band, Game, Side
from campaigns.models.prepared import prepared


class Kind(models.TextChoices):
    FOUNDING = "founding", "Foundings"
    GAME = "game", "Games"
    RESULT = "result", "Results"
    ROLL = "roll", "Rolls"
    INCOME = "income", "Income"
    FIND = "find", "Finds"
    INJURY = "injury", "Injuries"
    DEATH = "death", "The fallen"
    RECOVERY = "recovery", "Recoveries"
    IMPROVEMENT = "improvement", "Improvements"
    HIRE = "hire", "Hirings"
    DISMISSAL = "dismissal", "Dismissals"
    TRADE = "trade", "Buying and selling"
    GEAR = "gear", "Gear"
    DEED = "deed", "Deeds at the table"
    CLOSING = "closing", "Finished post-games"
    SEASON = "season", "Seasons"
    NOTE = "note", "Notes"
    CORRECTION = "correction", "Corrections"
    RULES = "rules", "Changes to the rules"
    PEOPLE = "people", "Comings and goings"
    UNDO = "undo", "Undos"


def _loose_key(model: type[models.Model]) -> "models.ForeignKey[Any, Any]":
    """A pointer that outlives its row: history stays when undo takes a band or a game away."""
    return models.ForeignKey(
        model, models.DO_NOTHING, db_constraint=False, null=True, blank=True, related_name="+"
    )


class Action(models.Model):
    """One trip through the write path, and the unit of undo."""

    campaign = models.ForeignKey(Campaign, models.PROTECT, related_name="actions")
    key = models.CharField(max_length=64, unique=True)
    member = models.ForeignKey(Member, models.PROTECT, related_name="+")
    at = models.DateTimeField(default=timezone.now)
    summary = models.TextField()
    band = _loose_key(Band)
    game = _loose_key(Game)
    side = _loose_key(Side)
    step = models.SlugField(blank=True, db_index=False)
    # The kinds of its entries, and each band's net change of money.
    kinds = models.JSONField(default=list)
    money = models.JSONField(default=dict)
    # Compressed, because they repeat their field names and would be most of the database.
    images = CompressedListField(default=list)
    image_schema = models.PositiveSmallIntegerField()
    undone_by = models.ForeignKey(
        "self", models.PROTECT, null=True, blank=True, related_name="undid"
    )

    class Meta:
        ordering = ("id",)

    def __str__(self) -> str:
        return self.summary

    @property
    def is_undo(self) -> bool:
        return Kind.UNDO in self.kinds

    @property
    def can_be_undone(self) -> bool:
        """Membership and rule edits are outside undo, and so is an undo itself."""
        return not (self.undone_by_id or {Kind.UNDO, Kind.RULES, Kind.PEOPLE} & set(self.kinds))


class EntryQuerySet(models.QuerySet["Entry"]):
    def standing(self) -> Self:
        """What still holds: neither an undo nor undone."""
        # Asked for `undone_by=None`, SQLite would start from every such action on the site.
        return self.exclude(action__undone_by__gt=0).exclude(kind=Kind.UNDO)

    def total(self) -> int:
        return self.aggregate(total=models.Sum("amount"))["total"] or 0

    def update(self, **fields: Any) -> NoReturn:
        raise TypeError("The chronicle is append-only.")

    def delete(self) -> NoReturn:
        raise TypeError("The chronicle is append-only.")


class Entry(models.Model):
    """One line of the chronicle, frozen as it was written. A band's money is the sum of these."""

    campaign = models.ForeignKey(Campaign, models.PROTECT, related_name="entries")
    action = models.ForeignKey(Action, models.PROTECT, related_name="entries")
    kind = models.CharField(max_length=12, choices=Kind)
    text = models.TextField()
    amount = models.IntegerField(default=0)
    quiet = models.BooleanField(default=False)
    author = models.CharField(max_length=150)
    at = models.DateTimeField()
    band = _loose_key(Band)
    band_name = models.CharField(max_length=80, blank=True)
    game = _loose_key(Game)
    # The figure that the line is about.
    figure = models.UUIDField(null=True, blank=True, db_index=True)
    data = models.JSONField(default=dict, blank=True)

    objects = EntryQuerySet.as_manager()

    class Meta:
        verbose_name_plural = "chronicle"
        ordering = ("id",)
        indexes = (
            models.Index(fields=["band", "amount"], name="entry_balance"),
            # Wide, so that the standings and the chart are summed from the index alone.
            models.Index(
                fields=["campaign", "kind", "band", "action", "game", "amount"], name="entry_kind"
            ),
        )

    def __str__(self) -> str:
        return self.text

    def save(self, *args: Any, **kwargs: Any) -> None:
        if not self._state.adding:
            raise TypeError("The chronicle is append-only.")
        super().save(*args, **kwargs)

    def delete(self, *args: Any, **kwargs: Any) -> NoReturn:
        raise TypeError("The chronicle is append-only.")


def balance_of(band_id: UUID) -> int:
    """A band's money."""
    return sum(_total_amount(band=band_id))


@prepared
def _total_amount(band: UUID) -> models.QuerySet[Entry, int]:
    entries = Entry.objects.filter(band=band).order_by().values("band")
    return entries.annotate(total=models.Sum("amount")).values_list("total", flat=True)


def with_actions(entries: models.QuerySet[Entry]) -> models.QuerySet[Entry]:
    """For `components/entries.html`, which needs each action but not its bulky images."""
    return entries.select_related("action").defer("action__images")
