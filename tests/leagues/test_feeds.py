import csv
import io

import pytest
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from campaigns.models import SpectatorLink
from campaigns.people.actions.invitations import admit_spectators, dismiss_spectators
from leagues.actions import ending, rounds
from leagues.calendars.actions import make_calendar
from leagues.feeds.views import FEED_NAMES
from tests.leagues.playing import Club, yes


def feed(club, name, **query):
    return club.cast.owner.get(reverse("feed_file", args=[club.cast.campaign_id, name]), **query)


def rows(response):
    return list(csv.DictReader(io.StringIO(response.content.decode("utf-8-sig"))))


def test_the_standings_are_the_seasons_table(club):
    club.start(name="Spring", format="all_once").play_out()
    club.do(ending.conclude)
    data = feed(club, "standings.json").json()
    assert (data["season"]["name"], data["season"]["champion"]) == ("Spring", "Ravens")
    keys = ("position", "name", "played", "won", "lost", "points")
    expected = [
        (1, "Ravens", 3, 3, 0, 9),
        (2, "Wolves", 3, 2, 1, 6),
        (3, "Bears", 3, 1, 2, 3),
        (4, "Serpents", 3, 0, 3, 0),
    ]
    assert [tuple(each[key] for key in keys) for each in data["standings"]] == expected
    table = rows(feed(club, "standings.csv"))
    assert [[row[key] for key in keys] for row in table] == [list(map(str, e)) for e in expected]
    assert (table[0]["form"], table[0]["player"]) == ("won won won", "owen")


def test_fixtures_say_how_each_stands(cast):
    club = Club(cast, 5).start(format="all_once")
    one, other, _ = club.matches(1)
    club.record(*(band.name for band in one.bands))
    club.do(rounds.forfeit, other.fixture.pk, other.bands[0].pk)
    fixtures = feed(club, "fixtures.json").json()["fixtures"]
    assert [each["status"] for each in fixtures[:4]] == ["played", "forfeited", "bye", "open"]
    assert [side["outcome"] for side in fixtures[1]["sides"]] == ["forfeited", "won"]
    first, _, bye, *_ = rows(feed(club, "fixtures.csv"))
    assert (first["name_1"], first["outcome_1"]) == (one.bands[0].name, "won")
    assert (first["date"], first["round"], bye["name_2"]) == (str(one.night), "1", "")


def test_with_no_season_they_are_the_plain_standings_and_the_games(club):
    club.record("Wolves", "Ravens", "Bears")
    data = feed(club, "standings.json").json()
    leader = data["standings"][0]
    assert (data["season"], leader["name"], leader["won"], leader["points"]) == (
        *(None, "Wolves"),
        *(1, None),
    )
    [game] = rows(feed(club, "fixtures.csv"))
    assert {game[f"name_{seat}"] for seat in (1, 2, 3)} == {"Wolves", "Ravens", "Bears"}


def test_an_earlier_season_is_asked_for_by_its_number(club):
    club.start(name="Spring", format="swiss").play(1)
    club.do(ending.conclude, club.ids["Ravens"], ticket=yes())
    club.start(name="Summer", format="swiss")
    assert feed(club, "standings.json").json()["season"]["name"] == "Summer"
    assert feed(club, "standings.json", season=1).json()["season"]["name"] == "Spring"
    assert feed(club, "standings.json", season=0).json()["season"] is None
    for wrong in (3, -1, "spring", 10**30):
        assert feed(club, "standings.json", season=wrong).status_code == 404
    assert feed(club, "standings.xml").status_code == 404


@pytest.mark.parametrize("name", ["=1+1", "+SUM(A1)", "@everyone", "-2"])
def test_a_name_is_never_a_formula(club, name):
    club.found(name, club.organiser)
    club.start(format="all_once")
    for what in ("standings", "fixtures"):
        cells = {cell for row in rows(feed(club, f"{what}.csv")) for cell in row.values()}
        assert (f"'{name}" in cells, name in cells) == (True, False)
    assert name in [each["name"] for each in feed(club, "standings.json").json()["standings"]]


def test_a_website_reads_them_through_the_spectator_link_until_it_is_revoked(club):
    club.start(format="swiss").organiser.do(admit_spectators)
    token = SpectatorLink.objects.get().token
    page = reverse("feeds", args=[club.cast.campaign_id])
    assert token not in club.cast.owner.get(page).text
    for name in FEED_NAMES:
        url = reverse("watched_feed", args=[token, name])
        assert url in club.organiser.get(page).text
        response = Client().get(url)
        assert response.content == feed(club, name).content
        assert (response["Access-Control-Allow-Origin"], dict(response.cookies)) == ("*", {})
    club.organiser.do(dismiss_spectators)
    assert Client().get(url).status_code == 404


def test_no_page_or_feed_makes_more_queries_as_the_season_goes_on(club):
    cast = club.start(format="all_once").cast
    pages = ("club_news", "calendars", "feeds", "discord")
    urls = [reverse(name, args=[cast.campaign_id]) for name in pages]
    urls += [reverse("feed_file", args=[cast.campaign_id, name]) for name in FEED_NAMES]
    urls.append(cast.organiser.do(make_calendar).get_absolute_url())
    client = cast.organiser.client

    def counts():
        for url in urls:
            with CaptureQueriesContext(connection) as made:
                assert client.get(url).status_code == 200
            yield len(made)

    club.play(1)
    early = list(counts())
    club.play_out()
    assert list(counts()) == early
    assert max(early) <= 30
