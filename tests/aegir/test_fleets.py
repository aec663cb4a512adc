import pytest

from aegir.actions import battles, gifts, sailing
from campaigns.writes.refusals import Refusal
from tests.aegir.playing import Table


def test_after_its_move_a_drakkar_gathers_any_number_of_snekkars_from_any_seas(table):
    table.sail("Åsa", "East")
    table.gain("Åsa", 3)
    assert table.snekkars("Åsa") == {"North": 1, "East": 3}
    table.sail("Åsa", "Deep", "North", "East", "East")
    assert table.snekkars("Åsa") == {"East": 1, "Deep": 3}
    assert table.said == "Åsa gathered 3 Snekkars on Deep, from North and East."
    assert table.snekkars("Bo") == {"East": 1}


def test_snekkars_move_only_after_their_own_drakkar_has_and_only_once(table):
    table.sail("Bo", "South")
    with pytest.raises(Refusal, match="only just after their owner's Drakkar has moved"):
        table.do(sailing.gather, "Bo", table.strays("Bo", "East"))
    with pytest.raises(Refusal, match="already on South"):
        table.sail("Bo", "South")
    table.do(sailing.sail, "Åsa", "South")
    with pytest.raises(Refusal, match="only their own Snekkars"):
        table.do(sailing.gather, "Åsa", table.strays("Bo", "East"))
    with pytest.raises(Refusal, match="Åsa must first gather"):
        table.gain("Bo")


def test_when_several_drakkars_move_players_gather_in_turn_from_the_active_one(table):
    active, order = {2: ("Bo", ["Bo", "Åsa"]), 5: ("Dag", ["Dag", "Eir", "Åsa", "Bo"])}[
        len(table.names)
    ]
    table.do(sailing.sail_several, active, {1: "Deep", 2: "Deep", 4: "East", 5: "North"})
    with pytest.raises(Refusal, match=f"in turn, and {active} is next"):
        table.do(sailing.gather, "Åsa")
    for name in order:
        assert str(table.board.gatherers[0]) == name
        table.do(sailing.gather, name, table.strays(name, "North"))
    assert table.board.gatherers == []
    assert (table.snekkars("Åsa"), table.snekkars("Bo")) == ({"Deep": 1}, {"East": 1})


def test_an_effect_that_moves_no_drakkar_is_refused(cast):
    with pytest.raises(Refusal, match="at least one Drakkar"):
        Table(cast).do(sailing.sail_several, "Bo", {1: "", 2: ""})


def test_a_map_has_only_its_own_seas(cast):
    with pytest.raises(Refusal, match="no Sea called West"):
        Table(cast).sail("Åsa", "West")


def test_aegirs_power_gives_one_of_the_attribute_and_a_snekkar_for_each_level(table):
    for level, snekkars in [(0, 0), (1, 1), (2, 2), (3, 3)]:
        if level:
            table.do(gifts.set_monument_level, level)
        table.do(gifts.use_power, "Bo")
        assert "gained +1 Wisdom" in table.said
        assert (table.snekkars("Bo"), table.pool("Bo")) == ({"East": 1 + snekkars}, 3 - snekkars)
        table.cast.owner.undo()
    with pytest.raises(Refusal, match="a base and 3 levels"):
        table.do(gifts.set_monument_level, 4)


def test_what_the_pool_cannot_supply_is_not_gained(table):
    table.do(gifts.set_monument_level, 2)
    table.do(gifts.use_power, "Åsa")
    table.do(gifts.use_power, "Åsa")
    assert table.said.endswith("+1 Wisdom and 1 Snekkar on North, all that the pool had left.")
    table.do(gifts.use_power, "Åsa")
    assert table.said.endswith("+1 Wisdom. The pool had no Snekkar to give.")
    with pytest.raises(Refusal, match="pool is empty"):
        table.gain("Åsa")
    assert (table.snekkars("Åsa"), table.pool("Åsa")) == ({"North": 4}, 0)


def test_the_artifact_gives_its_holder_one_snekkar_or_a_move_after_which_they_gather(table):
    table.do(gifts.give_artifact, "Bo")
    with pytest.raises(Refusal, match="Only its holder"):
        table.do(gifts.gain_by_artifact, "Åsa")
    table.do(gifts.gain_by_artifact, "Bo")
    assert table.snekkars("Bo") == {"East": 2}
    table.do(gifts.sail_by_artifact, "Bo", "South")
    table.do(sailing.gather, "Bo", table.strays("Bo", "East"))
    assert (table.drakkar("Bo"), table.snekkars("Bo")) == ("South", {"East": 1, "South": 1})
    table.do(gifts.give_artifact, None)
    with pytest.raises(Refusal, match="Only its holder"):
        table.do(gifts.sail_by_artifact, "Bo", "North")


def test_each_snekkar_spent_in_a_battle_goes_to_the_pool_for_two_battle_value(table):
    table.sail("Åsa", "East")
    table.gain("Åsa", 2)
    table.battle("Moor")
    for name, sea in [("Åsa", "North"), ("Bo", "East"), ("Åsa", "East")]:
        table.spend(name, sea)
    table.do(battles.end_battle)
    assert table.said == (
        "In the battle for Moor, Åsa spent 2 Snekkars for +4 Battle value "
        "and Bo spent 1 Snekkar for +2 Battle value."
    )
    assert (table.snekkars("Åsa"), table.pool("Åsa"), table.pool("Bo")) == ({"East": 1}, 3, 4)
    table.battle("Marsh")
    table.spend("Åsa", "East")
    assert table.said.endswith("+2 Battle value in all.")


def test_a_snekkar_fights_only_in_a_battle_in_a_region_that_touches_its_sea(table):
    with pytest.raises(Refusal, match="only in a battle"):
        table.spend("Åsa", "North")
    with pytest.raises(Refusal, match="No Snekkar is on a Sea that touches Inland"):
        table.battle("Inland")
    table.battle("Fell")
    with pytest.raises(Refusal, match="Sea that touches the battle for Fell"):
        table.spend("Bo", "East")
    with pytest.raises(Refusal, match="Bo has no Snekkar on North"):
        table.spend("Bo", "North")
    with pytest.raises(Refusal, match="End the battle for Fell first"):
        table.battle("Moor")


def test_a_house_number_changes_the_bonus(cast):
    cast.choose(battle_bonus=3)
    table = Table(cast)
    table.battle("Fell")
    table.spend("Åsa", "North")
    assert "+3 Battle value" in table.said


def test_undoing_a_move_spares_other_players_moves_but_not_what_was_gained_there(cast):
    table = Table(cast)
    table.do(sailing.sail, "Åsa", "Deep")
    voyage = cast.owner.last_action
    table.do(sailing.gather, "Åsa")
    table.gain("Åsa")
    table.sail("Bo", "Deep", "East")
    with pytest.raises(Refusal, match="Later actions stand in the way"):
        cast.owner.undo(voyage)
    cast.owner.undo(voyage, later_ones_too=True)
    assert (table.drakkar("Åsa"), table.snekkars("Åsa")) == ("North", {"North": 1})
    assert (table.drakkar("Bo"), table.snekkars("Bo")) == ("Deep", {"Deep": 1})
