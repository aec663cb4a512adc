import pytest

from campaigns.bands.actions import market
from campaigns.writes.refusals import Refusal
from clans.actions import corrections, improvement, injuries
from tests.clans.playing import SWORD


@pytest.fixture
def bondi(ravens):
    return ravens.hire("bondi", SWORD, "heavy-armor", name="Orm")


def next_phase(ravens, **result):
    if ravens.side_id:
        ravens.finish()
    ravens.fight(**result)
    ravens.go_to("improvement")


def cost(ravens, action, *arguments):
    before = ravens.glory
    ravens.step(action, *arguments)
    return before - ravens.glory


def train(ravens, warrior, thing):
    return cost(ravens, improvement.raise_rating, warrior, thing)


def test_ma_from_2_to_3_costs_20(ravens, bondi):
    next_phase(ravens)
    assert (train(ravens, bondi, "ma"), ravens.stat(bondi, "ma")) == (20, 3)
    next_phase(ravens)
    assert train(ravens, bondi, "ma") == 30


def test_the_price_counts_injuries_and_not_gear(ravens, bondi):
    ravens.do(corrections.add_injury, bondi, "Lamed", "Test")
    next_phase(ravens)
    assert (train(ravens, bondi, "sp"), train(ravens, bondi, "rs")) == (40, 10)


def test_a_stat_st_or_ability_of_zero_costs_10(ravens):
    berserker = ravens.hire("berserker", "sling")
    ravens.set_rating(berserker, "ability:Terrifying", 0)
    next_phase(ravens)
    things = ("ra", "st:sling", "ability:Terrifying")
    assert [train(ravens, berserker, thing) for thing in things] == [10, 10, 10]


def test_a_dash_an_unrated_ability_and_one_from_gear_cannot_be_raised(ravens):
    huskarl = ravens.hire("huskarl")
    ravens.give("aegishjalmr", huskarl)
    ravens.set_rating(huskarl, "ra", None)
    next_phase(ravens)
    for thing in ("ra", "ability:Brace", "ability:Terrifying"):
        with pytest.raises(Refusal, match=r"cannot be raised|nothing like that"):
            train(ravens, huskarl, thing)


def test_a_warrior_raises_at_most_three_things_each_by_one(ravens, bondi):
    next_phase(ravens)
    train(ravens, bondi, "ma")
    with pytest.raises(Refusal, match="Already raised"):
        train(ravens, bondi, "ma")
    train(ravens, bondi, "df")
    train(ravens, bondi, "dr")
    with pytest.raises(Refusal, match="at most 3"):
        train(ravens, bondi, "mn")


def test_stat_and_st_raises_give_rank_and_five_ranks_give_one_hp(ravens):
    skald = ravens.hire("skald", "spear")
    next_phase(ravens)
    for thing in ("ma", "st:spear", "ability:Taunt"):
        train(ravens, skald, thing)
    assert (ravens.card(skald).fighter.rank, ravens.card(skald).abilities[1]) == (2, "Taunt (3)")
    next_phase(ravens)
    for thing, health in (("ra", 2), ("df", 2), ("dr", 3)):
        train(ravens, skald, thing)
        assert ravens.stat(skald, "hp") == health


def test_an_st_raise_belongs_to_the_warrior_with_that_kind_of_weapon(ravens, bondi):
    other = ravens.hire("bondi")
    sword = ravens.card(bondi).items[0].id
    next_phase(ravens)
    assert train(ravens, bondi, f"st:{SWORD}") == 20
    ravens.do(market.move, sword, other)
    ravens.give(f"enchanted-{SWORD}", bondi)
    ravens.give("gramr", bondi)
    assert [line.value for line in ravens.card(other).strengths] == ["2"]
    assert [line.value for line in ravens.card(bondi).strengths] == ["4", "5"]
    next_phase(ravens)
    assert (train(ravens, bondi, f"st:{SWORD}"), train(ravens, bondi, "st:gramr")) == (30, 50)


def test_the_removed_and_the_recovering_are_out_healing_but_the_absent_are_not(ravens, bondi):
    absent = ravens.hire("bondi")
    ravens.fight(removed=[bondi], absent=[absent])
    ravens.roll(6)
    ravens.go_to("improvement")
    assert train(ravens, absent, "ma") == 20
    with pytest.raises(Refusal, match="Orm was removed from play in this game"):
        train(ravens, bondi, "ma")
    next_phase(ravens)
    with pytest.raises(Refusal, match="Orm is still recovering"):
        train(ravens, bondi, "ma")


def test_a_revived_warrior_may_improve(ravens, bondi):
    vial = ravens.give("eitr-vial")
    ravens.fight(removed=[bondi])
    ravens.step(injuries.spend_remedy, ravens.rolls[0].pk, vial)
    ravens.go_to("improvement")
    assert train(ravens, bondi, "ma") == 20


def test_buying_ap_and_hp_is_an_option(cast, ravens, bondi):
    next_phase(ravens)
    assert train(ravens, bondi, "ap") == 20
    cast.choose(r17="cannot")
    with pytest.raises(Refusal, match="AP and HP cannot be bought"):
        train(ravens, bondi, "hp")


@pytest.mark.parametrize(("ruling", "value"), [("left-out", 75), ("counted", 95)])
def test_counting_improvements_in_value_is_an_option(cast, ravens, bondi, ruling, value):
    cast.choose(r2=ruling)
    next_phase(ravens)
    train(ravens, bondi, "ma")
    assert (ravens.card(bondi).value, ravens.card(bondi).fighter.improvement_spend) == (value, 20)


def test_a_power_goes_from_6_to_3_for_75_then_is_imprinted_and_can_be_found_again(ravens, bondi):
    ravens.do(corrections.add_power, "battle-dance", "Test")
    power = ravens.clan.powers[0].pk
    next_phase(ravens)
    assert [cost(ravens, improvement.lower_power, power) for _ in range(3)] == [30, 25, 20]
    with pytest.raises(Refusal, match="at most 3 times"):
        ravens.step(improvement.lower_power, power)
    next_phase(ravens)
    assert [cost(ravens, improvement.lower_power, power) for _ in range(2)] == [15, 10]
    with pytest.raises(Refusal, match="choose the warrior"):
        ravens.step(improvement.lower_power, power)
    assert cost(ravens, improvement.lower_power, power, bondi) == 5
    assert ravens.clan.listed_powers == []
    assert [each.name for each in ravens.card(bondi).imprints] == ["Battle Dance"]
    ravens.finish()
    ravens.fight()
    ravens.roll(51, 41)
    assert [(each.name, each.cost) for each in ravens.clan.listed_powers] == [("Battle Dance", 6)]


def test_nothing_is_raised_outside_the_improvement_step(ravens, bondi):
    ravens.fight()
    with pytest.raises(Refusal, match="not at that step"):
        train(ravens, bondi, "ma")
