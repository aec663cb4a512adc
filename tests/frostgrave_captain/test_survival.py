import pytest

from campaigns.models import Entry, Kind
from campaigns.wizard import rolls
from frostgrave_captain.actions import survival
from tests.frostgrave_captain.playing import refused

INJURED = 3


def test_soldiers_roll_on_their_own_table_and_the_rest_as_spellcasters(band, captain):
    apprentice, thug, _ = band.hire("apprentice"), band.hire("thug"), band.hire("thief")
    band.fight(thug, captain, apprentice, band.wizard)
    tables = [roll.pending.table.slug for roll in band.rolls]
    assert tables == ["spellcaster-survival"] * 3 + ["soldier-survival"]


def test_the_dead_lose_their_items_and_go_in_the_memorial(band, captain):
    band.find(figure=captain)
    band.fight(captain)
    band.roll(2)
    assert (band.figure(captain).status, band.warband.items) == ("dead", [])
    death = Entry.objects.get(kind=Kind.DEATH).data
    assert (death["name"], death["role"]) == ("Bran", "Captain")


def test_a_close_call_takes_everything_but_free_gear(band, captain):
    band.buy(captain, "hand-weapon", "leather-armour", "dagger")
    band.find("Pale Sword", captain, base="hand-weapon")
    band.buy(band.wizard, "staff", "bow")
    band.fight(captain, band.wizard)
    band.roll(7, 8)
    assert band.carried(captain) == ["Hand Weapon", "Leather Armour"]
    assert band.carried(band.wizard) == ["Staff"]


def test_a_badly_wounded_soldier_cannot_pay_and_misses_exactly_one_game(band):
    thug = band.hire("thug")
    band.fight(thug)
    band.roll(5)
    with refused("no such choice"):
        band.step(survival.choose_healing, thug, True)
    band.finish()
    band.record_game()
    with refused("had to miss this game"):
        band.report([thug])
    band.report()
    band.finish()
    assert band.card(thug).status == ""


@pytest.mark.parametrize(
    ("pays", "found", "left", "status"),
    [(True, 111, 0, ""), (True, 110, 99, "Badly wounded"), (False, 200, 180, "Badly wounded")],
)
def test_healing_is_paid_after_the_share_if_the_gold_is_there(
    band, captain, pays, found, left, status
):
    band.set_gold(0)
    band.fight(captain)
    band.roll(6)
    if pays:
        band.step(survival.choose_healing, captain, True)
    band.finish(found)
    assert (band.balance, band.card(captain).status) == (left, status)


@pytest.mark.parametrize(
    ("roll", "once", "twice"),
    [
        (1, "M 5.5,", "M 5,"),
        (3, "M 5,", "M 4,"),
        (6, "F +1", "F +0"),
        (11, "S -1", "S -2"),
        (13, "H 13", "H 12"),
        (15, "W +3", "W +2"),
    ],
)
def test_an_injury_can_be_had_twice_and_a_third_is_rerolled(band, roll, once, twice):
    for expected in (once, twice):
        band.fight(band.wizard)
        band.roll(INJURED, roll)
        assert expected in band.stats(band.wizard)
        band.finish()
    band.fight(band.wizard)
    band.roll(INJURED, roll)
    assert [each.status for each in band.rolls] == ["applied", "set_aside", "waiting"]
    assert twice in band.stats(band.wizard)


def test_a_wizards_smashed_jaw_can_be_had_twice_and_hinders_casting(band):
    band.injure(band.wizard, "Smashed Jaw")
    band.fight(band.wizard)
    band.roll(INJURED, 19)
    assert [line.detail for line in band.card(band.wizard).injuries] == ["−2 to casting"]


def test_the_app_rerolls_a_captains_second_smashed_jaw(band, captain):
    band.injure(captain, "Smashed Jaw")
    band.fight(captain)
    band.step(rolls.roll_all, faces=(INJURED, 19, 11))
    assert [(line.name, line.detail) for line in band.card(captain).injuries] == [
        ("Smashed Jaw", "no Group Activation"),
        ("Lost Fingers", "−1 Shoot"),
    ]


def test_one_figures_injuries_cause_no_reroll_for_another(band, captain):
    band.injure(band.wizard, "Crushed Arm", "Crushed Arm")
    band.fight(captain)
    band.roll(INJURED, 6)
    assert "F +2" in band.stats(captain)


def test_a_second_lost_eye_counts_as_death(band, captain):
    band.injure(captain, "Lost Eye")
    assert "S -1" in band.stats(captain)
    band.fight(captain)
    band.roll(INJURED, 20)
    assert band.figure(captain).status == "dead"
