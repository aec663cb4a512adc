"""Dice, the pack schema, resolving and odds, in plain Python with no Django."""
