"""The steps of the Ragnarok post-game, as the wizard shows them."""
