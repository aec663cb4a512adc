"""Lockouts, host names, the demo's password, limits and error pages."""

from datetime import timedelta
from io import StringIO

import pytest
from axes.models import AccessAttempt
from django.contrib.auth.models import User
from django.core.management import CommandError, call_command
from django.db import OperationalError
from django.db.models import F
from django.test import Client
from django.urls import reverse

from campaigns.transfer.exporting import export_campaign
from campaigns.transfer.importing import import_campaign
from ragnarok_site import demo, network
from ragnarok_site.models import Secret
from tests.cast import PASSWORD, Person, text_of
from tests.crawling import crawl
from tests.factories import UserFactory
from tests.samples import SAMPLES, played

pytestmark = pytest.mark.django_db
SIGNED_IN, WRONG, LOCKED = 302, 200, 429


def sign_in(name, password, door="sign_in", **meta):
    return Client().post(reverse(door), {"username": name, "password": password}, **meta)


def fail(times, name="olga", **options):
    return [sign_in(name, "a guess", **options).status_code for _ in range(times)]


@pytest.mark.parametrize("door", ["sign_in", "admin:login"])
def test_ten_wrong_passwords_lock_that_name_at_that_address_for_15_minutes(door):
    UserFactory(username="olga", admin=True)
    Person("owen")
    assert fail(10, door=door) == [WRONG] * 9 + [LOCKED]
    refused = sign_in("olga", PASSWORD, door)
    assert refused.status_code == LOCKED
    assert "Wait 15 minutes" in text_of(refused)
    assert sign_in("owen", PASSWORD).status_code == SIGNED_IN
    assert sign_in("olga", PASSWORD, door, REMOTE_ADDR="127.0.0.2").status_code == SIGNED_IN
    for minutes, status in ((14, LOCKED), (2, SIGNED_IN)):
        AccessAttempt.objects.update(attempt_time=F("attempt_time") - timedelta(minutes=minutes))
        assert sign_in("olga", PASSWORD, door).status_code == status


def test_spelling_a_name_another_way_buys_no_more_guesses():
    Person("olga")
    assert [*fail(5, "Olga"), *fail(5, " OLGA ")][-1] == LOCKED


def test_an_overlong_name_is_only_a_wrong_one():
    assert fail(1, "o" * 5000) == fail(1, "o" * 5000, door="admin:login") == [WRONG]


def test_a_forwarded_address_counts_for_nothing_without_a_proxy():
    statuses = [fail(1, HTTP_X_FORWARDED_FOR=f"192.0.2.{number}")[0] for number in range(10)]
    assert statuses[-1] == LOCKED


def test_behind_a_proxy_visitors_are_told_apart_by_the_address_that_it_added(settings):
    settings.BEHIND_PROXY = True
    Person("olga")
    claims = [f"192.0.2.{number}, 198.51.100.1" for number in range(10)]
    assert [fail(1, HTTP_X_FORWARDED_FOR=claim)[0] for claim in claims][-1] == LOCKED
    assert sign_in("olga", PASSWORD, HTTP_X_FORWARDED_FOR="198.51.100.2").status_code == SIGNED_IN


@pytest.fixture
def lan(settings, monkeypatch):
    monkeypatch.setattr(network.socket, "gethostname", lambda: "Longship")
    settings.LAN_URL, settings.ALLOWED_HOSTS = "http://192.168.1.20:8000", ["*"]


@pytest.mark.parametrize(
    "host", ["192.168.1.20:8000", "10.0.0.9", "[fd00::1]:8000", "localhost", "longship.local"]
)
def test_lan_answers_to_private_addresses_and_the_machines_name(client, lan, host):
    assert client.get("/sign-in/", headers={"Host": host}).status_code == 200


@pytest.mark.parametrize("host", ["example.org", "longship.example.org", "10.0.0.9.example.org"])
def test_lan_turns_other_names_away_and_says_why(client, lan, host):
    response = client.get("/sign-in/", headers={"Host": host})
    assert response.status_code == 400
    assert "does not answer to this name" in text_of(response)


