"""How a file would import under the site's rules, with every suggestion taken."""

from dataclasses import dataclass
from typing import NamedTuple

from campaigns.bands.terms import ITEM
from campaigns.models import Campaign, Member
from campaigns.roster_files.cells import CellReader
from campaigns.roster_files.drafts import Draft, Outcome, likely_way, trial_act, try_out
from campaigns.roster_files.reading.reader import read_listings
from campaigns.roster_files.resolving import Wanted, WantedFigure
from campaigns.roster_files.sources import other_games
from campaigns.roster_files.transcribing.job import Way
from campaigns.roster_files.vocabulary import vocabulary_of
from campaigns.roster_files.writing import listing_of
from tables import store


class ReportedFigure(NamedTuple):
    # Blank where the list gives none.
    name: str
    # These are slugs.
    type: str
    items: list[str]


@dataclass(frozen=True)
class Report:
    name: str
    money: int
    summary: str
    figures: list[ReportedFigure]
    # The slugs of the kinds that the game's scribe reports.
    known: list[str]
    # The stash and the other boxes, each with its label.
    boxes: list[tuple[str, str]]
    unknown: list[str]
    warnings: list[str]


def report_on(data: bytes, game: str, file_name: str = "", encoding: str = "") -> Report:
    """On the file's first band, in a campaign that exists only for this."""
    campaign = Campaign(system=game, rule_set=store.site_rule_set(game))
    member = Member(campaign=campaign, is_organiser=True)
    cells = CellReader(vocabulary_of(campaign))
    reading = read_listings(
        data, cells, file_name, encoding=encoding, other_games=lambda: other_games(game)
    )
    listing, *others = reading.listings
    draft = Draft(listing)
    draft.way = likely_way(campaign, member, cells, draft)
    outcome = try_out(trial_act(campaign, member), cells, draft)
    wanted, system = outcome.job.wanted, cells.vocabulary.system
    how = "A new {}" if draft.way == Way.NEW else "A {} with a past"
    return Report(
        name=listing.name,
        money=outcome.money,
        summary=f"{how.format(system.band_word)}, with {system.money(outcome.money)}",
        figures=[_figure(each) for each in wanted.figures],
        known=_known(outcome, wanted),
        boxes=_boxes(outcome),
        unknown=list(dict.fromkeys(outcome.job.questions.unknown)),
        warnings=[
            *reading.remarks,
            *(f"The file also holds {each.name}." for each in others),
            *_warnings(outcome),
        ],
    )


def _figure(wanted: WantedFigure) -> ReportedFigure:
    items = [each for each in wanted.mentions if each.term.kind == ITEM and not each.is_one_off]
    # After a colon, a key says which kind of that item it is.
    slugs = [each.term.key.partition(":")[0] for each in items]
    return ReportedFigure(wanted.line.name, wanted.profile.slug, slugs)


def _known(outcome: Outcome, wanted: Wanted) -> list[str]:
    kinds = outcome.job.scribe.reported_kinds
    mentions = [
        each for holder in (wanted, *wanted.figures, wanted.unclaimed) for each in holder.mentions
    ]
    return list(dict.fromkeys(m.term.key for m in mentions if m.term.kind in kinds and m.term.key))


def _boxes(outcome: Outcome) -> list[tuple[str, str]]:
    vocabulary, band = outcome.job.vocabulary, outcome.job.band
    band.balance = outcome.money
    written = listing_of(vocabulary, band)
    boxes = [(vocabulary.system.stash_word.title(), written.stash)]
    boxes += [(part.label, written.parts[part.key]) for part in vocabulary.parts]
    return [(label, " ".join(text.split())) for label, text in boxes if text]


def _warnings(outcome: Outcome) -> list[str]:
    job = outcome.job
    names = {each.key: each.name or each.type for each in outcome.draft.listing.lines}
    said = [(place, each.text) for place, some in job.questions.asked.items() for each in some]
    said = [(place, text) for place, text in said if text not in job.questions.about_unknown]
    said += [(place, error) for place, some in job.questions.errors.items() for error in some]
    said += [("", text) for text in (*job.questions.guesses, *job.act.limits)]
    said += outcome.differences()
    said += [
        (each.line.key, "Comes in among the fallen.")
        for each, f in outcome.pairs
        if not f.is_active
    ]
    return list(
        dict.fromkeys(f"{names[at]}: {text}" if names.get(at) else text for at, text in said)
    )
