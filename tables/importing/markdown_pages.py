"""A Markdown page as its tables, and the passages between them."""

import re
from collections.abc import Sequence
from functools import cache
from itertools import groupby
from typing import TYPE_CHECKING

from tables.importing.cells import Cells, Grid, Page, Passage, Title, cleaned_rows
from tables.importing.html_pages import html_page
from tables.importing.html_trees import parsing_steps
from tables.importing.limits import Tally, check_markdown_cells
from tables.importing.markup import Cleaner
from tables.importing.splitting import RULE, split_at_bars, unquoted

if TYPE_CHECKING:
    from markdown_it import MarkdownIt

_HTML_TABLE = re.compile(r" {0,3}<table[\s>]", re.I)


def is_markdown(lines: Sequence[str]) -> bool:
    """Whether the lines plainly hold a Markdown table, or an HTML one among other text."""
    return has_bar_table(lines) or any(map(_HTML_TABLE.match, lines))


def has_bar_table(lines: Sequence[str]) -> bool:
    return any("|" in line and RULE.fullmatch(line.removeprefix("> ")) for line in lines)


@cache
def _parser(with_html: bool) -> "MarkdownIt":
    from markdown_it import MarkdownIt

    # With no rule for code, a table is also found where it is fenced or indented.
    parser = MarkdownIt("zero", {"html": with_html}).enable(["table", "heading", "html_block"])
    # The words of a cell are parsed later, once they have been counted.
    parser.core.ruler.disable(["inline", "text_join"])
    return parser


def markdown_page(lines: Sequence[str]) -> Page:
    lines = [line.strip().removeprefix("> ") for line in lines]
    _check_area(lines)
    parsed, html = _parsed(lines)
    parsing_steps("".join(html.values()))
    tally = Tally()
    cleaner = Cleaner(tally)

    def rows_at(places: Sequence[int]) -> list[Cells]:
        rows = (_row(lines[p], parsed.get(p)) for p in places if not _is_ornament(lines[p]))
        return cleaned_rows(rows, cleaner.from_markdown, tally)

    def kind_at(place: int) -> str:
        if place in html:
            return "html"
        is_row = "|" in lines[place] and not isinstance(parsed.get(place), Title)
        return "table" if is_row else "passage"

    page: Page = []
    for kind, group in groupby(range(len(lines)), kind_at):
        places = list(group)
        if kind == "html":
            page += html_page("".join(html[place] for place in places), tally)
        elif kind == "table":
            page.append(Grid(rows_at(places)))
        else:
            page.append(Passage([lines[place] for place in places], rows_at(places)))
    return page


def _check_area(lines: Sequence[str]) -> None:
    """The parser fills every row out to its table's width, at a cost for each cell."""
    area = width = 0
    for line in lines:
        if not line:
            width = 0
        elif "|" in line and RULE.fullmatch(line):
            width = max(width, line.strip("|").count("|") + 1)
        area += width
    check_markdown_cells(area)


def _parsed(lines: Sequence[str]) -> tuple[dict[int, list[str]], dict[int, str]]:
    """By line: the cells of each heading and table row, and the lines of HTML tables."""
    rows: dict[int, list[str]] = {}
    html: dict[int, str] = {}
    row: list[str] = []
    for token in _parser(any(map(_HTML_TABLE.match, lines))).parse("\n".join(lines)):
        start, end = token.map or (0, 0)
        if token.type == "heading_open":
            row = rows[start] = Title()
        elif token.type == "tr_open":
            row = rows[start] = []
        elif token.type == "paragraph_open":
            row = []
        elif token.type == "inline":
            row.append(token.content)
        elif token.type == "html_block" and "<tr" in token.content.lower():
            html.update((place, f"{lines[place]}\n") for place in range(start, end))
    return rows, html


def _is_ornament(line: str) -> bool:
    return bool(RULE.fullmatch(line)) or line.startswith("```")


def _row(line: str, parsed: list[str] | None) -> Cells:
    if isinstance(parsed, Title):
        return parsed
    # Markdown drops the cells beyond a header's, and ignores a table whose rule is mistyped.
    # Neither is what the writer meant.
    by_bars = split_at_bars(line)
    if parsed is None or "|" not in line or any(by_bars[len(parsed) :]):
        return by_bars
    return list(map(unquoted, parsed))
