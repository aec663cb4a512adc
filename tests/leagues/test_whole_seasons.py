"""A season in a file, in the demo, and under a double tap on the real server."""

import pytest
from django.urls import reverse

from campaigns.models import Campaign
from campaigns.transfer.exporting import export_campaign
from campaigns.transfer.importing import import_campaign
from campaigns.writes.refusals import Refusal
from leagues.actions import ending, entrants, rounds
from leagues.league import League
from leagues.models import Fixture, Season
from leagues.queries import latest_season
from leagues.rules.scenarios import Scenario
from ragnarok_site.demo import play_demo
from tests.crawling import read
from tests.leagues.playing import Club, correct, yes
from tests.site.serving import Server
from tests.site.test_surviving import DoubleTaps
from tests.transfer.files import first, tampered


def table_of(campaign):
    league = League(latest_season(campaign), campaign)
    return [(league.band(line.band).name, line.points, line.form) for line in league.table]


def test_a_season_moves_with_its_campaign(cast):
    club = Club(cast, 3).start(knockout=2)
    club.do(entrants.award_points, club.ids["Bears"], 1, "Painted")
    club.play_out()
    club.do(ending.conclude)
    copy = import_campaign(export_campaign(cast.campaign_id), cast.outsider.user)
    assert table_of(copy) == table_of(cast.campaign)
    assert latest_season(copy).champion.campaign == copy


@pytest.mark.parametrize(
    ("label", "field", "value"),
    [
        ("leagues.fixture", "bands", ["nobody", "else"]),
        ("leagues.fixture", "bands", []),
        ("leagues.season", "tie_breaks", ["height"]),
        ("leagues.season", "underdog_step", 0),
    ],
)
def test_a_file_with_a_damaged_season_is_refused(club, label, field, value):
    data = export_campaign(club.start().cast.campaign_id)
    damaged = tampered(data, lambda content: first(content, label).update({field: value}))
    with pytest.raises(Refusal):
        import_campaign(damaged, club.cast.outsider.user)
    assert Campaign.objects.count() == 1


@pytest.mark.slow
def test_the_demo_has_a_champion_and_a_season_under_way(site):
    play_demo("longship-lantern")
    assert Season.objects.exclude(champion=None).get().honours
    season = Season.objects.get(concluded_on=None)
    league = League(season, season.campaign)
    assert {line.played for line in league.table} == {3}
    assert Fixture.objects.filter(season=season, game__ended=False).count() == 1


def stops(cast):
    """As in tests/samples.py: each page at a moment when it has something new to offer."""
    cast.house_rule(Scenario(slug="ford", name="The Ford", source="house"))
    club = Club(cast, 4)
    yield reverse("new_season", args=[cast.campaign_id])
    club.start().found("Crows")
    desk = reverse("season_desk", args=[club.season.pk])
    yield from (desk, f"{desk}?swap={club.ids['Ravens']}")
    yield from (
        club.fixture(1, "Ravens").get_absolute_url(),
        club.league.rounds[-1].get_absolute_url(),
    )
    yield club.league.entrants[str(club.ids["Bears"])].get_absolute_url()
    yield reverse("season_settings", args=[club.season.pk])
    club.play(1)
    game = club.fixture(1, "Ravens").game
    yield from (desk, game.get_absolute_url())
    club.do(rounds.pair_next)
    correct(club, game, ending="draw")
    yield desk
    club.do(ending.conclude, club.league.leaders[0], ticket=yes())
    yield reverse("season_honours", args=[club.season.pk])


@pytest.mark.slow
@pytest.mark.django_db(transaction=True)
def test_every_action_of_a_season_sent_twice_at_once_acts_once(cast):
    with Server() as server:
        taps = DoubleTaps(server, cast)
        # An undo cannot be taken back, and the next stop needs the season.
        taps.done.add("undo")
        for url in stops(cast):
            taps.try_page(read(taps.device.client, url))
        assert "Traceback" not in server.output
    wanted = "start_season record play pair_next pair_again keep_pairings swap forfeit add_round "
    wanted += "remove_round draw_scenario award drop_out add_latecomer season_settings friendly "
    assert taps.done >= {*wanted.split(), "conclude", "reopen"}
