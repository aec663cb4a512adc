"""Bring bands in, or correct one, in one action each."""

from collections.abc import Sequence
from uuid import UUID

from campaigns.bands.founding import found_band, rename_band
from campaigns.bands.roster_band import AnyBand, band_class_of
from campaigns.models import Band, Kind
from campaigns.roster_files.cells import CellReader
from campaigns.roster_files.drafts import Draft, Outcome, work_out
from campaigns.roster_files.listing import Record
from campaigns.roster_files.transcribing.job import Job, Way
from campaigns.roster_files.vocabulary import vocabulary_of
from campaigns.roster_files.writing import hold_terms
from campaigns.transfer.actions import bring
from campaigns.transfer.band_file import BandFile, admit
from campaigns.words import counted, listed, with_article
from campaigns.writes.corrections import correct_balance, log_correction
from campaigns.writes.invariants import faults
from campaigns.writes.refusals import Refusal
from campaigns.writes.unit_of_work import Act
from tables.importing.limits import ReadError

_MOST_DETAILS = 3


def bring_in(act: Act, drafts: Sequence[Draft], reason: str = "") -> list[Band]:
    """All of them or none. A band that must wait for an organiser is not among those returned."""
    cells = CellReader(vocabulary_of(act.campaign))
    known = set(faults(act.campaign))
    bands: list[Band] = []
    for draft in drafts:
        _refuse([error for _, error in draft.errors])
        if draft.way == Way.WHOLE and draft.file:
            bands += filter(None, [_admit(act, draft, draft.file, reason)])
        else:
            bands.append(_found(act, cells, draft, reason))
    _refuse([fault.text for fault in faults(act.campaign) if fault not in known])
    if bands:
        act.summary = f"Brought in {listed(band.name for band in bands)}."
    if len(drafts) > 1:
        act.band = None
    return bands


def _found(act: Act, cells: CellReader, draft: Draft, reason: str) -> Band:
    listing, is_new = draft.listing, draft.way == Way.NEW
    if not is_new and act.campaign.only_organisers_correct:
        act.require_organiser(f"bring in {with_article(act.system.band_word)} with a past")
    purse = cells.vocabulary.scribe.purse() if is_new else listing.money or 0
    row = found_band(act, listing.name, purse=purse, owner=draft.owner)
    job = _carry_out(act, cells, draft, band_class_of(act)(row, act.rules)).job
    if is_new:
        if job.act.limits:
            act.past_limit(" ".join(job.act.limits[-_MOST_DETAILS:]))
        return row
    _set_record(act, row, listing.record)
    size = counted(len(job.band.figures), act.system.figure_word, act.system.figure_plural)
    # "arrived" makes it a veteran: see `flow.has_played`.
    log_correction(act, f"{row} came in as it stood, with {size}", reason, data={"arrived": True})
    return row


def _admit(act: Act, draft: Draft, file: BandFile, reason: str) -> Band | None:
    """Whoever could type the same band in need not wait for an organiser."""
    if act.campaign.only_organisers_correct and not act.member.is_organiser:
        return bring(act, file, draft.listing.name)
    row = admit(act, file, draft.listing.name, draft.owner or act.member.pk)
    _set_record(act, row, draft.listing.record)
    log_correction(act, f"{row} came in as it was exported", reason)
    return row


def correct(act: Act, band_id: UUID, drafts: Sequence[Draft], reason: str = "") -> None:
    [draft] = drafts
    vocabulary, listing = vocabulary_of(act.campaign), draft.listing
    hold_terms(vocabulary, band_class_of(act).open(act, band_id))
    if act.campaign.only_organisers_correct:
        act.require_organiser("make corrections")
    _refuse([error for _, error in draft.errors])
    # Afresh, since the workbench must load the rows itself.
    band = band_class_of(act).open(act, band_id)
    known = set(faults(act.campaign))
    job = _carry_out(act, CellReader(vocabulary), draft, band).job
    if listing.name != band.band.name:
        job.changed(None, f"was called {band.band.name}")
        rename_band(act, band.band, listing.name)
    if _set_record(act, band.band, listing.record):
        job.changed(None, "had won {}, drawn {} and lost {} before".format(*listing.record))
    for figure_id, change in changes_in_words(job):
        log_correction(act, change, reason, figure=figure_id)
    if listing.money not in (None, act.balance()):
        correct_balance(act, listing.money or 0, reason)
    _refuse([fault.text for fault in faults(act.campaign) if fault not in known])
    corrections = [entry for entry in act.entries if entry.kind == Kind.CORRECTION]
    if len(corrections) > 1:
        act.summary = f"Made {len(corrections)} corrections to {band}. Reason: {reason}"
    elif corrections:
        act.summary = corrections[0].text


def changes_in_words(job: Job) -> list[tuple[UUID | None, str]]:
    """A sentence for each figure that has changed, and one for the band."""
    names = {figure.pk: figure.name for figure in job.band.everyone}
    sentences = []
    for figure_id, changes in job.changes.items():
        counts = {change: changes.count(change) for change in changes}
        said = (change if count == 1 else f"{change} ×{count}" for change, count in counts.items())
        sentences.append((figure_id, f"{names.get(figure_id, job.band)} {listed(said)}"))
    return sentences


def _carry_out(act: Act, cells: CellReader, draft: Draft, band: AnyBand) -> Outcome:
    try:
        outcome = work_out(act, cells, draft, band, is_trial=False)
    except ReadError as error:
        raise Refusal(str(error)) from error
    _refuse(outcome.job.questions.obstacles)
    return outcome


def _refuse(obstacles: Sequence[str]) -> None:
    if obstacles:
        needs = "One thing needs" if len(obstacles) == 1 else f"{len(obstacles)} things need"
        raise Refusal(f"Nothing was saved yet. {needs} a look.", details=obstacles[:_MOST_DETAILS])


def _set_record(act: Act, band: Band, record: Record) -> bool:
    was = Record(band.earlier_wins, band.earlier_draws, band.earlier_losses)
    act.update(band, earlier_wins=record.won, earlier_draws=record.drew, earlier_losses=record.lost)
    return record != was
