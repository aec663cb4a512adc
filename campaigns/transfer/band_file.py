"""One band as a file: its money, and the rows that hang from it and belong to no game."""

from collections.abc import Iterator
from functools import cache, cached_property
from graphlib import TopologicalSorter
from typing import Annotated, Any
from uuid import UUID

from django.core.exceptions import ValidationError
from django.db import IntegrityError, models, transaction
from django.db.models import Q
from pydantic import Field, StrictInt

from campaigns.bands.founding import found_band
from campaigns.models import Band, Entry, Game, Kind, Photo, PlayModel
from campaigns.pages.forms import MOST_MONEY
from campaigns.transfer.envelope import Part, damaged, seal, shaped, unseal
from campaigns.transfer.keys import Key, with_new_keys
from campaigns.transfer.photos import FiledPhotos, filed_photos, read_photos, require_photo
from campaigns.transfer.rows import Rows, build, read_band, read_row, reading, target_of
from campaigns.writes.invariants import faults
from campaigns.writes.refusals import Refusal
from campaigns.writes.row_changes import capture, play_models
from campaigns.writes.snapshots import campaign_snapshot
from campaigns.writes.unit_of_work import Act
from tables.engine.values import Name, Slug

MOST_ROWS = 2000
MOST_PHOTOS = 200
IDENTITY_FIELDS = ("colour", "pattern", "emblem", "motto", "lore")
_BAND, _GAME = Band._meta.label_lower, Game._meta.label_lower
_Games = Annotated[StrictInt, Field(ge=0, le=999)]


class BandFile(Part):
    id: Key
    name: Name
    system: Slug
    campaign_name: Name
    balance: Annotated[StrictInt, Field(ge=0, le=MOST_MONEY)]
    rows: Rows
    # Format 1 has neither. Such a band is given a shield as it arrives.
    identity: dict[str, str] = {}
    # Games won, drawn and lost before it was first brought in.
    earlier: tuple[_Games, _Games, _Games] = (0, 0, 0)
    # Never dumped, or a request to bring the band in would copy them into the chronicle.
    photos: FiledPhotos = Field(default={}, exclude=True)

    @cached_property
    def checked_photos(self) -> list[Photo]:
        if len(self.photos) > MOST_PHOTOS:
            raise Refusal(f"A roster may have up to {MOST_PHOTOS} photos.", field="file")
        return read_photos(self.photos)


def _pointers(label: str) -> "list[models.Field[Any, Any]]":
    fields = play_models()[label]._meta.concrete_fields
    return [field for field in fields if target_of(field) in play_models()]


@cache
def _band_models() -> list[str]:
    """The models whose rows need a band and need no game, each after those that it needs."""
    needs = {
        label: {target_of(field) for field in _pointers(label) if not field.null}
        for label in play_models()
    }
    of_band, of_game = [_BAND], {_GAME}
    for label in TopologicalSorter(needs).static_order():
        if needs[label] & of_game:
            of_game.add(label)
        elif needs[label].intersection(of_band):
            of_band.append(label)
    return of_band[1:]


def export_band(band: Band) -> bytes:
    with campaign_snapshot(band.campaign_id) as campaign:
        balance = Entry.objects.filter(band=band).total()
        keys = {_BAND: {str(band.pk)}}
        rows: Rows = {}
        digests: set[str] = set()
        for label in _band_models():
            owned = Q()
            for field in _pointers(label):
                if not field.null:
                    owned &= Q(**{f"{field.attname}__in": keys.get(target_of(field), ())})
            if found := play_models()[label]._default_manager.filter(owned):
                rows[label] = {str(row.pk): capture(row) for row in found}
                keys[label] = set(rows[label])
                digests.update(row.photo_digest for row in found)
        photos = filed_photos(campaign.photos.filter(digest__in=digests))
    for label, some in rows.items():
        for field in (field for field in _pointers(label) if field.null):
            for fields in some.values():
                # Whatever it pointed at stays behind: a game, say.
                if fields[field.attname] not in keys.get(target_of(field), ()):
                    fields[field.attname] = None
    file = BandFile(
        id=str(band.pk),
        name=band.name,
        system=campaign.system,
        campaign_name=campaign.name,
        balance=balance,
        rows=rows,
        earlier=(band.earlier_wins, band.earlier_draws, band.earlier_losses),
        identity=capture(band, IDENTITY_FIELDS) | band.shield._asdict(),
    )
    return seal("band", file.model_dump() | {"photos": photos})


