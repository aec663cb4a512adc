"""The one reader behind the import page and `read_roster`. It goes by content, not by file name."""

import json
import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace

from campaigns.roster_files import limits
from campaigns.roster_files.cells import CellReader
from campaigns.roster_files.listing import Listing
from campaigns.roster_files.reading import band_files, builder_text, builders
from campaigns.roster_files.reading.band_facts import VALUE_LINE
from campaigns.roster_files.reading.columns import columns_in, turned
from campaigns.roster_files.reading.settling import settle
from campaigns.roster_files.reading.sheets import SheetReader
from campaigns.roster_files.reading.tables import ROWS_SEARCHED_FOR_HEADINGS, table_in
from campaigns.roster_files.reading.typed import TypedList
from campaigns.roster_files.vocabulary import Vocabulary
from campaigns.transfer.band_file import BandFile
from tables.engine.faults import TooManyKeys, with_few_keys
from tables.importing.cells import Cells
from tables.importing.decoding import to_text
from tables.importing.grids import is_workbook, refuse_other_formats
from tables.importing.json_tables import json_in
from tables.importing.limits import ReadError, check_size
from tables.importing.splitting import lines_of
from tables.importing.workbooks import read_sheets

_XML = re.compile(r"<(?:\?xml|!DOCTYPE (?!html)|(?:\w+:)?(?:roster|catalogue|gameSystem)\b)", re.I)
OtherGames = Callable[[], Iterable[Vocabulary]]


@dataclass
class Reading:
    listings: list[Listing]
    # Set for our own band file, which has more in it than a grid shows.
    band_file: BandFile | None = None
    band_file_text: str = ""
    # What the player should know of the file as a whole.
    remarks: Sequence[str] = ()


def read_listings(
    data: bytes,
    cells: CellReader,
    file_name: str = "",
    *,
    encoding: str = "",
    other_games: OtherGames = tuple,
) -> Reading:
    """Every band in a paste or a file, or `ReadError`."""
    check_size(len(data))
    reading = _read(data, cells, encoding)
    found = [each for each in reading.listings if _typed_figures(each, cells.vocabulary)]
    is_ours = reading.band_file or any(each.is_ours for each in reading.listings)
    if _fit(reading, cells.vocabulary) <= 0 and not is_ours:
        _refuse_another_game(data, cells.vocabulary, encoding, other_games)
    if not found and not is_ours:
        raise _nobody_in(cells.vocabulary)
    passed = [each.origin for each in reading.listings if found and each not in found]
    remarks = [f"The sheet “{name}” has no roster, and was passed over." for name in passed if name]
    listings = found or reading.listings
    limits.check(len(listings), limits.MOST_BANDS, "bands")
    for listing in listings:
        settle(listing, cells)
        remarks += listing.remarks
        listing.name = listing.name or listing.origin or _name_from(file_name)
        listing.origin = listing.origin or file_name
    return replace(reading, listings=listings, remarks=[*reading.remarks, *remarks])


def _read(data: bytes, cells: CellReader, encoding: str) -> Reading:
    if is_workbook(data):
        packed = builders.unzipped_roster(data)
        if packed is None:
            return Reading([_from_rows(s.rows, cells, s.name) for s in read_sheets(data)])
        data = packed
    refuse_other_formats(data)
    text, used = to_text(data, encoding)
    if not text.strip():
        raise ReadError("This is empty, so there is no roster to read.")
    reading = _read_text(text, cells)
    if "\ufffd" in text:
        reading.remarks = [f"Some letters cannot be read as {used}, and are shown as “\ufffd”."]
    # Windows saves so many files as cp1252 that a remark every time would only be a nuisance.
    elif not (encoding or text.isascii() or used.startswith(("utf", "cp1252"))):
        reading.remarks = [f"The file was read as {used}. If letters look wrong, save it as UTF-8."]
    return reading


def _read_text(text: str, cells: CellReader) -> Reading:
    bare = _out_of_its_fence(text)
    if _XML.match(bare):
        return Reading(
            [builders.BuilderReader(cells).read(builders.roster_in_xml(bare.replace("\xa0", " ")))]
        )
    is_our_text = any(map(VALUE_LINE.fullmatch, map(str.strip, bare[:400].splitlines()[:3])))
    if not is_our_text and (document := json_in(text)):
        return _from_json(document, cells)
    limits.check(len(text), limits.MOST_LIST_CHARACTERS, "characters")
    lines = lines_of(text)
    limits.check(len(lines), limits.MOST_LIST_LINES, "lines")

    def count_headings(rows: Sequence[Cells]) -> int:
        return _headings_in(rows, cells.vocabulary) or _headings_down(rows, cells.vocabulary)

    if not is_our_text and (rows := table_in(text, count_headings)):
        return Reading([_from_rows(rows, cells)])
    listing = Listing(is_ours=is_our_text)
    if not is_our_text and builder_text.is_export(lines):
        lines = builder_text.as_typed(lines, cells.vocabulary)
    TypedList(cells, listing).read(lines)
    return Reading([listing])


