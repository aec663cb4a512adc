"""Spells that are cast before a game or after it: what is on offer, the roll, and the result."""
