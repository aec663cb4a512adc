"""Our own band file as a `Listing`, to be shown in the grid like any other."""

from typing import Any

from campaigns.models import Band, PlayModel
from campaigns.registry import SYSTEMS
from campaigns.roster_files.listing import Listing, Record
from campaigns.roster_files.reading.builders import other_game
from campaigns.roster_files.vocabulary import Vocabulary
from campaigns.roster_files.writing import listing_of
from campaigns.transfer.band_file import BandFile, read_band_file, unsaved_rows
from campaigns.transfer.rows import reading
from campaigns.writes.refusals import Refusal
from tables.importing.limits import ReadError


def band_file_in(text: str) -> BandFile:
    try:
        return read_band_file(text.encode())
    except Refusal as refusal:
        raise ReadError(refusal.message) from refusal


def listing_in(file: BandFile, vocabulary: Vocabulary) -> Listing:
    system = vocabulary.system
    if file.system != system.slug:
        theirs = SYSTEMS[file.system].name if file.system in SYSTEMS else file.system
        raise other_game(theirs, system.name)
    try:
        rows = list(unsaved_rows(file))

        def rows_of(model: type[PlayModel], **filters: Any) -> list[PlayModel]:
            return [row for row in rows if isinstance(row, model)]

        record = Band(pk=file.id, name=file.name, lore=file.identity.get("lore", ""))
        band = system.band_class(record, vocabulary.rules)
        band.row_source, band.game_system, band.balance = rows_of, system, file.balance
        with reading(f"The roster of {file.name}"):
            listing = listing_of(vocabulary, band)
    except Refusal as refusal:
        raise ReadError(refusal.message) from refusal
    listing.has_played, listing.record = True, Record(*file.earlier)
    for line in listing.lines:
        line.key = ""
    return listing
