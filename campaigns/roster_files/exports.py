"""A band as text to paste anywhere, and as CSV. Both read back as the same band."""

import csv
import io
from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from campaigns.bands.cards import FigureCard
from campaigns.bands.roster_band import AnyBand
from campaigns.bands.terms import CHANGE, CONDITION, Mention
from campaigns.roster_files.notation import cell_for, phrase_for, phrases_for
from campaigns.roster_files.vocabulary import Vocabulary
from campaigns.roster_files.writing import (
    gear_of,
    listed_figures,
    listing_of,
    marks_of,
    part_mentions,
)
from tables.importing.markup import needs_guard


def as_text(vocabulary: Vocabulary, band: AnyBand) -> str:
    system = vocabulary.system
    cards = [system.card(band, figure) for figure in listed_figures(band)]
    serving = [card for card in cards if card.figure.is_active]
    value = sum(card.value for card in serving)
    worth = f"{system.value_word} {value}, with {system.money(band.balance)} unspent"
    head = [band.band.name, worth]
    for label, text in vocabulary.scribe.facts(band):
        head.append(_labelled(label, text, indent=""))
    blocks = [head, *(list(_figure(vocabulary, band, card)) for card in serving)]
    blocks += [[title, *lines] for title, lines in _sections(vocabulary, band) if lines]
    fallen = [card for card in cards if not card.figure.is_active]
    if fallen:
        blocks.append(["The fallen", *(n for c in fallen for n in _figure(vocabulary, band, c))])
    return "\n\n".join("\n".join(block) for block in blocks)


def _figure(vocabulary: Vocabulary, band: AnyBand, card: FigureCard) -> Iterator[str]:
    figure = card.figure
    headings = {CHANGE: "Changes", CONDITION: "Status", **vocabulary.scribe.figure_kinds}
    marks: dict[str, list[Mention]] = {}
    for mention in marks_of(vocabulary, band, figure):
        marks.setdefault(headings.get(mention.term.kind, "Other"), []).append(mention)
    status = cell_for(marks.pop("Status", []))
    value = f"{vocabulary.system.value_word.lower()} {card.value}"
    about = [figure.profile_data["name"], cell_for(marks.pop("", [])), value]
    yield f"{figure.name} ({', '.join(filter(None, [*about, status[:1].upper() + status[1:]]))})"
    if card.stats and figure.is_active:
        yield "  " + ", ".join(f"{stat.label} {stat.value}" for stat in card.stats)
    details = {line.id: line.detail for line in card.items}
    yield from _items(vocabulary, band, band.carried_by(figure), details)
    yield from _marks(vocabulary, band, card, marks)
    if figure.notes:
        yield _labelled("Notes", figure.notes)


def _marks(
    vocabulary: Vocabulary, band: AnyBand, card: FigureCard, marks: Mapping[str, list[Mention]]
) -> Iterator[str]:
    """What the card says of each goes with it. The card's other rules are only for reading."""
    scribe = vocabulary.scribe
    listed = [*scribe.mentions(band, card.figure), *scribe.mentions(band, None)]
    names = tuple(each.term.name.partition(" (")[0] for each in listed if each.term.kind != CHANGE)
    others = [each for each in card.traits if not each.name.startswith(names)]
    if others and card.figure.is_active:
        said = (f"{each.name} ({each.detail})" if each.detail else each.name for each in others)
        yield _labelled("Abilities", " ".join(", ".join(said).split()))
    for heading, mentions in marks.items():
        details = {each: _detail_on(card, each) for each in mentions}
        if plain := [each for each in mentions if not details[each]]:
            yield _labelled(heading, cell_for(plain))
        for phrase, mention in phrases_for(each for each in mentions if details[each]):
            yield _labelled(phrase, details[mention])


def _detail_on(card: FigureCard, mention: Mention) -> str:
    for trait in card.traits:
        if mention.term.kind != CHANGE and trait.name.startswith(mention.term.name):
            return " ".join(trait.detail.split())
    return ""


def _items(
    vocabulary: Vocabulary, band: AnyBand, items: Iterable[Any], details: Mapping[Any, str]
) -> Iterator[str]:
    mentions = [(vocabulary.scribe.item_mention(band, item), item.pk) for item in items]
    ids = dict(mentions)
    for phrase, mention in phrases_for(mention for mention, _ in mentions):
        yield _labelled(phrase, " ".join(details.get(ids[mention], "").split()))


def _sections(vocabulary: Vocabulary, band: AnyBand) -> Iterator[tuple[str, list[str]]]:
    system, scribe = vocabulary.system, vocabulary.scribe
    for part in vocabulary.parts:
        mentions = part_mentions(vocabulary, band, part)
        said = [(phrase_for(each), scribe.reminder(band, each)) for each in mentions]
        yield part.label, [_labelled(phrase, " ".join(words.split())) for phrase, words in said]
    details = {item.pk: system.kit_line(item).detail for item in band.stash}
    yield _capitalised(system.stash_word), list(_items(vocabulary, band, band.stash, details))


def _labelled(label: str, text: str, indent: str = "  ") -> str:
    """Further lines stand further in, so that they are never taken for anything else."""
    words = f"\n{indent}  ".join(text.strip().splitlines())
    return f"{indent}{label}: {words}" if words else f"{indent}{label}"


def _capitalised(words: str) -> str:
    return words[:1].upper() + words[1:]


def as_csv(vocabulary: Vocabulary, band: AnyBand) -> str:
    system, listing = vocabulary.system, listing_of(vocabulary, band)
    facts: list[tuple[str, object]] = [
        (_capitalised(system.band_word), listing.name),
        (_capitalised(system.currency) or "Money", band.balance),
        *vocabulary.scribe.facts(band),
        *((part.label, listing.parts[part.key]) for part in vocabulary.parts if part.kind),
        (_capitalised(system.stash_word), listing.stash),
    ]
    labels = [stat.label for stat in vocabulary.stats]
    rows = [
        *(fact for fact in facts if fact[1] != ""),
        (),
        ("Name", "Type", *labels, "Gear", "Other", system.value_word, "Notes"),
        *(_row(vocabulary, band, figure) for figure in listed_figures(band)),
    ]
    return csv_text(rows)


def csv_text(rows: Iterable[Iterable[object]]) -> str:
    """A file in which every string stays text, whatever spreadsheet opens it."""
    # The mark tells Excel that this is UTF-8.
    out = io.StringIO("\ufeff")
    out.seek(1)
    csv.writer(out, quoting=csv.QUOTE_NONNUMERIC).writerows(map(_guarded, row) for row in rows)
    return out.getvalue()


def _row(vocabulary: Vocabulary, band: AnyBand, figure: Any) -> list[object]:
    ratings = vocabulary.scribe.ratings(band, figure) if figure.is_active else {}
    stats = [ratings.get(stat.key) for stat in vocabulary.stats]
    return [
        figure.name,
        figure.profile_data["name"],
        *("" if stat is None else int(stat) if stat % 1 == 0 else stat for stat in stats),
        cell_for(gear_of(vocabulary, band, figure)),
        cell_for(marks_of(vocabulary, band, figure)),
        vocabulary.system.card(band, figure).value,
        figure.notes.replace("\r\n", "\n"),
    ]


def _guarded(cell: object) -> object:
    """An apostrophe keeps a spreadsheet from taking text for a formula, a number or a date."""
    return f"'{cell}" if isinstance(cell, str) and needs_guard(cell) else cell
