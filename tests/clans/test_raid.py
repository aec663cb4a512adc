import pytest

from campaigns.rolls.throws import Throw
from campaigns.wizard import rolls
from campaigns.writes.refusals import Refusal
from clans.actions import corrections, market, raid
from clans.rules.content import GodPower
from tests.clans import book
from tests.clans.playing import SWORD
from tests.factories import ItemFactory

RUMORS = "legends-and-rumors"
LEGENDS = [name.lower().replace(" ", "-") for name, _ in book.LEGENDARY.values()]


@pytest.fixture
def three_bondi(ravens):
    hired = [ravens.hire("bondi", SWORD, "light-leathers", "shield") for _ in range(3)]
    ravens.set_glory(0)
    return hired


def statuses(ravens):
    return [(roll.pending.table.slug, roll.status) for roll in ravens.rolls]


def test_three_surviving_bondi_worth_210_roll_three_times(ravens, three_bondi):
    ravens.fight()
    assert (ravens.sheet.value, len(ravens.rolls)) == (210, 3)


def test_the_removed_and_the_absent_are_not_survivors(ravens, three_bondi):
    ravens.fight(removed=three_bondi[:1], absent=three_bondi[1:2])
    ravens.go_to("raid")
    assert len(ravens.rolls) == 1


def test_items_used_up_in_the_game_are_gone_before_the_rolls_are_counted(ravens):
    bondi = ravens.hire("bondi")
    ravens.fight(used=[ravens.give("eitr-vial", bondi)], glory=25)
    assert (len(ravens.rolls), ravens.clan.items, ravens.glory) == (1, [], 775)


def test_glory_goes_to_the_clan_and_finds_to_the_treasure_hall(ravens, three_bondi):
    ravens.fight()
    ravens.roll(25, 9, 46, 43, 66, 66, 55, 33)
    assert (ravens.glory, ravens.hall) == (20 + 15 + 20, ["Healer's Kit", "Rhinegold Ulfbert"])
    assert [(power.name, power.cost) for power in ravens.clan.powers] == [("Dwell in Darkness", 9)]


def test_the_chronicle_says_how_each_roll_was_made(cast, ravens, three_bondi):
    ravens.fight()
    ravens.step(rolls.roll_next, faces=[1, 2])
    ravens.roll(13)
    ravens.step(rolls.roll_next, Throw("picked", pick=11))
    assert cast.chronicle()[-3:] == [
        "Raid (D66 12, app dice): Nothing.",
        "Raid (D66 13, real dice): Nothing.",
        "Raid (picked by hand): Nothing.",
    ]


def test_roll_all_makes_every_roll_and_follow_up(ravens, three_bondi):
    ravens.fight()
    ravens.step(rolls.roll_all, faces=[6, 2, 3, 4, 1, 4, 3, 1, 6, 5])
    assert (ravens.glory, ravens.hall) == (5, ["Gridarvolr", "Yew Bow"])
    assert {status for _, status in statuses(ravens)} == {"applied"}


@pytest.mark.parametrize(("ruling", "roll"), [("step", 22), ("add", 21)])
def test_legends_and_rumors_adds_two_to_the_raid_roll_alone(cast, ravens, ruling, roll):
    cast.choose(r6=ruling)
    skald = ravens.hire("skald")
    first, second = ravens.give(RUMORS, skald), ravens.give(RUMORS, skald)
    ravens.fight()
    ravens.step(raid.spend_bonus, first)
    with pytest.raises(Refusal, match="cannot be spent now"):
        ravens.step(raid.spend_bonus, second)
    ravens.roll(16, 4)
    assert (ravens.rolls[0].result.roll, ravens.hall) == (roll, ["Ration"])
    # Worth 110 as the Raid opened, and 90 now: the second roll stands.
    assert statuses(ravens)[-1] == ("raid", "waiting")


def test_legends_and_rumors_must_come_from_a_survivor(ravens):
    hurt = ravens.hire("bondi")
    items = [ravens.give(RUMORS, hurt), ravens.give(RUMORS)]
    ravens.fight(removed=[hurt])
    ravens.go_to("raid")
    for item in items:
        with pytest.raises(Refusal, match="A survivor spends"):
            ravens.step(raid.spend_bonus, item)


