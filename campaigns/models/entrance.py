"""The ways into the site and its campaigns. These are outside undo, and never exported."""

from secrets import token_urlsafe
from uuid import uuid4

from django.db import models
from django.urls import reverse
from django.utils import timezone

from campaigns.models.people import Campaign, Member


def new_token() -> str:
    return token_urlsafe(16)


class Invitation(models.Model):
    """A link that lets anyone join until it expires or, naming a member, take that one place."""

    id = models.UUIDField(primary_key=True, default=uuid4, editable=False)
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="invitations")
    member = models.ForeignKey(Member, models.CASCADE, null=True, blank=True, related_name="+")
    # Not hashed, because an organiser shows the same link to one player after another.
    token = models.CharField(max_length=32, unique=True, default=new_token, editable=False)
    # Revoking it, or claiming its place, brings this forward to that moment.
    expires_at = models.DateTimeField()

    class Meta:
        ordering = ("-expires_at",)

    def __str__(self) -> str:
        return f"Invitation to {self.campaign}"

    def get_absolute_url(self) -> str:
        return reverse("join", args=[self.token])

    @property
    def is_open(self) -> bool:
        return self.expires_at > timezone.now()


class SpectatorLink(models.Model):
    """Lets anyone read a campaign, with no account, for as long as the row exists."""

    campaign = models.OneToOneField(Campaign, models.CASCADE, primary_key=True, related_name="+")
    token = models.CharField(max_length=32, unique=True, default=new_token, editable=False)

    def __str__(self) -> str:
        return f"Spectator link to {self.campaign}"

    def get_absolute_url(self) -> str:
        return reverse("watch", args=[self.token])


class WrongToken(models.Model):
    """A recent try at a link that does not exist."""

    address = models.CharField(max_length=64)
    digest = models.CharField(max_length=64)
    at = models.DateTimeField(default=timezone.now, db_index=True)

    class Meta:
        constraints = (
            models.UniqueConstraint(fields=["address", "digest"], name="one_count_a_token"),
        )

    def __str__(self) -> str:
        return f"Wrong link from {self.address}"


class SiteSettings(models.Model):
    """The admin's choices, in at most one row."""

    open_sign_up = models.BooleanField(default=False)

    class Meta:
        verbose_name_plural = "site settings"

    def __str__(self) -> str:
        return "Site settings"
