"""Sending to the stand-in, in good weather and bad, and keeping the address secret."""

import logging
import time
from io import StringIO

import pytest
from django.contrib import admin
from django.core.management import call_command
from django.db import OperationalError, connection
from django.urls import reverse

from campaigns.transfer.deleting import delete_campaign
from campaigns.transfer.exporting import export_campaign
from campaigns.transfer.importing import import_campaign
from campaigns.writes.refusals import Refusal
from leagues.calendars.actions import make_calendar
from leagues.calendars.models import CalendarLink
from leagues.news import actions, delivery
from leagues.news import discord as service
from leagues.news.discord import read_address
from leagues.news.models import Announcement, Webhook
from tests.cast import text_of
from tests.leagues.news.stand_in import ADDRESS, TOKEN
from tests.leagues.playing import correct, send
from tests.people.racing import at_once

DAY = 24 * 60 * 60


def with_threads(test):
    return pytest.mark.slow(pytest.mark.django_db(transaction=True)(test))


@pytest.fixture
def two_results(club, channel):
    channel.only("results")
    club.record("Ravens", "Wolves")
    return club.record("Bears", "Serpents")


def during_the_request(discord, work):
    """It runs once, on the stand-in's thread, and so on a database connection of its own."""

    def run():
        discord.meanwhile = lambda: None
        try:
            work()
        finally:
            connection.close()

    discord.meanwhile = run


def test_an_organiser_pastes_an_address_and_sends_a_test(cast, discord):
    page = reverse("discord", args=[cast.campaign_id])
    send(cast.organiser, page, "connect_discord", webhook=f" <{ADDRESS}?thread_id=7> ")
    assert "Waiting" in text_of(send(cast.organiser, page, "test_discord"))
    assert discord.requests == []
    assert delivery.send_due() is None
    [request] = discord.requests
    assert request.path == f"/api/webhooks/1234567890/{TOKEN}?wait=true&thread_id=7"
    assert request.headers["User-Agent"].startswith("DiscordBot (")
    assert request.body["allowed_mentions"] == {"parse": []}
    assert "Posted" in text_of(cast.organiser.get(page))
    send(cast.organiser, page, "discord_topics", topics=["results"])
    assert Webhook.objects.get().topics == ["results"]
    send(cast.organiser, page, "disconnect_discord")
    assert (Webhook.objects.count(), Announcement.objects.count()) == (0, 0)


def test_another_hosts_address_is_refused_and_not_shown_again(cast):
    page = reverse("discord", args=[cast.campaign_id])
    answer = cast.organiser.post(page, "connect_discord", webhook=f"https://club.invalid/{TOKEN}")
    assert "not the address of a Discord webhook" in text_of(answer)
    assert (answer.status_code, TOKEN in answer.text, Webhook.objects.count()) == (422, False, 0)


@pytest.mark.parametrize(
    ("action", "arguments"),
    [
        (actions.connect, [read_address(ADDRESS)]),
        (actions.disconnect, []),
        (actions.choose_topics, [[]]),
        (actions.send_test, []),
        (actions.send_now, [1]),
        (actions.drop, [1]),
    ],
)
def test_a_player_has_no_say(cast, channel, action, arguments):
    with pytest.raises(Refusal, match="only an organiser"):
        cast.owner.do(action, *arguments)


@pytest.mark.parametrize(
    ("body", "headers"), [({"retry_after": 1336.5}, {}), (None, {"Retry_After": "1336"})]
)
def test_a_429_is_waited_out(channel, two_results, body, headers):
    channel.discord.answer_next(429, body, **headers)
    assert channel.after() == channel.after(1330) == []
    assert len(channel.discord.requests) == 1
    assert ["Game 1" in each for each in channel.after(7)] == [True, False]


def test_a_warning_of_the_limit_is_heeded(channel, two_results):
    channel.discord.answer_next(200, {}, X_RateLimit_Remaining="0", X_RateLimit_Reset_After="30")
    assert [len(channel.after(seconds)) for seconds in (61, 20, 11)] == [1, 0, 1]


@pytest.mark.parametrize(("status", "code"), [(404, 10015), (401, 50027), (403, 0)])
def test_a_webhook_that_is_gone_is_never_used_again(club, channel, two_results, status, code):
    channel.discord.answer_next(status, {"code": code})
    channel.after()
    club.record("Ravens", "Bears")
    assert channel.after(DAY) == []
    assert (len(channel.discord.requests), channel.statuses) == (1, ["failed", "failed"])
    assert "paste a new address" in text_of(club.organiser.get(channel.page))
    with pytest.raises(Refusal, match="Make a new one"):
        club.organiser.do(actions.connect, read_address(ADDRESS))
    club.organiser.do(actions.connect, read_address(ADDRESS + "2"))
    club.organiser.do(actions.send_now, Announcement.objects.first().pk)
    assert len(channel.after(0)) == 1


def test_trouble_at_discord_is_tried_again_ever_more_slowly(channel, two_results):
    channel.discord.answer_next(502)
    channel.discord.answer_next(500)
    tries = []
    for seconds in (61, 10, 6, 25, 6):
        channel.after(seconds)
        tries.append(len(channel.discord.requests))
    assert (tries, channel.statuses) == ([1, 1, 2, 2, 4], ["sent", "sent"])


def test_with_no_connection_messages_keep_waiting(channel, two_results):
    channel.discord.__exit__()
    channel.after()
    assert channel.statuses == ["waiting", "waiting"]
    assert "could not be reached" in text_of(channel.cast.organiser.get(channel.page))


