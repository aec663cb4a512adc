import pytest

from campaigns.bands.actions import copies, market, roster
from campaigns.rolls.throws import Throw
from campaigns.writes.refusals import Refusal
from campaigns.writes.unit_of_work import Ticket
from clans.actions import founding
from clans.rules.content import Item, Profile
from tests.clans.playing import SWORD, Playing

ANYWAY = {"override_reason": "The group agreed"}


def test_a_new_clan_has_800_glory_and_is_warned_of_what_it_lacks(ravens):
    assert ravens.glory == 800
    assert ravens.sheet.warnings == [
        "The clan has no Jarl. Hire one.",
        "The clan has 0 warriors, and should have at least 7.",
    ]


@pytest.mark.parametrize(
    "options", [{}, {"starting_glory": 500}, {"least_models": 11}, {"carry_shields": 0}]
)
def test_a_ready_made_clan_is_legal(cast, options):
    cast.choose(**options)
    ravens = Playing(cast.owner, ready_made=True)
    assert ravens.sheet.warnings == []
    assert ravens.glory + ravens.sheet.value == options.get("starting_glory", 800)
    assert len(ravens.clan.powers) == 3
    assert len({warrior.name for warrior in ravens.clan.warriors}) == len(ravens.clan.warriors)


def test_a_purse_too_small_for_a_ready_made_clan_says_so(cast):
    cast.choose(starting_glory=400)
    with pytest.raises(Refusal, match="400 Glory cannot buy a legal clan"):
        Playing(cast.owner, ready_made=True)


def test_two_clans_cannot_share_a_name(cast, ravens):
    with pytest.raises(Refusal, match="already has a clan called frost ravens"):
        Playing(cast.teammate, "frost ravens")


@pytest.mark.parametrize(("ruling", "price"), [("book", 50), ("community", 40)])
def test_the_price_of_a_bondi_is_an_option(cast, ravens, ruling, price):
    cast.choose(r1=ruling)
    bondi = ravens.hire("bondi")
    assert (ravens.glory, ravens.card(bondi).value) == (800 - price, price)


def test_a_second_jarl_is_refused_even_with_a_reason(ravens):
    ravens.hire("jarl", name="Egil")
    with pytest.raises(Refusal, match="only one Jarl, and Frost Ravens already has Egil"):
        ravens.do(roster.hire, "jarl", ticket=Ticket(**ANYWAY))


def test_too_little_glory_is_refused_with_both_sums(cast, ravens):
    ravens.set_glory(49)
    before = cast.state()
    with pytest.raises(Refusal, match="costs 50 Glory, and Frost Ravens has 49 Glory"):
        ravens.hire("bondi")
    assert cast.state() == before


def test_the_model_limit_is_12_and_then_20_and_gives_way_to_a_logged_reason(cast, ravens):
    ravens.set_glory(2000)
    for _ in range(12):
        ravens.hire("bondi")
    with pytest.raises(Refusal, match="13 warriors, and the limit is 12"):
        ravens.hire("bondi")
    ravens.do(roster.hire, "bondi", ticket=Ticket(**ANYWAY))
    assert "Allowed anyway: The group agreed" in cast.chronicle()[-1]
    ravens.fight()
    ravens.finish()
    for _ in range(7):
        ravens.hire("bondi")
    with pytest.raises(Refusal, match="21 warriors, and the limit is 20"):
        ravens.hire("bondi")


@pytest.mark.parametrize(
    ("item", "limit"), [("light-leathers", 1), ("shield", 1), ("spear", 3), ("ration", 5)]
)
def test_a_carrying_limit_warns(ravens, item, limit):
    bondi = ravens.hire("bondi", *[item] * limit)
    with pytest.raises(Refusal, match=f"would carry {limit + 1} .* the limit is {limit}") as warned:
        ravens.do(market.buy, item, bondi)
    assert warned.value.offer.needs_reason
    ravens.do(market.buy, item, bondi, ticket=Ticket(**ANYWAY))
    assert f"the limit is {limit}" in ravens.sheet.warnings[-1]


def test_a_no_shield_weapon_and_a_shield_may_both_be_carried(ravens):
    assert ravens.card(ravens.hire("bondi", "great-weapon", "shield")).value == 70


def test_another_like_this_one_buys_the_same_gear(ravens):
    bondi = ravens.hire("bondi", SWORD, "light-leathers", "shield")
    ravens.give("gramr", bondi)
    (twin,) = ravens.do(copies.hire_again, bondi)
    assert (ravens.glory, ravens.card(twin.pk).value) == (800 - 140, 70)
    assert twin.name != ravens.warrior(bondi).name


def test_until_its_first_game_a_clan_gets_full_refunds(ravens):
    bondi = ravens.hire("bondi", SWORD, "shield")
    ravens.do(market.sell, ravens.do(market.buy, "ulfbert").pk)
    ravens.do(roster.dismiss, bondi)
    assert (ravens.glory, ravens.clan.items) == (800, [])


def test_what_was_never_paid_for_is_never_refunded(ravens):
    ravens.do(market.sell, ravens.give("ulfbert"))
    assert ravens.glory == 800 + 13


def test_after_a_game_a_dismissal_refunds_nothing_and_a_sale_fetches_resale(ravens):
    bondi = ravens.hire("bondi", "ulfbert")
    ravens.fight()
    ravens.finish()
    ravens.do(roster.dismiss, bondi)
    assert (ravens.glory, ravens.hall, ravens.sheet.value) == (685, ["Ulfbert"], 0)
    ravens.do(market.sell, ravens.clan.hall[0].pk)
    assert ravens.glory == 685 + 13


def test_three_starting_powers_are_free_picked_or_rolled(ravens):
    ravens.do(founding.pick_power, "fly-true")
    ravens.do(founding.roll_power, Throw("real", "11"))
    ravens.do(founding.roll_power, faces=[1, 1, 6, 1, 3, 3])
    assert {power.name: power.cost for power in ravens.clan.powers} == {
        "Fly True": 7,
        "Touch of Life": 8,
        "Dwell in Darkness": 9,
    }
    assert ravens.glory == 800
    with pytest.raises(Refusal, match="up to 3 God Powers"):
        ravens.do(founding.pick_power, "wanderlust")


def test_powers_are_not_free_after_the_first_game(ravens):
    ravens.record_game()
    with pytest.raises(Refusal, match="finds God Powers in Raids"):
        ravens.do(founding.pick_power, "fly-true")


def test_editing_the_rules_leaves_a_roster_and_its_history_alone(cast, ravens):
    bondi = ravens.hire("bondi", SWORD)
    before, story = ravens.card(bondi), cast.chronicle()
    for kind, slug in ((Profile, "bondi"), (Item, SWORD)):
        cast.house_rule(cast.rules.find(kind, slug).model_copy(update={"price": 1, "name": "New"}))
    after = ravens.card(bondi)
    assert (after.value, after.items, after.stats) == (60, before.items, before.stats)
    assert cast.chronicle() == story
