"""Dice inside an action: answering a roll, and putting it in the chronicle."""
