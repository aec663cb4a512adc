"""Every page's Help leads to a part of the manual that exists."""

import pytest
from django.template import Context, Template
from django.urls import reverse

from campaigns.registry import HELP_TOPICS, SYSTEMS, help_topic
from ragnarok_site.help import manual
from tests.crawling import Markup, crawl
from tests.people.test_every_route import routes
from tests.people.world import build

# Downloads, redirects and the manual itself. Any other route needs a line in a `help_topics.py`.
WITHOUT_A_TOPIC = {
    *("export_campaign", "export_band", "band_csv", "export_pack", "export_table", "pack_schema"),
    *("my_band", "play_now", "band", "sign_out", "health", "photo", "thumbnail"),
    *("help", "help_chapter", "help_picture"),
    *("calendar_feed", "feed_file", "watched_feed"),
}
ROUTES = {route.name for route in routes() if not route.name.startswith("admin:")}
REGISTERED = [(game, *pair) for game, topics in HELP_TOPICS.items() for pair in topics.items()]


def help_link(markup):
    [link] = [attrs for _, attrs in markup.tags if attrs.get("id") == "help-link"]
    return link


def test_every_page_has_a_topic():
    explained = {key for _, key, _ in REGISTERED}
    assert ROUTES - explained == WITHOUT_A_TOPIC


@pytest.mark.parametrize(("game", "key", "topic"), REGISTERED)
def test_a_topic_joins_a_real_page_to_a_real_heading(game, key, topic):
    route, _, step = key.partition("/")
    assert route in ROUTES
    if step:
        systems = [SYSTEMS[game]] if game in SYSTEMS else SYSTEMS.values()
        assert step in {each.slug for system in systems for each in system.steps}
    name, _, anchor = topic.partition("#")
    chapter = manual.read_chapter(manual.chapter_files()[name])
    assert not anchor or anchor in [heading.anchor for heading in chapter.headings]


@pytest.mark.parametrize(
    ("game", "route", "step", "topic"),
    [
        ("ragnarok", "post_game", "raid", "playing#the-raid"),
        ("ragnarok", "post_game", "", "playing#the-post-game"),
        ("frostgrave", "post_game", "survival", "frostgrave#the-post-game"),
        ("aegir", "game", "", "aegir#the-board"),
        ("aegir", "luck", "", "history#how-luck-is-scored"),
    ],
)
def test_the_topic_depends_on_the_game_and_the_step(game, route, step, topic):
    assert help_topic(game, route, step) == topic


@pytest.mark.parametrize("game", SYSTEMS)
@pytest.mark.slow
def test_every_page_of_a_campaign_links_to_its_own_part(site, game):
    cast, _ = build(game)
    pages = [p for p in crawl(cast.organiser.client, cast.campaign.get_absolute_url()) if p.tags]
    assert len(pages) > 10
    assert [page.url for page in pages if help_link(page)["href"] == reverse("help")] == []


def test_a_page_that_is_drawn_in_place_brings_its_link_along(cast):
    url = reverse("luck", args=[cast.campaign.pk])
    response = cast.organiser.client.get(url, headers={"HX-Request": "true"})
    link = help_link(Markup(url, response.text))
    assert (link["href"], link["hx-swap-oob"]) == ("/help/history/#how-luck-is-scored", "true")


@pytest.mark.parametrize(
    ("tag", "url"),
    [("{% help_url %}", "/help/"), ('{% help_url "sources#house" %}', "/help/sources/#house")],
)
def test_the_tag_needs_no_request(tag, url):
    assert Template(tag).render(Context()) == url


def test_the_admin_links_to_its_own_part(admin_client):
    page = Markup("/admin/", admin_client.get("/admin/").text)
    assert ("a", {"href": "/help/hosting/#the-admin"}) in page.tags
