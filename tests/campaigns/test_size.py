"""What a post-game adds to the database, with the benchmark's clan and moves."""

from random import Random

import pytest
from django.db import connection

from campaigns.games.actions import record_game
from scripts.benchmarking.campaign import WARRIORS, Player

# A season. A clan that has grown makes more rolls, so fewer would flatter the figure.
POST_GAMES = 20


def bytes_in_use():
    """Whole pages, so indexes and the room wasted in a page count too."""
    with connection.cursor() as cursor:
        pages, free, size = (
            cursor.execute(f"PRAGMA {name}").fetchone()[0]
            for name in ("page_count", "freelist_count", "page_size")
        )
    return (pages - free) * size


@pytest.mark.skipif(connection.vendor != "sqlite", reason="It counts SQLite's pages.")
def test_a_full_clans_post_game_adds_under_100_kb(cast):
    player = Player(cast.campaign, cast.outsider.user, Random(1))
    player.found(WARRIORS)
    before = bytes_in_use()
    for _ in range(POST_GAMES):
        player.play_post_game(player.do(record_game, [player.band.pk], ending="draw").sides.get())
    each = (bytes_in_use() - before) // POST_GAMES
    print(f"A post-game adds {each:,} bytes.")
    assert each < 100_000
