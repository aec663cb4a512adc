"""Any file as grids of plain words, whatever they are about."""

from collections import Counter
from collections.abc import Sequence

from tables.importing.cells import Grid, Page
from tables.importing.decoding import to_text
from tables.importing.html_pages import html_page, is_html
from tables.importing.limits import ReadError, Tally, check_size
from tables.importing.markdown_pages import has_bar_table, is_markdown, markdown_page
from tables.importing.splitting import WAYS, Way, lines_of, sample_of
from tables.importing.workbooks import read_sheets

_OTHER_FORMATS = {
    b"%PDF-": "This is a PDF. Copy the text from it, and use that.",
    b"\xd0\xcf\x11\xe0": "This is an old or locked Office file. Save it as xlsx or CSV.",
    b"{\\rtf": "This is rich text. Save it as plain text, or copy the table from it.",
    b"\x89PNG": "This is a picture. Copy the text from it, and use that.",
    b"\xff\xd8\xff": "This is a picture. Copy the text from it, and use that.",
}


def read_grids(data: bytes, encoding: str = "") -> list[Grid]:
    """A grid for each sheet of a workbook, or one for any other file; or `ReadError`."""
    check_size(len(data))
    if is_workbook(data):
        return read_sheets(data)
    refuse_other_formats(data)
    return [grid_in(to_text(data, encoding).text)]


def is_workbook(data: bytes) -> bool:
    return data.startswith(b"PK\x03\x04")


def refuse_other_formats(data: bytes) -> None:
    for mark, advice in _OTHER_FORMATS.items():
        if data.startswith(mark):
            raise ReadError(advice)


def grid_in(text: str) -> Grid:
    """Text as cells. Where nothing parts its lines, each is a row of one cell."""
    page = page_in(text)
    if page is None:
        lines = lines_of(text)
        sample = sample_of(lines)
        return max(WAYS.values(), key=lambda way: _even_rows(way, sample)).grid(lines)
    return Grid([row for part in page for row in part.rows])


def page_in(text: str) -> Page | None:
    """The tables and passages of HTML or Markdown. None for other text."""
    if is_html(text) and not has_bar_table(text.splitlines()):
        return html_page(text, Tally())
    lines = lines_of(text)
    return markdown_page(lines) if is_markdown(lines) else None


def _even_rows(way: Way, lines: Sequence[str]) -> int:
    """How many lines this way parts into the same number of cells."""
    try:
        widths = Counter(len(row) for row in way.split(lines) if len(row) > 1)
    except ReadError:
        return 0
    return max(widths.values(), default=0)
