"""Turn a player's file into a small, upright photo with no metadata.

This is slow, so it is done before the campaign's lock is taken. Pillow is large, so import this
module only where a picture is about to be read.
"""

import struct
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from io import BytesIO
from threading import Lock
from typing import IO

from PIL import ExifTags, Image, ImageCms, ImageOps, UnidentifiedImageError

from campaigns.bands.photos import MOST_MEGAPIXELS, PhotoError
from campaigns.models import Photo

LONGEST_SIDE = 1024
THUMBNAIL_SIDE = 240
MOST_STORED_BYTES = 2**20
_LONGEST_SIDE_READ = 20_000
# The first is for any real photo. Pure noise needs another to fit.
_QUALITIES = (78, 40, 1)
_ROWS_A_STRIP = 64
_FORMATS = ("JPEG", "PNG", "WEBP")
_DAMAGED = "That photo is damaged or cut short. Take it or copy it again."
_TOO_LARGE = f"That photo is over the limit of {MOST_MEGAPIXELS} megapixels. Choose a smaller size."
_USE_ANOTHER = "Choose a JPEG, PNG or WebP photo."
# Where in a file its mark is, the mark, and what the file then is.
_OTHER_KINDS = (
    (4, (b"ftypavi",), "an AVIF picture"),
    (4, (b"ftyphe", b"ftypmif1", b"ftypmsf1"), "a HEIC photo"),
    (4, (b"ftyp",), "a video"),
    (0, (b"GIF8",), "a GIF"),
    (0, (b"BM",), "a BMP picture"),
    (0, (b"II*\0", b"MM\0*"), "a TIFF or raw photo"),
    (0, (b"%PDF",), "a PDF"),
    (0, (b"<svg",), "an SVG drawing"),
)
# A large PNG or WebP has to be unpacked whole, so a worker reads one picture at a time.
_one_at_a_time = Lock()


def photo_from(file: IO[bytes]) -> Photo:
    """An unsaved photo. The file's content says what it is, whatever its name."""
    with _opened(file) as image:
        _check_size(image)
        # A JPEG can be unpacked at a fraction of its size.
        image.draft(None, (LONGEST_SIDE, LONGEST_SIDE))
        picture = _shrunk(image)
        # A PNG's metadata may follow its pixels, so it is read after them.
        picture = _in_standard_colours(_upright(picture, image), image)
    return Photo.unsaved(_encoded(picture), _thumbnail(picture))


def stored_photo_from(data: bytes) -> Photo:
    """A photo from an exported file, if it is just as `photo_from` would have stored it.

    Encoding it again would blur it a little on every trip, and change the digest that names it.
    """
    # A WebP that is one chunk of pixels has no room for metadata, animation or anything else.
    size = len(data)
    if not 20 < size <= MOST_STORED_BYTES:
        raise PhotoError("It is not the size of a stored photo.")
    if data[:20] != struct.pack("<4sI8sI", b"RIFF", size - 8, b"WEBPVP8 ", size - 20):
        raise PhotoError("It is not a plain WebP picture.")
    with _opened(BytesIO(data)) as image:
        if max(image.size) > LONGEST_SIDE:
            raise PhotoError(f"It is over {LONGEST_SIDE} pixels a side.")
        return Photo.unsaved(data, _thumbnail(image))


@contextmanager
def _opened(file: IO[bytes]) -> Iterator[Image.Image]:
    start = file.read(16)
    file.seek(0)
    try:
        with _one_at_a_time, closing(Image.open(file, formats=_FORMATS)) as image:
            yield image
    except PhotoError:
        raise
    except UnidentifiedImageError:
        raise PhotoError(_what_it_is(start)) from None
    except (Image.DecompressionBombError, Image.DecompressionBombWarning):
        raise PhotoError(_TOO_LARGE) from None
    except MemoryError:
        raise PhotoError("The site has too little memory for a photo that large.") from None
    except Exception as error:
        # Decoders fail on bad data in many ways, and the file is at fault in all of them.
        raise PhotoError(_DAMAGED) from error


def _what_it_is(start: bytes) -> str:
    if start.startswith((b"\xff\xd8", b"\x89PNG")) or start[8:12] == b"WEBP":
        return _DAMAGED
    for offset, marks, kind in _OTHER_KINDS:
        if start.startswith(marks, offset):
            return f"That file is {kind}. {_USE_ANOTHER}"
    return f"That file is not a picture that this site can read. {_USE_ANOTHER}"


def _check_size(image: Image.Image) -> None:
    # Rounded, since a "50 megapixel" camera takes 50.3 million.
    if round(image.width * image.height / 1e6) > MOST_MEGAPIXELS:
        raise PhotoError(_TOO_LARGE)
    if max(image.size) > _LONGEST_SIDE_READ:
        raise PhotoError(f"That photo is over the limit of {_LONGEST_SIDE_READ:,} pixels a side.")


def _shrunk(image: Image.Image) -> Image.Image:
    """The first frame, in RGB. It goes strip by strip, so that no full-size copy is made."""
    factor = max(1, max(image.size) // (2 * LONGEST_SIDE))
    width, height = image.size
    small = Image.new("RGB", (-(-width // factor), -(-height // factor)))
    rows = factor * _ROWS_A_STRIP
    for top in range(0, height, rows):
        strip = image.crop((0, top, width, min(top + rows, height)))
        small.paste(_on_white(strip).reduce(factor), (0, top // factor))
    small.thumbnail((LONGEST_SIDE, LONGEST_SIDE), Image.Resampling.LANCZOS)
    return small


def _on_white(strip: Image.Image) -> Image.Image:
    if strip.mode.startswith("I"):
        # Sixteen bits of grey, which converting would clip to white.
        return strip.point(lambda grey: grey / 256).convert("L").convert("RGB")
    if not strip.has_transparency_data:
        return strip.convert("RGB")
    white = Image.new("RGBA", strip.size, "white")
    return Image.alpha_composite(white, strip.convert("RGBA")).convert("RGB")


def _upright(picture: Image.Image, original: Image.Image) -> Image.Image:
    orientation = ExifTags.Base.Orientation
    # Broken metadata is no reason to refuse good pixels.
    with suppress(SyntaxError, ValueError, TypeError, OSError, struct.error):
        picture.getexif()[orientation] = original.getexif().get(orientation, 1)
        return ImageOps.exif_transpose(picture)
    return picture


def _in_standard_colours(picture: Image.Image, original: Image.Image) -> Image.Image:
    """Phones shoot in a wider range of colours. With its profile just dropped, paint looks dull."""
    if profile := original.info.get("icc_profile"):
        with suppress(ImageCms.PyCMSError):
            standard = ImageCms.createProfile("sRGB")
            return ImageCms.profileToProfile(picture, BytesIO(profile), standard) or picture
    return picture


def _thumbnail(picture: Image.Image) -> bytes:
    # Cut from above the middle, where a standing figure's head is.
    square = ImageOps.fit(picture, (THUMBNAIL_SIDE, THUMBNAIL_SIDE), centering=(0.5, 0.3))
    return _encoded(square)


def _encoded(picture: Image.Image) -> bytes:
    for quality in _QUALITIES:
        file = BytesIO()
        picture.save(file, "WEBP", quality=quality, method=2, icc_profile=b"", exif=b"", xmp=b"")
        if file.tell() <= MOST_STORED_BYTES:
            break
    return file.getvalue()