def read_band_file(data: bytes) -> BandFile:
    file = shaped(BandFile, unseal("band", data))
    # Read now, while no lock is held.
    _ = file.checked_photos
    return file


def admit(act: Act, file: BandFile, name: str, owner: UUID) -> Band:
    """Found the band as the file has it, unless that breaks a rule of this campaign."""
    if file.system != act.campaign.system:
        raise Refusal(f"{file.name} is not from a {act.system.name} campaign.", field="file")
    known = set(faults(act.campaign))
    band = found_band(act, name, purse=file.balance, owner=owner)
    act.summary = f"{band} arrived from {file.campaign_name}."
    act.log(Kind.NOTE, act.summary, data={"arrived": True})
    copy = shaped(BandFile, with_new_keys(file.model_dump(), {file.id: str(band.pk)}))
    won, drew, lost = file.earlier
    act.update(band, earlier_wins=won, earlier_draws=drew, earlier_losses=lost, **_identity(file))
    Photo.keep(act.campaign.pk, file.checked_photos)
    digests = set(act.campaign.photos.values_list("digest", flat=True))
    for row in [_create(act, row) for row in unsaved_rows(copy)]:
        require_photo(row, digests)
        read_row(row)
    read_band(band)
    with reading(f"The roster of {band}"):
        act.system.values(act.campaign)
        act.system.receive(act, band)
        if broken := [fault.text for fault in faults(act.campaign) if fault not in known]:
            raise Refusal(f"{band} cannot join this campaign. {' '.join(broken)}", field="file")
    return band


def _identity(file: BandFile) -> dict[str, str]:
    if strays := sorted(file.identity.keys() - set(IDENTITY_FIELDS)):
        raise damaged(f"It names “{strays[0][:80]}”, which is no part of a shield or its lore")
    # Building a row checks each value against its field.
    build(_BAND, file.id, file.identity, {})
    return file.identity


def unsaved_rows(file: BandFile) -> Iterator[PlayModel]:
    if strays := sorted(file.rows.keys() - set(_band_models())):
        raise damaged(f"It names “{strays[0][:80]}”, which is no part of a roster")
    if sum(map(len, file.rows.values())) > MOST_ROWS:
        raise Refusal(f"A roster may have up to {MOST_ROWS} records.", field="file")
    targets = {_BAND: {file.id}} | {label: set(rows) for label, rows in file.rows.items()}
    for label in _band_models():
        for key, fields in file.rows.get(label, {}).items():
            yield build(label, key, fields, targets)


def _create(act: Act, row: PlayModel) -> PlayModel:
    try:
        with transaction.atomic():
            return act.create(row)
    except IntegrityError as error:
        with reading(f"One {row._meta.verbose_name}"):
            if _is_taken(row):
                raise Refusal(
                    f"There can be only one {row} in a campaign, and this one has it already. "
                    f"{act.band} must part with it before it is exported.",
                    field="file",
                ) from error
            raise damaged(f"The {row._meta.verbose_name} “{row}” contradicts the rest") from error


def _is_taken(row: PlayModel) -> bool:
    """Whether the row breaks a rule that a campaign has one of something."""
    for constraint in row._meta.constraints:
        if isinstance(constraint, models.UniqueConstraint) and "campaign" in constraint.fields:
            try:
                constraint.validate(type(row), row)
            except ValidationError:
                return True
    return False
