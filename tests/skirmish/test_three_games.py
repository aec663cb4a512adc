"""Three games that are only data. Expected values are worked out from the rules in `games.py`."""

import pytest

from campaigns.bands.actions import market, roster
from campaigns.games.actions import end_game
from campaigns.registry import system_of
from campaigns.rolls.throws import Throw
from campaigns.wizard import flow, rolls
from campaigns.writes.refusals import Refusal
from skirmish.actions import advances, corrections, table
from skirmish.rules.check import check
from tests.cast import text_of
from tests.skirmish.games import GAMES
from tests.skirmish.playing import Playing, change, confirmed, game_of, load


def band_of(cast, game):
    return Playing(load(cast, game).owner)


@pytest.mark.parametrize("game", ["", *GAMES])
def test_each_game_passes_the_check(cast, game):
    assert [each.text for each in check(game_of(load(cast, game))) if each.is_fault] == []


@pytest.mark.parametrize("game", ["ruins", "void"])
def test_the_result_step_can_be_left_with_or_without_deeds_to_count(cast, game):
    band = band_of(cast, game)
    band.hire(game_of(cast).profiles[0].slug)
    band.record_game()
    assert " Continue " in text_of(cast.owner.get(band.side.get_absolute_url()))


# Heroes and henchmen


def test_each_class_rolls_its_own_injury_table(cast):
    band = band_of(cast, "ruins")
    warden, hand = band.hire("warden"), band.hire("sellsword", "sword")
    band.fight([warden, hand])
    assert [roll.pending.table.dice for roll in band.rolls] == ["D66", "D6"]
    band.roll(23, 2)
    assert band.stats(warden) == "2 4 3 1"
    assert band.figure(hand).status == "dead"
    assert band.company.items == []


def test_an_injury_stops_at_the_floor_and_healing_gives_back_what_it_took(cast):
    band = band_of(cast, "ruins")
    warden = band.hire("warden")
    band.fight([warden])
    band.roll(16, 2, 22, 22)
    assert band.stats(warden) == "1 4 3 1"
    band.do(corrections.heal_injury, warden, "Bad leg", "A surgeon")
    assert band.stats(warden) == "2 4 3 1"


def test_a_change_of_type_takes_no_stat_past_its_ceiling(cast):
    band = band_of(cast, "ruins")
    hand = band.hire("sellsword")
    band.do(corrections.adjust_stat, hand, "blade", 1, "Training")
    band.do(corrections.change_type, hand, "duellist", "Promoted")
    assert band.stats(hand) == "4 5 3 1"


def test_losing_one_kind_of_gear_leaves_the_rest(cast):
    band = band_of(cast, "ruins")
    warden = band.hire("warden", "sword", "mail")
    band.fight([warden])
    band.roll(34)
    assert [item.name for item in band.company.items] == ["Mail"]


def test_a_row_with_no_effect_is_kept_as_a_note_on_the_figure_or_the_band(cast):
    band = band_of(cast, "ruins")
    warden = band.hire("warden")
    band.fight([warden])
    band.roll(36)
    assert band.figure(warden).notes == "Hates whoever did it."
    band.go_to("roll")
    band.roll(1)
    assert band.band.lore == "A map to a well."
    cast.owner.undo()
    assert band.band.lore == ""


def test_experience_is_for_taking_part_surviving_winning_and_deeds(cast):
    band = band_of(cast, "ruins")
    warden, hand, hound = band.hire("warden"), band.hire("sellsword"), band.hire("hound")
    band.fight([hand], deeds={(warden, "kill"): 2, (hound, "kill"): 1})
    band.roll(6)
    band.go_on()
    assert [band.figure(pk).experience for pk in (warden, hand, hound)] == [4 + 4 + 6, 3, 0]


def test_an_advance_is_due_at_each_total_of_the_class_past_the_starting_experience(cast):
    band = band_of(cast, "ruins")
    for profile in ("warden", "duellist", "sellsword"):
        band.hire(profile, name=profile)
    band.fight()
    band.go_on()
    # Each has gained 4: the warden passes 8, the duellist 2 and 4, and the sellsword not yet 5.
    assert [roll.figure_name for roll in band.rolls] == ["warden", "duellist", "duellist"]