class TestDraupnir:
    def test_every_result_is_seen_before_any_is_applied(self, ravens, three_bondi):
        ravens.give("draupnir", three_bondi[0])
        ravens.fight()
        ravens.step(rolls.roll_all, faces=[1, 4, 2, 5, 1, 1])
        assert (statuses(ravens), ravens.glory) == ([("raid", "held")] * 3, 0)
        ravens.step(raid.keep_results)
        assert ravens.glory == 25
        assert ("usable-items", "waiting") in statuses(ravens)

    @pytest.mark.parametrize(("kept", "glory"), [(0, 5), (1, 20)])
    def test_one_is_rerolled_with_its_bonus_and_either_is_kept(
        self, cast, ravens, three_bondi, kept, glory
    ):
        ravens.give("draupnir", three_bondi[0])
        rumors = ravens.give(RUMORS, three_bondi[0])
        ravens.fight()
        ravens.step(raid.spend_bonus, rumors)
        ravens.roll(12)
        with pytest.raises(Refusal, match="once every Raid Table result is in"):
            ravens.step(raid.reroll, ravens.rolls[0].pk)
        ravens.roll(11, 11)
        ravens.step(raid.reroll, ravens.rolls[0].pk)
        ravens.roll(23)
        with pytest.raises(Refusal, match="Choose which"):
            ravens.step(raid.keep_results)
        ravens.step(raid.keep_results, ravens.rolls[kept].pk)
        assert ravens.glory == glory
        assert not any(roll.is_held for roll in ravens.rolls)
        assert any(f"Kept for Raid roll 1: {glory} Glory" in line for line in cast.chronicle())

    def test_it_does_nothing_unless_a_survivor_wears_it(self, ravens, three_bondi):
        ravens.give("draupnir")
        ravens.fight()
        ravens.roll(14)
        assert ravens.glory == 5

    def test_a_house_item_with_its_effect_works_like_it(self, cast, ravens, three_bondi):
        cast.house_rule(ItemFactory(slug="coin", name="Lucky Coin", raid_rerolls=1))
        ravens.give("coin", three_bondi[0])
        ravens.fight()
        ravens.roll(14)
        assert ravens.rolls[0].is_held


def test_a_legendary_item_that_any_clan_holds_is_rerolled_for_all_to_see(cast, ravens, wolves):
    wolves.give("gramr")
    ravens.give("mjolnir")
    ravens.fight()
    ravens.roll(61, 10, 12, 2)
    assert ravens.hall == ["Fotbiter", "Mjolnir"]
    assert [roll.outcome for roll in ravens.rolls[1:3]] == [
        ["Gramr is already held by Iron Wolves."],
        ["Mjolnir is already held by Frost Ravens."],
    ]


def test_after_a_forced_reroll_the_app_can_roll_among_the_results_left(ravens, wolves):
    for legend in LEGENDS[1:]:
        wolves.give(legend)
    ravens.fight()
    ravens.roll(61, 7)
    ravens.step(rolls.roll_next, Throw("among_left"))
    assert ravens.hall == ["Fotbiter"]


def test_with_all_eleven_held_the_roll_is_on_magic_items(ravens, wolves):
    for legend in LEGENDS:
        wolves.give(legend)
    ravens.fight()
    ravens.roll(61, 65)
    assert ravens.hall == ["Eitr Vial"]


def test_a_discarded_legendary_item_can_be_found_again(ravens, wolves):
    wolves.do(market.discard, wolves.give("gramr"))
    ravens.fight()
    ravens.roll(61, 10)
    assert ravens.hall == ["Gramr"]


def test_a_power_that_the_clan_has_is_rerolled_but_a_rivals_is_not(ravens, wolves):
    ravens.do(corrections.add_power, "touch-of-life", "Test")
    wolves.do(corrections.add_power, "fly-true", "Test")
    ravens.fight()
    ravens.roll(51, 11, 64, 56)
    assert [power.name for power in ravens.clan.powers] == ["Fly True", "Touch of Life"]


def test_with_every_power_held_nothing_is_gained(cast, ravens):
    for power in cast.rules.every(GodPower):
        ravens.do(corrections.add_power, power.slug, "Test")
    ravens.fight()
    ravens.roll(51)
    assert statuses(ravens) == [("raid", "applied"), ("god-powers", "skipped")]
    assert len(ravens.clan.powers) == 30
