import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from campaigns.bands.actions import market
from campaigns.bands.founding import found_band
from campaigns.games.actions import record_game
from campaigns.history.chart import MOST_POINTS
from campaigns.models import Entry, Kind, Member
from campaigns.registry import LINKS, PANELS, Link, Panel
from tests.cast import Cast, text_of
from tests.clans.playing import Playing


def waiting_in(response):
    return [task.url for task in response.context["waiting"]]


def table(response):
    rows = response.context["standings"]
    return [(r.band.name, r.won, r.drew, r.lost, r.earned, r.value) for r in rows]


def test_standings_give_record_earnings_and_value_with_most_wins_first(cast, ravens, wolves, visit):
    wolves.record_game(ravens)
    wolves.report(glory=30)
    ravens.report(glory=45)
    cast.owner.do(record_game, [ravens.id, wolves.id], ending="draw")
    cast.owner.do(record_game, [ravens.id, wolves.id])
    assert table(visit("campaign")) == [("Wolves", 1, 1, 0, 30, 220), ("Ravens", 0, 1, 1, 45, 220)]


def test_sales_corrections_and_undone_income_are_not_earnings(cast, ravens, visit):
    ravens.do(market.sell, ravens.give("spear"))
    ravens.set_glory(900)
    ravens.fight(glory=30)
    cast.owner.undo()
    ravens.report(glory=5)
    assert table(visit("campaign")) == [("Ravens", 1, 0, 0, 5, 220)]


def test_the_chart_has_the_value_frozen_by_each_post_game_that_stands(cast, ravens, visit):
    assert visit("campaign").context["chart"] is None
    for _ in range(3):
        ravens.fight()
        ravens.finish()
        closing = cast.last_action()
        ravens.hire("bondi")
    cast.owner.undo(closing, later_ones_too=True)
    response = visit("campaign")
    [series] = response.context["chart"].series
    assert series.points == [(1, 220), (2, 270)]
    assert series.path == "M5 58L155 6h0"
    assert response.context["chart"].value_ticks == [(220, 58), (245, 32), (270, 6)]
    assert response.context["chart"].game_ticks == [(1, 5), (2, 155)]
    assert f'stroke="{series.band.shield.paint}"' in response.text
    assert "Ravens: 220 after game 1, 270 after game 2." in text_of(response)


def close_many_games(person, bands, count):
    """Games with only what the chart reads: each band is worth ten times the game's number."""

    def play(act):
        game = record_game(act, [band.id for band in bands], ending="draw")
        for side in game.sides.all():
            roster = {"balance": Entry.objects.filter(band=side.band).total()}
            data = {"value": 10 * game.number, "roster": roster}
            act.log(Kind.CLOSING, "Closed.", band=side.band, data=data)

    for _ in range(count):
        person.do(play)


def test_a_long_campaign_is_charted_in_few_points_that_end_at_the_latest(cast, ravens, visit):
    close_many_games(cast.owner, [ravens], 3 * MOST_POINTS - 1)
    response = visit("campaign")
    [series] = response.context["chart"].series
    assert len(series.points) == MOST_POINTS
    assert (series.points[0], series.points[-1]) == ((3, 30), (35, 350))
    assert len(response.context["results"]) == 5
    assert [r.game.number for r in visit("game_list", page=2).context["results"]] == [
        *range(10, 0, -1)
    ]


def test_the_page_takes_at_most_15_queries_however_many_clans_and_games(cast, ravens):
    client = cast.organiser.client

    def queries():
        with CaptureQueriesContext(connection) as made:
            assert client.get(cast.campaign.get_absolute_url()).status_code == 200
        # One of them is this test fetching the campaign.
        return len(made) - 1

    close_many_games(cast.owner, [ravens], 1)
    few = queries()
    clans = [Playing(cast.teammate, f"Clan {number}") for number in range(11)]
    for clan in clans:
        clan.hire("bondi", "spear")
    close_many_games(cast.owner, [ravens, *clans], 8)
    cast.owner.do(record_game, [ravens.id])
    assert queries() == few <= 15


