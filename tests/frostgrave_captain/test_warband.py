import pytest

from campaigns.bands.actions import corrections as band_corrections
from campaigns.bands.actions import market as band_market
from campaigns.bands.actions import roster as band_roster
from campaigns.bands.system import prices_by_band
from campaigns.games.actions import record_game
from campaigns.writes.unit_of_work import Ticket
from frostgrave_captain.actions import corrections, levels, market, roster
from frostgrave_captain.rules.content import Profile
from frostgrave_captain.rules.gear import TypedItem
from frostgrave_captain.warband import Warband
from tests.frostgrave_captain.playing import WHY, confirmed, refused


def test_a_warband_begins_with_500gc_and_a_free_wizard(band):
    assert band.balance == 500
    assert band.stats(band.wizard) == "M 6, F +2, S +0, A 10, W +4, H 14"


def test_the_one_apprentice_costs_200_and_10_more_for_each_of_the_wizards_levels(band):
    band.set_level(band.wizard, 3)
    apprentice = band.hire("apprentice")
    assert band.balance == 500 - 230
    assert band.stats(apprentice) == "M 6, F +0, S -2, A 10, W +2, H 10"
    with refused("only one apprentice"):
        band.hire("apprentice")


def test_the_apprentice_follows_the_wizards_levels_but_not_injuries_or_items(band):
    apprentice = band.hire("apprentice")
    band.injure(band.wizard, "Smashed Leg")
    band.find(figure=band.wizard, stat="will", bonus=3)
    band.fight(wizard_treasures=2)
    band.do(levels.take_increase, band.wizard, "wizard-fight")
    assert band.stats(apprentice) == "M 6, F +1, S -2, A 10, W +2, H 10"


def test_a_ninth_soldier_needs_a_reason(band):
    for _ in range(8):
        band.hire("thug")
    with refused("8 places"):
        band.hire("thug")
    band.do(band_roster.hire, "thug", ticket=Ticket(override_reason="We have an inn"))
    assert band.sheet.warnings == ["A warband has 8 places for soldiers. This one fills 9."]


def test_nobody_is_hired_on_credit(band):
    band.set_gold(99)
    with refused("costs 100gc"):
        band.hire("knight")


@pytest.mark.parametrize("profile", ["wizard", "captain"])
def test_a_wizard_or_a_captain_is_not_hired_as_a_soldier(band, profile):
    with refused("not hired from this list"):
        band.hire(profile)


@pytest.mark.parametrize(
    ("profile", "slots"), [("wizard", 5), ("apprentice", 4), ("thug", 1), ("war-hound", 0)]
)
def test_each_figure_has_its_item_slots(band, profile, slots):
    figure = band.wizard if profile == "wizard" else band.hire(profile)
    for _ in range(slots):
        band.find(figure=figure)
    with refused("No slot is free|carries no items"):
        band.do(band_market.move, band.find(), figure)


def test_a_spellcaster_buys_no_armour_and_a_soldier_no_equipment(band):
    for figure, item in ((band.wizard, "leather-armour"), (band.hire("thug"), "dagger")):
        with refused("not sold for"):
            band.buy(figure, item)


def test_free_gear_is_neither_passed_on_nor_sold(band, captain):
    [staff] = band.buy(band.wizard, "staff")
    band.play_a_game()
    with refused("Free gear stays"):
        band.do(band_market.move, staff, captain)
    with refused("cannot be sold"):
        band.do(band_market.sell, staff, 10)


def test_until_the_first_game_everything_is_refunded_in_full_and_nothing_is_shared(band, captain):
    band.buy(captain, "mail-armour", "bow")
    [dagger] = band.buy(band.wizard, "dagger")
    charm = band.do(market.buy_typed, TypedItem(name="Charm", price=150)).pk
    knight = band.hire("knight")
    with refused("full refund instead"):
        band.do(band_market.sell, charm, 400)
    for item in (dagger, charm):
        band.do(band_market.give_up, item)
    for figure in (knight, captain):
        band.do(band_roster.dismiss, figure)
    assert band.balance == 500


def test_after_the_first_game_a_dismissed_soldier_is_not_refunded_and_leaves_his_item(band):
    knight = band.hire("knight")
    band.find("Charm", knight)
    band.play_a_game()
    band.dismiss(knight)
    assert (band.balance, band.vault) == (400, ["Charm"])


