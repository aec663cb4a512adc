"""The last touches to a listing, whatever it was read from."""

import re

from campaigns.bands.terms import ITEM
from campaigns.roster_files.amounts import take_count
from campaigns.roster_files.cells import CellReader
from campaigns.roster_files.listing import Line, Listing, joined
from campaigns.roster_files.phrases import Phrase

_SOME_OF_THEM = re.compile(r"(?:^|[,;] |, and | and )(\w+) (?:with|have|has|w/) ", re.I)


def settle(listing: Listing, cells: CellReader) -> None:
    """Stats and a price that were typed among the gear go to their own cells."""
    first = listing.lines[0] if listing.lines else None
    if first and first.name and not (first.type or first.has or listing.name):
        listing.name = listing.lines.pop(0).name
    for number, line in enumerate(listing.lines, 1):
        line.key = f"n{number}"
        line.has = _own_share(line)
        # A type's other name may itself say something of the band.
        also = cells.vocabulary.things.exact(line.type)
        for part in cells.vocabulary.parts:
            if also and also.term.kind == part.kind:
                _list_once(listing, part.key, also.term.name)
        phrases = cells.read(line.has)
        for phrase in phrases:
            line.stats |= phrase.stats
            if phrase.price is not None:
                line.price = max(line.price or 0, phrase.price)
        if line.copies > 1 and line.price is not None:
            # Whether it is for each or for all is anyone's guess.
            line.price = None
        line.has = ", ".join(
            _for_one(each, line) for each in phrases if each.mentions or each.is_unknown
        )


def _list_once(listing: Listing, key: str, name: str) -> None:
    if name.casefold() not in listing.parts.get(key, "").casefold():
        listing.add_to_part(key, name)


def _own_share(line: Line) -> str:
    """Of "4 Archers: dagger, 3 with bows, 1 with a sling"."""
    common, *groups = _SOME_OF_THEM.split(line.has)
    counts = [take_count(f"{word} of")[1] or 0 for word in groups[::2]]
    if not counts or not all(counts) or sum(counts) > line.copies:
        return line.has
    shares = [text for count, text in zip(counts, groups[1::2], strict=True) for _ in range(count)]
    return joined(common, shares[line.copy] if line.copy < len(shares) else "")


def _for_one(phrase: Phrase, line: Line) -> str:
    """ "4 Archers, 4 bows" is a bow each. With two of each, a pair each is as likely."""
    is_items = bool(phrase.mentions) and phrase.mentions[0].term.kind == ITEM
    is_their_total = is_items and phrase.count == line.copies > 2 and "each" not in line.has.lower()
    return phrase.words if is_their_total and phrase.words else phrase.bare
