"""Rough treatment of the real server. The `site` fixture audits every campaign afterwards."""

import http.client
import threading
import time
from collections import Counter
from functools import partial
from itertools import chain
from random import Random
from uuid import uuid4

import pytest
from django.urls import reverse

from campaigns.models import Action, Kind
from campaigns.pages import page as pages
from campaigns.writes.audit import audit
from clans.models import ClanItem
from tests.cast import Person
from tests.clans.playing import Playing
from tests.crawling import Form, crawl, read
from tests.people.racing import at_once
from tests.samples import SAMPLES, cast_of
from tests.site.serving import Device, Server, needs_signals, wait_until

pytestmark = [pytest.mark.slow, pytest.mark.django_db(transaction=True)]
DONE = 302
KILLS = 3
# Every verb is sent. These must also take effect, or the test has stopped reaching their pages.
MUST_ACT = {
    "ragnarok": "found hire buy sell result roll roll_all remedy raid_keep raise next undo_from "
    "money pool_begin round_roll clan_hp",
    "frostgrave": "found hire buy result roll count_gold next health money"
    " school cast take_made use_item study base resource add_creature skip_treasure",
    "skirmish": "copy found hire buy result roll next done choose_skill health objectives",
    "aegir": "save place sail gather battle spend end_hunt",
}


@pytest.fixture(scope="module")
def server(django_db_setup):
    with Server() as running:
        yield running
        assert "Traceback" not in running.output


class DoubleTaps:
    """Sends each verb's form twice at once, and then puts the campaign back as it was."""

    def __init__(self, server, cast):
        self.cast, self.device = cast, Device(server, cast.organiser)
        self.done, self.sent = set(), set()

    def try_page(self, page):
        tried = Counter()
        for form in page.forms:
            verb = form.get("do")
            tried[verb] += 1
            if form.get("key") and verb not in self.done and tried[verb] <= 2:
                self.send_twice(form)

    def send_twice(self, form):
        verb, campaign = form.get("do"), self.cast.campaign
        count, members = campaign.actions.count(), list(campaign.members.all())
        # With no version, the one-use key is all that stands in the second one's way.
        form = form.with_fields(version="", confirmed="on", override_reason="For the test")
        send = partial(self.device.send, form)
        statuses = [answer.status for answer in at_once(send, send)]
        assert max(statuses) < 500, verb
        actions = list(campaign.actions.all()[count:])
        # A newcomer to Seas of Aegir is given their seat by an action of its own.
        arrivals = {each.summary for each in actions if each.summary.endswith("came to the table.")}
        assert len(actions) <= 1 + len(arrivals), verb
        assert not actions or DONE in statuses, verb
        self.sent.add(verb)
        for action in reversed(actions):
            self.done.add(verb)
            for kept in (campaign, *members):
                kept.save()
            if action.images and not action.is_undo and Kind.PEOPLE not in action.kinds:
                self.cast.organiser.undo(action)


@pytest.mark.parametrize("system", SAMPLES)
def test_every_kind_of_action_sent_twice_at_once_acts_once(server, site, monkeypatch, system):
    offered = {}

    def noting_verbs(page, *arguments, **keywords):
        make_page(page, *arguments, **keywords)
        offered.update(dict.fromkeys(page.verbs, page.request.get_full_path()))

    make_page = pages.Page.__init__
    monkeypatch.setattr(pages.Page, "__init__", noting_verbs)
    cast = cast_of(system)
    taps = DoubleTaps(server, cast)
    # Undoing would take the sample's own play away, so those verbs wait until it is over.
    taps.done.update(last := ("undo_from", "undo", "undo_game"))
    client, forms = taps.device.client, []
    at_each_stop = (read(client, url) for url in SAMPLES[system](cast))
    for page in chain(at_each_stop, crawl(client, cast.campaign.get_absolute_url())):
        taps.try_page(page)
        forms += page.forms
    taps.done.difference_update(last)
    for verb in last:
        for form in reversed(forms):
            if form.get("do") == verb and verb not in taps.done:
                taps.send_twice(form)
    # Those that no form offered in these states must at least be refused cleanly.
    for verb in offered.keys() - taps.sent:
        taps.send_twice(Form(offered[verb], [("do", verb), ("key", uuid4().hex)]))
    assert taps.done >= {"undo", "end", "invite", *MUST_ACT[system].split()}


