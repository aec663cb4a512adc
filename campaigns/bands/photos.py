"""What a photo may be. `pictures` does the reading; this much is known without loading Pillow."""

MOST_MEGABYTES = 20
MOST_MEGAPIXELS = 50
# Naming these, and not image/*, makes an iPhone send its HEIC photos as JPEG.
MEDIA_TYPES = "image/jpeg,image/png,image/webp"


class PhotoError(Exception):
    """Its text tells the player what is wrong with the file."""