def test_an_advance_that_cannot_be_taken_is_rolled_again(cast):
    band = band_of(cast, "ruins")
    duellist = band.hire("duellist")
    band.fight()
    band.go_on()
    band.roll(7, 5, 5, 12)
    reasons = [roll.outcome for roll in band.rolls if roll.status == "set_aside"]
    assert reasons == [
        ["Duellist 1 cannot improve Blade."],
        ["Duellist 1 has Parry, or may not learn it."],
    ]
    assert band.stats(duellist) == "4 5 3 2"


def test_a_choice_of_skills_is_rolled_again_once_none_is_left(cast):
    band = band_of(cast, "ruins")
    warden = band.hire("warden")
    band.do(corrections.add_skill, warden, "parry", "Known already")
    band.fight()
    band.go_on()
    band.roll(2)
    assert [roll.status for roll in band.rolls] == ["set_aside", "waiting"]


def test_the_player_chooses_between_results_and_among_skills(cast):
    band = band_of(cast, "ruins")
    duellist = band.hire("duellist")
    band.fight()
    band.go_on()
    band.roll(8)
    band.step(rolls.roll_next, Throw("picked", pick=1))
    band.roll(2)
    band.do(advances.choose_skill, duellist, "fleet")
    assert band.stats(duellist) == "5 5 4 1"
    with pytest.raises(Refusal, match="cannot choose Parry"):
        band.do(advances.choose_skill, duellist, "parry")


def test_loot_is_rolled_for_each_surviving_hero_and_once_more_for_a_win(cast):
    band = band_of(cast, "ruins")
    _, hurt, _ = band.hire("warden"), band.hire("duellist"), band.hire("sellsword")
    band.fight([hurt])
    band.roll(41)
    band.go_to("roll")
    assert len(band.rolls) == 2
    band.roll(3, 9, 6)
    assert band.balance == 400 - 120 + 45
    assert [item.name for item in band.company.stash] == ["Sword"]


def test_limits_factions_and_who_may_take_what(cast):
    band = band_of(cast, "ruins")
    warden, hand = band.hire("warden", "sword", "rope"), band.hire("sellsword")
    for action, *arguments, words in [
        (roster.hire, "prophet", "Prophet is of Cult, and Magpies is of Watch"),
        (roster.hire, "warden", "at most 1 of the type Warden"),
        (market.buy, "mail", hand, "Mail is only for: leader, hero"),
        (market.buy, "mail", warden, "may carry 2 items"),
    ]:
        with pytest.raises(Refusal, match=words):
            band.do(action, *arguments)
    assert band.company.lacks == ["The company needs at least 3 swordsmen in all."]
    band.do(roster.hire, "warden", ticket=confirmed())
    assert band.company.lacks == []


def test_resale_rounds_down_and_a_priced_skill_is_for_sale(cast):
    band = band_of(cast, "ruins")
    duellist = band.hire("duellist", "sword")
    band.fight(wins=False)
    band.go_on()
    band.roll(10)
    band.go_on()
    band.roll(1)
    band.go_on()
    band.do(market.sell, band.company.items[0].pk)
    band.do(advances.buy_skill, duellist, "fleet")
    assert band.balance == 400 - 35 - 11 + 5 - 40


@pytest.mark.parametrize(
    ("game", "hires", "rating"),
    [
        ("ruins", [("warden", "sword"), ("hound",)], 5 + 4 + 5),
        ("void", [("pilot", "rifle"), ("gunner",)], 12 + 9 + 15),
    ],
)
def test_the_rating_is_summed_as_the_game_says(cast, game, hires, rating):
    band = band_of(cast, game)
    for hire in hires:
        band.hire(*hire)
    system = system_of(cast.campaign)
    assert system.roster(band.band).value == system.values(cast.campaign)[band.id] == rating


def test_the_play_screen_fills_in_the_result(cast):
    band = band_of(cast, "ruins")
    prophet, hand = band.hire("prophet"), band.hire("sellsword")
    game = band.start_game()
    for figure in (prophet, hand):
        cast.owner.do(table.change_health, game.pk, figure, -1)
    cast.owner.do(table.count_deed, game.pk, prophet, "kill", 1)
    cast.owner.do(end_game, game.pk, "draw")
    band.report()
    assert [roll.figure for roll in band.rolls] == [hand]
    band.roll(6)
    band.go_on()
    assert band.figure(prophet).experience == 4 + 2 + 3


