import pytest

from campaigns.bands.actions import market
from campaigns.wizard import flow
from frostgrave_captain.actions import gold, levels
from frostgrave_captain.rules.gear import TypedItem
from tests.factories import TableFactory
from tests.frostgrave_captain.playing import confirmed, refused


def sell(band, price):
    """Returns what the treasury gained."""
    item, before = band.find(), band.balance
    band.do(market.sell, item, price)
    return band.balance - before


def house_table(*effects):
    row = {"low": 1, "high": 20, "label": "A purse", "source": "house", "effects": effects}
    return TableFactory(slug="luck", name="Luck", dice="D20", rows=[row], in_post_game=True)


def test_a_level_3_captain_takes_32_of_250(cast, band, captain):
    band.set_level(captain, 3)
    band.fight()
    assert band.earn(250) == 218
    assert band.receipt == [250, -32]
    assert "Bran took 32gc of 250gc, at 13%." in cast.chronicle()


def test_a_level_0_captain_takes_nothing_of_9(band, captain):
    band.fight()
    assert band.earn(9) == 9


def test_without_a_captain_all_the_gold_is_kept(band):
    band.fight()
    assert (band.earn(250), sell(band, 100)) == (250, 100)


def test_he_shares_in_a_sale_between_games_but_not_in_a_find_or_a_correction(band, captain):
    band.fight()
    band.go_to("gold")
    band.step(gold.find_item, TypedItem(name="Crown", price=1000))
    band.finish()
    assert (band.balance, band.vault) == (400, ["Crown"])
    band.set_gold(900)
    assert (band.balance, sell(band, 155)) == (900, 140)


def test_gold_from_a_house_table_is_shared_once_with_the_rest(cast, band, captain):
    cast.house_rule(house_table({"kind": "gain_currency", "amount": 9}))
    band.fight()
    assert band.earn(9) == 17
    assert band.receipt == [9, 9, -1]


def test_a_house_table_can_take_gold_give_items_and_never_strands_the_post_game(cast, band):
    effects = ({"kind": "gain_currency", "amount": -999}, {"kind": "gain_item", "item": "bow"})
    cast.house_rule(house_table(*effects, {"kind": "die"}))
    band.play_a_game()
    assert (band.balance, band.vault) == (0, ["Bow"])
    assert band.figure(band.wizard).is_active


def test_the_gold_is_counted_exactly_once_and_cannot_be_skipped(band, captain):
    band.fight()
    band.go_to("gold")
    for way_out in (gold.finish, flow.next_step):
        with refused("first"):
            band.step(way_out)
    band.step(gold.count_gold, 100)
    with refused("has been counted"):
        band.step(gold.count_gold, 100)


@pytest.mark.parametrize(("ruling", "kept"), [({}, 890), ({"f2": "old"}, 900)])
def test_the_share_uses_his_new_level_or_by_option_his_old(cast, band, captain, ruling, kept):
    cast.choose(**ruling)
    band.fight(captain_spellcasters=4)
    band.do(levels.take_trick, "brace")
    assert (band.earn(1000), sell(band, 1000)) == (kept, 890)


@pytest.mark.parametrize(("ruling", "kept"), [({}, 100), ({"f3": "paid"}, 90)])
def test_a_captain_who_died_is_paid_only_by_option(cast, band, captain, ruling, kept):
    cast.choose(**ruling)
    band.fight(captain)
    band.roll(1)
    assert (band.earn(100), sell(band, 100)) == (kept, 100)


def test_a_captain_who_missed_the_game_is_still_paid(band, captain):
    band.fight(absent=[captain])
    assert band.earn(100) == 90


def test_one_hired_after_the_game_shares_only_in_later_sales(band):
    band.fight()
    assert band.earn(100) == 100
    band.hire_captain()
    assert (band.balance, sell(band, 100)) == (500, 90)


def test_dismissed_he_is_paid_for_his_last_game_and_for_sales_until_it_closes(band, captain):
    band.fight()
    assert band.earn(200) == 180
    band.dismiss(captain)
    assert sell(band, 100) == 90
    with refused("has been dismissed"):
        band.buy(captain, "bow")
    band.finish()
    assert band.figure(captain).status == "dismissed"
    assert sell(band, 100) == 100


def test_hiring_his_successor_ends_his_share(band, captain):
    band.set_level(captain, 5)
    band.fight()
    band.go_to("market")
    band.dismiss(captain)
    assert sell(band, 100) == 85
    band.hire_captain(name="Teague")
    assert (band.figure(captain).status, sell(band, 100)) == ("dismissed", 90)


def test_a_sale_made_without_him_cannot_outlast_the_undoing_of_his_dismissal(band, captain):
    band.play_a_game()
    band.dismiss(captain)
    dismissal = band.person.last_action
    sell(band, 100)
    band.person.undo(dismissal, later_ones_too=True)
    assert (band.balance, band.vault) == (400, ["Charm"])


def test_undoing_the_whole_post_game_restores_everything(cast, band, captain):
    band.buy(captain, "shield")
    band.record_game()
    before = cast.state()
    band.report([captain], captain_spellcasters=5)
    band.roll(3, 7)
    band.go_to("experience")
    band.do(levels.take_trick, "brace")
    band.finish(250)
    band.dismiss(captain)
    band.step(flow.undo_from, "result", ticket=confirmed())
    assert cast.state() == before
