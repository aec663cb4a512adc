from collections.abc import Container
from itertools import count

from django.utils.text import slugify

# The price of an advance names a resource or one of these.
_RESERVED = ("money", "experience")


def slug_for(name: str) -> str:
    return "-".join(slugify(name.replace("_", " "))[:34].replace("-", " ").split())


def free_slug(name: str, used: Container[str]) -> str:
    stem = slug_for(name) or "entry"
    slugs = (stem if number == 1 else f"{stem}-{number}" for number in count(1))
    return next(slug for slug in slugs if slug not in used and slug not in _RESERVED)
