"""xlsx and ods. A small file can unpack or span without end, so it is measured first."""

import io
import re
import zipfile
import zlib
from collections import Counter
from datetime import date
from itertools import islice
from xml.parsers import expat

from python_calamine import CalamineWorkbook

from tables.importing.cells import Grid, cleaned
from tables.importing.drafts import Found
from tables.importing.finding import find_tables
from tables.importing.limits import (
    MEGABYTE,
    MOST_CELLS,
    MOST_UNPACKED_BYTES,
    ReadError,
    Tally,
    check_characters,
    check_span,
    check_tables,
)
from tables.importing.markup import Cleaner

_MOST_PARTS = 2000
_NEEDED_PARTS = (".xml", ".rels", "mimetype")
# Elements and attributes: about twice what a workbook at the limit of filled cells has.
_MOST_MARKUP = 800_000
_DAMAGED = "This is not an xlsx or ods workbook, or it is damaged."
_TOO_BIG = f"This workbook unpacks to more than the limit of {MOST_UNPACKED_BYTES // MEGABYTE} MB."
_TOO_MUCH_MARKUP = (
    f"This workbook's cells and formatting run past the limit of {_MOST_MARKUP:,} XML items. "
    "Copy the table into a new workbook, or save it as CSV."
)
_MEASURED_TAGS = {
    "row", "c", "v", "is", "sst", "si",
    "table", "table-row", "table-cell", "covered-table-cell", "s",
}  # fmt: skip
_DEFAULT_NAME = re.compile(r"(?:sheet|tabelle|blad|ark|feuil) ?[0-9]+", re.I)
_REFERENCE = re.compile(r"([A-Z]{1,4})([0-9]{1,9})")
_UNPACKING_FAULTS = (
    zipfile.BadZipFile, zlib.error, expat.ExpatError,
    EOFError, OSError, ValueError, LookupError, RuntimeError, OverflowError,
)  # fmt: skip


def read_workbook(data: bytes) -> list[Found]:
    tables: list[Found] = []
    for sheet in read_sheets(data):
        for found in find_tables(sheet):
            found.name = found.name or sheet.name
            tables.append(found)
        check_tables(len(tables))
    return tables


def read_sheets(data: bytes) -> list[Grid]:
    """Every sheet, with its name unless that is only such as "Sheet1"."""
    workbook = _measured(data)
    sheets, tally, area = [], Tally(), 0
    cleaner = Cleaner(tally)
    try:
        book = CalamineWorkbook.from_filelike(workbook)
        check_tables(len(book.sheet_names))
        for name in book.sheet_names:
            sheet = book.get_sheet_by_name(name)
            # Several sheets can name one part of the file, which was measured only once.
            area += sheet.height * sheet.width
            check_span(1, cells=area)
            # A row at a time, from the first in use, so that too much text is never all held.
            values = islice(sheet.iter_rows(), sheet.start[0] if sheet.start else 0, None)
            rows = [cleaned(list(map(_text, row)), cleaner.from_cell, tally) for row in values]
            title = "" if _DEFAULT_NAME.fullmatch(name) else cleaner.from_cell(name)
            sheets.append(Grid(rows, name=title))
    except (KeyboardInterrupt, SystemExit, ReadError):
        raise
    # A panic in calamine's Rust is not an `Exception`.
    except BaseException as error:
        raise ReadError(_DAMAGED) from error
    return sheets


def _text(value: object) -> str:
    if isinstance(value, date):
        return value.isoformat()[:10]
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    return str(value)


def _measured(data: bytes) -> io.BytesIO:
    """The workbook packed afresh from the parts that were measured, since sizes can lie."""
    repacked, ruler = io.BytesIO(), _Ruler()
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as source, zipfile.ZipFile(repacked, "w") as copy:
            parts = {part.filename: part for part in source.infolist()}
            # Pictures and the like are never unpacked, so they do not count.
            needed = [part for name, part in parts.items() if name.endswith(_NEEDED_PARTS)]
            size = sum(part.file_size for part in needed)
            if size > MOST_UNPACKED_BYTES or len(needed) > _MOST_PARTS:
                raise ReadError(_TOO_BIG)
            for part in needed:
                if part.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
                    raise ReadError(_DAMAGED)
                with source.open(part) as stream:
                    content = stream.read(part.file_size)
                if content and part.filename != "mimetype":
                    ruler.measure(content)
                copy.writestr(part.filename, content)
        ruler.add_shared_text()
    except ReadError:
        raise
    except _UNPACKING_FAULTS as error:
        raise ReadError(_DAMAGED) from error
    repacked.seek(0)
    return repacked