@pytest.fixture
def demo_accounts_only(monkeypatch):
    games = (demo.clans_demo, demo.frostgrave_demo, demo.aegir_demo, demo.skirmish_demo)
    for game in (*games, demo.demo_game_night):
        monkeypatch.setattr(game, "play", lambda *_: None)


def test_the_demos_made_up_password_is_printed_and_differs_by_site(demo_accounts_only, settings):
    call_command("demo", stdout=(output := StringIO()))
    password = output.getvalue().split()[-1]
    assert sign_in("player1", password).status_code == SIGNED_IN
    settings.SECRET_KEY = "another site's"
    assert demo.made_up_password() != password


def test_a_site_with_a_public_address_refuses_a_chosen_demo_password(settings):
    settings.PUBLIC_URL = "https://ragnarok.example.org"
    with pytest.raises(CommandError, match="Leave out --password"):
        call_command("demo", password="known")
    assert not User.objects.exists()


@pytest.mark.parametrize("opening", ["LAN_URL", "PUBLIC_URL"])
def test_a_chosen_demo_password_stops_working_once_the_site_is_open(
    demo_accounts_only, settings, opening
):
    call_command("demo", password="known", stdout=StringIO())
    assert sign_in("organiser", "known").status_code == SIGNED_IN
    setattr(settings, opening, "http://testserver")
    assert sign_in("Organiser", "known").status_code == WRONG


def test_replacing_the_demos_password_spares_a_player_who_set_their_own(demo_accounts_only):
    demo.play_demo("known")
    player = User.objects.get(username="player1")
    player.set_password(PASSWORD)
    player.save()
    assert [demo.replace_chosen_password(), demo.replace_chosen_password()] == [True, False]
    assert sign_in("player2", "known").status_code == WRONG
    assert sign_in("player2", demo.made_up_password()).status_code == SIGNED_IN
    assert sign_in("player1", PASSWORD).status_code == SIGNED_IN


def test_error_pages_are_our_own(cast, monkeypatch):
    monkeypatch.setattr(Secret.objects, "exists", lambda: 1 / 0)
    export = reverse("export_campaign", args=[cast.campaign_id])
    form = "application/x-www-form-urlencoded"
    answers = [
        (400, "held too much", Client().post("/sign-in/", "a=1&" * 30_000, content_type=form)),
        (403, "Only an organiser may download", cast.owner.get(export)),
        (403, "form was out of date", Client(enforce_csrf_checks=True).post("/sign-in/")),
        (404, "Nothing is here", cast.outsider.get(export)),
        (413, "nothing over 65 MB", Client().post("/sign-in/", CONTENT_LENGTH=str(66 * 2**20))),
        (500, "Something broke", Client(raise_request_exception=False).get("/health/")),
    ]
    for status, words, response in answers:
        assert response.status_code == status
        assert words in text_of(response)
        assert b"app.css" in response.content
        assert "default-src 'self'" in response["Content-Security-Policy"]


def test_health_fails_while_the_database_does(client, monkeypatch):
    def gone():
        raise OperationalError("connection refused")

    assert client.get("/health/").status_code == 200
    monkeypatch.setattr(Secret.objects, "exists", gone)
    assert client.get("/health/").status_code == 503


@pytest.mark.parametrize("system", SAMPLES)
@pytest.mark.slow
def test_no_page_has_inline_code_or_a_field_without_a_limit_or_markup_from_a_name(site, system):
    cast = played(system)
    # An imported copy, so that this also shows every page of one to open.
    campaign = import_campaign(export_campaign(cast.campaign_id), cast.organiser.user)
    pages = list(crawl(cast.organiser.client, campaign.get_absolute_url()))
    assert len(pages) > 10
    faults = set()
    for page in pages:
        for tag, attrs in page.tags:
            is_text = tag == "textarea" or (tag == "input" and attrs.get("type") == "text")
            if tag in ("style", "blink") or (tag == "script" and "src" not in attrs):
                faults.add((page.url, tag))
            elif any(name == "style" or name.startswith(("on", "hx-on")) for name in attrs):
                faults.add((page.url, tag, *attrs))
            # A browser would cut a pasted table short in silence, so the server refuses that one.
            elif is_text and attrs.get("name", "text") != "text" and "maxlength" not in attrs:
                faults.add((page.url, attrs["name"]))
    assert faults == set()
