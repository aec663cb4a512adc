"""After the dice: handing out, selling, replacing the fallen, and one purse for it all."""

from uuid import uuid4

import pytest

from campaigns.bands.actions import copies, loot, market
from campaigns.bands.actions.loot import Gift
from campaigns.wizard import flow
from campaigns.writes.refusals import Refusal
from clans.actions import improvement
from frostgrave_captain.actions import gold
from frostgrave_captain.rules.gear import TypedItem
from tests.cast import Cast, text_of
from tests.clans.playing import SWORD
from tests.frostgrave_captain.playing import Playing as PlayingWarband

# D66 rolls on the Raid Table that give no Glory, and then a roll on that table.
EQUIPMENT, MAGIC = 31, 41


def raid(clan, *rolls, dead=()):
    """Play on to the page for spending. Raid rolls that are not given find nothing."""
    clan.fight(dead)
    clan.roll(*[2] * len(dead))
    clan.go_to("raid")
    clan.roll(*rolls)
    clan.go_to("improvement")


def page_of(band, **query):
    return band.person.get(band.side.get_absolute_url(), **query)


def suggested(band):
    found = page_of(band).context["suggestions"]
    return [(s.item.name, s.figure.name, [each.name for each in s.swapped]) for s, _ in found]


def ticked(band):
    return [lot.line.name for lot in page_of(band).context["lots"] if lot.is_ticked]


def carried(clan, warrior):
    return [line.name for line in clan.card(warrior).items]


def test_a_bow_goes_to_whoever_shoots_best_and_armour_to_whoever_has_none(ravens):
    ravens.hire("huskarl", "heavy-armor", name="Ulf")
    ravens.hire("bondi", name="Orm")
    ravens.hire("speider", "light-leathers", name="Liv")
    raid(ravens, EQUIPMENT, 65, EQUIPMENT, 31)
    assert suggested(ravens) == [("Yew Bow", "Liv", []), ("Scale/Chain Armor", "Orm", [])]
    assert ravens.hall == ["Scale/Chain Armor", "Yew Bow"]


def test_nobody_is_suggested_for_what_they_cannot_use_or_gain_from(ravens):
    ravens.hire("huskarl", "ulfbert", "heavy-armor")
    ravens.hire("berserker", "great-weapon", "heavy-armor")
    raid(ravens, EQUIPMENT, 65, EQUIPMENT, 14, MAGIC, 61)
    assert suggested(ravens) == []
    assert ticked(ravens) == ["Yew Bow", "Light Leathers"]


def test_suggestions_count_on_each_other_and_never_break_a_limit(cast, ravens):
    jarl = ravens.hire("jarl", "light-leathers", "ulfbert", name="Sigrun")
    raid(ravens, EQUIPMENT, 31, EQUIPMENT, 51)
    assert suggested(ravens) == [("Heavy Armor", "Sigrun", ["Light Leathers"])]
    before = cast.state()
    gifts = [each.gift for each, _ in page_of(ravens).context["suggestions"]]
    ravens.do(loot.hand_out, gifts)
    assert carried(ravens, jarl) == ["Ulfbert", "Heavy Armor"]
    assert ravens.hall == ["Light Leathers", "Scale/Chain Armor"]
    cast.owner.undo()
    assert cast.state() == before


def test_handing_out_is_all_or_nothing_and_itemised(cast, ravens):
    ulf, orm = ravens.hire("bondi", name="Ulf"), ravens.hire("bondi", "shield", name="Orm")
    spear, shield = ravens.give("spear"), ravens.give("shield")
    before = cast.state()
    with pytest.raises(Refusal, match="2 shields"):
        ravens.do(loot.hand_out, [Gift(spear, ulf), Gift(shield, orm)])
    assert cast.state() == before
    ravens.do(loot.hand_out, [Gift(spear, orm), Gift(shield, ulf)])
    assert cast.chronicle()[-2:] == ["Orm took up Spear.", "Ulf took up Shield."]
    assert cast.owner.last_action.summary == "Handed out 2 items."


def test_a_limit_offers_the_swap_before_a_reason(cast, ravens):
    ulf = ravens.hire("bondi", "scale-chain-armor")
    with pytest.raises(Refusal) as refused:
        ravens.do(market.buy, "heavy-armor", ulf)
    assert [each.label for each in refused.value.offer.instead] == [
        "Swap for the Scale/Chain Armor"
    ]
    ravens.do(market.buy, "heavy-armor", ulf, swap=True)
    assert (carried(ravens, ulf), ravens.hall) == (["Heavy Armor"], ["Scale/Chain Armor"])


def test_legends_runes_and_consumables_start_unticked_and_the_rest_sells_at_once(cast, ravens):
    ravens.hire("huskarl", "ulfbert")
    for item in ("gramr", "elemental-rune-kald-ice", "healers-kit", "sling", "scythe"):
        ravens.give(item)
    raid(ravens)
    assert (ticked(ravens), page_of(ravens).context["sale_total"]) == (["Scythe", "Sling"], 5 + 3)
    glory, url = ravens.glory, ravens.side.get_absolute_url()
    items = [item.pk for item in ravens.clan.hall if item.name in ticked(ravens)]
    form = {"items": items, "key": uuid4().hex, "version": ravens.band.version}
    answers = [cast.owner.post(url, "sell_several", **form) for _ in range(2)]
    stale = cast.owner.post(url, "sell_several", **form | {"key": uuid4().hex})
    assert [each.status_code for each in (*answers, stale)] == [200, 409, 409]
    assert ravens.glory == glory + 8
    assert cast.chronicle()[-2:] == ["Sold Scythe for 5 Glory.", "Sold Sling for 3 Glory."]


