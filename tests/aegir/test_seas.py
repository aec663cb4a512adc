"""Without a map, a play learns its Regions as it goes, and a slip can be put right."""

import pytest

from aegir import sheets
from aegir.actions import battles, naglfar, seas
from campaigns.writes.refusals import Refusal
from campaigns.writes.unit_of_work import Ticket
from tests.aegir.playing import Table
from tests.cast import text_of


@pytest.fixture
def table(cast):
    return Table(cast, mapped=False)


def sea(table, name):
    return table.board.sea(table.sea_id(name))


def test_events_and_runes_add_to_a_seas_regions(table):
    table.do(naglfar.resolve_event, "Fell", "North", ["Moor"])
    table.do(naglfar.resolve_event, "Cape", "North", ["Marsh"])
    table.do(naglfar.take_rune_action, "Bo", "North", hero_region="cape", regions=["Wood", "moor"])
    assert table.said.endswith("Every Army in Moor, Fell, Marsh, Cape and Wood loses 1.")


def test_regions_met_on_cards_are_named_but_not_taken_for_the_whole_coast(table):
    table.do(naglfar.resolve_event, "Fell", "North")
    table.do(naglfar.resolve_event, "Moor", "North")
    table.do(naglfar.describe_shores, ["Thor"], [])
    table.do(naglfar.resolve_event, "Inland")
    assert table.said.endswith(
        "Every Army in Fell and Moor, and in any other Region that touches North, loses 1."
    )


def test_an_event_in_a_known_region_finds_its_sea_or_asks_which(table):
    table.event("Fell")
    table.event("Marsh")
    table.do(naglfar.resolve_event, "fell")
    assert table.said == (
        "An Event in Fell brought Naglfar to North. Every Army in Fell and Moor loses 1."
    )
    with pytest.raises(Refusal, match="Moor touches North and East"):
        table.do(naglfar.resolve_event, "Moor")


def test_a_battle_uses_and_adds_to_what_is_known(table):
    table.do(naglfar.resolve_event, "Moor", "North")
    # East has a Snekkar, and nobody has said whether it touches Moor.
    assert sheets.regions_in_reach(table.board) == []
    table.do(battles.begin_battle, "moor", [table.sea_id("East")])
    assert [each.name for each in table.board.battle_seas] == ["North", "East"]
    table.do(battles.end_battle)
    assert sheets.regions_in_reach(table.board) == ["Moor"]


def test_a_battle_asks_before_it_adds_to_a_whole_list(table):
    table.event("Fell")
    with pytest.raises(Refusal, match="Cape is not among the Regions listed for North"):
        table.do(battles.begin_battle, "Cape", [table.sea_id("North")])


def test_known_regions_are_suggested(cast, table):
    table.do(naglfar.resolve_event, "Fell", "North")
    page = cast.owner.get(table.url)
    assert '<option value="Fell">' in page.content.decode()
    assert "Fell: to North" in text_of(page)


def test_a_sea_is_renamed_and_its_regions_are_corrected(cast, mapped):
    table = Table(cast, mapped=mapped)
    table.do(naglfar.resolve_event, "Fell", "North")
    fields = {"sea": table.sea_id("North"), "name": "Nord", "regions": "Fjell", "is_whole": "on"}
    assert cast.teammate.post(table.url, "correct_sea", **fields).status_code == 200
    assert (table.drakkar("Åsa"), sea(table, "Nord").regions) == ("Nord", ["Fjell"])


def test_a_mistyped_sea_joins_the_real_one_with_its_pieces_and_undo_parts_them(cast, table):
    table.sail("Bo", "Nroth", "East")
    table.do(naglfar.resolve_event, "Fell", "Nroth")
    table.do(naglfar.describe_shores, ["Thor"], [])
    before, slip = cast.state(), table.sea_id("Nroth")
    with pytest.raises(Refusal, match="North is already on the board"):
        table.do(seas.correct_sea, slip, "north", ["Fell"])
    table.do(seas.correct_sea, slip, "north", ["Fell"], ticket=Ticket(confirmed=True))
    assert (table.drakkar("Bo"), table.snekkars("Bo")) == ("North", {"North": 1})
    assert (table.naglfar, table.sea_id("Nroth")) == ("North", None)
    assert (sea(table, "North").known_regions, sea(table, "North").monuments) == (
        ["Fell"],
        ["Thor"],
    )
    cast.owner.undo()
    assert cast.state() == before


def test_only_an_empty_sea_is_removed(table):
    for name in ("North", "South"):
        with pytest.raises(Refusal, match=f"There are pieces on {name}"):
            table.do(seas.remove_sea, table.sea_id(name))
    table.sail("Bo", "North", "East")
    table.do(seas.remove_sea, table.sea_id("East"))
    assert [each.name for each in table.board.seas] == ["North", "South"]


def test_a_sea_stays_while_a_battle_is_fought_beside_it(table):
    table.battle("Marsh")
    table.spend("Bo", "East")
    table.sail("Bo", "North")
    with pytest.raises(Refusal, match="End the battle first"):
        table.do(seas.remove_sea, table.sea_id("East"))
