"""A campaign's Discord webhook and its outbox. These are outside undo, and never exported."""

from typing import NamedTuple, Self
from uuid import UUID, uuid4

from django.db import models
from django.utils import timezone

from campaigns.models import Campaign


class Topic(models.TextChoices):
    PAIRINGS = "pairings", "Pairings"
    RESULTS = "results", "Results"
    FATES = "fates", "The night's deaths and legendary finds"
    STANDINGS = "standings", "Standings"
    CHAMPION = "champion", "The Champion"


class About(NamedTuple):
    """What an announcement is about. A later one about the same thing replaces or corrects it."""

    # Blank for a test.
    topic: str
    # The game or season, or else the campaign. Its row may have gone.
    scope: UUID
    # The round, fixture or band within it.
    part: str = ""

    @property
    def is_running_table(self) -> bool:
        """Standings that belong to no round, and so change with every result."""
        return self.topic == Topic.STANDINGS and not self.part


class Webhook(models.Model):
    """Only the address's parts are kept, so that no row can name another host."""

    id = models.UUIDField(primary_key=True, default=uuid4, editable=False)
    campaign = models.OneToOneField(Campaign, models.CASCADE, related_name="+")
    number = models.CharField(max_length=20)
    token = models.CharField(max_length=200)
    thread = models.CharField(max_length=20, blank=True)
    topics = models.JSONField(default=list, blank=True)
    # Nothing is sent before this: a worker is sending, or Discord asked for a pause or is away.
    resting_until = models.DateTimeField(default=timezone.now)
    # Why it must never be used again. Blank while it works.
    fault = models.CharField(max_length=200, blank=True)

    def __str__(self) -> str:
        return f"Discord webhook of {self.campaign}"


class AnnouncementQuerySet(models.QuerySet["Announcement"]):
    def about(self, about: About) -> Self:
        return self.filter(**about._asdict())

    def unsent(self) -> Self:
        """Those of which Discord has seen nothing, and which can still be changed or dropped."""
        return self.filter(status=Announcement.Status.WAITING, parts_sent=0)

    def told(self) -> Self:
        """Those that the channel has read, or may have."""
        unseen = (Announcement.Status.WAITING, Announcement.Status.FAILED)
        return self.exclude(status__in=unseen, parts_sent=0)

    def pending(self) -> Self:
        return self.filter(status__in=(Announcement.Status.WAITING, Announcement.Status.SENDING))


class Announcement(models.Model):
    """A message in the outbox. Change one only under its campaign's lock."""

    class Status(models.TextChoices):
        WAITING = "waiting", "Waiting"
        SENDING = "sending", "Sending"
        SENT = "sent", "Posted"
        UNSURE = "unsure", "May not have arrived"
        FAILED = "failed", "Not posted"

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="+")
    topic = models.CharField(max_length=12, choices=Topic, blank=True)
    scope = models.UUIDField(db_index=True)
    part = models.CharField(max_length=36, blank=True)
    # Plain text, whose first line is its heading.
    text = models.TextField()
    # A digest of what it states, which a new name does not change. Blank if it takes that back.
    facts = models.CharField(max_length=64, blank=True)
    is_correction = models.BooleanField(default=False)
    # The keys of the actions that called for it. Once all are undone, it is not sent.
    causes = models.JSONField(default=list, blank=True)
    status = models.CharField(max_length=8, choices=Status, default=Status.WAITING, db_index=True)
    due_at = models.DateTimeField()
    # A long one goes as several messages.
    parts_sent = models.PositiveSmallIntegerField(default=0)
    failures = models.PositiveIntegerField(default=0)
    # What went wrong at the last try, in our own words.
    note = models.CharField(max_length=200, blank=True)

    objects = AnnouncementQuerySet.as_manager()

    class Meta:
        ordering = ("id",)

    def __str__(self) -> str:
        return self.full_text.partition("\n")[0]

    @property
    def about(self) -> About:
        return About(self.topic, self.scope, self.part)

    @property
    def full_text(self) -> str:
        return f"Correction: {self.text}" if self.is_correction else self.text

    @property
    def is_unsent(self) -> bool:
        return self.status == self.Status.WAITING and not self.parts_sent

    @property
    def has_gone_wrong(self) -> bool:
        return self.status in (self.Status.UNSURE, self.Status.FAILED)
