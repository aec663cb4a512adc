"""No change to the game breaks or rewrites a band, or strands a post-game."""

import pytest

from campaigns.registry import system_of
from campaigns.wizard import flow
from campaigns.writes.refusals import Refusal
from skirmish.actions import corrections
from skirmish.rules.content import Change, Score, Stat
from skirmish.rules.effects import ChooseSkill
from skirmish.set_up import actions
from tests.cast import text_of
from tests.skirmish.playing import Playing, change, game_of, load, remove


@pytest.fixture
def band(cast):
    return Playing(load(cast, "void").owner)


def test_a_removed_stat_type_item_and_resource_stay_on_those_who_have_them(cast, band):
    pilot = band.hire("pilot", "rifle")
    before = system_of(cast.campaign).roster(band.band)
    for key in [("table", "wrecks"), ("stat", "speed"), ("profile", "pilot"), ("item", "rifle")]:
        remove(cast, *key)
    remove(cast, "resource", "fuel")
    after = system_of(cast.campaign).roster(band.band)
    assert (after.figures, after.value) == (before.figures, before.value)
    assert band.resources["Fuel"] == 6
    assert band.stats(band.hire("gunner")) == "+1"
    band.fight([pilot])
    band.finish()


def test_an_item_still_says_what_it_does_to_a_removed_stat_that_its_bearer_has(cast, band):
    change(cast, game_of(cast).gear[0], changes=(Change(stat="speed", by=-1),))
    band.hire("pilot", "rifle")
    remove(cast, "stat", "speed")
    assert "Rifle −1 Speed" in text_of(band.person.get(f"/companies/{band.id}/"))


def test_a_skill_on_offer_says_what_it_does(cast):
    crew = Playing(load(cast).owner)
    skipper = crew.hire("skipper")
    skill = crew.company.learnable(crew.company.figure(skipper))[0]
    change(cast, skill, changes=(Change(stat="move", by=2),), note="Runs.")
    table = cast.rules.tables[game_of(cast).steps_that("advances")[0].table_for("leader")]
    row = table.rows[0].model_copy(update={"low": None, "high": None, "effects": (ChooseSkill(),)})
    change(cast, table, rows=(row,))
    crew.fight(deeds={(skipper, "foe-downed"): 5})
    crew.go_to("advances")
    crew.roll(5)
    assert f"{skill.name} +2 Move. Runs." in text_of(crew.person.get(crew.side.get_absolute_url()))


def test_a_stat_that_a_table_changes_is_kept_until_the_table_is_mended(cast, band):
    with pytest.raises(Refusal, match="A table still uses") as refused:
        remove(cast, "stat", "combat")
    assert "Trauma: row 46-60" in refused.value.details[0]


def test_new_numbers_and_a_narrower_range_rewrite_nobody(cast, band):
    gunner = band.hire("gunner", "rifle")
    game = game_of(cast)
    change(cast, game.profiles[1], price=99, stats=(Score(stat="speed", value=8),))
    change(cast, game.gear[0], price=50, changes=())
    change(cast, game.stats[1], ceiling=0)
    change(cast, Stat(slug="luck", name="Luck", short="L", source="house", place=2))
    assert (band.stats(gunner), band.card(gunner).value) == ('4" +2', 24)


def test_a_correction_brings_a_figure_up_to_date_and_keeps_what_they_earned(cast, band):
    pilot = band.hire("pilot")
    band.do(corrections.adjust_stat, pilot, "speed", 1, "Boots")
    change(cast, game_of(cast).profiles[0], stats=(Score(stat="speed", value=2),))
    band.do(corrections.change_type, pilot, "pilot", "A typing slip")
    assert band.stats(pilot) == '3" –'


def test_a_post_game_under_way_keeps_its_steps(cast, band):
    band.hire("pilot")
    band.fight()
    for slug in ("income", "upkeep", "reminder"):
        cast.organiser.do(actions.remove_step, slug)
    assert "Pay Wages Burn" in text_of(cast.owner.get(band.side.get_absolute_url()))
    band.go_to("reminder")
    band.finish()
    band.step(flow.undo_from, "income")
    assert band.side.step == "income"
    band.step(flow.undo_from, "result")
    band.report()
    assert band.side.step == "burn"


@pytest.mark.parametrize("stop", ["income", "injuries", "roll", "advances"])
def test_a_post_game_is_finished_even_if_the_whole_game_is_replaced(cast, band, stop):
    hurt, gunner = band.hire("pilot", "rifle"), band.hire("gunner")
    band.fight([hurt])
    band.go_to(stop)
    load(cast, "gutter")
    assert cast.owner.get(band.side.get_absolute_url()).status_code == 200
    band.finish()
    assert [line.label for line in band.card(gunner).stats] == ["Spd", "Cbt"]
