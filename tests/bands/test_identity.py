import pytest
from django.urls import reverse

from campaigns.bands.actions.roster import rename
from campaigns.heraldry import COLOURS, EMBLEMS, PATTERNS, Shield
from campaigns.models import Band, Kind
from campaigns.templatetags.identity import shield
from campaigns.transfer import actions as arrivals
from campaigns.transfer.band_file import export_band
from campaigns.transfer.exporting import export_campaign
from campaigns.transfer.importing import import_campaign
from campaigns.writes.refusals import Refusal
from tests.cast import Cast, text_of
from tests.clans.playing import Playing
from tests.transfer.files import tampered

CHOSEN = {"colour": "teal", "pattern": "swirl", "emblem": "ship"}
WORDS = {"motto": "<b>Þórr</b> & us", "lore": "From the north.\n\n<i>Cold.</i>"}


def change(person, band_id, **fields):
    url = reverse("band_identity", args=[band_id])
    return person.post(url, "identity", **(CHOSEN | WORDS | fields))


def test_new_bands_share_no_colour_pattern_or_emblem_while_any_is_left(cast):
    shields = [Playing(cast.owner, f"Clan {number}").band.shield for number in range(12)]
    assert {each.colour for each in shields} == COLOURS.keys()
    assert {each.emblem for each in shields} == EMBLEMS.keys()
    assert {each.pattern for each in shields[:8]} == PATTERNS.keys()


def test_a_band_older_than_shields_keeps_one_through_export_and_renaming(cast):
    def as_in_the_first_release(act, band_id):
        act.log(Kind.NOTE, "No shield is stored.")
        act.update(act.get(Band, band_id), colour="", pattern="", emblem="")

    Playing(cast.owner).do(as_in_the_first_release)
    band = Band.objects.get()
    copy = import_campaign(export_campaign(cast.campaign_id), cast.owner.user)
    assert Band.objects.get(campaign=copy).shield == band.shield
    cast.owner.do(rename, band.pk, "Fire Crows")
    assert Band.objects.get(pk=band.pk).shield == band.shield != Band(name="Fire Crows").shield


def test_a_shield_needs_no_query_and_no_inline_style(cast, django_assert_num_queries):
    band = Band.objects.get(pk=Playing(cast.owner).id)
    with django_assert_num_queries(0):
        drawn = shield(band)
    assert COLOURS[band.colour].drawing in drawn
    assert "style" not in drawn


def test_a_player_changes_their_own_shield_and_words_and_can_undo_it(cast):
    clan = Playing(cast.owner, ready_made=True)
    clan.fight()
    before = cast.state()
    assert change(cast.teammate, clan.id).status_code == 403
    assert change(cast.owner, clan.id, colour="#000").status_code == 422
    assert cast.state() == before
    change(cast.owner, clan.id)
    assert Band.objects.get().shield == Shield(**CHOSEN)
    assert cast.last_action().step == ""
    sheet = cast.teammate.get(reverse("clan", args=[clan.id]))
    assert WORDS["motto"] in text_of(sheet)
    assert "<i>Cold.</i>" in text_of(sheet)
    assert "change nothing" in text_of(change(cast.owner, clan.id))
    cast.owner.undo(cast.last_action())
    assert cast.state() == before


def test_a_bands_file_carries_its_identity_and_nothing_else_of_its_row(cast):
    clan = Playing(cast.owner)
    change(cast.owner, clan.id)
    file, other = export_band(Band.objects.get()), Cast("ragnarok", "Another")
    for false in ({"colour": '"/><script>'}, {"retired": "True"}, {"motto": "x" * 81}):
        false_file = tampered(file, lambda content, false=false: content["identity"].update(false))
        with pytest.raises(Refusal, match="damaged"):
            other.organiser.do(arrivals.bring, false_file)
    band = other.organiser.do(arrivals.bring, file)
    assert Band.objects.values(*CHOSEN, *WORDS).get(pk=band.pk) == CHOSEN | WORDS
