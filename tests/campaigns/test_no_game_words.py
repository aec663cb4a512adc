"""The shared layers know no game: a game's words and keys come from its `GameSystem`."""

import re
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
SHARED = [
    "campaigns",
    "tables",
    "ragnarok_site/management",
    *(f"templates/{name}" for name in ("campaigns", "tables", "components", "accounts", "admin")),
]
# Singular or plural. Injuries, items and stats are not here, because every skirmish game has them.
GAME_WORDS = """
    ragnarok clan warrior jarl bondi huscarl glory raid power god legend legendary rune imprint
    treasure encounter bestiary frostgrave warband captain soldier apprentice spell gold gc vault
    aegir drakkar snekkar naglfar fleet
""".split()  # noqa: SIM905
# The product's own name, and the HTML element.
NO_GAME = re.compile(r"Ragnarok Campaign Manager|ragnarok[-_.]\w+|RAGNAROK_\w+|</?legend\b")
ALLOWED = {
    ("ragnarok_site/management/commands/read_roster.py", "power"): "a key of its JSON",
    ("campaigns/heraldry.py", "gold"): "a colour",
    ("campaigns/migrations/0003_band_identity.py", "gold"): "the same colour",
    ("campaigns/game_system.py", "vault"): "the default word for a stash",
    ("ragnarok_site/management/commands/roll.py", "glory"): "a released key of its JSON",
    ("templates/components/masthead.html", "ragnarok"): "the product's name, in two sizes",
}


def game_words_in(text):
    # Names are taken apart, so that `GodPower` and `clan_id` are caught too.
    parts = re.findall(r"[A-Z]?[a-z]+|[A-Z]+(?![a-z])", NO_GAME.sub("", text))
    return {part.lower().removesuffix("s") for part in parts} & set(GAME_WORDS)


def test_no_shared_file_has_a_games_word():
    found = set()
    for folder in SHARED:
        files = [path for path in (ROOT / folder).rglob("*") if path.suffix in (".py", ".html")]
        assert files, folder
        for path in files:
            name = path.relative_to(ROOT).as_posix()
            found |= {(name, word) for word in game_words_in(path.read_text(encoding="utf-8"))}
    assert found == ALLOWED.keys()


@pytest.mark.parametrize(
    ("text", "word"),
    [
        ('data.get("power")', "power"),
        ("from clans.rules import x", "clan"),
        ("class GainGlory:", "glory"),
        ("MOST_WARRIORS = 3", "warrior"),
        ('f"{amount}gc"', "gc"),
        ("<legend>The legend</legend>", "legend"),
    ],
)
def test_the_search_finds_a_word_however_it_is_written(text, word):
    assert game_words_in(text) == {word}
