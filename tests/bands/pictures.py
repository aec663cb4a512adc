"""Picture files, made as a test needs them."""

from io import BytesIO

from PIL import Image

from campaigns.bands.actions.identity import set_photo
from campaigns.bands.pictures import photo_from


def saved(image, kind="JPEG", **options):
    file = BytesIO()
    image.save(file, kind, **options)
    return file.getvalue()


def plain(colour="red", size=(60, 40), kind="JPEG"):
    return saved(Image.new("RGB", size, colour), kind)


def give_photo(playing, figure, colour="red"):
    """Returns its digest."""
    photo = photo_from(BytesIO(plain(colour)))
    playing.do(set_photo, figure, photo)
    return photo.digest
