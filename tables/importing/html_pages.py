"""A web page as its tables, and the passages between them."""

import re
from collections.abc import Iterator
from typing import TYPE_CHECKING

from tables.importing.cells import Cells, Grid, Page, Passage, Title, cleaned_rows
from tables.importing.html_trees import BLOCKS, parse, seen_children, text_in
from tables.importing.limits import MOST_COLUMNS, Tally, check_span
from tables.importing.markup import tidy
from tables.importing.rolls import read_roll

if TYPE_CHECKING:
    from selectolax.lexbor import LexborNode

_TABLE = re.compile(r"<(table|tr)[\s>]", re.I)
_STRUCTURE = re.compile(r"<(?:table|tr|html|body|ol|ul|p|div|h[1-6])[\s>]", re.I)
_MARKDOWN_SIGN = re.compile(r"[\\*_`~<&\[]")
_HEADINGS = {"h1": 1, "h2": 2, "h3": 3, "h4": 4, "h5": 5, "h6": 6, "caption": 6}


def is_html(text: str) -> bool:
    return text.lstrip().startswith("<") and bool(_STRUCTURE.search(text))


def html_page(html: str, tally: Tally) -> Page:
    first = _TABLE.search(html)
    if first and first[1].lower() == "tr":
        # Rows that were copied without their table, which a parser would ignore.
        html = f"{html[: first.start()]}<table>{html[first.start() :]}"
    writer = _PageWriter(tally)
    # A stack, since HTML can nest deeper than Python can recurse. None ends a block.
    waiting: list[LexborNode | None] = [parse(html)]
    numbers: dict[int, int] = {}
    while waiting:
        node = waiting.pop()
        if node is None:
            writer.end_line()
        elif node.is_text_node:
            writer.words.append(node.text_content or "")
        elif node.tag in _HEADINGS:
            writer.add_heading(node)
        elif node.tag == "table" and not _is_layout(node):
            writer.add_table(node)
        else:
            children = list(seen_children(node))
            if node.tag in BLOCKS:
                writer.end_line()
                waiting.append(None)
            if node.tag == "ol":
                items = [child.mem_id for child in children if child.tag == "li"]
                numbers.update((item, n) for n, item in enumerate(items, _number(node, "start")))
            if node.mem_id in numbers:
                writer.marker = f"{numbers[node.mem_id]}. "
            waiting += reversed(children)
    writer.end_passage()
    return writer.page


def _is_layout(table: "LexborNode") -> bool:
    """Whether a table only arranges other tables on the page."""
    inside = table.traverse()
    next(inside)
    return any(node.tag == "table" for node in inside)


class _PageWriter:
    def __init__(self, tally: Tally) -> None:
        self.tally = tally
        self.page: Page = []
        self.lines: list[str] = []
        self.rows: list[Cells] = []
        self.words: list[str] = []
        # A list item's number, which waits for the item's first words.
        self.marker = ""
        self.height = self.area = 0

    def end_line(self, level: int = 0) -> None:
        text = tidy("".join(self.words))
        self.words = []
        if not text:
            return
        text, self.marker = self.marker + text, ""
        self.count_row([text])
        self.tally.add_row([text])
        escaped = _MARKDOWN_SIGN.sub(r"\\\g<0>", text)
        self.lines += ["", f"{'#' * level} {escaped}"] if level else [escaped]
        self.rows.append(Title([text]) if level else [text])

    def add_heading(self, node: "LexborNode") -> None:
        self.end_line()
        self.words = [text_in(node)]
        self.end_line(_HEADINGS[node.tag or ""])

    def end_passage(self) -> None:
        self.end_line()
        self.page.append(Passage(self.lines, self.rows))
        self.lines, self.rows = [], []

    def add_table(self, table: "LexborNode") -> None:
        if caption := table.css_first("caption"):
            self.add_heading(caption)
        self.end_passage()
        rows = cleaned_rows(map(self.count_row, _rows(table)), tidy, self.tally)
        self.page.append(Grid([*rows, []]))

    def count_row(self, row: Cells) -> Cells:
        self.height += 1
        self.area += len(row)
        check_span(self.height, cells=self.area)
        return row


def _rows(table: "LexborNode") -> Iterator[Cells]:
    """A cell that spans rows is repeated in each. One that spans columns is in the first."""
    # By column: the words that reach down from above, and the last row that they reach.
    spanning: dict[int, tuple[str, int]] = {}
    for place, row in enumerate(table.css("tr")):
        spanning = {column: each for column, each in spanning.items() if each[1] >= place}
        cells = {column: text for column, (text, _) in spanning.items()}
        column = 0
        for node in row.iter():
            if node.tag not in ("td", "th"):
                continue
            while column in cells:
                column += 1
            text = text_in(node).strip() if node.first_child else ""
            width, height = _number(node, "colspan") or 1, _number(node, "rowspan")
            # A roll beside several rows is still one roll, and they carry on its result.
            repeated = "" if column == 0 and read_roll(text) else text
            if height > 1:
                for covered in range(column, min(column + width, MOST_COLUMNS)):
                    spanning[covered] = (repeated if covered == column else "", place + height - 1)
            cells[column] = text
            column += width
        used = max((column + 1 for column, text in cells.items() if text), default=0)
        check_span(1, used)
        yield [cells.get(column, "") for column in range(used)]


def _number(node: "LexborNode", attribute: str) -> int:
    value = (node.attributes.get(attribute) or "").strip()
    return int(value) if value.isdecimal() and len(value) < 5 else 1
