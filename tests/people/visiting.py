"""Visitors who come by a link, and a page's forms as a browser would send them."""

from html.parser import HTMLParser

from django.test import Client
from django.urls import reverse

from campaigns.models import SpectatorLink
from campaigns.people.actions.invitations import admit_spectators
from tests.cast import PASSWORD


def people_page(cast):
    return reverse("campaign_people", args=[cast.campaign_id])


def settings_page(cast):
    return reverse("campaign_settings", args=[cast.campaign_id])


def spectator(*casts):
    """A browser with no account that has followed each campaign's spectator link."""
    client = Client()
    for cast in casts:
        links = SpectatorLink.objects.filter(campaign=cast.campaign_id)
        if not links.exists():
            cast.organiser.do(admit_spectators)
        client.get(links.get().get_absolute_url())
    return client


def join(invitation, name, password=PASSWORD):
    client = Client()
    response = client.post(invitation.get_absolute_url(), {"name": name, "password": password})
    return client, response


class _Forms(HTMLParser):
    def __init__(self):
        super().__init__()
        self.forms, self.fields, self.select, self.textarea = [], {}, None, None

    def handle_starttag(self, tag, attrs):
        attrs = dict(attrs)
        name, value = attrs.get("name"), attrs.get("value") or ""
        if tag == "form":
            self.fields = {}
            if attrs.get("method") == "post" and not attrs.get("action"):
                self.forms.append(self.fields)
        elif tag == "select":
            self.select = name
        elif tag == "option" and value and ("selected" in attrs or self.select not in self.fields):
            self.fields[self.select] = [value]
        elif tag == "textarea" and name:
            self.textarea, self.fields[name] = name, [""]
        elif tag == "button" and name:
            self.fields.setdefault(name, [value])
        elif tag == "input" and name:
            if attrs.get("type") not in ("checkbox", "radio"):
                self.fields[name] = [value or ("3" if "required" in attrs else "")]
            elif "checked" in attrs:
                self.fields.setdefault(name, []).append(value or "on")

    def handle_data(self, data):
        if self.textarea:
            self.fields[self.textarea] = [data.removeprefix("\n")]

    def handle_endtag(self, tag):
        self.textarea = None
        if tag == "form":
            self.fields = {}


def forms_on(response):
    """The first form of each verb that posts to the page. An empty required field is given a 3."""
    parser = _Forms()
    parser.feed(response.content.decode())
    return {form.get("do", [""])[0]: form for form in reversed(parser.forms)}