@pytest.mark.parametrize("status", [400, 302])
def test_a_refusal_stops_one_message_and_no_redirect_is_followed(channel, two_results, status):
    channel.discord.answer_next(status, Location=f"{channel.discord.url}/elsewhere")
    channel.after()
    assert (len(channel.discord.requests), channel.statuses) == (2, ["failed", "sent"])


@pytest.mark.parametrize("how", ["hangs up", "is slow"])
def test_a_message_with_no_answer_is_sent_again_only_if_asked(
    cast, channel, two_results, monkeypatch, how
):
    cast.organiser.do(actions.drop, Announcement.objects.last().pk)
    channel.discord.answer_next(None)
    with monkeypatch.context() as patch:
        if how == "is slow":
            patch.setattr(service, "PATIENCE_SECONDS", 0.2)
            patch.setattr(channel.discord, "meanwhile", lambda: time.sleep(0.4))
        channel.after()
    assert (channel.after(DAY), channel.statuses) == ([], ["unsure", "failed"])
    cast.organiser.do(actions.send_now, Announcement.objects.first().pk)
    assert len(channel.after(0)) == 1


def test_a_message_that_is_no_longer_true_is_not_sent_again(club, channel, two_results):
    club.organiser.do(actions.drop, held := Announcement.objects.last().pk)
    correct(club, two_results, ending=club.ids["Serpents"])
    with pytest.raises(Refusal, match="Things have changed"):
        club.organiser.do(actions.send_now, held)


def test_what_a_dead_worker_was_sending_is_not_doubled_and_the_rest_goes(channel, two_results):
    Announcement.objects.update(due_at=Webhook.objects.get().resting_until)
    assert delivery._claim(channel.cast.campaign_id)
    assert channel.after(100) == []
    assert len(channel.after(21)) == 1
    assert channel.statuses == ["unsure", "sent"]


def test_a_long_message_goes_on_from_where_it_was_stopped(channel, two_results):
    lines = [f"{'x' * 90}{number}" for number in range(64)]
    Announcement.objects.filter(scope=two_results.pk).update(text="\n".join(["Long", *lines]))
    for status in (200, 200, 429):
        channel.discord.answer_next(status, {"retry_after": 5})
    posted = channel.after() + channel.after(6)
    assert "\n".join(posted[1:]).split("\n") == ["**Long**", *lines]


@with_threads
def test_several_workers_post_each_message_once_and_in_order(club, channel, two_results):
    for _ in range(4):
        club.record("Ravens", "Bears")
    Announcement.objects.update(due_at=Webhook.objects.get().resting_until)
    at_once(*[delivery.send_due] * 4)
    assert [each.split("**")[1][-1] for each in channel.discord.posted] == list("123456")


@with_threads
@pytest.mark.parametrize(("status", "corrections"), [(200, 1), (429, 0)])
def test_a_player_can_undo_while_discord_is_being_asked(club, channel, status, corrections):
    channel.only("results")
    club.record("Ravens", "Wolves")
    during_the_request(channel.discord, club.organiser.undo)
    channel.discord.answer_next(status, {"retry_after": 1})
    channel.after()
    assert club.cast.last_action().is_undo
    assert ["Correction" in each for each in channel.after()] == [True] * corrections


@with_threads
def test_a_campaign_can_be_deleted_while_discord_is_being_asked(
    cast, channel, two_results, settings, tmp_path
):
    settings.DATA_DIR = tmp_path
    cast.owner.do(make_calendar)
    campaign = cast.campaign
    during_the_request(channel.discord, lambda: delete_campaign(campaign))
    assert len(channel.after()) == 1
    assert [model.objects.count() for model in (Webhook, Announcement, CalendarLink)] == [0, 0, 0]


@with_threads
def test_a_restored_site_keeps_its_webhook_and_repeats_nothing(
    channel, two_results, settings, tmp_path
):
    settings.DATA_DIR = tmp_path
    call_command("backup", tmp_path / "backup", stdout=StringIO(), verbosity=0)
    assert len(channel.after()) == 2
    call_command("restore", tmp_path / "backup", "--overwrite", stdout=StringIO(), verbosity=0)
    assert (channel.after(), channel.statuses) == ([], ["unsure", "unsure"])
    assert Webhook.objects.get().token == TOKEN


def test_the_addresses_are_in_no_page_log_or_export(cast, channel, two_results, caplog):
    caplog.set_level(logging.DEBUG)
    calendar = cast.owner.do(make_calendar)
    channel.discord.answer_next(400, {"message": TOKEN})
    channel.after()
    exported = export_campaign(cast.campaign_id)
    names = ("discord", "club_news", "calendars", "feeds", "chronicle")
    pages = [cast.organiser.get(reverse(name, args=[cast.campaign_id])).text for name in names]
    assert "httpcore" in caplog.text
    for text in (*pages, caplog.text, exported.decode()):
        assert TOKEN not in text
        assert calendar.token not in text
    assert not any(map(admin.site.is_registered, (Webhook, Announcement, CalendarLink)))
    import_campaign(exported, cast.outsider.user)
    assert (Webhook.objects.count(), CalendarLink.objects.count()) == (1, 1)


def test_the_page_for_an_outage_asks_for_the_address_again(cast, monkeypatch):
    def fail(*_, **__):
        raise OperationalError

    monkeypatch.setattr(Webhook.objects, "create", fail)
    form = {"do": "connect_discord", "key": "a" * 32, "webhook": ADDRESS}
    answer = cast.organiser.client.post(reverse("discord", args=[cast.campaign_id]), form)
    assert (answer.status_code, TOKEN in answer.text) == (503, False)
    assert "Webhook address" in answer.text
