"""Tables whose rolls run across the page, and not down it."""

import re
from collections.abc import Sequence
from itertools import pairwise, takewhile, zip_longest

from tables.importing.cells import Cells
from tables.importing.dice_names import is_roll_heading
from tables.importing.rolls import ROLL, readings

_BEFORE_A_ROLL = re.compile(rf"[:;,] (?=(?:{ROLL})[ :=.)])", re.I)
_MOST_RESULT_ROWS = 5


def upright(rows: Sequence[Cells]) -> Sequence[Cells]:
    """The rows, with "D6, 1-3, 4-6" over "Result, Rain, Sun" turned into a row for each roll."""
    turned: list[Cells] = []
    place = 0
    while place < len(rows):
        results: list[Cells] = []
        if _is_row_of_rolls(rows[place]):
            results = list(
                takewhile(_is_row_of_results, rows[place + 1 : place + 1 + _MOST_RESULT_ROWS])
            )
        if results:
            turned += zip_longest(rows[place], *results, fillvalue="")
        else:
            turned.append(rows[place])
        place += 1 + len(results)
    return turned


def _is_row_of_rolls(cells: Cells) -> bool:
    if len(cells) < 3 or not is_roll_heading(next(filter(None, cells), "")):
        return False
    spans = [readings(text) for text in filter(None, cells)][1:]
    if len(spans) < 2 or not all(spans):
        return False
    return all(first[-1].leads_to(second[0]) for first, second in pairwise(spans))


def _is_row_of_results(cells: Cells) -> bool:
    """Where each row starts with a roll too, it is a grid for two dice."""
    filled = list(filter(None, cells))
    return len(filled) > 1 and not (readings(filled[0]) or is_roll_heading(filled[0]))


def rows_of_one_line(line: str) -> list[str]:
    """ "Watch (D6): 1 Ambush; 2-5 Quiet; 6 A friend" is a title and three rows."""
    parts = _BEFORE_A_ROLL.split(line)
    return parts if len(parts) > 2 else []