# A crew


def test_income_and_upkeep_in_money_and_in_a_resource(cast):
    band = band_of(cast, "void")
    band.hire("pilot"), band.hire("gunner")
    assert band.resources == {"Fuel": 6, "Parts": 0, "Fame": 1}
    band.fight(objectives=2)
    band.roll(4)
    assert band.balance == 33 + 10 + 7 + 40
    band.go_to("market")
    assert band.balance == 90 - 2 - 6
    assert band.resources["Fuel"] == 2


def test_upkeep_takes_what_there_is_and_says_what_is_unpaid(cast):
    band = band_of(cast, "void")
    band.hire("pilot")
    band.do(corrections.set_resource, "fuel", 1, "A leak")
    band.fight()
    band.go_to("market")
    assert band.resources["Fuel"] == 0
    assert (
        "Burn: paid 1 Fuel. 3 more could not be paid: see what your rules say." in cast.chronicle()
    )


def test_d100_rolls_for_each_objective_move_three_resources(cast):
    band = band_of(cast, "void")
    band.hire("pilot")
    band.fight(objectives=1)
    band.go_to("roll")
    band.roll(100, 30, 3, 31, 70)
    assert band.resources == {"Fuel": 2 + 4, "Parts": 3, "Fame": 0}


def test_a_chosen_advance_waits_until_it_is_taken(cast):
    band = band_of(cast, "void")
    pilot = band.hire("pilot")
    band.fight()
    band.go_to("advances")
    with pytest.raises(Refusal, match="cannot take that advance"):
        band.step(advances.advance, pilot, stat="speed")
    band.go_on()
    with pytest.raises(Refusal, match="Save the Travel step first"):
        band.step(flow.next_step)
    band.go_on()
    band.fight()
    band.go_to("advances")
    band.step(advances.advance, pilot, stat="combat")
    assert band.stats(pilot) == '5" +1'
    with pytest.raises(Refusal, match="cannot take that advance"):
        band.step(advances.advance, pilot, skill="medic")


# Lower is better


def test_gear_sets_or_lowers_a_target_number(cast):
    band = band_of(cast, "gutter")
    boss, runt = band.hire("boss", "scope"), band.hire("runt", "vest")
    assert (band.stats(boss), band.stats(runt)) == ("2+ 5+", "6+ 4+")
    assert [line.trend for line in band.card(boss).stats] == ["up", ""]


def test_an_injury_raises_a_target_number_as_far_as_its_ceiling(cast):
    band = band_of(cast, "gutter")
    boss, runt = band.hire("boss"), band.hire("runt")
    band.fight([boss, runt])
    band.go_on()
    band.roll(4, 9)
    assert (band.stats(boss), band.stats(runt)) == ("4+ 5+", "6+ –")
    assert band.card(boss).stats[0].trend == "down"


def test_advances_are_bought_with_experience_chosen_or_rolled(cast):
    band = band_of(cast, "gutter")
    boss, runt = band.hire("boss"), band.hire("runt")
    band.fight()
    band.go_on()
    with pytest.raises(Refusal, match="cannot take that advance"):
        band.step(advances.advance, boss, skill="kingpin")
    band.step(advances.advance, boss, stat="shoot")
    band.step(advances.advance, runt)
    band.roll(14)
    assert (band.stats(boss), band.stats(runt)) == ("2+ 5+", "5+ –")
    assert (band.card(boss).role, band.card(boss).value) == ("Boss, 1 of 5 XP left", 120)
    with pytest.raises(Refusal, match="cannot take that advance"):
        band.step(advances.advance, boss, stat="save")


def test_an_advance_can_be_priced_in_money(cast):
    band = band_of(cast, "gutter")
    change(cast, game_of(cast).experience, price=150, paid_in="money")
    boss = band.hire("boss")
    band.fight()
    band.go_on()
    band.step(advances.advance, boss, stat="save")
    assert (band.balance, band.figure(boss).experience_left) == (50, 5)
    with pytest.raises(Refusal, match="cannot take that advance"):
        band.step(advances.advance, boss, stat="save")
