"""Walk every route in the URL configuration, with GET and POST, as each kind of visitor.

A new route is held to the strictest rule that fits its arguments, until it is named here.
"""

import re
from contextlib import contextmanager
from copy import deepcopy
from dataclasses import dataclass
from itertools import cycle, product
from uuid import uuid4

import pytest
from django.db import connection, transaction
from django.test import Client
from django.urls import URLResolver, get_resolver, reverse
from django.utils.regex_helper import normalize

from campaigns.models import Action, Campaign, Member
from campaigns.registry import SYSTEMS
from tables.models import RuleSet
from tests.people.visiting import forms_on, spectator
from tests.people.world import BUILDERS, build

# Routes outside any campaign need an account, except these.
PUBLIC = {"sign_in", "sign_out", "sign_up", "health", "pack_schema", "admin:login"}
PUBLIC |= {"help", "help_chapter", "help_picture"}
BY_TOKEN = {"join", "watch", "reset_password", "first_admin", "calendar_feed", "watched_feed"}
FOR_THE_ADMIN = {"site_accounts"}
# Their arguments. No token here is a real one.
SITE_ARGUMENTS = {
    **{f"{kind}_token": ["wrong"] for kind in ("invitation", "spectator", "reset", "setup")},
    **{name: ["1"] for name in ("user_id", "id", "object_id", "content_type_id", "url")},
    "app_label": ["campaigns"],
    "chapter_name": ["playing"],
    "feed_name": ["standings.json"],
    "picture_name": ["raid.png"],
}

# A campaign's routes can be read by all who are in it or watch it, except these.
ORGANISERS_ONLY = {
    "export_campaign",
    "delete_campaign",
    "new_rule_table",
    "edit_rule_table",
    "new_rule_definition",
    "import_table",
    "import_pack",
    "new_season",
    "season_desk",
    "discord",
    "season_settings",
    "paste_creatures",
    *(f"set_up_{part}" for part in ("words", "stats", "resources", "types", "items", "limits")),
    *(f"set_up_{part}" for part in ("experience", "tables", "post_game", "trial")),
    *("set_up_entry", "set_up_new_entry"),
}
OWNER_ONLY = {"export_band"}
# All that a player may do on pages about the campaign, or about another player's band and game.
OPEN_TO_TEAMMATES = {
    ("found_clan", "found"),
    ("found_warband", "found"),
    ("found_company", "found"),
    ("new_game", "record"),
    ("aegir_set_up", "start"),
    ("campaign_people", "leave"),
    ("rule_table", "roll"),
    ("calendars", "make_calendar"),
}
# Games with one board for the whole table, on whose page any player moves any piece.
SHARED_BOARDS = {"aegir"}


@dataclass(frozen=True)
class Route:
    name: str
    template: str
    arguments: tuple[str, ...]

    def urls(self, known):
        if not known.keys() >= set(self.arguments):
            return []
        values = product(*(known[name] for name in self.arguments))
        return ["/" + self.template % dict(zip(self.arguments, v, strict=True)) for v in values]


def routes(resolver=None, prefix="", namespace=""):
    for each in (resolver or get_resolver()).url_patterns:
        pattern = prefix + each.pattern.regex.pattern.removeprefix("^")
        if isinstance(each, URLResolver):
            yield from routes(each, pattern, f"{each.namespace}:" if each.namespace else namespace)
        else:
            template, arguments = normalize(pattern)[0]
            yield Route(namespace + (each.name or template), template, tuple(arguments))


def set_up():
    """What only organisers may change."""
    return [
        *Campaign.objects.values(),
        *RuleSet.objects.values(),
        *Member.objects.filter(is_organiser=True).values(),
    ]


@contextmanager
def rolled_back():
    """Gives the statements that wrote to the database, and then takes them back."""
    writes = []

    def note(execute, sql, *arguments):
        if re.match("INSERT|UPDATE|DELETE", sql):
            writes.append(sql)
        return execute(sql, *arguments)

    with transaction.atomic(), connection.execute_wrapper(note):
        yield writes
        transaction.set_rollback(True)


def is_sent_to_sign_in(response):
    doors = (reverse("sign_in"), reverse("admin:login"))
    return response.status_code == 302 and response.url.startswith(doors)