def test_a_sale_with_a_legendary_item_in_it_sells_nothing(cast, ravens):
    items = [ravens.give("sling"), ravens.give("gramr")]
    with pytest.raises(Refusal, match="Gramr has no price"):
        ravens.do(loot.sell_several, items)
    assert ravens.hall == ["Gramr", "Sling"]


def test_the_fallen_are_replaced_from_the_hall_first_and_then_the_market(cast, ravens):
    ulf = ravens.hire("huskarl", SWORD, "shield", "heavy-armor", name="Ulf")
    ravens.give("enchanted-spear", ulf)
    raid(ravens, dead=[ulf])
    assert ticked(ravens) == ["Enchanted Spear"]
    ravens.do(market.sell, next(item.pk for item in ravens.clan.hall if item.name == "Shield"))
    [(plan, _)] = page_of(ravens).context["replacements"]
    glory = ravens.glory
    heir = ravens.do(copies.replace_fallen, ulf)
    assert (plan.price, glory - ravens.glory) == (60 + 5, 60 + 5)
    assert carried(ravens, heir.pk) == ["Axe/Sword/Hammer", "Heavy Armor", "Shield"]
    assert (ravens.hall, page_of(ravens).context["replacements"]) == (["Enchanted Spear"], [])
    with pytest.raises(Refusal, match="replaced already"):
        ravens.do(copies.replace_fallen, ulf)


def test_gear_that_was_lost_with_the_fallen_is_bought_again(cast, ravens):
    cast.choose(r4="lost")
    ulf = ravens.hire("bondi", "spear")
    raid(ravens, dead=[ulf])
    glory = ravens.glory
    assert carried(ravens, ravens.do(copies.replace_fallen, ulf).pk) == ["Spear"]
    assert glory - ravens.glory == 50 + 15


def test_again_hires_several_or_none(cast, ravens):
    ulf = ravens.hire("berserker", "great-weapon")
    assert len(ravens.do(copies.hire_again, ulf, 3)) == 3
    assert ravens.glory == 800 - 4 * (80 + 15)
    before = cast.state()
    with pytest.raises(Refusal, match="That costs"):
        ravens.do(copies.hire_again, ulf, 5)
    assert cast.state() == before


def test_a_sale_pays_for_a_raise_at_either_step_and_one_tap_finishes(cast, ravens):
    ulf = ravens.hire("bondi", "ulfbert")
    raid(ravens)
    ravens.set_glory(0)
    upgrades = {each.key: each for each in page_of(ravens, **{"for": ulf}).context["upgrades"]}
    assert (upgrades["ra"].change, upgrades["ra"].barred) == ("1 → 2", "10 Glory short.")
    ravens.do(market.sell, ravens.clan.items[0].pk)
    ravens.step(flow.next_step)
    ravens.step(improvement.raise_rating, ulf, "ra")
    assert (ravens.side.step, ravens.stat(ulf, "ra"), ravens.glory) == ("market", 2, 13 - 10)
    ravens.step(flow.undo_from, "improvement")
    ravens.step(flow.leave_page)
    assert ravens.side.is_done


def test_improvement_still_comes_before_recruiting_and_after_the_raid(ravens):
    ulf = ravens.hire("bondi")
    ravens.fight()
    with pytest.raises(Refusal, match="not at that step"):
        ravens.step(improvement.raise_rating, ulf, "ma")
    ravens.go_to("improvement")
    recruit = ravens.hire("bondi")
    with pytest.raises(Refusal, match="only just been hired"):
        ravens.step(improvement.raise_rating, recruit, "ma")
    assert "only just been hired" in text_of(page_of(ravens, **{"for": recruit}))


@pytest.fixture
def warband(site):
    return PlayingWarband(Cast("frostgrave", captains="on").owner)


def test_a_warband_hands_out_and_replaces_but_gives_its_captain_nothing_unasked(warband):
    warband.hire_captain()
    knight, thug = warband.hire("knight"), warband.hire("thug")
    warband.fight(thug)
    warband.roll(1)
    warband.go_to("gold")
    warband.step(gold.count_gold, 0)
    warband.step(gold.find_item, TypedItem(name="Keen Blade", stat="fight", bonus=1))
    warband.step(gold.finish)
    assert suggested(warband) == [("Keen Blade", warband.figure(knight).name, [])]
    before = warband.balance
    assert warband.do(copies.replace_fallen, thug).profile.name == "Thug"
    assert before - warband.balance == 20


def test_a_warband_names_its_prices_and_the_captain_shares_in_each_sale(warband):
    warband.hire_captain()
    ring, cloak = warband.find("Ring"), warband.find("Cloak")
    warband.fight()
    warband.go_to("market")
    before, url = warband.balance, warband.side.get_absolute_url()
    prices = {f"price-{ring}": 105, f"price-{cloak}": ""}
    refused = warband.person.post(url, "sell_several", items=[ring, cloak], **prices)
    assert "Say what Cloak was sold for." in text_of(refused)
    prices[f"price-{cloak}"] = 19
    warband.person.post(url, "sell_several", items=[ring, cloak], **prices)
    assert warband.balance - before == (105 - 10) + (19 - 1)
