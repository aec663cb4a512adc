from fractions import Fraction

import pytest
from django.urls import reverse

from campaigns.games.actions import end_game
from campaigns.models import Entry, Kind
from campaigns.rolls.throws import Throw
from campaigns.writes.refusals import Refusal
from encounters.actions import creatures, rounds
from encounters.rules.content import Creature, CreatureStats
from encounters.rules.rounds import arrival_chance, arrival_roll, opposite
from tables.engine.effects import GainCurrency, RollOn
from tables.packs import shipped_pack
from tests.cast import text_of
from tests.encounters.playing import Night, real
from tests.factories import RowFactory, TableFactory


def test_a_creature_arrives_on_eight_or_more_never_in_round_one_and_always_from_seven():
    rules = shipped_pack("ragnarok")
    chances = [arrival_chance(arrival_roll(rules, number)) for number in range(1, 10)]
    assert chances == [Fraction(sixths, 6) for sixths in (0, 1, 2, 3, 4, 5, 6, 6, 6)]


def test_the_worked_example_a_four_in_round_four_and_then_a_three_brings_the_third_pick(night):
    night.drafted().go_to(4)
    assert "3 in 6 (50%) that a creature arrives" in night.page
    night.roll(4, 3)
    assert night.on_table == ["Eotin"]


def test_a_total_of_seven_brings_nothing(night):
    night.drafted().go_to(4).roll(3)
    assert night.on_table == []
    assert "Round 4 · End Phase No creature arrives" in night.page


def test_each_face_of_the_deployment_die_has_its_place(night):
    night.drafted().go_to(2)
    for face in range(1, 7):
        night.roll(6, face, face)
        assert f'data-where="{night.newest.where}"' in night.person.get(night.url).text
        night.do(rounds.end_round)
    assert [arrival.where for arrival in night.encounter.arrivals] == [
        *("own_zone", "own_zone", "left_edge", "right_edge", "opposite_zone", "any_edge")
    ]


@pytest.mark.parametrize("players", [1, 3])
def test_with_nobody_opposite_a_five_is_the_far_edge(cast, players):
    night = Night(cast, players).drafted().go_to(2)
    night.roll(6, 1, 5)
    assert "The far edge, since nobody sits opposite. house" in night.page


def test_the_seat_opposite_is_half_way_round():
    assert [opposite("abcd", seat) for seat in "abcd"] == ["c", "d", "a", "b"]
    assert opposite("ab", "b") == "a"


def test_whoever_taps_is_the_roller_unless_another_was_named(cast, night):
    ravens, wolves = night.drafted().sides
    cast.teammate.do(rounds.roll_hq, night.game.pk)
    assert night.encounter.round.roller_id == wolves
    night.go_to(2)
    cast.teammate.do(rounds.name_roller, night.game.pk, ravens)
    cast.teammate.do(rounds.roll_hq, night.game.pk, real(6))
    assert night.encounter.round.roller_id == ravens
    with pytest.raises(Refusal, match="One player makes all"):
        night.do(rounds.name_roller, wolves)


def test_a_deployed_entry_is_rolled_again_and_a_half_rolled_phase_survives_a_reload(night):
    night.drafted().bring(2).roll(6, 2)
    assert "Entry 2 has already been deployed." in night.page
    assert "Roll for the creature" in night.page
    night.roll(5)
    assert night.on_table == ["Wolf", "Hel Hound"]
    with pytest.raises(Refusal, match="still has a roll"):
        night.do(rounds.end_round)


def test_a_deployed_entry_cannot_be_picked_by_hand(night):
    night.drafted().bring(2).roll(6)
    with pytest.raises(Refusal, match="already been deployed"):
        night.do(rounds.roll_hq, Throw("picked", pick=2))


def test_one_tap_of_the_apps_dice_rolls_the_whole_phase(night):
    night.drafted().bring(2).do(rounds.roll_hq, faces=(5, 2, 2, 6, 3))
    assert (night.on_table, night.newest.where) == (["Wolf", "Stag"], "left_edge")
    assert [roll.natural for roll in night.encounter.round.rolls] == [5, 2, 2, 6, 3]
    with pytest.raises(Refusal, match="has been rolled"):
        night.do(rounds.roll_hq)


def test_repeated_picks_are_separate_entries(night):
    assert night.drafted(["wolf"] * 6).bring(1, 4).on_table == ["Wolf", "Wolf"]


def test_with_the_pool_exhausted_nothing_is_rolled(night):
    night.drafted().bring(1, 2, 3, 4, 5)
    night.destroy()
    night.bring(6)
    assert "Round 8 · End Phase No entry is left in the pool" in night.page
    with pytest.raises(Refusal):
        night.do(rounds.roll_hq)
    night.do(rounds.end_round)
    assert night.rolls_on("encounter-arrival") == 7


