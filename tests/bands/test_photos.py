import json
from base64 import b64encode
from io import BytesIO

import pytest
from django.core.cache import caches
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.urls import reverse
from PIL import Image

from campaigns.bands import pictures
from campaigns.bands.actions.identity import set_photo
from campaigns.models import Photo
from campaigns.models.photos import photo_url
from campaigns.registry import system_of
from campaigns.transfer import actions as arrivals
from campaigns.transfer.band_file import export_band
from campaigns.transfer.deleting import delete_campaign
from campaigns.transfer.exporting import export_campaign
from campaigns.transfer.importing import import_campaign
from campaigns.writes.audit import audit
from campaigns.writes.refusals import Refusal
from clans.models import Warrior
from tests.bands.pictures import give_photo, plain, saved
from tests.cast import Cast, text_of
from tests.clans.playing import Playing
from tests.people.visiting import spectator
from tests.transfer.files import first, tampered


@pytest.fixture
def clan(cast):
    playing = Playing(cast.owner)
    playing.jarl = playing.hire("jarl")
    return playing


def page_of(cast, clan):
    return reverse(system_of(cast.campaign).figure_view, args=[clan.id, clan.jarl])


def upload(person, url, figure, data):
    return person.post(url, "photo", figure=figure, photo=SimpleUploadedFile("a.jpg", data))


def photo_of(clan):
    return Warrior.objects.get(pk=clan.jarl).photo


def test_a_photo_is_added_replaced_and_removed_and_each_can_be_undone(cast, clan):
    url, digests = page_of(cast, clan), [""]
    assert b'enctype="multipart/form-data"' in cast.owner.get(url).content
    actions = []
    for data in (plain("red"), plain("blue", kind="PNG")):
        assert upload(cast.owner, url, clan.jarl, data).status_code == 200
        digests.append(photo_of(clan))
        actions.append(cast.last_action())
    cast.owner.post(url, "remove_photo", figure=clan.jarl)
    assert photo_of(clan) == ""
    assert len(set(digests)) == 3
    for action in (cast.last_action(), *reversed(actions)):
        assert len(json.dumps(action.images)) < 500
        cast.owner.undo(action)
        assert photo_of(clan) == digests.pop()


def test_a_bad_file_or_another_players_changes_nothing(cast, clan):
    url = page_of(cast, clan)
    assert "That file is a GIF" in text_of(upload(cast.owner, url, clan.jarl, plain(kind="GIF")))
    assert "is empty" in text_of(upload(cast.owner, url, clan.jarl, b""))
    assert "limit of 20 MB" in text_of(upload(cast.owner, url, clan.jarl, bytes(20 * 2**20 + 1)))
    assert "choose a photo first" in text_of(cast.owner.post(url, "photo", figure=clan.jarl))
    assert upload(cast.teammate, url, clan.jarl, plain()).status_code == 403
    assert not Photo.objects.exists()


def test_a_photo_is_read_before_the_lock_is_taken(cast, clan, monkeypatch):
    depths, read = [], pictures.photo_from

    def reading(file):
        depths.append(len(connection.atomic_blocks))
        return read(file)

    monkeypatch.setattr(pictures, "photo_from", reading)
    upload(cast.owner, page_of(cast, clan), clan.jarl, plain())
    assert depths == [len(connection.atomic_blocks)]


@pytest.mark.parametrize("small", [False, True])
def test_only_those_who_may_see_the_campaign_get_its_photos(cast, clan, small):
    digest = give_photo(clan, clan.jarl)
    url = photo_url(cast.campaign_id, digest, small=small)
    for client in (cast.teammate.client, spectator(cast)):
        response = client.get(url)
        assert Image.open(BytesIO(response.content)).size == ((240, 240) if small else (60, 40))
        assert response["Cache-Control"] == "private, max-age=31536000, immutable"
    assert cast.outsider.get(url).status_code == 404
    assert Client().get(url).status_code == 302
    other = Cast("ragnarok", "Another")
    assert other.owner.get(photo_url(other.campaign_id, digest, small=small)).status_code == 404


def test_photos_load_lazily_and_cost_a_sheet_no_query(cast, clan):
    client, url = cast.owner.client, reverse("clan", args=[clan.id])
    client.get(url)
    caches["pages"].clear()
    with CaptureQueriesContext(connection) as queries:
        client.get(url)
    without = len(queries)
    give_photo(clan, clan.jarl)
    with CaptureQueriesContext(connection) as queries:
        page = client.get(url).content.decode()
    assert len(queries) == without
    assert page.count("/photos/small/") == page.count('loading="lazy"') == 1


def test_a_photo_is_no_move_in_a_post_game(cast, clan):
    clan.fight()
    give_photo(clan, clan.jarl)
    assert cast.last_action().step == ""


def test_a_campaigns_file_carries_the_photos_that_undo_needs_too(cast, clan):
    red = give_photo(clan, clan.jarl, "red")
    blue = give_photo(clan, clan.jarl, "blue")
    copy = import_campaign(export_campaign(cast.campaign_id), cast.organiser.user)
    assert {photo.digest for photo in copy.photos.all()} == {red, blue}
    assert Warrior.objects.get(campaign=copy).photo == blue
    delete_campaign(copy)
    assert Photo.objects.count() == 2


def test_a_bands_photos_wait_with_its_request_outside_the_chronicle(cast, clan):
    give_photo(clan, clan.jarl, "blue")
    noise = Image.effect_noise((1024, 1024), 90)
    for turn, figure in enumerate((clan.jarl, clan.hire("bondi"))):
        clan.do(set_photo, figure, pictures.photo_from(BytesIO(saved(noise.rotate(90 * turn)))))
    file = export_band(clan.band)
    assert len(file) > 2**20
    other = Cast("ragnarok", "Another")
    url = reverse("import_band", args=[other.campaign_id])
    response = other.owner.post(url, "bring", file=SimpleUploadedFile("clan.json", file))
    assert response.status_code == 200
    [(entry, asked)] = arrivals.waiting(other.campaign)
    assert len(json.dumps(entry.data)) < 20_000
    other.organiser.do(arrivals.let_in, asked.id)
    worn = set(Warrior.objects.filter(campaign=other.campaign_id).values_list("photo", flat=True))
    assert len(worn) == 2
    assert {photo.digest for photo in other.campaign.photos.all()} == worn


def swapped(text):
    return lambda content: content.update(photos=dict.fromkeys(content["photos"], text))


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        (swapped("not base64!"), "not in base64"),
        (swapped(b64encode(b"<script>alert(1)</script>").decode()), "not a plain WebP"),
        (swapped(b64encode(plain("blue", kind="WEBP")).decode()), "not the picture"),
        (lambda content: content.update(photos={}), "photo of one warrior is missing"),
        (lambda content: first(content, "clans.warrior").update(photo="../x"), "is missing"),
    ],
)
def test_a_file_with_a_false_photo_is_refused(cast, clan, change, cause):
    give_photo(clan, clan.jarl)
    with pytest.raises(Refusal, match=cause):
        import_campaign(tampered(export_campaign(cast.campaign_id), change), cast.owner.user)
    other = Cast("ragnarok", "Another")
    with pytest.raises(Refusal, match=cause):
        other.organiser.do(arrivals.bring, tampered(export_band(clan.band), change))


@pytest.mark.breaks_the_books
def test_the_audit_finds_a_photo_that_changed_or_went(cast, clan):
    give_photo(clan, clan.jarl)
    Photo.objects.update(picture=b"other")
    assert "has changed since it was stored" in audit(cast.campaign)[0]
    Photo.objects.all().delete()
    assert "is missing" in audit(cast.campaign)[0]