def _out_of_its_fence(text: str) -> str:
    """A chat message may hold the whole list as code."""
    bare = text.strip()
    first, _, rest = bare.partition("\n")
    return rest.removesuffix("```").strip() if first.startswith("```") else bare


def _from_json(text: str, cells: CellReader) -> Reading:
    try:
        document = json.loads(text, object_hook=with_few_keys)
    except json.JSONDecodeError as error:
        raise ReadError(f"This JSON is cut short or damaged at line {error.lineno}.") from error
    except TooManyKeys as error:
        raise ReadError(f"In this JSON, {error}.") from error
    except (ValueError, RecursionError) as error:
        raise ReadError("This JSON is nested too deeply, or has too long a number.") from error
    keys = document if isinstance(document, dict) else {}
    if isinstance(keys.get("roster"), dict):
        return Reading([builders.BuilderReader(cells).read(keys["roster"])])
    if "checksum" in keys or keys.get("kind") in ("band", "campaign"):
        file = band_files.band_file_in(text)
        return Reading([band_files.listing_in(file, cells.vocabulary)], file, text)
    if '"option_id"' in text:
        raise ReadError("This is New Recruit's own save. Use its Export, as JSON or .ros.")
    raise ReadError("This JSON is neither a list builder's roster nor a file from this app.")


def _headings_in(rows: Sequence[Cells], vocabulary: Vocabulary) -> int:
    rows = [row for row in rows if any(row)][:ROWS_SEARCHED_FOR_HEADINGS]
    counts = (sum(column.is_known for column in columns_in(row, vocabulary)) for row in rows)
    return max(counts, default=0)


def _headings_down(rows: Sequence[Cells], vocabulary: Vocabulary) -> int:
    """For a sheet with a column for each figure."""
    is_wide = sum(len(row) > 2 for row in rows) > 1
    return _headings_in([[row[0] for row in rows if row]], vocabulary) if is_wide else 0


def _from_rows(rows: Sequence[Cells], cells: CellReader, sheet: str = "") -> Listing:
    vocabulary, listing = cells.vocabulary, Listing(origin=sheet)
    limits.check(sum(map(any, rows)), limits.MOST_LIST_LINES, "lines")
    if _headings_in(rows, vocabulary):
        SheetReader(cells, listing).read(rows)
    elif _headings_down(rows, vocabulary):
        SheetReader(cells, listing).read(turned(rows))
    else:
        TypedList(cells, listing).read(["\t".join(row).rstrip() for row in rows])
    listing.is_ours = listing.money is not None and bool(listing.name) and not listing.loose
    return listing


def _typed_figures(listing: Listing, vocabulary: Vocabulary) -> int:
    types = vocabulary.types
    return sum(bool(types.exact(line.type) or types.guess(line.type)) for line in listing.lines)


def _fit(reading: Reading, vocabulary: Vocabulary) -> int:
    """Above 0 if most of its lines are figures of this game's types."""
    lines = [line for listing in reading.listings for line in listing.lines]
    typed = sum(bool(vocabulary.types.exact(line.type)) for line in lines)
    return 2 * typed - len(lines) - sum(len(listing.loose) for listing in reading.listings)


def _refuse_another_game(data: bytes, ours: Vocabulary, encoding: str, others: OtherGames) -> None:
    for other in others():
        try:
            reading = _read(data, CellReader(other), encoding)
        except ReadError:
            continue
        if _fit(reading, other) > 0:
            raise builders.other_game(other.system.name, ours.system.name)


def _nobody_in(ours: Vocabulary) -> ReadError:
    word, types = ours.system.figure_word, [term.name for term in ours.types.terms]
    if not types:
        return ReadError(f"These rules have no types of {word} yet, so no roster can be read.")
    return ReadError(
        f"No {word} was found. Give each a line with one of the types of {ours.system.name}: "
        f"{', '.join(types[:8])}{'…' if len(types) > 8 else '.'}"
    )


def _name_from(file_name: str) -> str:
    stem = file_name.rpartition(".")[0] or file_name
    words = " ".join(stem.replace("_", " ").replace("-", " ").split())
    return words[:1].upper() + words[1 : limits.LONGEST_NAME]
