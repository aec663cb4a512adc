"""Paste creatures' stats into the bestiary: a box, a grid to check, and one change to the rules."""
