import pytest

from frostgrave_captain.actions import base, gold, treasure
from frostgrave_captain.rules.bases import Base
from frostgrave_captain.rules.content import CastingBonus
from tests.cast import text_of
from tests.frostgrave_captain.playing import refused


def test_one_free_base_is_chosen_after_the_first_game_and_resources_are_bought_once(band):
    with refused("after the first game"):
        band.do(base.choose_base, "inn")
    band.fight()
    band.go_to("market")
    with refused("needs a base"):
        band.do(base.buy_resource, "kennel")
    band.do(base.choose_base, "inn")
    with refused("Only a correction"):
        band.do(base.choose_base, "tower")
    for resource in ("kennel", "crow-roost", "crow-roost"):
        band.do(base.buy_resource, resource)
    with refused("has its Kennel already"):
        band.do(base.buy_resource, "kennel")
    assert band.balance == 500 - 250 - 200


def test_the_inn_has_room_for_nine_soldiers_and_the_kennel_for_a_hound_besides(band):
    band.settle("inn", "kennel")
    for _ in range(9):
        band.hire("thug")
    with refused("9 places"):
        band.hire("thug")
    band.hire("war-hound")
    with refused("9 places"):
        band.hire("war-hound")
    assert band.sheet.warnings == []


def test_the_brewery_and_the_pigeons_take_6gc_off_soldiers_only(band):
    band.settle("brewery", "carrier-pigeons")
    band.hire("thug"), band.hire("apprentice"), band.hire_captain()
    assert band.balance == 500 - 14 - 200 - 100


def test_a_base_cannot_be_undone_from_under_a_soldier_that_it_made_cheaper(band):
    band.play_a_game()
    band.do(base.choose_base, "brewery")
    choosing = band.person.last_action
    band.hire("thug")
    with refused("Later actions stand in the way") as refusal:
        band.person.undo(choosing)
    assert "Thug 1" in " ".join(refusal.value.details)


def test_each_crow_master_needs_a_roost_and_brings_a_crow(band):
    band.settle("inn", "crow-roost")
    band.hire("crow-master")
    with refused("needs a Crow Roost"):
        band.hire("crow-master")
    assert "Blood Crow M 9" in text_of(band.person.get(f"/warbands/{band.id}/"))


def test_the_sarcophagus_heals_the_wizard_alone_and_eases_his_old_injury(band):
    apprentice = band.hire("apprentice")
    band.settle("inn", "sarcophagus-of-healing")
    band.fight(band.wizard, apprentice)
    band.roll(5, 5)
    band.finish()
    assert [band.figure(pk).games_to_miss for pk in (band.wizard, apprentice)] == [0, 1]
    assert band.balance == 300
    for figure in (band.wizard, apprentice):
        band.injure(figure, "Niggling Injury")
    assert [band.warband.niggle(each).fee for each in band.warband.figures] == [20, 30]


@pytest.mark.parametrize(
    ("premises", "bonuses"),
    [
        (["temple"], {"miraculous-cure": 1, "restore-life": 1}),
        (["crypt"], {"raise-zombie": 2}),
        (["tower", "crystal-ball"], {"reveal-secret": 3}),
        (["inn", "giant-cauldron", "arcane-candle"], {"brew-potion": 1, "bind-demon": 1}),
        (["inn", "enchanters-workshop"], {"animate-construct": 1, "embed-enchantment": 1}),
        (["inn", "scriptorium"], {"write-scroll": 1, "create-grimoire": 1}),
    ],
)
def test_a_base_makes_its_spells_easier_and_no_others(band, premises, bonuses):
    band.study("witch", "fog", *bonuses)
    before = {spell: band.numbers(spell)[0] for spell in ("fog", *bonuses)}
    band.settle(*premises)
    assert {s: was - band.numbers(s)[0] for s, was in before.items()} == {"fog": 0, **bonuses}


def test_the_brewerys_10gc_is_shared_with_the_rest_of_the_gold(band, captain):
    band.settle("brewery")
    band.fight()
    assert band.earn(95) == 105 - 10


def test_the_laboratory_earns_20_experience(band):
    band.settle("laboratory")
    band.fight()
    assert band.figure(band.wizard).experience == 20


def test_a_base_earns_nothing_from_a_game_that_was_recorded_before_it(band):
    band.record_game()
    first = band.side_id
    band.record_game()
    second, band.side_id = band.side_id, first
    band.report()
    band.go_to("market")
    band.do(base.choose_base, "brewery")
    band.finish()
    band.side_id = second
    band.report()
    assert band.earn(0) == 0


@pytest.mark.parametrize(
    ("dice", "vault"),
    [([16], []), ([17, 1, 3], ["Scroll of Fleet Feet"]), ([20, 1, 3], ["Grimoire of Fleet Feet"])],
)
def test_the_library_is_rolled_after_each_game(band, dice, vault):
    band.settle("library")
    band.fight()
    band.go_to("gold")
    band.roll(*dice)
    assert band.vault == vault
    assert not any(roll.is_waiting for roll in band.rolls)


def search_the_treasury(band, *dice):
    band.settle("treasury")
    band.fight()
    band.go_to("gold")
    assert band.rolls == []
    band.step(treasure.search, band.warband.base.pk)
    band.roll(*dice)


@pytest.mark.parametrize(("dice", "found"), [([2], 2), ([18], 18), ([19], 100), ([20, 1], 50)])
def test_the_treasury_may_be_searched_once(band, dice, found):
    search_the_treasury(band, *dice)
    with refused("taken already"):
        band.step(treasure.search, band.warband.base.pk)
    assert band.earn(0) == found


def test_a_1_in_the_treasury_costs_a_figure_of_the_players_choice_the_next_game(band):
    thug = band.hire("thug")
    search_the_treasury(band, 1)
    with refused("Choose who misses"):
        band.step(gold.count_gold, 0)
    band.person.post(band.side.get_absolute_url(), "absentee", figure=thug)
    band.finish()
    assert band.figure(thug).games_to_miss == 1


def test_a_groups_own_base_works_by_its_fields(cast, band):
    easier = (CastingBonus(spell="fog", bonus=3),)
    cast.house_rule(
        Base(slug="mill", name="Mill", source="house", places=2, income=7, casting=easier)
    )
    band.study("witch", "fog")
    band.settle("mill")
    band.fight()
    assert (band.warband.places, band.numbers("fog"), band.earn(0)) == (10, [5], 7)
