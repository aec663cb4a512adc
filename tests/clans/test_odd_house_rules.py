"""House rules that are valid, and far from the book's."""

import pytest
from django.urls import reverse

from campaigns.models import Entry
from campaigns.writes.audit import audit
from campaigns.writes.refusals import Refusal
from clans.actions import corrections, market
from tables.engine.figure_effects import ChangeStat, Injure
from tests.clans.playing import Playing
from tests.factories import ItemFactory
from tests.tables.building import row, table


@pytest.mark.parametrize(("change", "rating"), [(-1, -3), (1, -2)])
def test_a_stat_below_zero_is_raised_by_no_more_than_its_row_says(cast, ravens, change, rating):
    cast.house_rule(table("injury", "D6", row(1, 6, ChangeStat(stat="ma", amount=change))))
    bondi = ravens.hire("bondi")
    # No table can do this now, but the first release's could.
    ravens.set_rating(bondi, "ma", -3)
    ravens.fight(removed=[bondi])
    ravens.roll(1)
    assert ravens.stat(bondi, "ma") == rating


def test_an_injury_is_cured_however_its_name_is_spaced(cast, ravens):
    name = "Bad  Leg"
    cast.house_rule(table("injury", "D6", row(1, 6, Injure(name=name, stat="sp"))))
    bondi, vial = ravens.hire("bondi"), ravens.give("eitr-vial")
    ravens.do(corrections.add_injury, bondi, name, "Test")
    url = reverse("warrior", args=[ravens.id, bondi])
    cast.owner.post(url, "cure", warrior=bondi, item=vial, injury=name)
    assert ravens.stat(bondi, "sp") == 5


@pytest.mark.parametrize("slug", ["666", "true", "null"])
def test_a_legendary_item_may_be_named_like_a_json_value(cast, ravens, slug):
    cast.house_rule(ItemFactory(slug=slug, name=slug, group="legendary"))
    ravens.give(slug)
    assert audit(cast.campaign) == []
    with pytest.raises(Refusal, match=f"^{slug} is already held by Frost Ravens"):
        ravens.give(slug)


def test_a_weapon_that_is_also_a_rune_is_not_bound_to_itself(cast, ravens):
    cast.house_rule(ItemFactory(slug="brand", name="Brand", category="weapon", rune="Fire"))
    brand = ravens.give("brand")
    with pytest.raises(Refusal, match="to itself"):
        ravens.do(market.bind_rune, brand, brand)


def test_a_ready_made_clan_rolls_no_more_often_than_there_are_powers(cast):
    cast.choose(starting_powers=200)
    cast.house_rule(table("god-powers", "D6", row(1, 6)))
    Playing(cast.owner, ready_made=True)
    assert Entry.objects.filter(kind="roll").count() == 30


def test_a_ready_made_clan_is_never_past_the_limit_on_models(cast):
    cast.choose(least_models=100_000, starting_glory=5000)
    ravens = Playing(cast.owner, ready_made=True)
    assert ravens.sheet.warnings == ["The clan has 12 warriors, and should have at least 100000."]


def test_a_ready_made_clan_has_at_most_forty_warriors(cast):
    cast.choose(least_models=50, most_starting_models=50, starting_glory=5000)
    assert len(Playing(cast.owner, ready_made=True).clan.warriors) == 40
