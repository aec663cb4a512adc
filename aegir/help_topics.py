"""Where the manual explains each of this game's pages."""

TOPICS = {
    "aegir_set_up": "aegir#set-up-a-game",
    "aegir_map": "aegir#the-map",
    "aegir_player": "aegir",
    "game": "aegir#the-board",
}
