"""A roster in rows and columns, in any order under the usual headings."""

import re
import unicodedata
from collections.abc import Sequence
from itertools import takewhile

from campaigns.bands.scribe import number_in
from campaigns.bands.terms import BandPart, Term
from campaigns.roster_files import limits
from campaigns.roster_files.amounts import amount_in, take_count
from campaigns.roster_files.cells import CellReader
from campaigns.roster_files.listing import Line, Listing, joined
from campaigns.roster_files.names import key_of
from campaigns.roster_files.notation import quoted
from campaigns.roster_files.reading.columns import Column, columns_in, list_headed_by, with_counts
from campaigns.roster_files.reading.figure_lines import FigureLine
from campaigns.roster_files.reading.typed import TypedList
from campaigns.roster_files.vocabulary import Heading
from tables.importing.cells import Cells

_NOTHING = re.compile(r"[-–—−.\s/_]*|n/?a|none|nil|no?|false", re.I)
_TICK = re.compile(r"[x✓✔☑✅]\ufe0f?|y|yes|true", re.I)
_RATING = re.compile(r"[-+−]?[0-9]{1,3}(?:[.,][0-9])?[\"”+*]?(?: ?[(/].*)?")


class SheetReader:
    def __init__(self, cells: CellReader, listing: Listing) -> None:
        self.cells, self.listing = cells, listing
        self.vocabulary = cells.vocabulary
        # It reads whatever is round the table.
        self.typed = TypedList(cells, listing)
        self.columns: list[Column] = []
        self.last: list[Line] = []
        # The box whose own table the rows are in.
        self.listed: BandPart | None = None

    def read(self, rows: Sequence[Cells]) -> None:
        rows = [self.typed.stat_rows.spread(row) for row in rows]
        for place, row in enumerate(rows):
            if part := list_headed_by(row, self.vocabulary):
                self.listed, self.last = part, []
            elif columns := columns_in(row, self.vocabulary):
                self._start_table(columns, rows[place + 1 : place + 1 + limits.MOST_FIGURES])
            elif not any(row):
                self.listed, self.last = None, []
                self.typed.read([""])
            elif self.listed and not self.typed.facts.labelled(next(filter(None, row))):
                self._take_listed(self.listed, row)
            elif self.columns and self._is_in_table(row := self._in_line(row)):
                self._take_row(row)
            else:
                self.last = []
                self._take_outside(row)

    def _start_table(self, columns: list[Column], below: Sequence[Cells]) -> None:
        self.columns, remark = with_counts(columns, list(takewhile(any, below)))
        self.listed, self.last, self.typed.section = None, [], None
        if remark and remark not in self.listing.remarks:
            self.listing.remarks.append(remark)

    def _take_listed(self, part: BandPart, row: Cells) -> None:
        """Of "Sprint, movement, 8", the rules know all but the name and the number."""
        name, *others = filter(None, row)
        numbers = [text.rstrip("+") for text in others if text.rstrip("+").isdecimal()]
        self.typed.facts.take(part, f"{name} ({numbers[0]})" if numbers else name)

    def _in_line(self, row: Cells) -> Cells:
        """Where spaces line the columns up, a blank name leaves no cell behind."""
        headings = [column.heading for column in self.columns[:2]]
        is_short = headings == [Heading.NAME, Heading.TYPE] and len(row) < len(self.columns)
        types = self.vocabulary.types
        if is_short and types.exact(row[0]) and not any(map(types.exact, row[1:2])):
            return ["", *row]
        return row

    def _under(self, heading: Heading, row: Cells) -> list[str]:
        pairs = zip(self.columns, row, strict=False)
        return [text for column, text in pairs if column.heading == heading and _says(text)]

    def _is_in_table(self, row: Cells) -> bool:
        types = [take_count(text)[0] for text in self._under(Heading.TYPE, row)]
        if any(map(self.vocabulary.types.exact, types)):
            return True
        first, *others = filter(None, row)
        if self.typed.facts.labelled(first) and not self.cells.knows_all(first):
            return False
        if self.vocabulary.band_heading(first) == Heading.MONEY or self._is_turned_round(row):
            return False
        if self.typed.section:
            return False
        is_named = bool(types or self._under(Heading.NAME, row))
        if is_named and not others:
            return bool(self.last or self.typed.figure_lines.read(first))
        return is_named or bool(self.last)

    def _is_turned_round(self, row: Cells) -> bool:
        """Below a table, a value may stand in the column before its heading."""
        texts = [text for text in row if text]
        heading = self.vocabulary.band_heading
        return len(texts) == 2 and bool(heading(texts[1])) and not heading(texts[0])

    def _take_row(self, row: Cells) -> None:
        width = max(place for place, column in enumerate(self.columns) if column.title) + 1
        beside = [text for text in row[width:] if text]
        found = self._who(row)
        line = found.line if found else Line()
        for column, text in zip(self.columns[:width], row, strict=False):
            if _says(text):
                self._take_cell(line, column, text)
        if beside and self.typed.facts.labelled(beside[0]):
            self._take_outside(beside)
        else:
            # With no quotes round a last cell, its commas make more of them.
            line.add(", ".join(filter(_says, beside)))
        if found is None:
            self._go_on(line)
            return
        if counts := self._under(Heading.COUNT, row):
            found.count = self._count_in(counts[0], line)
        if self.typed.is_among_the_fallen:
            line.add("dead")
        self.last = found.lines()
        self.listing.lines += self.last
        limits.check(len(self.listing.lines), limits.MOST_FIGURES, "figures in one band")

    def _count_in(self, text: str, line: Line) -> int:
        """A count that cannot be read must not make the row vanish."""
        count = amount_in(_as_rating(text)) if not text.startswith("#") else None
        if count is None:
            _, count = take_count(f"{text} of them")
        if count is None or count < 0:
            self.listing.remarks.append(
                f"“{text[:20]}” is no count, so “{(line.name or line.type)[:80]}” was read as one."
            )
            return 1
        return count

    def _go_on(self, more: Line) -> None:
        """A row with no name and no type has more of the figure above."""
        for line in self.last:
            line.add(more.has)
            line.note(more.notes)
            if more.has and line.price and more.price:
                line.price += more.price
        if not (more.has or more.notes) and more.price is not None:
            self.listing.total = more.price

    def _who(self, row: Cells) -> FigureLine | None:
        names, types = self._under(Heading.NAME, row), self._under(Heading.TYPE, row)
        # Under "Model" and "Class", either may be the name.
        types.sort(key=lambda text: not self.vocabulary.types.exact(take_count(text)[0]))
        name = " ".join(names or types[1:])
        if not (name or types):
            return None
        if types and self.vocabulary.types.exact(types[0]):
            return FigureLine(Line(name, types[0]))
        found = self.typed.figure_lines.read(types[0] if types else name)
        if found is None:
            return FigureLine(Line(name, types[0] if types else ""))
        if types and name:
            found.line.name, found.names = name, ()
        return found

    def _take_cell(self, line: Line, column: Column, text: str) -> None:
        heading, term = column.heading, column.term
        # A stat that is no number is asked about in the grid, unless its heading may be gear.
        if column.stat and (not heading or _RATING.fullmatch(text)):
            line.stats[column.stat.key] = _as_rating(text)
        elif heading in (Heading.NAME, Heading.TYPE, Heading.COUNT, Heading.ROW_NUMBER):
            return
        elif term and (phrase := _under_term(term, column.title, text)) is not None:
            line.add(phrase)
        elif heading == Heading.PRICE:
            # Of "Cost", "Gear cost" and "Total", the largest is the figure's.
            line.price = max(line.price or 0, amount_in(text) or 0)
        elif heading == Heading.NOTES:
            self._take_note(line, text)
        elif number_in(text) == 0 and len(text) < 4:
            return
        elif (heading and not text.isdecimal()) or self.cells.knows_all(text):
            line.add(self.cells.under_heading(column.title, text))
        else:
            line.note(joined(column.title, text, ": "))

    def _take_note(self, line: Line, text: str) -> None:
        """People keep injuries and deaths under "Notes". Our own file has a column for those."""
        is_ours = any(key_of(column.title) == "other" for column in self.columns)
        if not is_ours and len(text) < limits.LONGEST_LINE and self.cells.knows_all(text):
            line.add(text)
        else:
            line.note(text)

    def _take_outside(self, row: Cells) -> None:
        texts = [text for text in row if text]
        if self.columns and self._is_turned_round(row):
            texts.reverse()
        label = self.vocabulary.band_heading(texts[0])
        if self.vocabulary.figure_heading(texts[0]) == Heading.NAME and not self.columns:
            label = Heading.TITLE
        if label and len(texts) == 2 and self.typed.facts.take(label, texts[1]):
            self.typed.section = None
            return
        if self.typed.section and len(texts) == 2 and texts[1].isdecimal():
            texts = [f"{texts[0]} ({texts[1]})"]
        self.typed.figures = []
        self.typed.read(self._as_lines(texts))

    def _as_lines(self, texts: list[str]) -> list[str]:
        """A row may hold several facts, each after its heading."""
        lines: list[str] = []
        for text in texts:
            if lines and lines[-1].endswith(":"):
                lines[-1] += f" {text}"
            elif self.vocabulary.band_heading(text):
                lines.append(f"{text.rstrip(':')}:")
            elif not lines or (":" in text and self.typed.facts.labelled(text)):
                lines.append(text)
            else:
                lines[-1] += f", {text}"
        return lines


def _says(text: str) -> bool:
    return not _NOTHING.fullmatch(text)


def _as_rating(text: str) -> str:
    """A spreadsheet may write 4 as "4.00E+00"."""
    text = unicodedata.normalize("NFKC", text[:20])
    return (
        f"{float(text):g}"
        if re.fullmatch(r"[0-9.]*[0-9][eE][-+]?[0-9]{1,2}", text) and text.count(".") < 2
        else text
    )


def _under_term(term: Term, title: str, text: str) -> str | None:
    """A cell under a heading such as "Shield" or "Level", as a phrase. None if it is one."""
    if term.takes_words:
        return f"{title} {quoted(text)}"
    if _TICK.fullmatch(text):
        return title
    if not (text.isdecimal() and len(text) < 9):
        return None
    if int(text) == 0:
        return ""
    return f"{title} {text}" if term.pattern else f"{text} × {title}"
