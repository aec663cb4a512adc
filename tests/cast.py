"""The people in every test, and dice that land as a test says."""

import re
from html import unescape
from random import Random
from uuid import uuid4

from django.conf import settings
from django.contrib.auth import BACKEND_SESSION_KEY, HASH_SESSION_KEY, SESSION_KEY
from django.contrib.sessions.backends.db import SessionStore
from django.test import Client

from campaigns.models import Action, Band, Campaign, Entry
from campaigns.writes.row_changes import capture, play_models
from campaigns.writes.undo import undo_action
from campaigns.writes.unit_of_work import Ticket, acting
from tables import store
from tests.factories import PASSWORD, CampaignFactory, MemberFactory, UserFactory

__all__ = ["PASSWORD", "Cast", "LoadedDice", "Person", "text_of"]


class LoadedDice(Random):
    """Shows the given faces in turn, and then rolls by a fixed seed."""

    def __new__(cls, *faces):
        return super().__new__(cls)

    def __init__(self, *faces):
        super().__init__(1)
        self.faces = list(faces)

    def randint(self, low, high):
        return self.faces.pop(0) if self.faces else super().randint(low, high)


class Person:
    def __init__(self, name, member=None):
        self.user = UserFactory(username=name)
        self.member = member
        self.rng = Random(name)

    def join(self, campaign):
        self.member = MemberFactory(campaign=campaign, user=self.user)
        return self

    def do(self, action, *arguments, faces=(), ticket=None, **keywords):
        """Take an action through the write path. `faces` loads the app's dice."""
        with acting(self.member, ticket, LoadedDice(*faces) if faces else self.rng) as act:
            result = action(act, *arguments, **keywords)
        self.last_action = act.action
        return result

    def undo(self, action=None, *, later_ones_too=False):
        target = action or self.last_action
        self.do(undo_action, target.pk, ticket=Ticket(confirmed=later_ones_too))

    @property
    def client(self):
        """A new browser that is signed in. `force_login` would take several times the queries."""
        session = SessionStore()
        session[SESSION_KEY] = str(self.user.pk)
        session[BACKEND_SESSION_KEY] = "django.contrib.auth.backends.ModelBackend"
        session[HASH_SESSION_KEY] = self.user.get_session_auth_hash()
        session.create()
        client = Client()
        client.cookies[settings.SESSION_COOKIE_NAME] = session.session_key
        return client

    def get(self, url, **query):
        return self.client.get(url, query)

    def post(self, url, verb, **fields):
        """Send a page's form as HTMX does, with a fresh key unless one is given."""
        data = {"do": verb, "key": uuid4().hex, **fields}
        return self.client.post(url, data, headers={"HX-Request": "true"})


class Cast:
    """An organiser, an owner and a teammate in one campaign, and an outsider who is not."""

    def __init__(self, system, name="The Long Winter", **options):
        self.organiser = Person("olga")
        campaign = CampaignFactory(
            organiser=self.organiser.user, name=name, system=system, options=options
        )
        self.campaign_id = campaign.pk
        self.organiser.member = campaign.members.get()
        self.owner = Person("owen").join(campaign)
        self.teammate = Person("tove").join(campaign)
        self.outsider = Person("otto")

    @property
    def campaign(self):
        return Campaign.objects.select_related("rule_set__parent").get(pk=self.campaign_id)

    @property
    def rules(self):
        return self.campaign.rules

    def choose(self, **options):
        """Set rulings and numbers, with underscores for the hyphens in their slugs."""
        chosen = {slug.replace("_", "-"): value for slug, value in options.items()}
        self.set(options=self.campaign.options | chosen)

    def set(self, **fields):
        Campaign.objects.filter(pk=self.campaign_id).update(**fields)

    def house_rule(self, piece):
        store.save(self.campaign.rule_set, piece)

    def chronicle(self):
        return [entry.text for entry in Entry.objects.filter(campaign=self.campaign_id)]

    def state(self):
        """Every play row and every balance: all that undo must restore."""
        rows = {
            (label, row.pk): capture(row)
            for label, model in play_models().items()
            for row in model.objects.filter(campaign=self.campaign_id)
        }
        bands = Band.objects.filter(campaign=self.campaign_id)
        return rows | {band.pk: Entry.objects.filter(band=band).total() for band in bands}

    def last_action(self):
        return Action.objects.filter(campaign=self.campaign_id).last()


def text_of(response):
    """A page's words, without its markup."""
    return " ".join(unescape(re.sub(r"<[^>]+>", " ", response.content.decode())).split())
