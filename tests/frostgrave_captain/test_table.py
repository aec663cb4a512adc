import pytest

from frostgrave_captain.actions import table
from tests.cast import text_of
from tests.frostgrave_captain.playing import refused

NIGGLE = "Niggling Injury"


def game_page(band):
    return text_of(band.person.get(f"/games/{band.game_id}/"))


def test_the_counters_fill_in_the_post_game(band, captain):
    band.start_game()
    for deed, by in (
        ("captain-soldiers", 3),
        ("captain-soldiers", -1),
        ("captain-spellcasters", 1),
    ):
        band.at_table(table.count_deed, captain, deed, by)
    band.at_table(table.change_health, captain, -99)
    band.end_game()
    band.report()
    assert [roll.figure for roll in band.rolls] == [captain]
    band.finish()
    assert band.figure(captain).experience == 10 + 20 + 20


def test_health_stays_within_its_bounds_and_a_mistaken_fall_can_be_taken_back(band, captain):
    band.start_game()
    band.at_table(table.change_health, captain, -15)
    band.at_table(table.change_health, captain, 5)
    assert "5/12 Health" in game_page(band)
    band.at_table(table.change_health, captain, 50)
    with refused("at 12 Health already"):
        band.at_table(table.change_health, captain, 1)
    band.end_game()
    band.report()
    assert band.figure(captain).experience == 20


def test_a_trick_is_a_toggle_that_is_fresh_in_each_game(band, captain):
    band.start_game()
    for trick in ("riposte", "leadership", "leadership"):
        band.at_table(table.toggle_trick, captain, trick)
    with refused("does not know"):
        band.at_table(table.toggle_trick, captain, "brace")
    page = game_page(band)
    assert "Used Riposte" in page
    assert "Use Leadership" in page
    assert page.index("on activation Leadership") < page.index("after rolling Riposte")
    band.end_game()
    band.report()
    band.finish()
    band.start_game()
    assert "Use Riposte" in game_page(band)


def test_a_smashed_jaw_ends_group_activation_even_with_leadership(band, captain):
    band.start_game()
    assert "Group Activation 1 soldier, or 3 with Leadership" in game_page(band)
    band.injure(captain, "Smashed Jaw")
    assert "Group Activation none" in game_page(band)
    with refused("even with Leadership"):
        band.at_table(table.toggle_trick, captain, "leadership")


@pytest.mark.parametrize(
    ("times", "apothecaries", "fee"), [(1, 0, 30), (2, 0, 40), (2, 1, 30), (1, 4, 0)]
)
def test_a_niggling_injury_is_paid_for_once_as_the_game_starts(band, times, apothecaries, fee):
    band.injure(band.wizard, *[NIGGLE] * times)
    for _ in range(apothecaries):
        band.hire("apothecary")
    before = band.balance
    band.start_game()
    band.at_table(table.settle_fee, band.wizard, True)
    with refused("no fee to settle"):
        band.at_table(table.settle_fee, band.wizard, True)
    band.end_game()
    band.report(fees={band.wizard: True})
    assert before - band.balance == fee


@pytest.mark.parametrize(("times", "health"), [(1, 9), (2, 8)])
def test_unpaid_he_starts_with_less_health(band, captain, times, health):
    band.injure(captain, *[NIGGLE] * times)
    band.start_game()
    with refused("Settle the fee"):
        band.at_table(table.change_health, captain, -1)
    band.at_table(table.settle_fee, captain, False)
    assert f"{health}/12 Health" in game_page(band)


def test_without_the_tracker_the_first_step_settles_the_fee_of_those_who_played(band, captain):
    band.injure(captain, NIGGLE)
    band.injure(band.wizard, NIGGLE)
    band.record_game()
    with refused("whether the fee for Bran was paid"):
        band.report(absent=[band.wizard])
    band.report(absent=[band.wizard], fees={captain: True, band.wizard: True})
    assert band.balance == 370


def test_the_table_is_the_owners_and_only_while_the_game_is_next_and_in_play(cast, band, captain):
    band.start_game()
    with refused("another player's"):
        cast.teammate.do(table.change_health, band.game_id, captain, -1)
    band.end_game()
    with refused("has ended"):
        band.at_table(table.change_health, captain, -1)
    band.start_game()
    with refused("Finish Game 1"):
        band.at_table(table.change_health, captain, -1)
