"""Change how a band and its figures look. No rule reads any of it."""

from uuid import UUID

from campaigns.bands.roster_band import band_class_of
from campaigns.heraldry import Shield
from campaigns.models import Band, Kind, Photo
from campaigns.wizard import flow
from campaigns.writes.unit_of_work import Act


def set_identity(
    act: Act, band_id: UUID, colour: str, pattern: str, emblem: str, motto: str, lore: str
) -> None:
    band = act.get(Band, band_id)
    flow.open_band(act, band)
    shield = Shield(colour, pattern, emblem)
    if shield != band.shield:
        act.log(Kind.NOTE, f"{band} took a new shield: {shield.description.lower()}.")
    if motto != band.motto:
        change = f"took the motto “{motto}”" if motto else "gave up their motto."
        act.log(Kind.NOTE, f"{band} {change}")
    if lore != band.lore:
        act.log(Kind.NOTE, f"Changed the lore of {band}.", quiet=True)
    act.update(band, motto=motto, lore=lore, **shield._asdict())


def set_photo(act: Act, band_id: UUID, figure: UUID, photo: Photo) -> None:
    """`photo` is unsaved, from `pictures.photo_from`. The fallen may have one too."""
    subject = band_class_of(act).open(act, band_id).figure(figure, gone_too=True)
    if photo.digest != subject.photo:
        Photo.keep(act.campaign.pk, [photo])
        act.update(subject, photo=photo.digest)
        act.log(Kind.NOTE, f"{subject} has a new photo.", figure=figure, quiet=True)


def remove_photo(act: Act, band_id: UUID, figure: UUID) -> None:
    subject = band_class_of(act).open(act, band_id).figure(figure, gone_too=True)
    if subject.photo:
        act.update(subject, photo="")
        act.log(Kind.NOTE, f"Removed the photo of {subject}.", figure=figure, quiet=True)
