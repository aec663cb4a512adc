import pytest
from django.urls import reverse

from aegir.actions import battles, gifts, naglfar, sailing, set_up
from aegir.models import Play, SavedMap
from aegir.rules.maps import MapError, read_map, write_map
from campaigns.games.actions import end_game
from campaigns.games.corrections import undo_game
from campaigns.models import Action, Band, Game, Side
from campaigns.writes.refusals import Refusal
from campaigns.writes.undo import undo_action
from campaigns.writes.unit_of_work import Ticket
from tests.aegir.playing import BOTH, Table, save_map, seats


def test_each_player_starts_with_a_drakkar_and_one_snekkar_on_any_sea_and_three_in_the_pool(table):
    for name, sea in zip(table.names, ("North", "East", "North", "South", "Deep"), strict=False):
        assert (table.drakkar(name), table.snekkars(name), table.pool(name)) == (sea, {sea: 1}, 3)
    assert table.naglfar == "South"


@pytest.mark.parametrize(("god", "attribute"), [("Odin", "Authority"), ("Freya", "Wisdom")])
def test_the_checklist_names_the_god_replaced_and_the_slot(cast, god, attribute):
    table = Table(cast, placed=False, god_replaced=god, attribute=attribute, with_naglfar=False)
    steps = " ".join(step.note for step in table.board.reminders("set-up"))
    assert f"the {attribute} slot, in place of {god}'s" in steps
    assert f"Swap {god}'s for the 12" in steps
    assert "Snekkars that start on a Sea: 1." in steps
    assert "Naglfar" not in steps


def test_without_aegir_there_are_drakkars_but_no_snekkars_power_or_artifact(cast, mapped):
    table = Table(cast, mapped=mapped, god_replaced="")
    assert [step.slug for step in table.board.reminders("set-up")] == [
        "drakkars",
        "boss",
        "first-sea",
    ]
    table.sail("Åsa", "East")
    assert (table.drakkar("Åsa"), table.snekkars("Åsa"), table.pool("Åsa")) == ("East", {}, 0)
    for action in (gifts.use_power, gifts.gain_snekkar, gifts.give_artifact):
        with pytest.raises(Refusal, match="Aegir is not in this game"):
            table.do(action, "Åsa")
    with pytest.raises(Refusal, match="Aegir is not in this game"):
        table.do(battles.begin_battle, "Moor")


def test_aegir_can_be_played_without_naglfar(cast):
    table = Table(cast, with_naglfar=False)
    assert table.naglfar is None
    with pytest.raises(Refusal, match="Naglfar is not in this game"):
        table.do(naglfar.resolve_event, "Fell")


@pytest.mark.parametrize(
    ("players", "choices", "reason"),
    [
        (seats("A"), {}, "2 to 5 players"),
        (seats(*"ABCDEF"), {}, "2 to 5 players"),
        (seats("Åsa", "åsa"), {}, "Two players are called"),
        ([set_up.Seat("A", "red"), set_up.Seat("B", "red")], {}, "A and B are both red"),
        (seats(*"AB"), {"god_replaced": "", "with_naglfar": False}, "Aegir, Naglfar or both"),
        (seats(*"AB"), {"attribute": ""}, "which slot Odin's Monument has"),
    ],
)
def test_a_set_up_that_cannot_be_played_is_refused(cast, players, choices, reason):
    with pytest.raises(Refusal, match=reason):
        cast.owner.do(set_up.start_play, players, **BOTH | choices)
    assert cast.state() == {}


def test_nothing_moves_until_every_piece_is_placed_and_they_are_placed_once(cast, mapped):
    table = Table(cast, mapped=mapped, placed=False)
    with pytest.raises(Refusal, match="Place the pieces first"):
        table.do(sailing.sail, "Åsa", "East")
    for seas, boss in [({1: "North"}, "South"), ({1: "North", 2: "North"}, "")]:
        with pytest.raises(Refusal, match="Name a Sea"):
            table.do(set_up.place_pieces, seas, boss)
    table.do(set_up.place_pieces, {1: "North", 2: "north"}, "South")
    assert table.drakkar("Bo") == "North"
    with pytest.raises(Refusal, match="already placed"):
        table.do(set_up.place_pieces, {1: "East", 2: "East"}, "South")


