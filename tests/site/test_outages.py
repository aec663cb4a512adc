"""A database that is busy, full or gone."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from uuid import uuid4

import pytest
from django.contrib.auth import get_user
from django.contrib.sessions.backends.db import SessionStore
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import connection
from django.test import Client
from django.urls import reverse

from campaigns.models import Band, SpectatorLink
from campaigns.people.accounts import reset_path
from campaigns.people.views.accounts import first_admin_path
from ragnarok_site import outages
from ragnarok_site.models import Secret
from tests.cast import PASSWORD, text_of
from tests.clans.playing import Playing
from tests.crawling import Markup, crawl, read
from tests.samples import SAMPLES, played
from tests.site.locking import locked
from tests.site.serving import Device, Server

pytestmark = pytest.mark.django_db(transaction=True)
on_sqlite = pytest.mark.skipif(connection.vendor != "sqlite", reason="SQLite has one writer.")
NAME = 'Þórr\'s <b>"Reds"'


@pytest.fixture(autouse=True)
def _little_patience(monkeypatch):
    monkeypatch.setattr(outages, "WRITE_PATIENCE_SECONDS", 0.05)
    monkeypatch.setattr(outages, "READ_PATIENCE_SECONDS", 0.05)


@contextmanager
def setting(change, back):
    with connection.cursor() as cursor:
        cursor.execute(change)
        try:
            yield
        finally:
            cursor.execute(back)


@contextmanager
def full():
    connection.cursor().execute("VACUUM")
    with setting("PRAGMA max_page_count=1", "PRAGMA max_page_count=1000000"):
        yield


def read_only():
    if connection.vendor == "sqlite":
        return setting("PRAGMA query_only=ON", "PRAGMA query_only=OFF")
    return setting("SET default_transaction_read_only=on", "RESET default_transaction_read_only")


def founding_page(cast):
    return reverse("found_clan", args=[cast.campaign_id])


def assert_unavailable(response, words):
    assert response.status_code == 503
    assert int(response["Retry-After"]) > 0
    assert words in text_of(response)


def test_a_form_refused_by_a_busy_database_is_sent_again_from_its_answer_and_acts_once(cast):
    client, url = cast.owner.client, founding_page(cast)
    form = read(client, url).form("found").with_fields(name=NAME)
    with locked(cast.campaign_id):
        response = client.post(url, dict(form.fields))
    assert_unavailable(response, "The site is busy")
    assert not Band.objects.exists()
    [again] = Markup(url, response.content.decode()).forms
    assert sorted(again.fields) == sorted(form.fields)
    statuses = [client.post(again.url, dict(again.fields)).status_code for _ in range(2)]
    assert statuses == [302, 409]
    assert [band.name for band in Band.objects.all()] == [NAME]


def test_htmx_is_told_in_plain_text(cast):
    client = cast.owner.client
    fields = {"do": "found", "key": uuid4().hex, "name": NAME}
    with locked(cast.campaign_id):
        response = client.post(founding_page(cast), fields, headers={"HX-Request": "true"})
    assert_unavailable(response, "The site is busy. Try again in a moment.")
    assert response["Content-Type"] == "text/plain; charset=utf-8"


@on_sqlite
def test_a_full_database_refuses_a_write_keeps_the_form_and_can_be_read(cast):
    Playing(cast.owner)
    client, url = cast.owner.client, reverse("new_campaign")
    with full():
        for number in range(500):
            response = client.post(url, {"system": "aegir", "name": f"Winter {number}"})
            if response.status_code != 302:
                break
        assert_unavailable(response, "run out of room")
        assert Markup(url, response.content.decode()).forms[0].get("name") == f"Winter {number}"
        assert "Frost Ravens" in text_of(client.get(cast.campaign.get_absolute_url()))


@on_sqlite
def test_a_password_and_a_file_are_asked_for_again_and_never_shown(cast):
    client = Client()
    upload = SimpleUploadedFile("winter.json", b"{}")
    sent = {"username": "owen", "password": PASSWORD, "file": upload}
    with locked(cast.campaign_id):
        response = client.post(reverse("sign_in"), sent)
    assert_unavailable(response, "Choose winter.json again")
    assert PASSWORD not in response.content.decode()
    [again] = Markup(reverse("sign_in"), response.content.decode()).forms
    assert again.fields == [("username", "owen"), ("password", "")]
    client.post(again.url, dict(again.with_fields(password=PASSWORD).fields))
    assert get_user(client) == cast.owner.user


@on_sqlite
def test_a_session_that_cannot_be_saved_after_the_view_is_an_outage_too(cast, monkeypatch):
    def busy_at_the_end(session, must_create=False):
        if must_create:
            return save(session, must_create)
        with locked(cast.campaign_id):
            return save(session)

    save = SessionStore.save
    monkeypatch.setattr(SessionStore, "save", busy_at_the_end)
    response = Client().post(reverse("sign_in"), {"username": "owen", "password": PASSWORD})
    assert_unavailable(response, "The site is busy")


@pytest.mark.parametrize("system", SAMPLES)
@pytest.mark.slow
def test_every_page_of_a_campaign_opens_while_its_lock_is_held(site, system):
    cast = played(system)
    client = cast.organiser.client
    with locked(cast.campaign_id):
        assert len(list(crawl(client, cast.campaign.get_absolute_url()))) > 10


def test_links_and_the_admin_open_while_the_lock_is_held(cast):
    link = SpectatorLink.objects.create(campaign=cast.campaign)
    links = [link.get_absolute_url(), first_admin_path(), reset_path(cast.owner.user)]
    with locked(cast.campaign_id):
        assert [Client().get(url, follow=True).status_code for url in links] == [200] * 3
        assert "(watching)" in text_of(Client().get(links[0], follow=True))
    admin = cast.organiser.user
    admin.is_staff = admin.is_superuser = True
    admin.save()
    client = cast.organiser.client
    with locked(cast.campaign_id):
        for page in ("", "auth/user/add/", f"auth/user/{admin.pk}/change/", "tables/tablerecord/"):
            assert client.get(f"/admin/{page}").status_code == 200


def test_a_spectator_whose_session_holds_the_link_still_watches(cast, client):
    link = SpectatorLink.objects.create(campaign=cast.campaign)
    session = client.session
    session[f"watching {cast.campaign_id}"] = link.token
    session.save()
    assert client.get(cast.campaign.get_absolute_url()).status_code == 200


def health():
    response = Client().get("/health/")
    assert response.has_header("Retry-After") == (response.status_code == 503)
    return response.status_code, response.content.decode()


@on_sqlite
def test_health_says_busy_or_full_for_as_long_as_that_is_so(cast):
    with locked(cast.campaign_id):
        assert health() == (503, "busy\n")
    with full():
        assert health() == (503, "full\n")
    assert health() == (200, "ok\n")
    assert not Secret.objects.exists()


def test_health_fails_on_a_database_that_can_only_be_read(site):
    with read_only():
        assert health() == (503, "cannot write\n")
    assert health() == (200, "ok\n")


def test_a_page_says_so_when_the_database_cannot_be_reached(cast, monkeypatch, tmp_path):
    client = cast.owner.client
    connection.close()
    with monkeypatch.context() as patch:
        patch.setitem(connection.settings_dict, "NAME", f"{tmp_path.name}/nowhere/site")
        assert_unavailable(client.get("/"), "cannot reach its database")
        assert health() == (503, "no database\n")


def test_a_faulty_query_is_no_outage(site):
    with pytest.raises(Exception, match="no_such_table") as caught:
        connection.cursor().execute("SELECT * FROM no_such_table")
    assert outages.outage_behind(caught.value) is None


@pytest.mark.slow
def test_the_server_answers_readers_while_many_writers_wait_and_then_tells_those_why(cast):
    with Server("--workers=1") as server, ThreadPoolExecutor(12) as phones:
        device = Device(server, cast.owner)
        form = device.open(founding_page(cast)).form("found")
        with locked(cast.campaign_id):
            writes = [phones.submit(device.send, form) for _ in range(12)]
            for _ in range(10):
                device.open(cast.campaign.get_absolute_url())
            assert not any(write.done() for write in writes)
            assert [write.result().status for write in writes] == [503] * 12
        assert device.send(form).status == 302
        assert "Traceback" not in server.output
