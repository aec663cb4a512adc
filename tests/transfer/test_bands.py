from uuid import UUID, uuid4

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse

from campaigns.models import Band, Game
from campaigns.registry import system_of
from campaigns.transfer import actions as arrivals
from campaigns.transfer.band_file import export_band
from campaigns.transfer.exporting import export_campaign
from campaigns.transfer.importing import import_campaign
from campaigns.writes.refusals import Refusal
from tests.cast import Cast, text_of
from tests.clans.playing import Playing
from tests.factories import CampaignFactory
from tests.frostgrave_captain.playing import Playing as Warband
from tests.samples import BAND, cast_of, played
from tests.transfer.files import first, tampered


def roster(band):
    band = Band.objects.get(pk=band.pk)
    whole = system_of(band.campaign).roster(band).model_dump()
    return whole | {"figures": [figure | {"id": ""} for figure in whole["figures"]]}


@pytest.fixture
def ravens(site):
    """A clan in another campaign, with a Legendary Item."""
    clan = Playing(Cast("ragnarok", "Last Summer").owner)
    clan.give("mjolnir", clan.hire("jarl", "spear"))
    return clan


@pytest.fixture
def file(ravens):
    return export_band(ravens.band)


def request_of(cast):
    [(_, arrival)] = arrivals.waiting(cast.campaign)
    return UUID(arrival.id)


@pytest.mark.parametrize("system", ["ragnarok", "frostgrave"])
def test_a_veteran_band_arrives_as_it_stood_without_its_games_and_can_be_undone(site, system):
    old = Band.objects.get(campaign=played(system).campaign_id, name=BAND)
    cast = cast_of(system, "Next Summer")
    new = cast.organiser.do(arrivals.bring, export_band(old), owner=cast.owner.member.pk)
    assert roster(new) == roster(old)
    assert new.owner == cast.owner.member
    assert not Game.objects.filter(campaign=cast.campaign_id).exists()
    cast.organiser.undo()
    assert cast.state() == {}


def test_a_players_band_waits_for_an_organiser(cast, ravens, file):
    assert cast.owner.do(arrivals.bring, file, owner=cast.teammate.member.pk) is None
    assert cast.state() == {}
    asked = request_of(cast)
    with pytest.raises(Refusal, match="only an organiser"):
        cast.owner.do(arrivals.let_in, asked)
    band = cast.organiser.do(arrivals.let_in, asked)
    assert (band.owner, roster(band)) == (cast.owner.member, roster(ravens.band))
    with pytest.raises(Refusal, match="answered or withdrawn"):
        cast.organiser.do(arrivals.let_in, asked)


def test_a_waiting_band_is_on_the_pages_of_its_player_and_the_organiser(cast, ravens, file):
    def told(person, url=""):
        url = url or cast.campaign.get_absolute_url()
        return f"{ravens.band.name} waits to be let in" in text_of(person.get(url))

    cast.owner.do(arrivals.bring, file)
    assert [told(each) for each in (cast.organiser, cast.owner, cast.teammate)] == [1, 1, 0]
    assert told(cast.organiser, reverse("home"))
    play = cast.organiser.client.get(reverse("play_now", args=[cast.campaign_id]))
    assert play.url == reverse("new_game", args=[cast.campaign_id])
    cast.organiser.do(arrivals.turn_away, request_of(cast))
    assert not told(cast.organiser)
    assert not told(cast.owner)


def test_an_organiser_of_two_campaigns_is_told_which_one_a_band_waits_for(cast, file):
    CampaignFactory(organiser=cast.organiser.user, name="Spring", system="ragnarok")
    cast.owner.do(arrivals.bring, file)
    home = text_of(cast.organiser.get(reverse("home")))
    assert home.count("waits to be let in") == 1
    assert "waits to be let in Brought by owen · The Long Winter" in home


