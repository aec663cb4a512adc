"""A remembered page or card is never stale, and never someone else's."""

import re
from datetime import timedelta
from io import StringIO

import pytest
from django.core.management import call_command
from django.test import Client
from django.urls import reverse
from django.utils import timezone

from campaigns.bands import views as band_views
from campaigns.bands.actions import roster
from campaigns.people.actions import membership
from campaigns.writes.unit_of_work import Ticket
from clans.rules.content import AbilityRule
from tables import store
from tests.cast import text_of
from tests.clans.playing import Playing
from tests.crawling import Markup
from tests.site.serving import Device, Server


@pytest.fixture
def ravens(cast):
    clan = Playing(cast.owner)
    clan.ulf = clan.hire("huskarl", name="Ulf")
    return clan


def story(cast, ravens, words_of):
    """Each change, after the pages have been seen. `words_of` gives a page as a person sees it."""
    sheet, front = reverse("clan", args=[ravens.id]), cast.campaign.get_absolute_url()

    def sees(person, url, words):
        return words in words_of(person, url)

    assert not sees(cast.owner, sheet, "Spear")
    assert not sees(cast.owner, front, "Spear")
    ravens.give("spear", ravens.ulf)
    assert sees(cast.owner, sheet, "Spear")
    assert sees(cast.owner, front, "Spear")
    cast.owner.undo()
    assert not sees(cast.owner, sheet, "Spear")

    for rule_set, note in ((store.site_rule_set("ragnarok"), "Site's"), (None, "Club's")):
        rule = AbilityRule(slug="brace", name="Brace", source="house", note=note)
        store.save(rule_set or cast.campaign.rule_set, rule)
        assert sees(cast.owner, sheet, note[:4])

    assert sees(cast.owner, sheet, "Hire and equip")
    assert not sees(cast.teammate, sheet, "Corrections")
    assert not sees(cast.teammate, sheet, "Sign out owen")
    cast.organiser.do(membership.set_role, cast.teammate.member.pk, True)
    assert sees(cast.teammate, sheet, "Corrections")
    cast.organiser.do(membership.set_role, cast.teammate.member.pk, False)
    assert not sees(cast.teammate, sheet, "Corrections")

    # After a restore, another action takes the same number.
    backup = cast.folder / "backup"
    call_command("backup", str(backup), stdout=StringIO())
    ravens.do(roster.describe, ravens.ulf, "Bran", "")
    assert sees(cast.owner, sheet, "Bran")
    call_command("restore", str(backup), "--overwrite", stdout=StringIO())
    ravens.do(roster.describe, ravens.ulf, "Orm", "")
    assert sees(cast.owner, sheet, "Orm")
    assert not sees(cast.owner, sheet, "Bran")


@pytest.fixture
def restorable(cast, settings, tmp_path):
    settings.DATA_DIR = cast.folder = tmp_path


@pytest.mark.django_db(transaction=True)
def test_no_change_leaves_a_page_stale(cast, ravens, restorable):
    def words_of(person, url):
        first, again = text_of(person.get(url)), text_of(person.get(url))
        assert first == again
        return again

    story(cast, ravens, words_of)


@pytest.mark.slow
@pytest.mark.django_db(transaction=True)
def test_no_change_leaves_a_page_stale_in_either_of_two_workers(cast, ravens, restorable):
    with Server() as server:

        def words_of(person, url):
            # Each request is a new connection, which either worker may take.
            cookie = Device(server, person).cookie
            pages = [server.request("GET", url, Cookie=cookie).text for _ in range(12)]
            [words] = {re.sub(r"<[^>]+>", " ", page) for page in pages}
            return words

        story(cast, ravens, words_of)


def test_a_second_look_reads_no_roster(cast, ravens, django_assert_max_num_queries):
    client = cast.owner.client
    for url in (reverse("clan", args=[ravens.id]), cast.campaign.get_absolute_url()):
        client.get(url)
        with django_assert_max_num_queries(5):
            assert "Frost Ravens" in text_of(client.get(url))


def test_a_remembered_form_has_a_new_key_and_this_browsers_token(cast):
    url = cast.campaign.get_absolute_url()
    forms = []
    for _ in range(2):
        browser = Client(enforce_csrf_checks=True)
        browser.cookies = cast.organiser.client.cookies
        forms.append(Markup(url, browser.get(url).content.decode()).form("dismiss_checklist"))
    assert forms[0].get("key") != forms[1].get("key")
    assert browser.post(url, dict(forms[1].fields)).status_code == 302


def test_a_notice_is_shown_once(cast):
    url, browser = cast.campaign.get_absolute_url(), cast.organiser.client
    form = Markup(url, browser.get(url).content.decode()).form("dismiss_checklist")
    assert 'class="notice good"' in browser.post(url, dict(form.fields), follow=True).text
    assert 'class="notice good"' not in browser.get(url).text


def test_someone_who_is_removed_gets_no_remembered_page(cast, ravens):
    sheet = reverse("clan", args=[ravens.id])
    assert cast.teammate.get(sheet).status_code == 200
    cast.organiser.do(membership.remove, cast.teammate.member.pk, ticket=Ticket(confirmed=True))
    assert cast.teammate.get(sheet).status_code == 404


def test_an_action_just_after_the_band_is_fetched_leaves_no_stale_sheet(cast, ravens, monkeypatch):
    sheet, fetch = reverse("clan", args=[ravens.id]), band_views.fetch

    def fetch_and_be_overtaken(*arguments, **keywords):
        fetched = fetch(*arguments, **keywords)
        ravens.do(roster.rename, "Sea Wolves")
        return fetched

    with monkeypatch.context() as patch:
        patch.setattr(band_views, "fetch", fetch_and_be_overtaken)
        cast.owner.get(sheet)
    assert "<h1>Sea Wolves</h1>" in cast.owner.get(sheet).text


def test_a_new_day_draws_the_page_again(cast, monkeypatch):
    url, browser = cast.campaign.get_absolute_url(), cast.owner.client
    browser.get(url)
    assert not browser.get(url).templates
    tomorrow = timezone.now() + timedelta(days=1)
    monkeypatch.setattr(timezone, "now", lambda: tomorrow)
    assert browser.get(url).templates
