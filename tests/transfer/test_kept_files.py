"""Files that earlier versions wrote. If one stops opening, mend the reader, not the file."""

import lzma
from io import StringIO

import pytest
from django.core.management import call_command

from campaigns.models import Band, Campaign, Game, Side
from campaigns.transfer import actions as arrivals
from campaigns.transfer.exporting import export_campaign
from campaigns.transfer.importing import import_campaign
from campaigns.wizard import flow, rolls
from campaigns.writes.audit import audit
from campaigns.writes.undo import standing_actions, undo
from leagues.models import Season
from ragnarok_site.preparing import prepare_site
from tests.cast import Person, text_of
from tests.samples import BAND, CAMPAIGN, FIGURE, SEASON
from tests.transfer.make_kept_files import KEPT

SYSTEMS = ["aegir", "frostgrave", "ragnarok"]
FORMAT_2_SYSTEMS = [*SYSTEMS, "skirmish"]


def kept(name, format=1):
    return lzma.decompress((KEPT / f"format-{format}-{name}.xz").read_bytes())


def assert_alive(campaign):
    """It audits clean, its pages open, and its whole history can be undone."""
    organiser = Person("olga", campaign.members.get(name="olga"))
    assert (campaign.name, audit(campaign)) == (CAMPAIGN, [])
    assert BAND in text_of(organiser.get(campaign.get_absolute_url()))
    band = Band.objects.get(campaign=campaign, name=BAND)
    assert BAND in text_of(organiser.client.get(band.get_absolute_url(), follow=True))
    organiser.do(undo, [a for a in standing_actions(campaign) if a.images], "Undid it all.")
    assert not Band.objects.filter(campaign=campaign).exists()


@pytest.mark.parametrize("system", SYSTEMS)
def test_a_format_1_campaign_still_opens(site, system):
    assert_alive(import_campaign(kept(f"campaign-{system}.json"), Person("olga").user))


def test_a_format_1_campaign_with_an_undone_game_opens(site):
    campaign = import_campaign(kept("campaign-undone-game.json"), Person("olga").user)
    assert audit(campaign) == []
    assert campaign.actions.exclude(undone_by=None).exists()
    assert Band.objects.filter(campaign=campaign).exists()
    assert not Game.objects.filter(campaign=campaign).exists()


def carry_on(campaign):
    """Finish the post-game that the sample leaves at a Raid, whose rolls hold their own table."""
    organiser = Person("olga", campaign.members.get(name="olga"))
    side = Side.objects.get(campaign=campaign, band__name="Iron Wolves")
    waiting = side.rolls.get(status="waiting")
    assert waiting.frozen_table is None
    assert "Roll all" in text_of(organiser.get(side.get_absolute_url()))
    organiser.do(rolls.roll_all, side.pk, faces=[6, 1])
    [first, follow_up, *_] = rolls.rolls_of(Side.objects.get(pk=side.pk))
    assert (first, first.result.row.label) == (waiting, "A Legendary Item")
    assert follow_up.frozen_table.table.slug == "legendary-items"
    assert "A Legendary Item" in text_of(organiser.get(side.get_absolute_url()))
    while not Side.objects.get(pk=side.pk).is_done:
        is_rolling = side.rolls.filter(status="waiting").exists()
        organiser.do(rolls.roll_all if is_rolling else flow.next_step, side.pk)


def test_a_format_1_post_game_is_carried_on_and_exported_with_rolls_of_both_kinds(site):
    owner = Person("olga").user
    campaign = import_campaign(kept("campaign-ragnarok.json"), owner)
    carry_on(campaign)
    assert_alive(import_campaign(export_campaign(campaign.pk), owner))


@pytest.mark.parametrize("system", FORMAT_2_SYSTEMS)
def test_a_format_2_campaign_still_opens(site, system):
    assert_alive(import_campaign(kept(f"campaign-{system}.json", 2), Person("olga").user))


@pytest.mark.parametrize("format", [1, 2])
def test_a_clan_still_opens(cast, format):
    band = cast.organiser.do(arrivals.bring, kept("clan.json", format))
    sheet = text_of(cast.organiser.client.get(band.get_absolute_url(), follow=True))
    assert all(words in sheet for words in (BAND, FIGURE, "Draupnir"))


@pytest.fixture
def restore(transactional_db, settings, tmp_path):
    def restore_kept(format):
        settings.DATA_DIR = tmp_path
        (backup := tmp_path / "backup").write_bytes(kept("site.sqlite3", format))
        call_command("restore", backup, overwrite=True, stdout=StringIO())
        prepare_site()

    return restore_kept


def test_the_second_versions_database_still_restores(restore):
    restore(2)
    assert sorted(Campaign.objects.values_list("system", flat=True)) == FORMAT_2_SYSTEMS
    assert Season.objects.get().name == SEASON
    for campaign in Campaign.objects.all():
        assert_alive(campaign)


def test_the_first_versions_database_still_restores(restore):
    restore(1)
    assert sorted(Campaign.objects.values_list("system", flat=True)) == SYSTEMS
    carry_on(Campaign.objects.get(system="ragnarok"))
    for campaign in Campaign.objects.all():
        assert_alive(campaign)
