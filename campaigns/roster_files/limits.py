"""How much of a roster is taken on. Those of any file are in `tables.importing.limits`."""

from tables.importing.limits import ReadError

MOST_BANDS = 30
# In one band, with the fallen.
MOST_FIGURES = 200
MOST_THINGS = 2000
MOST_QUESTIONS = 200
# In one import.
MOST_FIGURES_IN_ALL = 600
MOST_PHRASES = 20_000
# Of one item or injury in one place, and the size of one change to a stat.
MOST_OF_ONE = 99
MOST_LIST_LINES = 3000
MOST_LIST_CHARACTERS = 500_000
# Of a typed line, or a cell that lists things.
LONGEST_LINE = 5000
LONGEST_NAME = 80
LONGEST_NOTES = 2000
MOST_EARLIER_GAMES = 999
# A list builder's file.
MOST_DEPTH = 40
MOST_ELEMENTS = 100_000


def check(count: int, most: int, what: str) -> None:
    if count > most:
        raise ReadError(f"This has more than the limit of {most:,} {what}.")
