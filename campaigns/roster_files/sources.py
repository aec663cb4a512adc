"""What was put in the box, as the fields of a grid for each band."""

from base64 import urlsafe_b64encode
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from django.core.files.uploadedfile import UploadedFile

from campaigns.bands.system import BandSystem
from campaigns.models import Member
from campaigns.pages.access import Access
from campaigns.registry import SYSTEMS
from campaigns.roster_files import limits
from campaigns.roster_files.cells import CellReader
from campaigns.roster_files.drafts import Draft, likely_way
from campaigns.roster_files.forms import Fields, check_size_in_all, fields_of, roster_digest
from campaigns.roster_files.listing import Listing
from campaigns.roster_files.names import words_of
from campaigns.roster_files.reading.reader import Reading, read_listings
from campaigns.roster_files.transcribing.job import Way
from campaigns.roster_files.vocabulary import Vocabulary
from tables import store
from tables.importing.limits import ReadError, check_size
from tables.models import RuleSet


@dataclass
class Box:
    access: Access
    cells: CellReader
    players: Sequence[Member]

    def read(
        self, text: str, files: Sequence["UploadedFile[bytes]"]
    ) -> tuple[list[Fields], list[str]]:
        """The grids, and any remarks. Files are read in place of the text, if there are any."""
        limits.check(len(files), limits.MOST_BANDS, "files")
        check_size(sum(file.size or 0 for file in files))
        if not files and not text.strip():
            raise ReadError("Paste a list, or choose a file.")
        readings = [self._read(file.read(), file.name or "") for file in files]
        readings = readings or [self._read(text.encode(errors="replace"), encoding="utf-8")]
        listings = [listing for reading in readings for listing in reading.listings]
        check_size_in_all(listings)
        grids = [
            self._fields(listing, reading, is_one_of_several=len(listings) > 1)
            for reading in readings
            for listing in reading.listings
        ]
        return grids, [remark for reading in readings for remark in reading.remarks]

    def _read(self, data: bytes, name: str = "", encoding: str = "") -> Reading:
        slug = self.access.campaign.system
        try:
            return read_listings(
                data, self.cells, name, encoding=encoding, other_games=lambda: other_games(slug)
            )
        except ReadError as error:
            raise ReadError(f"{name}: {error}" if name else str(error)) from error

    def _fields(self, listing: Listing, reading: Reading, is_one_of_several: bool) -> Fields:
        access, member = self.access, self.access.member
        assert member is not None
        draft = Draft(listing, file=reading.band_file)
        draft.way = likely_way(access.campaign, member, self.cells, draft)
        if draft.way == Way.PAST and not access.can_correct:
            draft.way = Way.WHOLE if draft.file else Way.NEW
        owner = self._named_in(listing) if access.is_organiser else None
        draft.owner = owner.pk if owner else None if is_one_of_several else member.pk
        fields = fields_of(draft)
        if reading.band_file:
            fields["filed"] = roster_digest(fields)
            fields["file"] = urlsafe_b64encode(reading.band_file_text.encode()).decode()
        return fields

    def _named_in(self, listing: Listing) -> Member | None:
        """The one player whom the list names, or else the name of its file or sheet does."""
        for text in (listing.player, listing.origin):
            said = set(words_of(text))
            named = [each for each in self.players if said >= set(words_of(each.name)) != set()]
            if len(named) == 1:
                return named[0]
        return None


def other_games(slug: str) -> Iterator[Vocabulary]:
    """Under the site's rules, to say which game a stray list is for."""
    for rule_set in RuleSet.objects.filter(parent=None).exclude(game=slug):
        system = SYSTEMS.get(rule_set.game)
        if isinstance(system, BandSystem):
            yield Vocabulary(system, store.rulebook(rule_set))
