"""Rosters in and out, for any game with a roster. The game's side is `campaigns.bands.scribe`.

`reading` turns a paste or a file into a `Listing`: plain text in the cells of the grid. The grid
posts the same thing back. `resolving` matches its words to the game's terms, and `transcribing`
makes a band agree with them, on a `Workbench` that stores nothing until the player saves.
`writing` goes the other way, from a band to a `Listing`.
"""
