from datetime import timedelta

import pytest
from django.urls import reverse
from django.utils import timezone

from leagues.news import actions
from leagues.news.delivery import send_due
from leagues.news.discord import read_address
from leagues.news.models import Announcement
from tests.leagues.news.stand_in import ADDRESS, StandIn


class Channel:
    """A campaign that is connected to the stand-in, and a clock that the test moves on."""

    def __init__(self, cast, discord, monkeypatch):
        self.cast, self.discord, self._ahead = cast, discord, timedelta()
        self.page = reverse("discord", args=[cast.campaign_id])
        now = timezone.now
        monkeypatch.setattr(timezone, "now", lambda: now() + self._ahead)
        cast.organiser.do(actions.connect, read_address(ADDRESS))

    def only(self, *topics):
        self.cast.organiser.do(actions.choose_topics, topics)

    def after(self, seconds=61):
        """What is posted once that much time has passed."""
        self._ahead += timedelta(seconds=seconds)
        before = len(self.discord.posted)
        send_due()
        return self.discord.posted[before:]

    @property
    def statuses(self):
        return [row.status for row in Announcement.objects.all()]


@pytest.fixture
def discord(settings):
    with StandIn() as stand_in:
        settings.DISCORD_API = stand_in.url
        yield stand_in


@pytest.fixture
def channel(cast, discord, monkeypatch):
    return Channel(cast, discord, monkeypatch)
