"""A band as a `Listing`, in words that read back the same."""

from collections.abc import Iterator
from typing import Any

from campaigns.bands.models import Status
from campaigns.bands.roster_band import AnyBand
from campaigns.bands.terms import BandPart, Mention
from campaigns.roster_files.listing import Line, Listing, Record
from campaigns.roster_files.notation import cell_for
from campaigns.roster_files.vocabulary import MISSES, RESTING, Vocabulary


def listing_of(vocabulary: Vocabulary, band: AnyBand) -> Listing:
    """Its stats are left out, since they follow from the rest."""
    scribe, record = vocabulary.scribe, band.band
    return Listing(
        name=record.name,
        lines=[line_of(vocabulary, band, figure) for figure in listed_figures(band)],
        money=band.balance,
        stash=cell_for(scribe.item_mention(band, item) for item in band.stash),
        parts={part.key: _part(vocabulary, band, part) for part in vocabulary.parts},
        record=Record(record.earlier_wins, record.earlier_draws, record.earlier_losses),
    )


def listed_figures(band: AnyBand) -> list[Any]:
    """Those who serve, and then the fallen."""
    gone = (Status.ACTIVE, Status.DISMISSED)
    return [*band.figures, *(figure for figure in band.everyone if figure.status not in gone)]


def line_of(vocabulary: Vocabulary, band: AnyBand, figure: Any) -> Line:
    has = cell_for([*gear_of(vocabulary, band, figure), *marks_of(vocabulary, band, figure)])
    return Line(figure.name, figure.profile_data["name"], has, figure.notes, key=str(figure.pk))


def gear_of(vocabulary: Vocabulary, band: AnyBand, figure: Any) -> list[Mention]:
    return [vocabulary.scribe.item_mention(band, item) for item in band.carried_by(figure)]


def marks_of(vocabulary: Vocabulary, band: AnyBand, figure: Any) -> Iterator[Mention]:
    """All but their gear."""
    yield from vocabulary.scribe.mentions(band, figure)
    conditions = vocabulary.conditions
    if not figure.is_active:
        yield Mention(conditions[figure.status])
    elif figure.games_to_miss == 1:
        yield Mention(conditions[RESTING])
    elif figure.games_to_miss:
        yield Mention(conditions[MISSES], figure.games_to_miss)


def part_mentions(vocabulary: Vocabulary, band: AnyBand, part: BandPart) -> list[Mention]:
    return [each for each in vocabulary.scribe.mentions(band, None) if each.term.kind == part.kind]


def _part(vocabulary: Vocabulary, band: AnyBand, part: BandPart) -> str:
    if part.kind:
        return cell_for(part_mentions(vocabulary, band, part))
    return vocabulary.scribe.text(band, part)


def hold_terms(vocabulary: Vocabulary, band: AnyBand) -> None:
    """Let the vocabulary read whatever the band has, even if the rules have since dropped it."""
    scribe = vocabulary.scribe
    mentions = [scribe.item_mention(band, item) for item in band.items]
    for figure in (None, *band.everyone):
        mentions += scribe.mentions(band, figure)
    vocabulary.held = [each.term for each in mentions if not each.is_one_off]
