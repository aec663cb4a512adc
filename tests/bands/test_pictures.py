import struct
import zlib
from io import BytesIO

import pytest
from PIL import ExifTags, Image, ImageCms

from campaigns.bands.photos import PhotoError
from campaigns.bands.pictures import photo_from, stored_photo_from
from tests.bands.pictures import plain, saved

RED, BLUE, WHITE = (255, 0, 0), (0, 0, 255), (255, 255, 255)


def stored(data):
    return Image.open(BytesIO(photo_from(BytesIO(data)).picture))


def near(colour):
    return pytest.approx(colour, abs=12)


def png_claiming(width, height):
    data = plain(kind="PNG")
    header = b"IHDR" + struct.pack(">II", width, height) + data[24:29]
    return data[:12] + header + struct.pack(">I", zlib.crc32(header)) + data[33:]


@pytest.mark.parametrize("kind", ["JPEG", "PNG", "WEBP"])
def test_a_photo_is_turned_upright_and_loses_its_metadata(kind):
    image = Image.new("RGB", (80, 40), RED)
    image.paste(BLUE, (0, 0, 40, 40))
    exif = Image.Exif()
    # The left edge is the top.
    exif[ExifTags.Base.Orientation] = 6
    exif[ExifTags.Base.Artist] = "Secret"
    profile = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
    photo = photo_from(BytesIO(saved(image, kind, exif=exif, icc_profile=profile)))
    picture = Image.open(BytesIO(photo.picture))
    assert picture.size == (40, 80)
    assert (picture.getpixel((20, 10)), picture.getpixel((20, 70))) == (near(BLUE), near(RED))
    for data in (photo.picture, photo.thumbnail):
        assert b"Secret" not in data
        assert not Image.open(BytesIO(data)).info.keys() & {"exif", "icc_profile", "xmp"}
    assert stored_photo_from(photo.picture).digest == photo.digest


@pytest.mark.parametrize("kind", ["JPEG", "PNG"])
def test_a_large_photo_is_stored_small_and_whole(kind):
    photo = photo_from(BytesIO(plain(RED, (4201, 701), kind)))
    picture = Image.open(BytesIO(photo.picture))
    assert picture.size == (1024, 171)
    assert picture.getpixel((1023, 170)) == near(RED)
    assert Image.open(BytesIO(photo.thumbnail)).size == (240, 240)


def animation(kind):
    first, second = (Image.new("RGB", (20, 20), colour) for colour in (RED, BLUE))
    return saved(first, kind, save_all=True, append_images=[second])


ODD_FILES = {
    "CMYK": (saved(Image.new("CMYK", (20, 20), (0, 255, 255, 0))), RED),
    "grey": (saved(Image.new("L", (20, 20), 128)), (128, 128, 128)),
    "16 bits": (saved(Image.new("I;16", (20, 20), 2**15), "PNG"), (128, 128, 128)),
    "clear": (saved(Image.new("RGBA", (20, 20)), "PNG"), WHITE),
    "clear palette": (saved(Image.new("P", (20, 20)), "PNG", transparency=0), WHITE),
    "one pixel": (plain(RED, (1, 1), "PNG"), RED),
    "one line": (plain(RED, (5000, 1), "PNG"), RED),
    "broken metadata": (saved(Image.new("RGB", (20, 20), RED), "WEBP", exif=b"junk" * 9), RED),
    "broken profile": (saved(Image.new("RGB", (20, 20), RED), icc_profile=b"junk"), RED),
    **{f"frames of {kind}": (animation(kind), RED) for kind in ("PNG", "WEBP", "MPO")},
}


@pytest.mark.parametrize("name", ODD_FILES)
def test_an_odd_file_keeps_its_colour(name):
    data, colour = ODD_FILES[name]
    picture = stored(data)
    assert picture.getpixel((0, 0)) == near(colour)
    assert not picture.is_animated


NOISE = Image.effect_noise((200, 200), 60)
BAD_FILES = {
    "HEIC": (b"\0\0\0\x18ftypheic" + bytes(40), "is a HEIC photo"),
    "video": (b"\0\0\0\x18ftypmp42" + bytes(40), "is a video"),
    "GIF": (plain(kind="GIF"), "is a GIF"),
    "TIFF": (plain(kind="TIFF"), "is a TIFF"),
    "SVG": (b"<svg onload='alert(1)'/>", "is an SVG"),
    "text": (b"Dear diary", "not a picture"),
    "bare mark": (b"\xff\xd8\xff", "damaged or cut short"),
    "51 megapixels": (png_claiming(8500, 6000), "limit of 50 megapixels"),
    "a bomb": (png_claiming(19_000, 19_000), "limit of 50 megapixels"),
    "a thread": (png_claiming(1, 1_000_000), "20,000 pixels a side"),
    **{f"cut {k}": (saved(NOISE, k)[:4000], "cut short") for k in ("JPEG", "PNG", "WEBP")},
}


@pytest.mark.parametrize("name", BAD_FILES)
def test_a_bad_file_is_refused_with_its_cause(name):
    data, cause = BAD_FILES[name]
    with pytest.raises(PhotoError, match=cause):
        photo_from(BytesIO(data))


def test_an_exported_photo_must_be_as_it_was_stored():
    good = photo_from(BytesIO(plain())).picture
    with_metadata = saved(Image.new("RGB", (20, 20)), "WEBP", xmp=b"<script>")
    too_wide = plain(size=(1025, 8), kind="WEBP")
    garbled = good[:20] + bytes(len(good) - 20)
    for data in (b"", plain(), good + b"<html>", good[:-2], with_metadata, too_wide, garbled):
        with pytest.raises(PhotoError):
            stored_photo_from(data)