class Walk:
    def __init__(self):
        self.worlds = {system: build(system) for system in SYSTEMS}
        casts = [cast for cast, _ in self.worlds.values()]
        # The same people are in every campaign.
        cast = casts[0]
        self.organiser = cast.organiser.client
        self.visitors = {
            "owner": cast.owner.client,
            "teammate": cast.teammate.client,
            "spectator": spectator(*casts),
            "outsider": cast.outsider.client,
            "anonymous": Client(),
        }
        self.set_up, self.actions = set_up(), Action.objects.count()
        self.site_visits = list(product(self.visitors, (None, {"do": ""})))
        self.turns = cycle(self.site_visits)
        self.faults, self.sent, self.done_by_owner = [], set(), set()

    def visit(self, who, url, form=None):
        """A GET, or with a form a POST. Signing out here does not sign out the next visit."""
        client = self.visitors[who]
        cookies = client.cookies
        client.cookies = deepcopy(cookies)
        self.at = f"{who} {'GET' if form is None else 'POST ' + str(form['do'])} {url}"
        response = client.get(url) if form is None else client.post(url, form)
        client.cookies = cookies
        self.at += f" ({response.status_code})"
        return response

    def require(self, holds, rule):
        if not holds:
            self.faults.append(f"{self.at}: {rule}")

    def site_route(self, route, url):
        is_admin = route.name.startswith("admin:") and route.name not in PUBLIC
        # The admin repeats the same routes for every model, so the visitors take those in turn.
        repeats = is_admin and route.template.count("/") > 2
        for who, form in [next(self.turns)] if repeats else self.site_visits:
            with rolled_back():
                response = self.visit(who, url, form)
            status = response.status_code
            if route.name in BY_TOKEN:
                self.require(status == 404, "a wrong token opens nothing")
            elif is_admin and route.name != "admin:logout":
                self.require(is_sent_to_sign_in(response), "only staff get into the admin")
            elif is_admin or route.name in PUBLIC:
                self.require(status in (200, 302, 403, 405), "it answers")
            elif who in ("spectator", "anonymous"):
                self.require(is_sent_to_sign_in(response), "it needs an account")
            elif route.name in FOR_THE_ADMIN:
                self.require(status == 404, "it is for the admin")
            else:
                self.require(status in (200, 422), "any account may use it")
            if who in ("outsider", "anonymous"):
                self.require(b"Secret" not in response.content, "it names no campaign")

    def campaign_route(self, route, url, system):
        """Returns whether there is such a page. The forms sent are those an organiser is given."""
        page = self.organiser.get(url)
        if page.status_code == 404:
            return False
        forms = self.forms_at(url, page) or {"": {"key": uuid4().hex}}
        unsent = [form for verb, form in forms.items() if (route.name, verb) not in self.sent]
        self.sent.update((route.name, verb) for verb in forms)
        is_shared = route.name == "game" and system in SHARED_BOARDS
        for who in self.visitors:
            # Strangers are stopped before any form is read.
            sent = unsent[:1] if who in ("outsider", "anonymous") else unsent
            for form in (None, *({"do": [""], "confirmed": "on", **each} for each in sent)):
                with rolled_back() as writes:
                    self.judge_answer(route, who, form, self.visit(who, url, form), page)
                    if writes:
                        self.judge_writes(route, who, form, is_shared)
        return True

    def forms_at(self, url, page):
        """The page's forms, with those on its other tabs."""
        if page["Content-Type"].startswith("image/"):
            return {}
        forms = forms_on(page)
        for tab in re.findall(r'href="(\?tab=[\w-]+)', page.content.decode()):
            forms |= forms_on(self.organiser.get(url + tab))
        return forms

    def judge_answer(self, route, who, form, response, page):
        status = response.status_code
        if status == 405:
            self.require(form or page.status_code == 405, "a GET is taken from all or none")
        elif who == "anonymous":
            self.require(is_sent_to_sign_in(response), "it needs signing in")
        elif who == "outsider":
            self.require(status == 404 and b"Secret" not in response.content, "it shows nothing")
        elif form:
            self.require(status in (200, 302, 403, 409, 422), "it answers")
        elif route.name in ORGANISERS_ONLY or (route.name in OWNER_ONLY and who != "owner"):
            self.require(status == 403, "it cannot be read")
        else:
            self.require(status == page.status_code < 400, "it can be read")

    def judge_writes(self, route, who, form, is_shared):
        self.require(form, "looking changes nothing")
        self.require(who in ("owner", "teammate"), "only members change anything")
        self.require(set_up() == self.set_up, "only organisers change the set-up")
        if form and Action.objects.count() > self.actions:
            (verb,) = form["do"]
            if who == "owner":
                self.done_by_owner.add(verb)
            else:
                is_open = is_shared or (route.name, verb) in OPEN_TO_TEAMMATES
                self.require(is_open, "that is another player's")


@pytest.mark.slow
def test_every_route_as_owner_teammate_spectator_outsider_and_anonymous(site):
    assert BUILDERS.keys() == SYSTEMS.keys(), "Give each game a campaign in tests/people/world.py."
    walk = Walk()
    known = set(SITE_ARGUMENTS).union(*(arguments for _, arguments in walk.worlds.values()))
    for route in routes():
        unknown = set(route.arguments) - known
        assert not unknown, f"{route.name}: give {unknown} a value in tests/people/world.py."
        if urls := route.urls(SITE_ARGUMENTS):
            walk.site_route(route, *urls)
        else:
            found = [
                walk.campaign_route(route, url, system)
                for system, (_, arguments) in walk.worlds.items()
                for url in route.urls(arguments)
            ]
            assert any(found), f"{route.name}: nothing in tests/people/world.py is at this route."

    assert walk.faults == [], "\n".join(walk.faults)
    # The forms that were refused to the others were sound ones.
    assert walk.done_by_owner >= {"buy", "next", "undo_game", "end", "play"}
