import pytest

from aegir.actions import naglfar
from campaigns.writes.refusals import Refusal
from tests.aegir.playing import Table


def test_an_event_moves_naglfar_to_the_sea_by_the_cards_region_and_armies_there_lose_one(table):
    table.event("Marsh")
    assert table.naglfar == "East"
    assert table.said == (
        "An Event in Marsh brought Naglfar to East. Every Army in Moor and Marsh loses 1."
    )


def test_an_event_inland_leaves_naglfar_where_it_is_and_armies_still_lose_one(table):
    table.event("Inland")
    assert table.naglfar == "South"
    assert table.said == "An Event in Inland left Naglfar on South. Every Army in Cape loses 1."


def test_the_active_player_chooses_among_several_seas(table):
    for sea in ("North", "East"):
        table.event("Moor", sea)
        assert table.naglfar == sea


def test_a_map_insists_on_a_choice_and_on_a_sea_that_touches_the_region(cast):
    table = Table(cast)
    with pytest.raises(Refusal, match="Moor touches North and East, so the active player chooses"):
        table.event("Moor")
    with pytest.raises(Refusal, match="a Sea that touches the card's Region"):
        table.event("Moor", "Deep")


def test_without_a_map_the_list_of_regions_is_whole_only_once_told(cast):
    table = Table(cast, mapped=False)
    table.do(naglfar.resolve_event, "Fell", "North")
    assert table.said.endswith("in Fell, and in any other Region that touches North, loses 1.")
    table.do(naglfar.resolve_event, "Fell", "North", ["Moor"])
    table.event("Cape")
    table.do(naglfar.resolve_event, "fell", "north")
    assert table.said.endswith("Every Army in Moor and Fell loses 1.")


def test_the_rune_action_needs_the_hero_by_naglfar_and_sends_it_to_any_sea(table):
    with pytest.raises(Refusal, match="Hero must be in a Region that touches South"):
        table.rune("Bo", "Fell", "North")
    table.rune("Bo", "Cape", "North")
    assert table.naglfar == "North"
    assert table.said == "By a Rune, Bo sent Naglfar to North. Every Army in Fell and Moor loses 1."


def test_on_a_sea_that_touches_no_region_naglfar_harms_nobody_and_nobody_reaches_it(cast):
    table = Table(cast)
    table.rune("Bo", "Cape", "Deep")
    assert table.said.endswith("No Region touches Deep, so no Army suffers.")
    with pytest.raises(Refusal, match=r"touches Deep \(none does\)"):
        table.hunt("Bo", slain=2)


def test_naglfar_blocks_the_monuments_and_realms_of_the_sea_that_it_is_on_now(table):
    table.do(naglfar.describe_shores, ["Thor"], ["Alfheim"])
    table.event("Fell")
    assert (table.board.naglfar.monuments, table.board.naglfar.realms) == (None, None)
    table.event("Cape")
    assert (table.board.naglfar.monuments, table.board.naglfar.realms) == (["Thor"], ["Alfheim"])


@pytest.mark.parametrize(("players", "needed"), [(2, 1), (5, 2)])
def test_a_hunt_needs_two_slain_monsters_or_one_with_two_players_and_the_hero_near(
    cast, mapped, players, needed
):
    table = Table(cast, players, mapped=mapped)
    with pytest.raises(Refusal, match=f"needs {needed} slain Monsters?: 1 to go.$"):
        table.hunt("Åsa", slain=needed - 1)
    with pytest.raises(Refusal, match=r"Naglfar\. The Hero must be in a Region that touches South"):
        table.hunt("Åsa", "Fell", slain=needed)
    with pytest.raises(Refusal, match=r"to go\. The Hero must be"):
        table.hunt("Bo", "Fell")
    table.hunt("Åsa")
    assert table.said == "Åsa hunted Naglfar on South."


def test_a_group_may_count_everyones_slain_monsters_together(cast):
    cast.choose(a3="all")
    table = Table(cast, 3)
    with pytest.raises(Refusal, match="1 to go"):
        table.hunt("Åsa", slain=1)
    table.hunt("Bo", slain=1)
    assert table.said == "Bo hunted Naglfar on South."


def test_the_special_attack_deals_two_injuries_and_only_the_hunters_drakkar_saves_the_hunt(table):
    table.sail("Bo", "South")
    table.sail("Åsa", "South", "North")
    table.sail("Åsa", "North")
    table.hunt("Åsa", slain=2)
    table.do(naglfar.suffer_special_attack)
    assert table.said.startswith("Naglfar dealt Åsa 2 Injuries.")
    with pytest.raises(Refusal, match="Nobody is hunting"):
        table.do(naglfar.suffer_special_attack)
    table.hunt("Bo", slain=2)
    table.do(naglfar.suffer_special_attack)
    assert table.said.startswith("Naglfar dealt Bo 2 Injuries.")
    assert table.board.play.hunter_id == table.ids["Bo"]


def test_naglfar_stays_put_during_a_hunt_and_leaves_the_board_when_slain(cast):
    table = Table(cast)
    table.hunt("Åsa", slain=1)
    with pytest.raises(Refusal, match="Åsa's Hunt must end first"):
        table.event("Fell")
    table.do(naglfar.end_hunt)
    assert table.naglfar == "South"
    table.hunt("Åsa")
    table.do(naglfar.end_hunt, slain=True)
    assert table.naglfar is None
    with pytest.raises(Refusal, match="Naglfar is slain"):
        table.event("Fell")