def test_of_eight_players_who_roll_one_legendary_item_at_once_one_gets_it(server, cast):
    throws = []
    for number in range(8):
        clan = Playing(Person(f"player{number}").join(cast.campaign), f"Clan {number}")
        clan.hire("jarl")
        clan.fight()
        clan.roll(61)
        device = Device(server, clan.person)
        form = read(device.client, clan.side.get_absolute_url()).form(
            "roll", method="real", pad=None
        )
        throws.append(partial(device.send, form.with_fields(dice="12")))
    assert [answer.status for answer in at_once(*throws)] == [DONE] * 8
    assert [item.name for item in ClanItem.objects.all()] == ["Mjolnir"]
    assert sum("Mjolnir is already held by" in line for line in cast.chronicle()) == 7


@pytest.mark.parametrize("versions", ["as on the page", "left out"])
def test_of_two_devices_that_spend_the_last_glory_one_succeeds(server, cast, versions):
    clan = Playing(cast.owner)
    clan.set_glory(5)
    purchases = []
    for _ in range(2):
        device = Device(server, cast.owner)
        shop = read(device.client, reverse("outfit", args=[clan.id]) + "?tab=buy&shelf=usable")
        form = shop.form("buy", item="ration")
        purchases.append(form if versions == "as on the page" else form.with_fields(version=""))
    answers = at_once(*(partial(device.send, form) for form in purchases))
    refused = 409 if versions == "as on the page" else 422
    assert sorted(answer.status for answer in answers) == [DONE, refused]
    assert (clan.glory, clan.hall) == (0, ["Ration"])


class Player(threading.Thread):
    """Plays post-games until the server dies, noting each action that it acknowledged."""

    def __init__(self, device, sides, acknowledged):
        super().__init__()
        self.device, self.sides, self.acknowledged = device, sides, acknowledged
        self.statuses, self.unanswered = set(), None

    def run(self):
        try:
            for _ in range(200):
                page = self.device.open(self.sides[0])
                forms = (page.form("result"), page.form("roll", method="app"), page.form("next"))
                if not any(forms):
                    self.sides.pop(0)
                    continue
                form = self.unanswered = next(filter(None, forms))
                self.statuses.add(self.device.send(form).status)
                self.acknowledged.append(form.get("key"))
                self.unanswered = None
        except (OSError, http.client.HTTPException):
            return


@needs_signals
def test_a_server_killed_again_and_again_keeps_every_action_that_it_acknowledged(cast):
    clans = [Playing(cast.owner), Playing(cast.teammate, "Iron Wolves")]
    sides = {clan: [] for clan in clans}
    for clan in clans:
        clan.hire("jarl", "spear")
    for _ in range(12):
        clans[0].record_game(clans[1])
        for clan in clans:
            sides[clan].append(clan.side.get_absolute_url())
    acknowledged, unanswered, port, rng = [], [], None, Random(1)
    for _ in range(KILLS):
        with Server(port=port) as server:
            port = server.port
            # The player presses Retry, not knowing whether the action was saved.
            for person, form in unanswered:
                assert Device(server, person).send(form).status in (DONE, 409)
                acknowledged.append(form.get("key"))
            players = [Player(Device(server, c.person), sides[c], acknowledged) for c in clans]
            enough = len(acknowledged) + 4
            for player in players:
                player.start()
            wait_until(lambda enough=enough: len(acknowledged) >= enough)
            time.sleep(rng.random() / 10)
            server.kill()
            for player in players:
                player.join()
            assert "Traceback" not in server.output
        assert set().union(*(player.statuses for player in players)) == {DONE}
        assert Action.objects.filter(key__in=acknowledged).count() == len(acknowledged)
        assert audit(cast.campaign) == []
        pairs = zip(clans, players, strict=True)
        unanswered = [(clan.person, each.unanswered) for clan, each in pairs if each.unanswered]
