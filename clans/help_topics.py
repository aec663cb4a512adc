"""Where the manual explains each of this game's pages and post-game steps."""

TOPICS = {
    "found_clan": "playing#build-a-clan",
    "outfit": "playing#build-a-clan",
    "correct_clan": "playing#build-a-clan",
    "correct_warrior": "playing#build-a-clan",
    "clan": "playing#the-clan-sheet",
    "clan_details": "playing#the-clan-sheet",
    "warrior": "playing#the-clan-sheet",
    "clan_item": "playing#the-clan-sheet",
    "legends": "history#from-the-campaign-page",
    "game": "game-night",
    "post_game": "playing#the-post-game",
    "post_game/injuries": "playing#injuries",
    "post_game/raid": "playing#the-raid",
    "post_game/improvement": "playing#improvement",
    "post_game/market": "playing#improvement",
}
