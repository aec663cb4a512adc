"""Where the manual explains each page about encounters."""

TOPICS = {
    "bestiary": "game-night#the-bestiary",
    "paste_creatures": "rosters#creatures",
    "encounter_pool": "game-night#the-draft",
}
