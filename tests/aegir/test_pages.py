from random import Random

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from aegir import demo
from aegir.actions import naglfar, sailing
from aegir.models import Play, Snekkar
from campaigns.games.actions import end_game
from campaigns.models import Band, Game
from campaigns.writes.audit import audit
from tests.aegir.playing import Table
from tests.cast import Person, text_of

ODD_NAMES = ['Þórr, "the Red"', "<b>O'Brien</b>"]


def test_every_state_of_the_board_is_drawn_with_its_prompt(table):
    def page():
        return text_of(table.cast.teammate.get(table.url))

    assert "Åsa (red) 3 spare Snekkars" in page()
    table.do(sailing.sail, "Åsa", "South")
    assert "Åsa: gather Snekkars?" in page()
    table.do(sailing.gather, "Åsa")
    table.battle("Moor")
    table.spend("Bo", "East")
    table.hunt("Åsa", slain=2)
    table.do(naglfar.describe_shores, ["Thor"], ["Alfheim"], ["Cape"])
    words = page()
    for expected in (
        "Battle for Moor",
        "Bo +2",
        "the Hunt goes on",
        "No Priest may go to Thor . No alliance with Alfheim",
        "Åsa : 2 slain May Hunt from Cape.",
        "Bo : 0 slain A Hunt needs",
    ):
        assert expected in words


def test_an_ended_game_shows_its_last_board_and_offers_no_move(cast):
    table = Table(cast)
    table.do(end_game, Band.objects.get(name="Bo").pk)
    response = cast.owner.get(table.url)
    assert "Naglfar" in text_of(response)
    assert 'value="sail"' not in response.content.decode()


def test_the_board_takes_as_many_queries_for_five_players_as_for_two(cast):
    def queries(table):
        client = cast.owner.client
        client.get(table.url)
        with CaptureQueriesContext(connection) as made:
            client.get(table.url)
        return len(made)

    assert queries(Table(cast, 5, mapped=False)) == queries(Table(cast, 2, mapped=False))


def test_any_member_works_the_board_once_a_tap_and_an_outsider_cannot(cast):
    table = Table(cast)
    tap = {"player": table.ids["Bo"], "key": "a" * 32}
    assert cast.outsider.post(table.url, "gain", **tap).status_code == 404
    assert [cast.teammate.post(table.url, "gain", **tap).status_code for _ in "12"] == [200, 409]
    assert table.pool("Bo") == 2


def test_a_move_from_a_stale_board_is_refused(cast):
    table = Table(cast)
    seen = Game.objects.get().version
    table.gain("Åsa")
    response = cast.teammate.post(table.url, "gain", player=table.ids["Åsa"], version=seen)
    assert (response.status_code, table.pool("Åsa")) == (409, 2)


def test_odd_names_stay_text_from_set_up_to_the_board(cast):
    players = {"name_1": ODD_NAMES[0], "colour_1": "red", "name_3": ODD_NAMES[1]}
    url = reverse("aegir_set_up", args=[cast.campaign_id])
    refused = cast.owner.post(url, "start", with_naglfar="on", **players)
    assert "Choose a colour" in text_of(refused)
    assert "&lt;b&gt;O&#x27;Brien" in refused.content.decode()
    started = cast.owner.post(url, "start", with_naglfar="on", colour_3="blue", **players)
    seas = {"sea_1": ODD_NAMES[1], "sea_2": ODD_NAMES[0], "naglfar": ODD_NAMES[1]}
    cast.owner.post(started["HX-Redirect"], "place", **seas)
    event = {"region": ODD_NAMES[0], "regions": ODD_NAMES[1]}
    board = cast.owner.post(started["HX-Redirect"], "asked_event", **event)
    assert all(name in text_of(board) for name in ODD_NAMES)
    assert "<b>O" not in board.content.decode()


@pytest.mark.parametrize(("card", "sea"), [("Moor\tEast", "East"), ("\t", "South")])
def test_with_a_map_an_event_is_one_choice(cast, card, sea):
    table = Table(cast)
    assert f'value="{card}"' in cast.owner.get(table.url).content.decode()
    assert cast.owner.post(table.url, "mapped_event", card=card).status_code == 200
    assert table.naglfar == sea


def test_the_rune_action_and_the_hunt_ask_where_the_hero_is(cast, mapped):
    table = Table(cast, mapped=mapped)
    table.do(naglfar.count_monsters, "Bo", 1)
    near = {"hero_region": "Cape"} if mapped else {"hero_is_near": "on"}
    for verb in ("rune", "hunt"):
        fields = {"player": table.ids["Bo"], "sea": "South"}
        assert "The Hero must be" in text_of(cast.owner.post(table.url, verb, **fields))
        assert cast.owner.post(table.url, verb, **fields, **near).status_code == 200


def test_the_map_page_keeps_what_was_typed_and_shows_what_is_saved(cast):
    url = reverse("aegir_map", args=[cast.campaign_id])
    refused = text_of(cast.owner.post(url, "save", seas="North: Fell\nNorth: Moor"))
    assert "North: Fell North: Moor" in refused
    assert "Line 2: North is already on the map." in refused
    cast.owner.post(url, "save", seas="North: Fell\nDeep:")
    assert "North Fell Deep No Region touches it." in text_of(cast.teammate.get(url))


def test_set_up_offers_the_last_games_players(cast):
    Table(cast)
    form = cast.owner.get(reverse("aegir_set_up", args=[cast.campaign_id])).context["form"]
    offered = [(name.value(), colour.value()) for name, colour in form.seats()]
    assert offered[:3] == [("Åsa", "red"), ("Bo", "blue"), ("", "green")]


def test_a_player_whom_a_fixture_seats_keeps_their_colour(cast):
    Table(cast)
    url = reverse("aegir_set_up", args=[cast.campaign_id])
    form = cast.owner.get(url, seat=["Bo", "Cy"]).context["form"]
    offered = [(name.value(), colour.value()) for name, colour in form.seats()]
    assert offered[:3] == [("Bo", "blue"), ("Cy", "red"), ("", "green")]


def test_a_players_page_counts_their_wins_and_renames_them(cast):
    table, band = Table(cast), Band.objects.get(name="Bo")
    table.do(end_game, band.pk)
    url = reverse("aegir_player", args=[band.pk])
    assert cast.teammate.post(url, "rename", name="Bosse").status_code == 403
    assert "Bosse Games 1 Won 1" in text_of(cast.owner.post(url, "rename", name="Bosse"))


@pytest.mark.breaks_the_books
def test_the_audit_notices_a_lost_snekkar(cast):
    Table(cast)
    Snekkar.objects.filter(fleet__side__seat=2).first().delete()
    assert "Bo in Game 1 has 3 Snekkars, not 4." in audit(cast.campaign)


def test_the_demo_has_a_game_in_play(site):
    host = Person("player1")
    demo.play(Person("organiser").user, [host.user], Random(1))
    play = Play.objects.get(game__ended=False)
    assert "Naglfar on Amber Bay" in text_of(host.get(play.game.get_absolute_url()))


def test_the_reference_gives_the_reminders_in_plain_words(cast):
    page = text_of(cast.owner.get(reverse("rule_reference", args=[cast.campaign_id])))
    assert "Authority or Wisdom slot, in place of Odin's or Freya's" in page
    assert "{" not in page


def test_a_reminders_own_page_shows_no_slug(cast):
    page = text_of(
        cast.owner.get(reverse("rule_definition", args=[cast.campaign_id, "reminder", "monument"]))
    )
    assert "Stage set up Only with aegir" in page