@pytest.mark.parametrize(("option", "on_table"), [(None, []), ("returns", ["Eotin"])])
def test_a_destroyed_entry_stays_used_unless_the_campaign_lets_it_return(
    cast, night, option, on_table
):
    cast.choose(e2=option)
    night.drafted().bring(3).destroy()
    night.roll(6, 3)
    assert night.on_table == on_table


def test_a_death_cannot_be_undone_alone_once_the_entry_has_returned(cast, night):
    cast.choose(e2="returns")
    night.drafted().bring(3).destroy()
    death = night.person.last_action
    night.roll(6, 3)
    with pytest.raises(Refusal, match="Later actions stand in the way"):
        night.person.undo(death)


def test_a_pool_that_runs_out_in_the_middle_of_a_phase_lets_the_round_go_on(cast, night):
    cast.choose(e2="returns", pool_size=1)
    night.drafted(["bear"]).go_to(2).roll(6, 1, 1)
    night.destroy()
    night.go_to(3).roll(6)
    cast.choose(e2="used")
    night.do(rounds.roll_hq)
    assert (night.on_table, night.encounter.round.waiting) == ([], [])


def test_a_house_table_may_chain_and_its_other_effects_are_left_to_the_players(cast, night):
    def one_row(slug, label, *effects):
        row = RowFactory(low=None, high=None, label=label, effects=effects)
        return TableFactory(slug=slug, name=slug, rows=(row,))

    cast.house_rule(one_row("moods", "Hungry", GainCurrency(amount=5)))
    cast.house_rule(one_row("encounter-deployment", "In the middle", RollOn(table="moods")))
    night.drafted().go_to(7).do(rounds.roll_hq)
    assert (night.newest.place, night.newest.where) == ("In the middle.", "")
    assert night.encounter.round.rolls[-1].label == "Hungry"
    assert cast.chronicle()[-1] == "Left to the players: Gains 5 Glory."


def test_a_campaign_with_app_dice_only_takes_no_real_die_in_a_round(cast, night):
    night.drafted()
    cast.set(app_dice_only=True)
    with pytest.raises(Refusal, match="app's dice only"):
        night.roll(6)
    assert "Real dice" not in night.person.get(night.url).text


def test_either_player_can_undo_a_roll_and_all_that_came_of_it(cast, night):
    before = night.drafted().go_to(7).cast.state()
    night.do(rounds.roll_hq)
    roll = night.person.last_action
    night.destroy()
    night.do(rounds.end_round)
    cast.teammate.undo(roll, later_ones_too=True)
    assert cast.state() == before


def test_a_creature_counts_down_its_hp_or_without_stats_counts_up_its_damage(cast, night):
    bear = cast.rules.find(Creature, "bear")
    cast.house_rule(bear.model_copy(update={"stats": CreatureStats(hp=3)}))
    for arrival in night.drafted().bring(1, 2).encounter.arrivals:
        night.do(creatures.change_hp, arrival.pk, -5)
        night.do(creatures.change_hp, arrival.pk, 1)
    taps = list(Entry.objects.all())[-4:]
    assert [entry.text for entry in taps if entry.quiet] == [
        "The Bear has 0 of 3 HP.",
        "The Bear has 1 of 3 HP.",
        "The Wolf has taken 5 damage.",
        "The Wolf has taken 4 damage.",
    ]


def test_a_slaying_is_a_deed_of_the_warrior_and_of_their_clan(night):
    wolves = night.clans[1]
    hero = wolves.hire("bondi", name="Åsa O'Brien")
    night.drafted().bring(3).destroy(hero)
    deed = Entry.objects.get(kind=Kind.DEED, quiet=False)
    assert deed.text == "Åsa O'Brien of Wolves slew the Eotin in round 3."
    assert (deed.figure, deed.band_id, deed.game_id) == (hero, wolves.id, night.game.pk)
    night.do(end_game, "draw")
    assert "Arrived in round 2; destroyed by Åsa O'Brien of Wolves." in night.page
    assert deed.text in text_of(night.person.get(reverse("saga", args=[night.cast.campaign_id])))


def test_a_slayer_may_be_a_whole_clan_but_not_a_stranger(night):
    night.drafted().bring(1)
    with pytest.raises(Refusal, match="not in this game"):
        night.destroy(night.game.pk)
    night.destroy(night.sides[0])
    assert Entry.objects.get(kind=Kind.DEED).text == "Ravens slew the Bear in round 3."


def test_a_creature_removed_from_play_is_no_deed_and_cannot_then_be_destroyed(night):
    bear = night.drafted().bring(1).newest.pk
    night.do(creatures.remove_from_play, bear)
    with pytest.raises(Refusal, match="no longer on the table"):
        night.do(creatures.destroy, bear)
    assert not Entry.objects.filter(kind=Kind.DEED).exists()


def test_nothing_is_rolled_once_the_game_has_ended(night):
    night.drafted().do(end_game, "draw")
    with pytest.raises(Refusal, match="has ended"):
        night.do(rounds.roll_hq)
