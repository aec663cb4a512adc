"""Treasure rolls, the shop, and using items up."""

import pytest

from campaigns.bands.actions import loot, market
from campaigns.bands.bearers import suggest_bearers
from campaigns.rolls.throws import Throw
from campaigns.wizard import flow, rolls
from frostgrave_captain.actions import gold, items, result, table, treasure
from frostgrave_captain.actions.magic_corrections import set_charges
from frostgrave_captain.actions.market import buy_spell_item
from frostgrave_captain.rules.gear import TypedItem
from tests.cast import text_of
from tests.frostgrave_captain.playing import WHY, refused


def recover(band, treasures):
    band.fight(wizard_treasures=treasures)
    band.go_to("gold")


def test_each_treasure_is_rolled_and_the_captain_shares_once_in_the_whole(band, captain):
    recover(band, 3)
    # 7 x 10gc; 40gc and two potions; 20gc and the grimoire at D12.
    band.roll(2, 7, 5, 1, 20, 15, 4, 12)
    haul = band.person.get(band.side.get_absolute_url()).context["results"].haul
    assert (haul.money, haul.remarks) == (130, [])
    assert haul.details["Elixir of Life"].startswith("500gc")
    band.step(gold.count_gold, 9)
    assert band.receipt == [9, 130, -13]
    assert band.vault == ["Elixir of Life", "Grimoire of Brew Potion", "Potion of Healing"]
    assert band.person.get(band.side.get_absolute_url()).context["results"].haul.money == 130


def test_a_treasure_can_be_picked_or_left_to_the_app(band):
    recover(band, 2)
    band.step(rolls.roll_next, Throw("picked", pick=11))
    band.step(rolls.roll_all, faces=[6, 2, 20, 8, 15])
    assert band.vault == ["Mail Armour (+1 Armour)", "Staff of Casting (Heal)"]


def test_the_stand_in_says_so_and_invites_only_an_organiser_to_paste_the_books(cast, band):
    recover(band, 1)
    own, organisers = (
        text_of(p.get(band.side.get_absolute_url())) for p in (cast.owner, cast.organiser)
    )
    assert "second edition" in own
    assert "Paste your book's table" not in own
    assert "Paste your book's table" in organisers


def test_gold_and_items_can_still_be_typed_in_place_of_the_rolls(band):
    recover(band, 2)
    band.step(treasure.skip_rolls)
    band.step(gold.count_gold, 250)
    band.step(gold.find_item, TypedItem(name="Inkwell"), onward=True)
    assert (band.side.step, band.balance, band.vault) == ("market", 750, ["Inkwell"])


def test_going_back_takes_the_finds_and_rolls_them_afresh(cast, band):
    recover(band, 1)
    before = cast.state()
    band.roll(20, 1, 1)
    band.step(gold.count_gold, 0)
    band.step(flow.undo_from, "gold")
    assert cast.state() == before


def test_the_suggested_bearers_can_use_what_they_are_given(band):
    band.hire("thug"), band.hire("archer"), band.hire("knight")
    band.study("witch", "fog")
    found = ["bow-2-damage", "mail-armour-1-armour", "staff-of-power-2", "grimoire:fog"]
    for item in (*found, "elixir-of-life", "candle-of-summoning"):
        band.give(item)
    warband = band.warband
    assert {
        each.item.name: each.figure.name for each in suggest_bearers(warband, warband.vault)
    } == {
        "Bow (+2 damage)": "Archer 1",
        "Mail Armour (+1 Armour)": "Knight 1",
        "Staff of Power (2)": "Ysolde",
    }


def test_what_is_spare_starts_ticked_for_sale_and_a_grimoire_to_learn_does_not(band):
    band.study("witch", "fog")
    for item in ("grimoire:fog", "grimoire:leap", "elixir-of-life"):
        band.give(item)
    band.fight()
    band.go_to("market")
    lots = band.person.get(band.side.get_absolute_url()).context["lots"]
    assert [(lot.line.name, lot.price) for lot in lots if lot.is_ticked] == [
        ("Grimoire of Fog", 250)
    ]


@pytest.fixture
def veteran(band, captain):
    band.play_a_game()
    band.set_gold(2000)
    return band


