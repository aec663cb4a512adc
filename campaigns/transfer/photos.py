"""Photos, to a campaign's or a band's file and, with suspicion, back."""

import re
from base64 import b64decode, b64encode
from collections.abc import Container, Mapping

from django.db.models import QuerySet

from campaigns.bands.photos import PhotoError
from campaigns.models import Photo, PlayModel
from campaigns.transfer.envelope import damaged

# Each picture in base64, by its digest. Thumbnails are made afresh on import.
FiledPhotos = dict[str, str]
# Checking a photo takes time however few bytes it has, so each counts as this many towards the
# size to which a campaign may unpack.
NOMINAL_PHOTO_BYTES = 2**18
_WEBP_IN_BASE64 = re.compile(rb"UklGR[A-Za-z0-9+/=]+")


def filed_photos(photos: QuerySet[Photo]) -> FiledPhotos:
    pictures = photos.order_by("digest").values_list("digest", "picture")
    return {digest: b64encode(picture).decode() for digest, picture in pictures.iterator(20)}


def bytes_like_photos(data: bytes) -> int:
    return sum(match.end() - match.start() for match in _WEBP_IN_BASE64.finditer(data))


def read_photos(filed: Mapping[str, str]) -> list[Photo]:
    """Unsaved rows. Each picture is unpacked to check it, so call this before taking a lock."""
    return [_read_photo(digest, text) for digest, text in filed.items()]


def _read_photo(digest: str, text: str) -> Photo:
    from campaigns.bands.pictures import stored_photo_from

    try:
        photo = stored_photo_from(b64decode(text, validate=True))
    except ValueError as error:
        raise damaged("One of its photos is not in base64") from error
    except PhotoError as error:
        raise damaged(f"One of its photos cannot be read: {error}") from error
    if photo.digest != digest:
        raise damaged("One of its photos is not the picture that it is named for")
    return photo


def require_photo(row: PlayModel, digests: Container[str]) -> None:
    if row.photo_digest and row.photo_digest not in digests:
        raise damaged(f"The photo of one {row._meta.verbose_name} is missing")