def test_the_end_records_the_winner_and_a_name_is_the_same_player_next_time(cast):
    table = Table(cast)
    winner = Band.objects.get(name="Bo")
    table.do(end_game, winner.pk)
    with pytest.raises(Refusal, match="has ended"):
        table.sail("Åsa", "East")
    cast.teammate.do(set_up.start_play, seats("bo", "Owen"), **BOTH)
    assert [side.outcome for side in winner.sides.order_by("game__number")] == ["won", ""]
    assert Side.objects.get(band__name="Åsa").outcome == "lost"
    assert Band.objects.get(name="Owen").owner == cast.owner.member


def test_a_game_keeps_its_map_and_its_pools_when_the_group_changes_them(cast):
    table = Table(cast)
    save_map(cast.teammate, "West: Fell")
    cast.choose(snekkars=6)
    table.event("Fell")
    assert (table.naglfar, table.pool("Åsa")) == ("North", 3)
    cast.owner.do(set_up.start_play, seats(*"AB"), use_map=True, **BOTH)
    assert Play.objects.get(game__number=2).snekkars_each == 6


def test_a_saved_map_need_not_be_used(cast):
    save_map(cast.owner)
    assert Table(cast, mapped=False, placed=False).board.seas == []


def test_a_pool_too_large_to_draw_is_refused(cast):
    cast.choose(snekkars=100_000)
    with pytest.raises(Refusal, match="at most 12"):
        Table(cast)


def test_forgetting_the_map_can_be_undone(cast):
    save_map(cast.owner)
    before = cast.state()
    save_map(cast.owner, "")
    assert not SavedMap.objects.exists()
    cast.owner.undo()
    assert cast.state() == before


def test_a_form_drawn_before_there_was_a_map_does_not_overwrite_one(cast):
    cast.owner.do(set_up.save_map, read_map("North"), ticket=Ticket(version=0))
    with pytest.raises(Refusal, match="changed after this page was loaded"):
        cast.teammate.do(set_up.save_map, read_map("West"), ticket=Ticket(version=0))


def test_a_typed_map_is_tidied_and_a_region_has_one_spelling():
    seas = read_map("  North  Sea : Fell,Moor, moor,\r\n\nEast: MOOR\nDeep")
    assert write_map(seas) == "North Sea: Fell, Moor\nEast: Moor\nDeep:"


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("North\n: Fell", "Line 2: Put the Sea's name"),
        ("North\n\nnorth", "Line 3: north is already"),
        ("North: Fell; East: Moor", "two colons"),
        ("North: " + "x" * 81, "at most 80 characters"),
        ("\n".join(map(str, range(31))), "at most 30 Seas"),
        ("North: " + ",".join(map(str, range(31))), "at most 30 names"),
    ],
)
def test_a_map_that_cannot_be_read_is_refused_with_its_line(text, reason):
    with pytest.raises(MapError, match=reason):
        read_map(text)


def test_undoing_the_first_play_leaves_later_plays_of_the_same_players(cast):
    first, second = Table(cast, mapped=False), Table(cast, mapped=False)
    cast.owner.do(undo_game, first.game.pk, ticket=Ticket(confirmed=True))
    assert list(Game.objects.all()) == [second.game]
    assert second.drakkar("Bo") == "East"


def test_a_mistyped_player_can_be_undone_on_their_page_once_their_play_is(cast):
    table = Table(cast, mapped=False)
    cast.owner.do(undo_game, table.game.pk, ticket=Ticket(confirmed=True))
    page = cast.owner.get(reverse("aegir_player", args=[Band.objects.get(name="Bo").pk]))
    assert "Undo: Bo came to the table." in page.content.decode()
    cast.owner.do(undo_action, Action.objects.get(summary="Bo came to the table.").pk)
    assert [band.name for band in Band.objects.all()] == ["Åsa"]


def test_a_set_up_that_is_refused_late_leaves_no_new_player_behind(cast):
    Table(cast, mapped=False)
    Band.objects.filter(name="Bo").update(retired=True)
    with pytest.raises(Refusal, match="retired"):
        cast.owner.do(set_up.start_play, seats("Cat", "Bo"), **BOTH)
    assert not Band.objects.filter(name="Cat").exists()
    Band.objects.update(retired=False)
