import pytest
from django.db import IntegrityError, transaction

from campaigns.bands.actions import corrections, market, roster
from campaigns.writes.refusals import Refusal
from frostgrave_captain.models import Figure
from tests.cast import Cast
from tests.frostgrave_captain.playing import WHY, Playing, confirmed, refused


def test_captains_are_off_until_the_group_switches_them_on(site):
    cast = Cast("frostgrave")
    band = Playing(cast.owner)
    with refused("Captains are off"):
        band.hire_captain()
    with refused("Captains are off"):
        band.do(corrections.add_figure, "captain", "", WHY)
    cast.choose(captains="on")
    band.hire_captain()
    assert band.balance == 400


@pytest.mark.parametrize(
    ("increase", "stats"),
    [
        ("move", "M 7, F +2, S +1, A 10, W +3, H 12"),
        ("fight", "M 6, F +3, S +1, A 10, W +3, H 12"),
        ("shoot", "M 6, F +2, S +2, A 10, W +3, H 12"),
        ("will", "M 6, F +2, S +1, A 10, W +4, H 12"),
        ("health", "M 6, F +2, S +1, A 10, W +3, H 14"),
    ],
)
def test_he_is_hired_with_one_increase(band, increase, stats):
    assert band.stats(band.hire_captain(increase)) == stats


def test_he_is_hired_with_exactly_two_different_tricks(band):
    for tricks in ([], ["brace"], ["brace", "brace"], ["brace", "dodge", "sprint"]):
        with refused("2 different tricks"):
            band.hire_captain(tricks=tricks)


def test_a_warband_never_has_two_captains_even_past_the_actions(band, captain):
    with refused("only one captain"):
        band.hire_captain()
    twin = band.figure(captain)
    twin.pk = None
    with pytest.raises(IntegrityError), transaction.atomic():
        twin.save(force_insert=True)


def test_with_mail_hand_weapon_dagger_and_the_fight_increase(band, captain):
    band.buy(captain, "mail-armour", "hand-weapon", "dagger")
    assert band.stats(captain) == "M 5, F +4, S +1, A 12, W +3, H 12"
    assert band.balance == 390


def test_he_takes_a_soldiers_place_unless_the_campaign_says_otherwise(cast, band):
    for _ in range(8):
        band.hire("war-hound")
    with refused("the captain takes one"):
        band.hire_captain()
    cast.choose(f4="extra")
    band.hire_captain()
    assert band.sheet.warnings == []


def test_the_equipment_rules_refuse_with_no_way_past(band, captain):
    band.buy(captain, "shield", "bow", "bow", "bow")
    with refused("not both") as combination:
        band.buy(captain, "dagger")
    band.find(figure=captain)
    with refused("No slot is free") as slots:
        band.buy(captain, "hand-weapon")
    assert combination.value.offer is slots.value.offer is None


def test_a_swap_names_what_will_be_lost_and_then_loses_it(band, captain):
    band.buy(captain, "shield", "bow")
    band.find("Pale Sword", captain, base="hand-weapon")
    band.play_a_game()
    with pytest.raises(Refusal) as warning:
        band.do(market.buy, "staff", captain, swap=True)
    assert warning.value.details == ["Pale Sword", "Shield"]
    band.do(market.buy, "staff", captain, swap=True, ticket=confirmed())
    assert (band.carried(captain), band.vault) == (["Bow", "Staff"], [])
    assert band.balance == 400 - 15


def test_a_magic_item_given_to_him_is_his(band, captain):
    charm = band.find(stat="will", bonus=1)
    with refused("cannot be taken back"):
        band.do(market.move, charm, captain)
    band.do(market.move, charm, captain, ticket=confirmed())
    assert "W +4" in band.stats(captain)
    for action, argument in ((market.move, None), (market.move, band.wizard), (market.sell, 50)):
        with refused("belongs to Bran"):
            band.do(action, charm, argument, ticket=confirmed())
    with refused("Charm will be lost"):
        band.do(market.give_up, charm)
    band.do(market.give_up, charm, ticket=confirmed())
    assert band.warband.items == []


def test_dismissed_he_leaves_with_all_he_carries_and_stays_in_the_record(cast, band, captain):
    band.buy(captain, "bow")
    band.find("Charm", captain)
    band.play_a_game()
    with pytest.raises(Refusal) as warning:
        band.do(roster.dismiss, captain)
    assert warning.value.details == ["Bow", "Charm", "Level 0, and 20 unspent experience"]
    band.dismiss(captain)
    assert (band.warband.items, band.balance) == ([], 395)
    assert [card.figure.name for card in band.sheet.past_captains] == ["Bran"]
    assert cast.chronicle()[-1] == "Dismissed Bran, who left with Bow and Charm."


def test_undo_does_not_hand_back_a_shield_beside_the_dagger_that_replaced_it(band, captain):
    [shield] = band.buy(captain, "shield")
    band.do(market.give_up, shield)
    giving_up = band.person.last_action
    band.buy(captain, "dagger")
    with refused("stand in the way"):
        band.person.undo(giving_up)
    band.person.undo(giving_up, later_ones_too=True)
    assert band.carried(captain) == ["Shield"]


def test_undoing_a_dismissal_takes_the_successor_with_it(band, captain):
    band.dismiss(captain)
    dismissal = band.person.last_action
    band.hire_captain(name="Teague")
    band.person.undo(dismissal, later_ones_too=True)
    assert list(Figure.objects.filter(role="captain", status="active")) == [band.figure(captain)]
    assert band.balance == 400
