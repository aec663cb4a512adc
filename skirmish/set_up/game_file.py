"""A whole game as one pack file."""

from functools import cache

from django.conf import settings

from skirmish.rules.game import SLUG
from skirmish.rules.outline import Words
from tables.engine.pack import Contents, PackError, read_file, write_pack
from tables.engine.rulebook import Rulebook
from tables.pieces import pieces_of

EXAMPLE = "tidewrack.json"


def write_game(rules: Rulebook) -> str:
    return write_pack(SLUG, pieces_of(rules).values())


def read_game(name: str, data: bytes) -> Contents:
    pack = read_file(SLUG, name, data)
    if (Words.kind, Words.kind) not in pack.pieces:
        raise PackError(
            f"{name}: it has no “words”, so it is not a whole game. "
            "To add it to this one, import it under Rules and odds"
        )
    return pack


@cache
def example_game() -> Contents:
    return read_game(EXAMPLE, (settings.RULE_PACKS_DIR / SLUG / "games" / EXAMPLE).read_bytes())
