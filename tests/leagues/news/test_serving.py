"""The real server, with two workers, and the stand-in."""

import threading

import pytest
from django.utils import timezone

from leagues.news.models import Announcement
from tests.site.serving import Device, Server, needs_signals, wait_until

pytestmark = [pytest.mark.slow, pytest.mark.django_db(transaction=True), needs_signals]


def test_serve_sends_what_was_left_and_what_is_new_and_keeps_no_player_waiting(club, channel):
    discord = channel.discord
    channel.only("results")
    for _ in range(3):
        club.record("Ravens", "Wolves")
    Announcement.objects.update(due_at=timezone.now())
    may_answer = threading.Event()
    discord.meanwhile = may_answer.wait
    settings = {"DJANGO_SETTINGS_MODULE": "tests.leagues.news.server_settings"}
    with Server(DISCORD_STAND_IN=discord.url, **settings) as server:
        device = Device(server, club.organiser)
        wait_until(lambda: discord.requests)
        assert device.send(device.open(channel.page).form("test_discord")).status == 302
        assert discord.posted == []
        may_answer.set()
        wait_until(lambda: channel.statuses == ["sent"] * 4)
        # Both workers' threads are now asleep, and must be woken.
        assert device.send(device.open(channel.page).form("test_discord")).status == 302
        wait_until(lambda: channel.statuses == ["sent"] * 5)
        assert len(discord.requests) == 5
        assert "Traceback" not in server.output
