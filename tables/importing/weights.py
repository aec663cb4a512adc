"""Tables that give each result a weight or a percentage in place of a roll."""

import math
import re
from collections.abc import Sequence
from fractions import Fraction
from itertools import pairwise

from tables.engine.dice import MOST_SIDES
from tables.importing.cells import Cells
from tables.importing.columns import WEIGHT_HEADINGS, cell
from tables.importing.dice_names import is_roll_heading
from tables.importing.drafts import quoted
from tables.importing.limits import ReadError, check_rows
from tables.importing.rolls import Span, readings

_WEIGHT = re.compile(
    r"(\d{1,6}(?:[.,]\d{1,6})?(?:e[+-]?0?\d)?|[0-9]{1,3}/[1-9][0-9]{0,2}) ?%?", re.I
)
_INDEX_HEADINGS = {"", "#", "id", "no", "no.", "nr", "index"}


class WeightsHeader(list[str]):
    """The header of rows whose weights have become rolls, with what must be said about that."""

    repairs: Sequence[str] = ()


def is_weights_header(cells: Cells) -> bool:
    return _weight_column(cells) is not None


def _weight_column(cells: Cells) -> int | None:
    for column, text in enumerate(cells):
        if text and text[:40].lower().replace("(%)", "%").removesuffix(" %") in WEIGHT_HEADINGS:
            is_header = not any(is_roll_heading(each) or readings(each) for each in cells)
            return column if is_header and sum(map(bool, cells)) > 1 else None
    return None


def with_rolls_for_weights(rows: Sequence[Cells]) -> list[Cells]:
    result = list(rows)
    starts = [place for place, cells in enumerate(rows) if is_weights_header(cells)]
    for start, end in pairwise([*starts, len(rows)]):
        header, column = rows[start], _weight_column(rows[start]) or 0
        places = _weighted_places(rows, range(start + 1, end), column)
        body = [rows[place] for place in places]
        if body and not _has_rolls(header, body, column):
            check_rows(len(body))
            for place, cells in zip([start, *places], _rolled(header, body, column), strict=True):
                result[place] = cells
    return result


def _weighted_places(rows: Sequence[Cells], places: range, column: int) -> list[int]:
    """The rows under a header, as far as a title, another header or a total."""
    weighted = []
    for place in places:
        filled = list(filter(None, rows[place]))
        if not filled:
            continue
        has_weight = _WEIGHT.fullmatch(cell(rows[place], column))
        is_after_break = not any(rows[place - 1])
        if not has_weight and (is_after_break or any(map(is_roll_heading, filled))):
            break
        weighted.append(place)
    return weighted


def _has_rolls(header: Cells, body: Sequence[Cells], weights: int) -> bool:
    """Whether another column holds rolls, under a heading that we do not know."""
    are_equal = len({cell(cells, weights) for cells in body}) == 1
    for column, heading in enumerate(header):
        spans = [found[0] for cells in body if (found := readings(cell(cells, column)))]
        if column == weights or 2 * len(spans) <= len(body):
            continue
        if not all(span.is_single for span in spans):
            return True
        is_rising = all(span.order < later.order for span, later in pairwise(spans))
        if (
            is_rising
            and spans[0].order <= 11
            and (are_equal or heading.lower() not in _INDEX_HEADINGS)
        ):
            return True
    return not any(_WEIGHT.fullmatch(cell(cells, weights)) for cells in body)


def _rolled(header: Cells, body: Sequence[Cells], column: int) -> list[Cells]:
    """The header and the rows, with rolls in front in place of the weights."""
    kept = [
        place
        for place, heading in enumerate(header)
        if place != column and (not heading or heading.lower() not in _INDEX_HEADINGS)
    ]
    faces = _faces([_weight(cells, column) for cells in body])
    sides = sum(faces)
    new_header = WeightsHeader([f"D{sides}", *(header[place] for place in kept)])
    repairs = [
        f"The column {quoted(header[column])} gives weights, not rolls. "
        f"They became ranges on a D{sides}, with the same odds."
    ]
    rows: list[Cells] = []
    reached = 0
    for cells, count in zip(body, faces, strict=True):
        words = [*(cell(cells, place) for place in kept), *cells[len(header) :]]
        if count:
            rows.append([str(Span(reached + 1, reached + count)), *words])
        else:
            rows.append([])
            repairs.append(f"Left out {quoted(' '.join(cells))}, as no result with a weight.")
        reached += count
    new_header.repairs = repairs
    return [new_header, *rows]


def _weight(cells: Cells, column: int) -> Fraction:
    match = _WEIGHT.fullmatch(cell(cells, column))
    is_total = any(text.lower().rstrip(":") in ("total", "sum") for text in cells)
    return Fraction(match[1].replace(",", ".")) if match and not is_total else Fraction(0)


def _faces(weights: Sequence[Fraction]) -> list[int]:
    """Whole numbers in the same proportions, whose sum is a die."""
    scale = math.lcm(*(weight.denominator for weight in weights))
    faces = [int(weight * scale) for weight in weights]
    if sum(faces) > MOST_SIDES:
        divisor = math.gcd(*faces)
        faces = [count // divisor for count in faces]
    if not 0 < sum(faces) <= MOST_SIDES:
        raise ReadError(
            f"These weights must add up to between 1 and {MOST_SIDES:,} in whole numbers, "
            "to fit a die. Round them, or give each row a roll."
        )
    # There is no D1, and a D66 does not have 66 sides.
    return [2 * count for count in faces] if sum(faces) in (1, 66) else faces
