"""Where the manual explains each page about encounters."""

TOPICS = {
    "bestiary": "game-night#the-bestiary",
    "encounter_pool": "game-night#the-draft",
}
