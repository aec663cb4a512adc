"""What a warband hires or buys in one game's market was not in a game already recorded."""

import pytest

from campaigns.bands.actions import corrections
from campaigns.games.actions import record_game
from frostgrave_captain.actions import result
from tests.cast import text_of
from tests.frostgrave_captain.playing import WHY, confirmed, refused


def owe_two(band):
    """Leaves the band in the first game's market. Call the result to reach the second's Result."""
    band.fight()
    second = band.person.do(record_game, [band.id], ending="draw")
    band.go_to("market")

    def go_on():
        band.finish()
        band.side_id = second.sides.get().pk

    return go_on


def test_a_late_hire_is_absent_and_a_forgotten_figure_is_not(band):
    go_on = owe_two(band)
    thug = band.hire("thug")
    thief = band.do(corrections.add_figure, "thief", "", WHY).pk
    go_on()
    page = band.person.get(band.side.get_absolute_url())
    assert "Thug, hired after this game" in text_of(page)
    assert f'name="part-{thug}" value="absent" checked' in page.content.decode()
    band.report()
    assert [band.warband.outings[pk].part for pk in (thug, thief)] == ["absent", "fielded"]


def test_a_late_captain_has_no_share_and_no_experience(band):
    go_on = owe_two(band)
    captain = band.hire_captain()
    go_on()
    band.report()
    assert (band.earn(200), band.figure(captain).experience) == (200, 0)


def test_a_late_captain_played_if_the_player_confirms_it(band):
    go_on = owe_two(band)
    captain = band.hire_captain()
    go_on()
    with refused("really in this game"):
        band.step(result.record_result, {captain: "fielded"}, {}, {})
    band.step(result.record_result, {captain: "fielded"}, {}, {}, ticket=confirmed())
    assert (band.earn(200), band.figure(captain).experience) == (180, 20)


def test_a_captain_dismissed_after_a_game_is_still_paid_for_it(band, captain):
    band.set_level(captain, 3)
    go_on = owe_two(band)
    band.dismiss(captain)
    band.hire_captain(name="Successor")
    go_on()
    band.report()
    assert band.earn(200) == 200 - 26


def test_a_captain_dismissed_before_a_game_is_not_paid_for_it(band, captain):
    band.fight()
    band.go_to("market")
    band.dismiss(captain)
    second = band.person.do(record_game, [band.id], ending="draw")
    band.finish()
    band.side_id = second.sides.get().pk
    band.report()
    assert band.earn(200) == 200


def test_a_late_apothecary_takes_nothing_off_the_fee(band):
    go_on = owe_two(band)
    band.injure(band.wizard, "Niggling Injury")
    band.hire("apothecary")
    go_on()
    before = band.balance
    band.report(fees={band.wizard: True})
    assert before - band.balance == 30


@pytest.mark.parametrize(("roll", "carried", "vault"), [(7, ["Bow"], []), (1, [], ["Bow"])])
def test_late_gear_is_lost_neither_to_a_close_call_nor_to_death(
    band, captain, roll, carried, vault
):
    band.buy(captain, "shield")
    go_on = owe_two(band)
    band.buy(captain, "bow")
    go_on()
    band.report(out=[captain])
    band.roll(roll)
    assert (band.carried(captain), band.vault) == (carried, vault)