def test_a_refresh_is_empty_and_cheap_until_someone_acts(
    cast, ravens, visit, django_assert_max_num_queries
):
    page = visit("campaign")
    assert b"data-poll" in page.content
    client, url = cast.teammate.client, cast.campaign.get_absolute_url()
    seen = {"HX-Request": "true", "X-Seen-Action": str(page.context["page"].latest_action)}
    with django_assert_max_num_queries(5):
        assert client.get(url, headers=seen).status_code == 204
    ravens.hire("bondi", name="Sigrun")
    assert "Hired Sigrun" in text_of(client.get(url, headers=seen))


def test_each_player_is_shown_their_own_next_post_game(cast, ravens, wolves, visit):
    ravens.record_game(wolves)
    first = ravens.side
    ravens.record_game()
    assert waiting_in(visit("campaign")) == [first.get_absolute_url()]
    assert waiting_in(visit("campaign", cast.teammate)) == [wolves.side.get_absolute_url()]
    assert waiting_in(visit("campaign", cast.organiser)) == []
    cast.set(archived=True)
    assert waiting_in(visit("campaign")) == []


def test_an_organiser_is_shown_the_post_games_of_players_with_no_account(cast, wolves, visit):
    wolves.record_game()
    Member.objects.filter(pk=cast.teammate.member.pk).update(user=None)
    assert waiting_in(visit("campaign", cast.organiser)) == [wolves.side.get_absolute_url()]


def test_a_game_in_play_is_shown_however_many_have_ended_since(cast, ravens, wolves, visit):
    cast.owner.do(record_game, [wolves.id], scenario="Barrow Raid")
    close_many_games(cast.owner, [ravens], 6)
    assert "Game 1: Barrow Raid In play: Wolves." in text_of(visit("campaign", cast.organiser))


def test_a_new_campaign_says_what_to_do_next(cast, visit):
    for_organiser = text_of(visit("campaign", cast.organiser))
    assert "Found the first clan" in for_organiser
    assert "Getting started" in for_organiser
    assert "Getting started" not in visit("campaign").content.decode().split("<main")[1]


def test_a_games_own_panels_and_links_are_drawn(cast, visit, monkeypatch):
    panel = Panel("components/pager.html", lambda page, campaign: {})
    monkeypatch.setitem(PANELS, ("ragnarok", "campaign"), [panel])
    monkeypatch.setitem(LINKS, "ragnarok", [Link("Omens", "luck")])
    response = visit("campaign")
    assert "Omens" in text_of(response)
    assert panel.template in [template.name for template in response.templates]


def test_a_game_with_no_money_rosters_or_dice_has_no_empty_columns_or_links(visit):
    assert "Memorial Luck" in text_of(visit("campaign"))
    board = Cast("aegir", "Sunday Seas")
    player = board.owner
    seat = player.do(found_band, "North")
    player.do(record_game, [seat.pk], ending=seat.pk)
    words = text_of(player.get(board.campaign.get_absolute_url()))
    assert "Player W–D–L North 1–0–0 Saga" in words
    assert "Memorial" not in words
    assert "Luck" not in words
    assert "North won." in text_of(player.get(reverse("saga", args=[board.campaign_id])))
    assert "Won" in text_of(player.get(reverse("band_history", args=[seat.pk])))
    assert player.get(reverse("print_band", args=[seat.pk])).status_code == 404


@pytest.mark.parametrize(
    ("name", "advice"),
    [
        ("game_list", "Record the first"),
        ("saga", "Record a game and it is retold here."),
        ("memorial", "Nobody has fallen yet."),
        ("luck", "No dice yet."),
        ("legends", "None of the 11 are held; Raids can find them."),
    ],
)
def test_an_empty_page_says_what_will_fill_it(visit, name, advice):
    assert advice in text_of(visit(name))


def test_my_clan_leads_to_founding_then_to_the_clan_and_with_two_to_the_standings(cast):
    def destination():
        return cast.owner.get(reverse("my_band", args=[cast.campaign_id])).url

    assert destination().endswith("/clans/new/")
    ravens = Playing(cast.owner, "Ravens")
    Playing(cast.teammate, "Wolves")
    assert destination() == reverse("clan", args=[ravens.id])
    Playing(cast.owner, "Bears")
    assert destination() == reverse("campaign", args=[cast.campaign_id])
