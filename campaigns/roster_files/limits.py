"""How much of a roster is taken on. Those of any file are in `tables.importing.limits`."""

from tables.importing.limits import ReadError

MOST_BANDS = 30
# In one band, with the fallen.
MOST_FIGURES = 200
MOST_THINGS = 1000
MOST_QUESTIONS = 200
# By which its stats on paper differ from the rules, all told.
MOST_STEPS = 500
# In one import.
MOST_FIGURES_IN_ALL = 600
# The work of one import, in words looked up, and in those of them that match nothing.
MOST_PHRASES = 40_000
MOST_UNKNOWN_PHRASES = 6000
# Of one item or injury in one place, and the size of one change to a stat.
MOST_OF_ONE = 99
MOST_LIST_LINES = 3000
MOST_LIST_CHARACTERS = 500_000
LONGEST_LINE = 5000
LONGEST_CELL = 50_000
MOST_QUOTES = 200
LONGEST_NAME = 80
LONGEST_NOTES = 2000
MOST_EARLIER_GAMES = 999
# A list builder's file.
MOST_DEPTH = 40
MOST_SELECTIONS = 5000
MOST_ELEMENTS = 100_000


def check(count: int, most: int, what: str) -> None:
    if count > most:
        raise ReadError(f"This has more than the limit of {most:,} {what}.")
