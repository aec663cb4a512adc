"""Each game's sample campaign, whose names are full of marks, played with Discord connected."""

import re

import pytest
from django.test import Client
from django.urls import reverse
from icalendar import Calendar

from campaigns.games.actions import end_game
from campaigns.models import Game
from leagues.calendars.actions import make_calendar
from leagues.feeds.views import FEED_NAMES
from tests.leagues.news.conftest import Channel
from tests.samples import SAMPLES, cast_of


@pytest.mark.slow
@pytest.mark.parametrize("system", SAMPLES)
def test_a_game_has_its_news_calendar_and_feeds(site, discord, monkeypatch, system):
    cast = cast_of(system)
    channel = Channel(cast, discord, monkeypatch)
    list(SAMPLES[system](cast))
    for game in Game.objects.filter(ended=False):
        cast.organiser.do(end_game, game.pk, "draw")
    posted = "\n".join(channel.after(3601))
    for game in Game.objects.all():
        assert f"· Game {game.number}" in posted
    assert r"\<blink\>" in posted
    assert not re.search(r"(?<!\\)<|@everyone", posted)
    assert set(channel.statuses) == {"sent"}
    link = cast.owner.do(make_calendar)
    assert Calendar.from_ical(Client().get(link.get_absolute_url()).content).events
    for name in FEED_NAMES:
        assert "<blink>" in cast.owner.get(reverse("feed_file", args=[cast.campaign_id, name])).text