def test_a_request_can_be_turned_away_or_withdrawn_and_survives_an_export(cast, file):
    cast.owner.do(arrivals.bring, file)
    cast.organiser.do(arrivals.turn_away, request_of(cast))
    assert arrivals.waiting(cast.campaign) == []
    cast.organiser.undo()
    copy = import_campaign(export_campaign(cast.campaign_id), cast.organiser.user)
    assert [each.name for _, each in arrivals.waiting(copy)] == ["Frost Ravens"]
    cast.owner.undo()
    assert (arrivals.waiting(cast.campaign), cast.state()) == ([], {})


def test_a_player_may_have_three_requests_waiting(cast, file):
    for _ in range(3):
        cast.owner.do(arrivals.bring, file)
    with pytest.raises(Refusal, match="already have 3 requests"):
        cast.owner.do(arrivals.bring, file)


def test_a_legendary_item_held_here_stops_both_the_request_and_the_answer(cast, file):
    cast.owner.do(arrivals.bring, file)
    Playing(cast.teammate, "Iron Wolves").give("mjolnir")
    before = cast.state()
    with pytest.raises(Refusal, match="only one Mjolnir in a campaign"):
        cast.organiser.do(arrivals.let_in, request_of(cast))
    with pytest.raises(Refusal, match="only one Mjolnir in a campaign"):
        cast.owner.do(arrivals.bring, file)
    assert cast.state() == before


def test_a_captain_cannot_join_a_campaign_that_plays_without_captains(site):
    company = Warband(cast_of("frostgrave").owner)
    company.hire_captain()
    cast = Cast("frostgrave", "Next Winter", captains="off")
    with pytest.raises(Refusal, match="has no captains"):
        cast.organiser.do(arrivals.bring, export_band(company.band))


def test_a_name_that_is_taken_can_be_changed_on_the_way_in(cast, file):
    Playing(cast.teammate, "frost ravens")
    with pytest.raises(Refusal, match="already has a clan called"):
        cast.organiser.do(arrivals.bring, file)
    assert cast.organiser.do(arrivals.bring, file, "Old Ravens").name == "Old Ravens"


def test_a_tampered_band_is_refused_and_reaches_no_other(cast, file):
    other = Playing(cast.teammate, "Iron Wolves")
    before, warrior = cast.state(), "clans.warrior"
    changes = [
        (lambda c: c.update(system="aegir"), "not from a Ragnarok campaign"),
        (lambda c: c.update(balance=-5), "balance"),
        (lambda c: c["rows"].update({"campaigns.game": {}}), "no part of a roster"),
        (lambda c: first(c, warrior).update(clan_id=str(other.id)), "outside the file"),
        (lambda c: first(c, warrior).update(status="dead"), "who is not in the clan"),
        (lambda c: first(c, warrior).update(injuries=[7]), "cannot be read"),
        (lambda c: c["rows"][warrior].update({str(uuid4()): first(c, warrior)}), "contradicts"),
        (lambda c: c["rows"].clear(), "cannot join this campaign"),
    ]
    for change, cause in changes:
        with pytest.raises(Refusal, match=cause):
            cast.organiser.do(arrivals.bring, tampered(file, change))
    assert cast.state() == before


def test_the_pages_carry_a_clan_from_one_campaign_to_another(cast, ravens):
    def upload(content):
        return cast.owner.post(page, "bring", file=SimpleUploadedFile("clan.json", content))

    export = reverse("export_band", args=[ravens.id])
    page = reverse("import_band", args=[cast.campaign_id])
    assert cast.teammate.get(export).status_code == 403
    assert "over the limit of 1 MB" in text_of(upload(b" " * (2**20 + 1)))
    assert "This field is required" in text_of(cast.owner.post(page, "bring"))
    upload(cast.owner.get(export).content)
    assert "Let it in" not in text_of(cast.owner.get(page))
    shown = text_of(cast.organiser.get(page))
    assert all(words in shown for words in ("by owen, from Last Summer", "Mjolnir", "Let it in"))
    answer = cast.organiser.post(page, "let_in", arrival=request_of(cast))
    assert answer["HX-Redirect"] == Band.objects.get(campaign=cast.campaign_id).get_absolute_url()
