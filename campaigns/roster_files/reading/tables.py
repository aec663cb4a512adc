"""Find a table in text by its row of headings, whatever parts its cells."""

from collections.abc import Callable, Sequence

from tables.importing.cells import Cells
from tables.importing.grids import page_in
from tables.importing.limits import ReadError
from tables.importing.splitting import WAYS, lines_of, sample_of

ROWS_SEARCHED_FOR_HEADINGS = 60
# How many headings the rows have. 0 if they are no table.
CountHeadings = Callable[[Sequence[Cells]], int]


def table_in(text: str, count_headings: CountHeadings) -> Sequence[Cells]:
    """The text's rows, parted in the way that finds most headings. Empty if none finds any."""
    if page := page_in(text):
        rows = [row for part in page for row in part.rows]
        if count_headings(rows):
            return rows
    lines = lines_of(text)
    sample = sample_of(lines)[:ROWS_SEARCHED_FOR_HEADINGS]
    scores = {}
    for way in WAYS.values():
        try:
            scores[way] = count_headings(
                [[cell.strip() for cell in row] for row in way.split(sample)]
            )
        except ReadError:
            continue
    best = max(scores, key=lambda way: scores[way], default=None)
    return best.grid(lines).rows if best and scores[best] else []
