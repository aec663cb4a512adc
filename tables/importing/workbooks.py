"""xlsx and ods. A small file can unpack or span without end, so it is measured first."""

import io
import re
import zipfile
import zlib
from datetime import date
from itertools import islice
from xml.parsers import expat

from python_calamine import CalamineWorkbook

from tables.importing.drafts import Found
from tables.importing.finding import Grid, cleaned, find_tables
from tables.importing.limits import (
    MEGABYTE,
    MOST_CELLS,
    MOST_UNPACKED_BYTES,
    ReadError,
    Tally,
    check_span,
    check_tables,
)
from tables.importing.markup import from_cell

_MOST_PARTS = 2000
# calamine gives each cell a copy of its text, before any of it can be counted here.
_MOST_TEXT = 4 * MOST_UNPACKED_BYTES
# Elements and attributes: about twice what a workbook at the limit of filled cells has.
_MOST_MARKUP = 800_000
_DAMAGED = "This is not an xlsx or ods workbook, or it is damaged."
_TOO_BIG = f"This workbook unpacks to more than the limit of {MOST_UNPACKED_BYTES // MEGABYTE} MB."
_TOO_MUCH_TEXT = (
    "This workbook's longest text, times its filled cells, is more than the limit of "
    f"{_MOST_TEXT // MEGABYTE} MB. Shorten that text, or save the table alone as CSV."
)
_TOO_MUCH_MARKUP = (
    f"This workbook's cells and formatting run past the limit of {_MOST_MARKUP:,} XML items. "
    "Copy the table into a new workbook, or save it as CSV."
)
_MEASURED_TAGS = {
    "row", "c", "v", "is", "sst", "si",
    "table", "table-row", "table-cell", "covered-table-cell", "s",
}  # fmt: skip
_REFERENCE = re.compile(r"([A-Z]{1,4})([0-9]{1,9})")
_UNPACKING_FAULTS = (
    zipfile.BadZipFile, zlib.error, expat.ExpatError,
    EOFError, OSError, ValueError, LookupError, RuntimeError, OverflowError,
)  # fmt: skip


def read_workbook(data: bytes) -> list[Found]:
    tables: list[Found] = []
    for name, rows in _sheets(_measured(data)):
        for found in find_tables(Grid(rows)):
            is_default_name = re.fullmatch(r"(?:sheet|tabelle|blad|ark|feuil) ?[0-9]+", name, re.I)
            found.name = found.name or ("" if is_default_name else from_cell(name))
            tables.append(found)
        check_tables(len(tables))
    return tables


def _sheets(workbook: io.BytesIO) -> list[tuple[str, list[list[str]]]]:
    sheets, tally, area = [], Tally(), 0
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
            rows = [cleaned(list(map(_text, row)), from_cell, tally) for row in values]
            sheets.append((name, rows))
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
            size = sum(part.file_size for part in parts.values())
            if size > MOST_UNPACKED_BYTES or len(parts) > _MOST_PARTS:
                raise ReadError(_TOO_BIG)
            for name, part in parts.items():
                if part.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
                    raise ReadError(_DAMAGED)
                if name.endswith((".xml", ".rels")) or name == "mimetype":
                    with source.open(part) as stream:
                        content = stream.read(part.file_size)
                    if content and name != "mimetype":
                        ruler.measure(content)
                    copy.writestr(name, content)
    except ReadError:
        raise
    except _UNPACKING_FAULTS as error:
        raise ReadError(_DAMAGED) from error
    repacked.seek(0)
    return repacked


class _Ruler:
    """Follows a workbook's XML, and stops as soon as its filled cells span too much."""

    def __init__(self) -> None:
        self.earlier_cells = self.filled = self.text = self.markup = 0
        self.longest_text = 1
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
        parser.CharacterDataHandler = lambda text: self.add_text(len(text.encode()))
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
                self.column, self.text = self.column + 1, 0
                if "r" in given:
                    self.go_to(given["r"])
            case "v" | "is":
                self.fill()
            case "sst" if _count(given, "uniqueCount") > MOST_CELLS:
                raise ReadError(_TOO_BIG)
            case "si":
                self.text = 0
            case "table" if "ref" not in given:
                self.start_sheet()
            case "table-row":
                self.row_copies = _count(given, "number-rows-repeated")
                self.row, self.column = self.row + self.row_copies, 0
            case "table-cell" | "covered-table-cell":
                self.copies = _count(given, "number-columns-repeated")
                self.column, self.text = self.column + self.copies, 0
                if any("value" in name or name == "formula" for name in given):
                    self.add_text(len(given.get("string-value", "").encode()))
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
        self.filled += self.copies * self.row_copies
        check_span(self.height, self.width, self.earlier_cells + self.height * self.width)
        self.add_text(0)

    def add_text(self, length: int) -> None:
        self.text += length
        self.longest_text = max(self.longest_text, self.text)
        # Every cell may be a copy of the longest text.
        if self.longest_text * max(self.filled, 1) > _MOST_TEXT:
            raise ReadError(_TOO_MUCH_TEXT)


def _count(attributes: dict[str, str], name: str, default: int = 1) -> int:
    count = int(attributes.get(name, default))
    if count < 0:
        raise ReadError(_DAMAGED)
    return count