def test_the_shop_buys_and_sells_at_its_prices_and_the_captain_shares_in_each_sale(veteran):
    bought = [veteran.do(market.buy, each).pk for each in ("potion-of-healing", "ring-of-will")]
    bought += [veteran.do(buy_spell_item, each, "leap").pk for each in ("scroll", "grimoire")]
    assert veteran.balance == 2000 - 50 - 300 - 400 - 500
    veteran.do(loot.sell_several, bought, dict.fromkeys(bought, 9999))
    assert veteran.balance == 750 + (25 - 2) + (150 - 15) + (100 - 10) + (250 - 25)


def test_every_shelf_of_the_shop_lists_its_wares(veteran):
    for shelf, ware in {
        "potions": "Elixir of Speed",
        "magic-arms": "Ring of Protection",
        "magic-items": "Fate Stone",
        "spells": "Staff of Casting",
    }.items():
        page = veteran.person.get(f"/warbands/{veteran.id}/outfit/", tab="shop", shelf=shelf)
        assert ware in text_of(page)


def test_a_staff_of_casting_is_paid_for_and_then_rolled(cast, veteran):
    assert veteran.do(buy_spell_item, "staff-of-casting", faces=[1, 15]).name.endswith("Bolt)")
    cast.set(app_dice_only=True)
    with refused("app's dice only"):
        veteran.do(buy_spell_item, "staff-of-casting", "heal")
    with refused("Choose its spell"):
        veteran.do(buy_spell_item, "scroll")
    assert veteran.balance == 2000 - 600


def test_magic_armour_counts_as_armour_for_a_captain_and_only_its_bonus_for_a_soldier(veteran):
    captain, thug = veteran.warband.captain.pk, veteran.hire("thug")
    for figure in (captain, thug):
        veteran.buy(figure, "mail-armour-1-armour")
    assert veteran.stats(captain) == "M 5, F +3, S +1, A 13, W +3, H 12"
    assert veteran.stats(thug) == "M 6, F +2, S +0, A 11, W -1, H 10"
    cards = veteran.person.get(f"/warbands/{veteran.id}/").context["cards"]
    assert cards[-1].items[0].detail == "+1 Armour"
    with refused("one armour at most"):
        veteran.buy(captain, "leather-armour")


def test_a_potion_and_a_scroll_are_used_up_at_the_table_and_healing_is_applied(band):
    used = [band.give(item, band.wizard) for item in ("potion-of-healing", "scroll:leap")]
    spare = band.give("potion-of-strength")
    band.start_game()
    band.at_table(table.change_health, band.wizard, -7)
    for item in used:
        band.at_table(items.use_item, band.wizard, item)
    with refused("has no Potion of Strength"):
        band.at_table(items.use_item, band.wizard, spare)
    assert (band.carried(band.wizard), band.in_game.outings[band.wizard].wounds) == ([], 2)


def test_a_staffs_points_return_each_game_and_an_empty_orb_cannot_be_sold(band):
    staff, orb = (band.give(each, band.wizard) for each in ("staff-of-power-1", "orb-of-power-8"))
    band.start_game()
    for item in (staff, orb):
        band.at_table(items.use_item, band.wizard, item)
    with refused("nothing left"):
        band.at_table(items.use_item, band.wizard, staff)
    band.end_game()
    with refused("7 uses left"):
        band.step(result.record_result, {}, {}, {}, {orb: 8})
    band.step(result.record_result, {}, {}, {}, {orb: 7})
    band.finish()
    with refused("is empty"):
        band.do(market.sell, orb)
    band.start_game()
    assert [band.in_game.uses_left(item) for item in band.card(band.wizard).items] == [0, 1]


def test_a_correction_sets_the_points_left_in_an_orb(band):
    staff, orb = (band.give(each, band.wizard) for each in ("staff-of-power-1", "orb-of-power-8"))
    url = f"/warbands/{band.id}/correct/"
    assert "Set the points left in an item" in text_of(band.person.get(url))
    for left in (0, 5):
        band.person.post(url, "set_charges", item=orb, left=left, reason=WHY)
        assert band.warband.uses_left(band.warband.item(orb)) == left
    with refused("from 0 to 8 left"):
        band.do(set_charges, orb, 9, WHY)
    with refused("no points that run out"):
        band.do(set_charges, staff, 0, WHY)


def test_a_player_who_kept_no_play_screen_ticks_what_was_used_at_the_result_step(band):
    potion = band.give("potion-of-healing", band.wizard)
    band.record_game()
    url = band.side.get_absolute_url()
    assert f'name="spent-{potion}"' in band.person.get(url).content.decode()
    band.person.post(url, "result", **{f"spent-{potion}": "1"})
    assert band.carried(band.wizard) == []
