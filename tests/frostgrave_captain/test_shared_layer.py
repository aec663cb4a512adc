"""What a Frostgrave campaign gets from the pages and files that every game shares."""

import pytest
from django.urls import reverse

from campaigns.models import Band
from campaigns.transfer import actions as arrivals
from campaigns.transfer.band_file import export_band
from campaigns.transfer.exporting import export_campaign
from campaigns.transfer.importing import import_campaign
from frostgrave_captain.system import Frostgrave
from tests.cast import Cast, text_of
from tests.frostgrave_captain.playing import refused


@pytest.fixture
def veteran(band, captain):
    """After one game, in which the captain was injured and a thug died."""
    band.buy(captain, "mail-armour")
    band.find("Pale Sword", captain, base="hand-weapon", stat="fight", bonus=1)
    band.fight(captain, band.hire("thug"), captain_soldiers=2)
    band.roll(3, 1, 1)
    band.finish(250)
    return band


def roster_of(band):
    roster = Frostgrave().roster(Band.objects.get(pk=band.pk))
    return roster.model_dump(exclude={"figures": {"__all__": {"id"}}})


def test_a_game_reaches_the_standings_the_saga_the_memorial_and_paper(cast, veteran):
    for view, key, words in (
        ("campaign", cast.campaign_id, "225"),
        ("saga", cast.campaign_id, "Lost Toes"),
        ("memorial", cast.campaign_id, "Thug 1"),
        ("print_band", veteran.id, "Share 10% of all gold"),
    ):
        assert words in text_of(cast.teammate.get(reverse(view, args=[key]))), view


def test_a_warband_is_the_same_after_travelling_alone_or_with_its_campaign(cast, veteran):
    copy = import_campaign(export_campaign(cast.campaign_id), cast.outsider.user)
    elsewhere = Cast("frostgrave", "Elsewhere", captains="on")
    arrived = elsewhere.organiser.do(arrivals.bring, export_band(veteran.band))
    original = roster_of(veteran.band)
    assert roster_of(Band.objects.get(campaign=copy)) == original
    assert roster_of(arrived) == original


def test_a_campaign_without_captains_will_not_receive_one(cast, band, captain):
    cast.choose(captains="off")
    with refused("cannot join with Bran"):
        cast.organiser.do(Frostgrave().receive, band.band)


def test_every_kind_of_definition_and_every_table_opens_in_its_editor(cast):
    rules, client = cast.rules, cast.organiser.client
    one_of_each = {kind: definition for (kind, _), definition in rules.definitions.items()}
    pages = [("rule_definition", kind, each) for kind, each in one_of_each.items()]
    pages += [("edit_rule_table", table) for table in rules.tables.values()]
    for view, *kind, piece in pages:
        answer = client.get(reverse(view, args=[cast.campaign_id, *kind, piece.slug]))
        assert piece.name in text_of(answer)
