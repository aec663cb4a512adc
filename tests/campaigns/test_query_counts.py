"""No page makes more than 30 queries, and none makes more as its campaign grows."""

import pytest
from django.core.cache import caches
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import resolve, reverse

from aegir.actions import set_up
from campaigns.bands.actions import corrections
from campaigns.games.actions import end_game
from campaigns.house_rules import actions as house_rules
from campaigns.models import Band
from campaigns.registry import system_of
from campaigns.writes.unit_of_work import Ticket
from leagues.actions.entrants import add_latecomer
from leagues.models import Season
from tests.aegir.playing import BOTH, seats
from tests.cast import Person
from tests.clans.playing import Playing as Clan
from tests.crawling import crawl, read
from tests.frostgrave_captain.playing import Playing as Warband
from tests.samples import BAND, SAMPLES, cast_of
from tests.skirmish.playing import Playing as Company

pytestmark = pytest.mark.slow
MOST_QUERIES = 30
# A game's way to play, and a figure that any of its bands may hire.
ROSTERS = {
    "ragnarok": (Clan, "bondi"),
    "frostgrave": (Warband, "thug"),
    "skirmish": (Company, "deckhand"),
}


def queries(client, url):
    """With the rules loaded, and the page not remembered."""
    url = read(client, url).url
    caches["pages"].clear()
    with CaptureQueriesContext(connection) as made:
        assert client.get(url).status_code == 200, url
    return len(made)


def grow(cast, system, name):
    """One more player, with a band, a death and a finished game; and a larger first band."""
    player = Person(name).join(cast.campaign)
    if system not in ROSTERS:
        game = player.do(set_up.start_play, seats(name, f"{name} II"), use_map=False, **BOTH)
        player.do(end_game, game.pk, "draw")
        return
    playing, profile = ROSTERS[system]
    band = playing(player, f"Band of {name}")
    band.hire(profile)
    band.do(corrections.set_condition, band.hire(profile), "dead", "For the Memorial")
    band.fight()
    band.finish()
    first = Band.objects.get(campaign=cast.campaign_id, name=BAND)
    cast.organiser.do(corrections.add_figure, first.pk, profile, name, "To be larger")
    for season in Season.objects.filter(campaign=cast.campaign_id, concluded_on=None):
        cast.organiser.do(add_latecomer, season.pk, band.id)


@pytest.mark.parametrize("system", SAMPLES)
def test_every_kind_of_page_makes_few_queries_and_no_more_as_the_data_grows(site, system):
    cast = cast_of(system)
    client, too_many = cast.organiser.client, {}
    for url in SAMPLES[system](cast):
        if (count := queries(client, url)) > MOST_QUERIES:
            too_many[url] = count
    if "omens" in cast.rules.tables:
        # The sample's own table asks a question in every post-game.
        cast.organiser.do(house_rules.remove, "table", "omens", ticket=Ticket(confirmed=True))
    # Once first, so that no list is empty when it is counted.
    grow(cast, system, "Una")
    pages = [page.url for page in crawl(client, cast.campaign.get_absolute_url(), each=2)]
    pages.append(reverse("home"))
    before = {url: queries(client, url) for url in pages}
    for name in ("Dua", "Tria", "Quarta"):
        grow(cast, system, name)
    # A latecomer has the unplayed fixtures drawn again.
    pages = [url for url in pages if "/fixtures/" not in url or client.get(url).status_code != 404]
    after = {url: queries(client, url) for url in pages}

    too_many |= {url: count for url, count in after.items() if count > MOST_QUERIES}
    # It is a file and no page, and reads every kind of row once.
    too_many.pop(reverse("export_campaign", args=[cast.campaign_id]), None)
    assert too_many == {}
    assert {url: (before[url], count) for url, count in after.items() if count > before[url]} == {}
    seen = {resolve(url.partition("?")[0]).view_name for url in pages}
    assert {"campaign", "chronicle", "saga", system_of(cast.campaign).band_view} <= seen
