"""One whole transcription, in order. The same code makes the preview and the saved band."""

from campaigns.bands.scribe import NOTES
from campaigns.roster_files import limits
from campaigns.roster_files.cells import CellReader
from campaigns.roster_files.listing import Listing
from campaigns.roster_files.questions import BAND
from campaigns.roster_files.resolving import Resolver, Wanted
from campaigns.roster_files.transcribing.figures import Pairs, settle_figures
from campaigns.roster_files.transcribing.items import ItemSettler
from campaigns.roster_files.transcribing.job import Job
from campaigns.roster_files.transcribing.marks import settle_marks
from campaigns.roster_files.transcribing.stats import StatSettler
from campaigns.roster_files.writing import line_of


def transcribe(job: Job, cells: CellReader, listing: Listing) -> Pairs:
    """Everything but the band's name and money. Returns each line with its figure."""
    band, scribe = job.band, job.scribe
    stored = {str(figure.pk): line_of(job.vocabulary, band, figure) for figure in band.everyone}
    wanted = job.wanted = Resolver(cells, job.questions).resolve(listing, stored)
    pairs = settle_figures(job, wanted)
    settle_marks(job, wanted, None)
    numbers = [settle_marks(job, each, figure) for each, figure in pairs]
    # Only a figure who has just joined is without gear now.
    without_gear = {
        figure.pk: scribe.ratings(band, figure)
        for each, figure in pairs
        if each.stats and each.line.key not in stored
    }
    ItemSettler(job).settle(wanted, pairs)
    for (each, figure), held in zip(pairs, numbers, strict=True):
        if each.stats and figure.is_active:
            StatSettler(job, each, figure, held).settle(without_gear.get(figure.pk, {}))
    _write_names_and_notes(job, pairs)
    _write_texts(job, listing, wanted)
    if job.is_new:
        _check_purse(job)
    return pairs


def _write_names_and_notes(job: Job, pairs: Pairs) -> None:
    for each, figure in pairs:
        name = each.line.name or figure.name
        if len(each.notes) > limits.LONGEST_NOTES:
            problem = f"The notes are longer than the limit of {limits.LONGEST_NOTES:,} characters."
            job.questions.errors[each.line.key].append(problem)
            continue
        if name.split() != figure.name.split():
            job.changed(figure, f"was called {figure.name}")
            job.act.update(figure, name=name)
        if not _is_same_text(each.notes, figure.notes):
            job.changed(figure, "has new notes")
            job.act.update(figure, notes=each.notes)


def _write_texts(job: Job, listing: Listing, wanted: Wanted) -> None:
    for part in job.vocabulary.parts:
        text = wanted.notes if part.key == NOTES else listing.parts.get(part.key, "")
        if part.kind or _is_same_text(text, job.scribe.text(job.band, part)):
            continue
        if len(text) > part.longest:
            problem = f"{part.label} may have up to {part.longest:,} characters, not {len(text):,}."
            job.questions.errors[part.key].append(problem)
        else:
            job.scribe.set_text(job.act, job.band, part, text)
            job.changed(None, f"has new {part.label}")


def _is_same_text(typed: str, stored: str) -> bool:
    return typed.strip().splitlines() == stored.strip().splitlines()


def _check_purse(job: Job) -> None:
    system, purse, spent = job.vocabulary.system, job.scribe.purse(), sum(job.spent.values())
    if spent > purse:
        job.questions.errors[BAND].append(
            f"This costs {system.money(spent)} here, which is {system.money(spent - purse)} more "
            f"than a new {system.band_word} has. Take something off, or bring it in with a past."
        )
