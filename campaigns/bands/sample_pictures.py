"""Drawings of painted miniatures, which stand in for photos in the sample campaigns."""

from functools import cache
from io import BytesIO

from PIL import Image, ImageDraw, ImageOps

from campaigns.bands.pictures import photo_from
from campaigns.models import Photo

_SIZE = (600, 660)
_STEEL, _IRON, _WOOD, _LEATHER, _BONE = "#c9ced4", "#59616b", "#7a5230", "#4a3322", "#f3ead2"
_SKINS = ("#e8b992", "#b9805a", "#d9a078")
_HAIRS = ("#c8862f", "#35261c", "#d9d4c7", "#8f3d1c")
_BACKDROPS = ("#8794a1", "#a3927a", "#7f9486", "#8f8599")
# The heights at which each weapon's shaft begins and ends, and the x and y of its head's corners.
_SHAFTS = {"axe": (150, 450), "sword": (310, 400), "spear": (120, 570), "staff": (130, 570)}
_HEADS = {
    "axe": [176, 160, 120, 160, 86, 128, 72, 190, 92, 250, 124, 200, 176, 198],
    "sword": [168, 100, 186, 136, 184, 300, 214, 316, 122, 316, 152, 300, 150, 136],
    "spear": [168, 44, 190, 116, 168, 150, 146, 116],
    "staff": [168, 70, 196, 108, 168, 146, 140, 108],
}
LOOKS = 4


@cache
def miniature(paint: str, look: int, *, is_hooded: bool = False) -> Photo:
    """An unsaved photo of a figure in that colour. Each `look` has its own weapon and hair."""
    glow = ImageOps.invert(Image.radial_gradient("L")).resize(_SIZE)
    image = ImageOps.colorize(glow, "#14171b", _BACKDROPS[look % len(_BACKDROPS)])
    pen = ImageDraw.Draw(image)
    _base(pen)
    _body(pen, paint)
    _head(pen, look, hood=paint if is_hooded else "")
    _weapon(pen, "staff" if is_hooded else ("sword", "axe", "spear")[look % 3], look)
    if not is_hooded:
        _shield(pen, paint, look)
    file = BytesIO()
    # Drawn large and then shrunk, since Pillow's shapes have jagged edges.
    image.resize((400, 440)).save(file, "JPEG", quality=92)
    file.seek(0)
    return photo_from(file)


def _base(pen: ImageDraw.ImageDraw) -> None:
    pen.ellipse((116, 546, 484, 640), "#101113")
    pen.ellipse((124, 526, 476, 614), "#6d7355")
    for left, top in ((170, 572), (380, 580), (410, 556)):
        pen.ellipse((left, top, left + 40, top + 16), "#dfe5e8")


def _body(pen: ImageDraw.ImageDraw, paint: str) -> None:
    pen.polygon([(228, 236), (372, 236), (424, 520), (186, 520)], "#2a2623")
    for hip, heel in ((268, 250), (332, 354)):
        pen.line((hip, 430, heel, 550), _LEATHER, 46)
        pen.rounded_rectangle((heel - 32, 530, heel + 32, 574), 16, "#2b1d13")
    pen.line((240, 262, 206, 330, 168, 344), paint, 42, joint="curve")
    pen.line((360, 262, 392, 380), paint, 42)
    pen.polygon([(232, 236), (368, 236), (358, 370), (382, 462), (218, 462), (242, 370)], paint)
    pen.line((220, 456, 380, 456), _BONE, 12)
    pen.line((240, 372, 360, 372), _LEATHER, 22)
    pen.rectangle((286, 359, 314, 386), "#d9b44a")
    pen.rounded_rectangle((212, 216, 388, 270), 27, "#8b7f6c")


def _head(pen: ImageDraw.ImageDraw, look: int, hood: str) -> None:
    hair = _HAIRS[look % len(_HAIRS)]
    if hood:
        pen.polygon([(300, 50), (362, 140), (368, 236), (232, 236), (238, 140)], hood)
    pen.ellipse((254, 120, 346, 230), _SKINS[look % len(_SKINS)])
    if look % 2:
        for left in (246, 336):
            pen.rounded_rectangle((left, 156, left + 19, 300), 9, hair)
        pen.line((288, 209, 312, 209), "#5a2f24", 4)
    else:
        scarf = [(250, 190), (300, 198), (350, 190), (344, 246), (300, 276), (256, 246)]
        pen.polygon(scarf, _IRON)
    for eye in (279, 321):
        pen.ellipse((eye - 5, 170, eye + 5, 180), "#1d1712")
    if not hood:
        pen.pieslice((248, 92, 352, 220), 180, 360, _STEEL)
        pen.line((247, 156, 353, 156), _IRON, 13)
        pen.line((300, 92, 300, 190), _IRON, 11)


def _weapon(pen: ImageDraw.ImageDraw, name: str, look: int) -> None:
    top, bottom = _SHAFTS[name]
    pen.line((168, top, 168, bottom), _WOOD, 13)
    pen.polygon(_HEADS[name], _STEEL, _IRON, 3)
    pen.ellipse((147, 323, 189, 365), _SKINS[look % len(_SKINS)])


def _shield(pen: ImageDraw.ImageDraw, paint: str, look: int) -> None:
    face = (326, 296, 496, 466)
    pen.ellipse(face, _BONE)
    for start in (45 * look, 45 * look + 180):
        pen.pieslice(face, start, start + 90, paint)
    pen.ellipse(face, outline=_LEATHER, width=9)
    pen.ellipse((391, 361, 431, 401), _STEEL, _IRON, 4)
