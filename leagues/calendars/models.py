from uuid import uuid4

from django.conf import settings
from django.db import models
from django.urls import reverse

from campaigns.models import Campaign, Member
from campaigns.models.entrance import new_token


class CalendarLinkQuerySet(models.QuerySet["CalendarLink"]):
    def working(self) -> "CalendarLinkQuerySet":
        """An address ends when whoever made it leaves, even if another takes their place."""
        return self.filter(holder__user=models.F("user"), user__is_active=True)


class CalendarLink(models.Model):
    """Lets a calendar program read fixtures with no account. Outside undo, and never exported."""

    id = models.UUIDField(primary_key=True, default=uuid4, editable=False)
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="+")
    # Who made it. Nobody else is shown the address.
    holder = models.ForeignKey(Member, models.CASCADE, related_name="+")
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    # Whose games it lists. None for the whole campaign's.
    player = models.ForeignKey(Member, models.CASCADE, null=True, blank=True, related_name="+")
    token = models.CharField(max_length=32, unique=True, default=new_token, editable=False)

    objects = CalendarLinkQuerySet.as_manager()

    def __str__(self) -> str:
        return f"{self.player}'s games" if self.player else "Every game"

    def get_absolute_url(self) -> str:
        # In the query, because the path of a request that fails is logged.
        return reverse("calendar_feed", query={"key": self.token})
