"""A starting power's roll does all that its row says."""

import pytest

from campaigns.rolls.throws import APP_DICE, Throw
from clans.actions import founding
from clans.rules.effects import GainPower
from tables.engine.effects import Die, GainCurrency, GainItem, RollOn
from tests.clans.playing import Playing
from tests.tables.building import row, table


def powers(ravens):
    return [power.name for power in ravens.clan.powers]


@pytest.fixture
def chained(cast):
    slugs = ["fly-true", "wanderlust", "stand-aside"]
    rows = [row(2 * n + 1, 2 * n + 2, GainPower(power=slug)) for n, slug in enumerate(slugs)]
    cast.house_rule(table("greater", "D6", *rows))
    cast.house_rule(table("god-powers", "D6", row(1, 6, RollOn(table="greater"))))


@pytest.mark.parametrize(("throw", "faces"), [(APP_DICE, [1, 3]), (Throw("real", "1"), [3])])
def test_a_row_that_leads_to_another_table_gives_its_power(chained, ravens, throw, faces):
    ravens.do(founding.roll_power, throw, faces=faces)
    assert powers(ravens) == ["Wanderlust"]


def test_a_ready_made_clan_follows_it_to_three_different_powers(chained, cast):
    assert powers(Playing(cast.owner, ready_made=True)) == ["Fly True", "Stand Aside", "Wanderlust"]


def test_a_table_with_nothing_left_leads_to_its_fallback(chained, cast, ravens):
    only = table("god-powers", "D6", row(1, 6, GainPower(power="fly-true")))
    cast.house_rule(only.model_copy(update={"when_exhausted": "greater"}))
    ravens.do(founding.roll_power)
    ravens.do(founding.roll_power, faces=[3])
    assert powers(ravens) == ["Fly True", "Wanderlust"]


def test_a_real_roll_that_must_be_thrown_again_is_left_to_the_player(ravens):
    ravens.do(founding.roll_power, Throw("real", "61"))
    assert powers(ravens) == []


def test_the_rows_other_effects_happen_or_are_noted(cast, ravens):
    effects = GainPower(power="fly-true"), GainCurrency(amount=5), GainItem(item="spear"), Die()
    cast.house_rule(table("god-powers", "D6", row(1, 6, *effects)))
    ravens.do(founding.roll_power)
    assert (powers(ravens), ravens.glory, ravens.hall) == (["Fly True"], 805, ["Spear"])
    assert cast.chronicle()[-1].startswith("Skipped:")
