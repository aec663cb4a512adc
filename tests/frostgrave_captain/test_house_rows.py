"""The shared effects, and rolled amounts in Frostgrave's own."""

import pytest

from frostgrave_captain.rules.effects import Injury, Loss, MissOrPay
from tables.engine.figure_effects import ChangeStat, LoseItems
from tests.tables.building import row, table


@pytest.fixture
def fall(cast, band):
    def fall(figure, *effects):
        cast.house_rule(table("spellcaster-survival", "D20", row(1, 20, *effects)))
        band.fight(figure)
        band.roll(1)

    return fall


def rating(band, figure, stat):
    return band.warband.own_rating(band.figure(figure), stat)


def test_one_injury_lowers_two_stats_by_what_is_rolled(band, captain, fall):
    fight, will = rating(band, captain, "fight"), rating(band, captain, "will")
    fall(captain, Injury(name="Mauled", stat="fight", amount="-D3", also=[Loss(stat="will")]))
    band.roll(2)
    assert (rating(band, captain, "fight"), rating(band, captain, "will")) == (fight - 2, will - 1)
    [injury] = band.figure(captain).lasting_injuries
    assert band.warband.build(band.figure(captain)).consequences(injury) == "−2 Fight, −1 Will"


def test_no_stat_falls_below_its_floor_nor_takes_the_apprentices_there(band, fall):
    apprentice = band.hire("apprentice")
    lamed = Injury(name="Lamed", stat="move", amount=-9)
    fall(band.wizard, lamed, ChangeStat(stat="health", amount=-99))
    assert [rating(band, band.wizard, stat) for stat in ("move", "health")] == [1, 1]
    assert rating(band, apprentice, "health") == 1


def test_a_healers_fee_can_be_rolled(band, captain, fall):
    fall(captain, MissOrPay(fee="D6x10"))
    band.roll(3)
    assert band.warband.outings[captain].healing_fee == 30


def test_every_sort_of_weapon_is_a_weapon_to_lose(band, fall):
    band.buy(band.wizard, "bow")
    band.find("Charm", band.wizard)
    fall(band.wizard, LoseItems(only=["weapon"]))
    assert band.carried(band.wizard) == ["Charm"]
