"""Dice, the pack schema, resolving and odds, in plain Python with no Django."""

import moved_names  # noqa: F401
