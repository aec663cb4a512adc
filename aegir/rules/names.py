"""Names of Seas, Regions, Monuments and Realms, as people type and list them."""

import re
import unicodedata
from collections.abc import Iterable

MOST_NAMES = 30
LONGEST_NAME = 80

_BETWEEN = r"[,;\t|/\n]|(?:^| )(?:and|&|\+)(?= |$)"
# Quotes keep a name such as "Fire and Ice" whole.
_NEXT_NAME = re.compile(
    rf' *(?:["“](?P<quoted>.+?)["”]|(?P<plain>.*?)) *(?:{_BETWEEN}|\Z)', re.IGNORECASE
)
_SPACES = re.compile(r"[^\S\t\n]+")
# Wide colons, commas and semicolons; a byte order mark, a zero-width space and a soft hyphen.
_PASTED = str.maketrans("\uff1a\uff0c\uff1b", ":,;", "\ufeff\u200b\u00ad")


class MapError(ValueError):
    """Text that cannot be read, worded for whoever typed it."""


def spelling(name: str, known: Iterable[str]) -> str | None:
    """The known name that this one is, whatever its capitals."""
    return next((each for each in known if each.casefold() == name.casefold()), None)


def joined(*lists: Iterable[str]) -> list[str]:
    """The names of all the lists, each once, as it was first spelled."""
    names: dict[str, str] = {}
    for each in lists:
        for name in each:
            names.setdefault(name.casefold(), name)
    return list(names.values())


def plain_text(text: str) -> str:
    """Without the odd spaces, marks and invisible characters that pasted text brings."""
    plain = _SPACES.sub(" ", unicodedata.normalize("NFC", text).translate(_PASTED))
    if any(unicodedata.category(each) == "Cc" and not each.isspace() for each in plain):
        raise MapError("It holds a control character. Type it afresh.")
    return plain


def tidy(text: str) -> str:
    name = " ".join(text.split())
    if len(name) > LONGEST_NAME:
        raise MapError(f"A name has at most {LONGEST_NAME} characters.")
    return name


def read_names(text: str) -> list[str]:
    """Names between commas, semicolons or "and", each once."""
    # A closing "and" after a comma is one break, and not the start of a name.
    listing = re.sub(r"(?i), (?:and|&) ", ", ", plain_text(text))
    found = (tidy(each["quoted"] or each["plain"]) for each in _NEXT_NAME.finditer(listing))
    names = joined(name for name in found if name)
    if len(names) > MOST_NAMES:
        raise MapError(f"List at most {MOST_NAMES} names.")
    return names


def write_names(names: Iterable[str]) -> str:
    """As `read_names` reads them back."""
    return ", ".join(f'"{name}"' if _needs_quotes(name) else name for name in names)


def _needs_quotes(name: str) -> bool:
    return bool(re.search(rf"{_BETWEEN}|\.$", name, re.IGNORECASE))
