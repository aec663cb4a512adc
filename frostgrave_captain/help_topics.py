"""Where the manual explains each of this game's pages and post-game steps."""

TOPICS = {
    "found_warband": "frostgrave#build-a-warband",
    "warband": "frostgrave#build-a-warband",
    "outfit_warband": "frostgrave#build-a-warband",
    "correct_warband": "frostgrave#build-a-warband",
    "correct_warband_figure": "frostgrave#build-a-warband",
    "warband_figure": "frostgrave#build-a-warband",
    "warband_spells": "frostgrave#schools-and-spells",
    "frostgrave_bestiary": "frostgrave#creatures",
    "game": "frostgrave#at-the-table",
    "post_game": "frostgrave#the-post-game",
    "post_game/spells": "frostgrave#out-of-game-spells",
    "post_game/experience": "frostgrave#levels",
    "post_game/gold": "frostgrave#treasure",
    "post_game/market": "frostgrave#build-a-warband",
}
