import pytest

from campaigns.wizard import flow, rolls
from campaigns.writes.refusals import Refusal
from clans.actions import injuries, roster
from clans.models import Raid


@pytest.fixture
def bondi(ravens):
    return ravens.hire("bondi", "spear", name="Orm")


def spend(ravens, item):
    ravens.step(injuries.spend_remedy, ravens.rolls[0].pk, item)


def survivors(ravens):
    ravens.go_to("raid")
    return [name for name, _ in Raid.objects.get(side=ravens.side_id).survivors]


def test_only_the_removed_roll_and_with_none_the_step_is_passed_by(ravens, bondi):
    ravens.hire("bondi")
    ravens.fight(removed=[bondi])
    assert [roll.figure for roll in ravens.rolls] == [bondi]
    ravens.finish()
    ravens.fight()
    assert ravens.side.step == "raid"


@pytest.mark.parametrize(("ruling", "hall"), [("hall", ["Spear"]), ("lost", [])])
def test_the_gear_of_the_dead_is_an_option(cast, ravens, bondi, ruling, hall):
    cast.choose(r4=ruling)
    ravens.fight(removed=[bondi])
    ravens.roll(3)
    assert [warrior.name for warrior in ravens.sheet.gone] == ["Orm"]
    assert ([item.name for item in ravens.clan.items], ravens.sheet.value) == (hall, 0)


def test_timidity_stacks_and_below_zero_removes_the_warrior(ravens, bondi):
    for will, status in ((1, "active"), (0, "active"), (-1, "left")):
        ravens.fight(removed=[bondi])
        ravens.roll(4, 8)
        assert (ravens.stat(bondi, "dr"), ravens.warrior(bondi).status) == (will, status)
        ravens.finish()
    assert ravens.hall == ["Spear"]


@pytest.mark.parametrize(("stat", "rating", "roll"), [("sp", 1, 2), ("ra", 0, 5), ("mn", None, 10)])
def test_an_injury_that_cannot_lower_its_stat_records_no_stage(ravens, bondi, stat, rating, roll):
    ravens.set_rating(bondi, stat, rating)
    ravens.fight(removed=[bondi])
    ravens.roll(5, roll)
    assert (ravens.stat(bondi, stat), ravens.card(bondi).injuries) == (rating, {})


def test_a_recovering_warrior_misses_one_game_and_is_back_when_its_post_game_ends(ravens, bondi):
    ravens.fight(removed=[bondi])
    ravens.roll(6)
    ravens.finish()
    ravens.record_game()
    with pytest.raises(Refusal, match="Orm had to miss this game"):
        ravens.report(removed=[bondi])
    ravens.report()
    ravens.go_to("market")
    assert [warrior.name for warrior in ravens.sheet.recovering] == ["Orm"]
    ravens.finish()
    assert ravens.sheet.recovering == []


def test_a_full_recovery_does_not_make_a_survivor(ravens, bondi):
    ravens.fight(removed=[bondi])
    ravens.roll(12)
    assert survivors(ravens) == []


def test_a_healers_kit_adds_one_and_only_one_is_spent_on_a_roll(ravens, bondi):
    stored, carried = ravens.give("healers-kit"), ravens.give("healers-kit", bondi)
    ravens.fight(removed=[bondi])
    spend(ravens, carried)
    with pytest.raises(Refusal, match="at most one bonus"):
        spend(ravens, stored)
    ravens.roll(3, 4)
    assert (ravens.card(bondi).injuries, ravens.hall) == ({"Maimed Arm": "house"}, ["Healer's Kit"])


def test_an_eitr_vial_revives_with_no_roll_and_makes_a_survivor(ravens, bondi):
    vial = ravens.give("eitr-vial")
    ravens.fight(removed=[bondi])
    spend(ravens, vial)
    assert ([roll.status for roll in ravens.rolls], ravens.hall) == (["skipped"], [])
    assert survivors(ravens) == ["Orm"]


def test_by_default_a_remedy_comes_too_late_after_the_roll(ravens, bondi):
    kit = ravens.give("healers-kit")
    ravens.fight(removed=[bondi])
    ravens.roll(7)
    with pytest.raises(Refusal, match="before the Injury roll"):
        spend(ravens, kit)


class TestRemediesAfterTheRoll:
    @pytest.fixture(autouse=True)
    def after(self, cast):
        cast.choose(r18="after")

    def test_roll_all_stops_at_a_result_that_a_kit_would_change(self, ravens, bondi):
        kit = ravens.give("healers-kit")
        ravens.fight(removed=[bondi, ravens.hire("bondi")])
        ravens.step(rolls.roll_all, faces=[3, 4])
        assert [roll.status for roll in ravens.rolls] == ["held", "waiting"]
        with pytest.raises(Refusal, match="still rolls"):
            ravens.step(flow.next_step)
        spend(ravens, kit)
        assert ravens.rolls[0].result.row.label == "Full recovery"
        assert ravens.sheet.recovering == []

    def test_a_result_that_a_kit_would_not_change_is_not_held(self, ravens, bondi):
        ravens.give("healers-kit")
        ravens.fight(removed=[bondi])
        ravens.roll(6)
        assert ravens.rolls[0].status == "applied"

    def test_a_revived_warrior_suffers_no_result(self, ravens, bondi):
        vial = ravens.give("eitr-vial")
        ravens.fight(removed=[bondi])
        ravens.roll(2)
        spend(ravens, vial)
        assert survivors(ravens) == ["Orm"]

    def test_a_result_can_be_accepted(self, ravens, bondi):
        ravens.give("eitr-vial")
        ravens.fight(removed=[bondi])
        ravens.roll(2)
        ravens.step(injuries.accept_injury, ravens.rolls[0].pk)
        assert (ravens.warrior(bondi).status, ravens.hall) == ("dead", ["Eitr Vial", "Spear"])


def test_a_clan_whose_jarl_died_is_warned_and_may_name_a_leader_or_hire(ravens, bondi):
    jarl = ravens.hire("jarl")
    with pytest.raises(Refusal, match="only one Jarl"):
        ravens.do(roster.name_leader, bondi)
    ravens.fight(removed=[jarl])
    ravens.roll(2)
    ravens.finish()
    assert "no Jarl" in ravens.sheet.warnings[0]
    ravens.do(roster.name_leader, bondi)
    assert "no Jarl" not in " ".join(ravens.sheet.warnings)
    assert ravens.stat(bondi, "ap") == 2
    ravens.hire("jarl")
    assert not ravens.warrior(bondi).leads
