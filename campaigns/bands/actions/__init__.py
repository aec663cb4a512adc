"""The writes that every roster has. What differs by game is asked of its `RosterBand`."""
