"""A band on the page, and what would come of saving it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from random import Random
from uuid import UUID

from campaigns.bands.roster_band import AnyBand
from campaigns.models import Band, Campaign, Member
from campaigns.roster_files.cells import CellReader
from campaigns.roster_files.listing import Listing
from campaigns.roster_files.questions import BAND, Questions
from campaigns.roster_files.transcribing.band import transcribe
from campaigns.roster_files.transcribing.figures import Pairs
from campaigns.roster_files.transcribing.job import Job, Way
from campaigns.roster_files.workbench import Workbench
from campaigns.transfer.band_file import BandFile
from campaigns.writes.unit_of_work import Act, Ticket


@dataclass
class Draft:
    listing: Listing
    way: Way = Way.NEW
    owner: UUID | None = None
    answers: Mapping[str, str] = field(default_factory=dict)
    # What is wrong with the shape of a field, by its place.
    errors: Sequence[tuple[str, str]] = ()
    # Our own band file, for `Way.WHOLE`.
    file: BandFile | None = None


@dataclass
class Outcome:
    draft: Draft
    job: Job
    pairs: Pairs

    @property
    def spent(self) -> int:
        return sum(self.job.spent.values())

    @property
    def money(self) -> int:
        """What the band would have."""
        if self.job.is_new:
            return max(self.job.scribe.purse() - self.spent, 0)
        return self.draft.listing.money or 0

    def differences(self) -> list[tuple[str, str]]:
        """Where a new band's prices differ from its file's, each with its place."""
        listing, job, money = self.draft.listing, self.job, self.job.vocabulary.system.money
        if not job.is_new:
            return []
        found = []
        for each, figure in self.pairs:
            line, price = each.line, job.spent[each.line.key]
            # A list may give the price of the type alone.
            if line.price not in (None, price, figure.paid):
                found.append((line.key, f"{money(price)} here, and {line.price} on the list."))
        if listing.total not in (None, self.spent, job.scribe.purse()):
            found.append(
                (BAND, f"It costs {money(self.spent)} here, and {listing.total} on the list.")
            )
        if listing.money not in (None, self.money):
            found.append((BAND, f"That leaves {money(self.money)}. The list has {listing.money}."))
        return found


def work_out(
    act: Act, cells: CellReader, draft: Draft, band: AnyBand, *, is_trial: bool
) -> Outcome:
    is_stored = draft.way == Way.CORRECTION
    bench = Workbench(act, band, is_trial=is_trial, is_stored=is_stored)
    job = Job(bench, band, cells.vocabulary, Questions(draft.answers), draft.way)
    for place, error in draft.errors:
        job.questions.errors[place].append(error)
    if not is_stored:
        band.has_played = draft.way != Way.NEW
        job.scribe.begin(bench, band)
    return Outcome(draft, job, transcribe(job, cells, draft.listing))


def trial_act(campaign: Campaign, member: Member) -> Act:
    """Outside the write path, so only a `Workbench` that is a trial may use it."""
    return Act(campaign, member, Ticket(), Random())


def try_out(act: Act, cells: CellReader, draft: Draft) -> Outcome:
    """For a band that is not stored. Those tried on one `act` are each other's rivals."""
    system = cells.vocabulary.system
    # A refusal may have the name anywhere in its sentence.
    name = draft.listing.name or f"Unnamed {system.band_word.title()}"
    row = Band(campaign=act.campaign, name=name)
    band = system.band_class(row, cells.vocabulary.rules)
    band.game_system = system
    return work_out(act, cells, draft, band, is_trial=True)


def likely_way(campaign: Campaign, member: Member, cells: CellReader, draft: Draft) -> Way:
    """A band is new unless its list shows otherwise."""
    listing = draft.listing
    if draft.file:
        outcome = try_out(trial_act(campaign, member), cells, replace(draft, way=Way.PAST))
        return Way.PAST if outcome.job.met_a_rule else Way.WHOLE
    if listing.has_played or any(listing.record):
        return Way.PAST
    outcome = try_out(trial_act(campaign, member), cells, replace(draft, way=Way.NEW))
    left = outcome.job.scribe.purse() - outcome.spent
    return Way.PAST if outcome.job.shows_a_past or listing.money not in (None, left) else Way.NEW
