"""The Memorial agrees with the sheet, whatever was corrected since."""

from itertools import product

import pytest
from django.urls import reverse

from campaigns.bands.actions import corrections, roster
from campaigns.transfer import actions as arrivals
from campaigns.transfer.band_file import export_band
from clans.actions import founding
from tests.cast import Cast, text_of
from tests.frostgrave_captain.playing import Playing as PlayingWarband

FATES = {"active": "serving", "dead": "fallen", "left": "fallen", "dismissed": "gone"}


def assert_remembered(band, figure, condition):
    memorial = band.person.get(reverse("memorial", args=[band.band.campaign_id]))
    stones = [stone.words for stone in memorial.context["fallen"]]
    assert len(stones) == (FATES[condition] == "fallen")
    assert all(condition in words for words in stones)
    story = band.person.get(reverse("life_story", args=[band.id, figure]))
    assert story.context["life"].fate == FATES[condition]


def test_a_warriors_stone_follows_every_correction_of_their_fate(ravens):
    now = "active"
    for pair in product(FATES, repeat=2):
        for condition in pair:
            if condition != now:
                ravens.do(corrections.set_condition, ravens.bondi, now := condition, "Misread")
        assert_remembered(ravens, ravens.bondi, now)


@pytest.mark.parametrize("conditions", [["dead"], ["dismissed", "dead"], ["dead", "dismissed"]])
def test_a_soldiers_stone_does_too(site, conditions):
    warband = PlayingWarband(Cast("frostgrave").owner)
    thug = warband.hire("thug")
    for condition in conditions:
        warband.do(corrections.set_condition, thug, condition, "Misread")
    assert_remembered(warband, thug, conditions[-1])


def test_a_stone_bears_the_present_names(ravens, visit):
    ravens.fight([ravens.bondi])
    ravens.roll(2)
    ravens.do(roster.describe, ravens.bondi, "Orm", "")
    ravens.do(founding.describe_clan, "Crows", "", "")
    words = text_of(visit("memorial"))
    assert "Orm Bondi of Crows Died." in words
    assert "Ulf" not in words


def test_a_clan_from_another_campaign_brings_its_fallen(cast, ravens):
    ravens.do(corrections.set_condition, ravens.bondi, "dead", "Fell at the ford")
    other = Cast("ragnarok", "Spring")
    other.organiser.do(arrivals.bring, export_band(ravens.band))
    words = text_of(other.owner.get(reverse("memorial", args=[other.campaign_id])))
    assert "Ulf Bondi of Ravens Fell before Ravens came to this campaign." in words