def test_the_warband_cannot_change_from_the_start_of_a_game_until_its_gold_is_counted(
    band, captain
):
    def assert_locked():
        for action, argument in ((band_roster.dismiss, captain), (band_roster.hire, "thug")):
            with refused("stays as it is"):
                band.do(action, argument, ticket=confirmed())

    band.start_game()
    assert_locked()
    band.end_game()
    band.report()
    band.go_to("gold")
    assert_locked()
    band.go_to("market")
    assert band.figure(band.hire("thug")).is_active


def test_spells_are_typed_in_freely_only_before_the_first_game(band):
    band.do(roster.add_spell, "Cinder Dart", 8)
    with refused("already knows"):
        band.do(roster.add_spell, "cinder dart", 9)
    band.play_a_game()
    with refused("with a level or by a correction"):
        band.do(roster.add_spell, "Mend", 10)
    assert [(spell.name, spell.casting) for spell in band.warband.spells] == [("Cinder Dart", 8)]


def test_a_groups_own_soldier_is_hired_and_keeps_his_profile_when_it_is_edited(cast, band):
    ogre = cast.rules.find(Profile, "thug").model_copy(
        update={"slug": "ogre", "name": "Ogre", "price": 130, "source": "house"}
    )
    cast.house_rule(ogre)
    band.hire("ogre")
    cast.house_rule(ogre.model_copy(update={"price": 1}))
    assert (band.balance, band.sheet.value) == (370, 130)


def test_value_is_the_price_of_the_living_and_what_they_carry(cast, band, captain):
    band.buy(captain, "mail-armour")
    band.find(figure=band.wizard, price=200)
    band.find(price=999)
    thief = band.hire("thief")
    band.fight(thief)
    band.roll(1)
    assert band.sheet.value == prices_by_band(Warband, cast.campaign)[band.id] == 100 + 5 + 200


def test_a_warband_without_its_wizard_is_warned_and_may_promote_the_apprentice(band):
    apprentice = band.hire("apprentice")
    band.injure(apprentice, "Lost Toes")
    with refused("only one wizard"):
        band.do(roster.promote_apprentice, 0)
    band.fight(band.wizard)
    band.roll(1)
    assert "may promote the apprentice or retire" in band.sheet.warnings[0]
    band.go_to("market")
    band.do(roster.promote_apprentice, 2)
    assert band.card(apprentice).role == "Wizard, level 2"
    assert band.stats(apprentice) == "M 5.5, F +0, S -2, A 10, W +2, H 10"
    assert band.sheet.warnings == []


def test_a_retired_warband_finishes_its_post_game_and_plays_no_more(band):
    band.fight(band.wizard)
    band.roll(2)
    band.go_to("market")
    band.do(roster.retire, ticket=confirmed())
    band.finish()
    with refused("retired"):
        band.person.do(record_game, [band.id])
    with refused("retired"):
        band.hire("thug")


def test_a_paper_warband_is_typed_in_at_no_cost_and_with_no_refunds(band):
    captain = band.do(band_corrections.add_figure, "captain", "Åsa O'Brien", WHY).pk
    band.set_level(captain, 2, 45)
    for advance in ("hire-health", "captain-will"):
        band.do(corrections.add_advance, captain, advance, WHY)
    band.do(corrections.add_trick, captain, "brace", WHY)
    band.do(band_corrections.add_item, "mail-armour", WHY, captain)
    band.injure(captain, "Crushed Arm", "Crushed Arm")
    band.do(corrections.remove_trait, captain, "injuries:Crushed Arm", WHY)
    band.do(corrections.set_stat, captain, "shoot", 3, WHY)
    assert band.stats(captain) == "M 5, F +1, S +3, A 12, W +4, H 14"
    for advance in ("hire-move", "captain-will", "wizard-fight"):
        with refused("cannot have that|once at most"):
            band.do(corrections.add_advance, captain, advance, WHY)
    band.dismiss(captain)
    assert band.balance == 500


def test_a_figure_brought_back_by_a_correction_is_not_refunded_twice(band):
    knight = band.hire("knight")
    band.dismiss(knight)
    band.do(band_corrections.set_condition, knight, "active", WHY)
    band.dismiss(knight)
    assert band.balance == 500


def test_another_player_cannot_change_the_warband(cast, band):
    with refused("another player's warband"):
        cast.teammate.do(band_roster.hire, band.id, "thug")
