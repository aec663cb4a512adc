import pytest
from django.urls import reverse

from campaigns.bands.actions import market as band_market
from campaigns.writes.refusals import Refusal
from clans.actions import corrections, market, roster
from tests.cast import text_of
from tests.clans.playing import SWORD

FIRE, ICE = "elemental-rune-brann-fire", "elemental-rune-kald-ice"


def details(ravens, warrior):
    return {line.name: line.detail for line in ravens.card(warrior).items}


def test_armour_and_worn_legends_add_to_the_wearers_stats_and_the_sheet_says_how(ravens):
    bondi = ravens.hire("bondi", "enchanted-scale-chain-armor")
    ravens.give("shield", bondi, "rhinegold")
    ravens.give("helkappe", bondi)
    ravens.give("girdle-of-brynhildr", bondi)
    stats = {stat.label: stat for stat in ravens.card(bondi).stats}
    assert (stats["RS"].value, stats["HP"].value, stats["DF"].value) == ("7", "3", "2")
    assert stats["RS"].account == (
        "1 Bondi + 3 Enchanted Scale/Chain Armor + 2 Rhinegold Shield + 1 Helkappe"
    )
    assert "+1 DF against Demons and Undead" in details(ravens, bondi)["Helkappe"]


def test_a_conditional_bonus_is_only_a_note(ravens):
    bondi = ravens.hire("bondi", "heavy-cloak")
    assert ravens.stat(bondi, "rs") == 1
    assert details(ravens, bondi) == {"Heavy Cloak": "+1 RS against Ice attacks."}


def test_two_armours_do_not_stack(ravens):
    bondi = ravens.hire("bondi", "light-leathers")
    ravens.give("heavy-armor", bondi)
    assert ravens.stat(bondi, "rs") == 1 + 3


def test_a_legendary_item_adds_nothing_to_value_and_is_neither_bought_nor_sold(ravens):
    bondi = ravens.hire("bondi")
    gramr = ravens.give("gramr", bondi)
    assert ravens.card(bondi).value == 50
    with pytest.raises(Refusal, match="cannot be sold"):
        ravens.do(band_market.sell, gramr)
    with pytest.raises(Refusal, match="never bought"):
        ravens.do(band_market.buy, "mjolnir")


def test_the_market_can_be_kept_to_equipment_and_usable_items(cast, ravens):
    ravens.do(band_market.buy, "eitr-vial")
    cast.choose(r13="ordinary")
    ravens.do(band_market.buy, "torch")
    with pytest.raises(Refusal, match="only equipment and usable items"):
        ravens.do(band_market.buy, "eitr-vial")


def test_moving_an_item_keeps_its_count_and_worth(ravens):
    first, second = ravens.hire("bondi"), ravens.hire("huskarl")
    blade = ravens.give("ulfbert", first, "rhinegold")
    for carrier, value in ((None, 110), (second, 435), (first, 435)):
        ravens.do(band_market.move, blade, carrier)
        assert [(item.gear.price, item.gear.resale) for item in ravens.clan.items] == [(325, 65)]
        assert ravens.sheet.value == value


def test_runes_of_one_kind_stack_from_zero_and_add_their_worth(ravens):
    bondi = ravens.hire("bondi")
    sword = ravens.give(SWORD, bondi)
    for rating in (0, 1):
        ravens.do(market.bind_rune, ravens.give(FIRE), sword)
        assert details(ravens, bondi) == {"Axe/Sword/Hammer": f"ST 2, ML, Fire ({rating})"}
    gear = ravens.clan.item(sword).gear
    assert (gear.price, gear.resale, ravens.hall) == (70, 14, [])
    with pytest.raises(Refusal, match="only one kind of rune"):
        ravens.do(market.bind_rune, ravens.give(ICE), sword)


@pytest.mark.parametrize(
    ("item", "quality"),
    [("enchanted-spear", ""), ("spear", "rhinegold"), ("gramr", ""), ("shield", "")],
)
def test_a_rune_binds_only_to_a_standard_weapon(ravens, item, quality):
    with pytest.raises(Refusal, match="standard weapon"):
        ravens.do(market.bind_rune, ravens.give(FIRE), ravens.give(item, quality=quality))


def test_an_owner_says_which_form_an_item_has(ravens):
    armour = ravens.give("enchanted-scale-chain-armor")
    forms = ravens.clan.item(armour).gear.forms
    assert forms == ["Enchanted Scale Armor", "Enchanted Chain Armor"]
    ravens.do(market.name_item, armour, forms[1])
    assert ravens.hall == ["Enchanted Chain Armor"]


def test_skinning_tools_become_two_rations_and_a_sword_is_not_used_up(ravens):
    ravens.do(market.use_item, ravens.give("skinning-tools"))
    assert ravens.hall == ["Ration", "Ration"]
    with pytest.raises(Refusal, match="not something that gets used up"):
        ravens.do(market.use_item, ravens.give(SWORD))


def test_an_eitr_vial_takes_one_stage_off_one_injury(ravens):
    bondi = ravens.hire("bondi")
    for _ in range(2):
        ravens.do(corrections.add_injury, bondi, "Timidity", "From paper")
    ravens.do(roster.cure_injury, bondi, ravens.give("eitr-vial"), "Timidity")
    assert (ravens.stat(bondi, "dr"), ravens.hall) == (1, [])


def test_gear_stays_put_from_the_first_step_until_the_raid_ends(ravens):
    bondi, hurt = ravens.hire("bondi"), ravens.hire("bondi")
    sword = ravens.give(SWORD)
    trades = [
        (band_market.buy, "spear"),
        (band_market.move, sword, bondi),
        (band_market.sell, sword),
    ]
    ravens.record_game()
    for onward in (lambda: ravens.report([hurt]), lambda: ravens.go_to("raid"), lambda: None):
        for trade in trades:
            with pytest.raises(Refusal, match="until the Raid of Game 1 ends"):
                ravens.do(*trade)
        onward()
    ravens.go_to("improvement")
    for trade in trades:
        ravens.do(*trade)
    assert ravens.hall == ["Spear"]


def test_a_rune_in_the_hall_offers_to_be_bound(ravens):
    def page_of(item):
        query = {"tab": "equip", "item": ravens.give(item)}
        return text_of(ravens.person.get(reverse("outfit", args=[ravens.id], query=query)))

    assert "Bind it to a weapon" in page_of(FIRE)
    assert "Bind it to a weapon" not in page_of(SWORD)