class _Ruler:
    """Follows a workbook's XML, and stops as soon as its filled cells span or hold too much.

    calamine gives each cell a copy of its text, before any of it could be counted afterwards.
    """

    def __init__(self) -> None:
        self.earlier_cells = self.text = self.markup = 0
        # An xlsx keeps each text once, and its cells give that text's place in the list.
        self.shared_lengths: list[int] = []
        self.shared_uses: Counter[str] = Counter()
        self.shared_place = ""
        self.is_sharing = False
        # The element whose text is being read: "si", "v", "table-cell" or none.
        self.inside = ""
        self.height = self.width = 0
        self.start_sheet()

    def start_sheet(self) -> None:
        self.earlier_cells += self.height * self.width
        self.height = self.width = self.row = self.column = 0
        self.copies = self.row_copies = 1

    def measure(self, xml: bytes) -> None:
        self.start_sheet()
        parser = expat.ParserCreate()
        parser.buffer_text = True
        parser.StartElementHandler = self.element
        parser.CharacterDataHandler = self.characters
        parser.EndElementHandler = self.end
        parser.EntityDeclHandler = self.entity
        parser.Parse(xml, True)

    def entity(self, *declaration: object) -> None:
        raise ReadError(_DAMAGED)

    def element(self, tag: str, attributes: dict[str, str]) -> None:
        self.markup += 1 + len(attributes)
        if self.markup > _MOST_MARKUP:
            raise ReadError(_TOO_MUCH_MARKUP)
        tag = tag.rpartition(":")[2]
        if tag not in _MEASURED_TAGS:
            return
        given = {name.rpartition(":")[2]: value for name, value in attributes.items()}
        match tag:
            case "row":
                self.row, self.column = _count(given, "r", self.row + 1), 0
            case "c":
                self.column, self.is_sharing = self.column + 1, given.get("t") == "s"
                if "r" in given:
                    self.go_to(given["r"])
            case "v" | "is":
                self.inside, self.shared_place = tag, ""
                self.fill()
            case "sst" if _count(given, "uniqueCount") > MOST_CELLS:
                raise ReadError(_TOO_BIG)
            case "sst" | "si" if self.inside or (tag == "sst" and self.shared_lengths):
                # A second list, or a text within a text, would leave each text's place in doubt.
                raise ReadError(_DAMAGED)
            case "si":
                self.inside = tag
                self.shared_lengths.append(0)
            case "table" if "ref" not in given:
                self.start_sheet()
            case "table-row":
                self.row_copies = _count(given, "number-rows-repeated")
                self.row, self.column = self.row + self.row_copies, 0
            case "table-cell" | "covered-table-cell":
                self.copies = _count(given, "number-columns-repeated")
                self.column, self.inside = self.column + self.copies, tag
                if any("value" in name or name == "formula" for name in given):
                    self.add_text(len(given.get("string-value", "")))
                    self.fill()
            case "s":
                self.add_text(_count(given, "c"))

    def go_to(self, reference: str) -> None:
        if not (match := _REFERENCE.fullmatch(reference.upper())):
            raise ReadError(_DAMAGED)
        self.row, self.column = int(match[2]), 0
        for letter in match[1]:
            self.column = self.column * 26 + ord(letter) - ord("A") + 1

    def fill(self) -> None:
        self.height, self.width = max(self.height, self.row), max(self.width, self.column)
        check_span(self.height, self.width, self.earlier_cells + self.height * self.width)

    def characters(self, text: str) -> None:
        if self.inside == "si":
            self.shared_lengths[-1] += len(text)
        elif self.inside == "v" and self.is_sharing:
            self.shared_place = (self.shared_place + text)[:20]
        elif self.inside:
            self.add_text(len(text))

    def end(self, tag: str) -> None:
        if self.inside and tag.rpartition(":")[2] == self.inside:
            if self.inside == "v" and self.is_sharing:
                self.shared_uses[self.shared_place] += 1
            self.inside = ""

    def add_text(self, length: int) -> None:
        self.text += length * self.copies * self.row_copies
        check_characters(self.text)

    def add_shared_text(self) -> None:
        lengths = {str(place): length for place, length in enumerate(self.shared_lengths)}
        longest = max(self.shared_lengths, default=0)
        for place, uses in self.shared_uses.items():
            # A place that is oddly written could be taken for any text; an empty one, the first.
            self.text += uses * lengths.get(place or "0", longest)
        check_characters(self.text)


def _count(attributes: dict[str, str], name: str, default: int = 1) -> int:
    count = int(attributes.get(name, default))
    if count < 0:
        raise ReadError(_DAMAGED)
    return count
