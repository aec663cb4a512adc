"""What a list says of the whole band: "Stash: 2 Rations", "120 left", "3 wins, 1 loss"."""

import re

from campaigns.bands.terms import BandPart
from campaigns.roster_files.amounts import amount_in, record_in
from campaigns.roster_files.cells import CellReader
from campaigns.roster_files.listing import Listing, joined
from campaigns.roster_files.notation import covered
from campaigns.roster_files.vocabulary import Heading

# As "Copy as text" writes it, under the band's name.
VALUE_LINE = re.compile(r"[^,]{1,80} -?[0-9]+, with (.*) unspent")
_OUTCOMES = {Heading.WON: "won", Heading.DREW: "drew", Heading.LOST: "lost"}
_LABEL_END = re.compile(r" ?[:=\t] ?| [-–—]+ |[,;|] ?")
_AMOUNT_LAST = re.compile(r"([^0-9]+?) ([-−]?[0-9][0-9,]*)(?: ?/ ?[0-9]+)?[^0-9]{0,12}")
_AMOUNT_FIRST = re.compile(r"(?:I have |we have |got )?([0-9][0-9,]*) ?([^0-9]+)", re.I)
_NEXT_FACT = re.compile(r"(?:[|;,.\t] *| [-–—/] |  +)(?=([^:|;,.\t]{1,30}):)")
_NEXT_COUNTER = re.compile(r" ?[|;\t] *|, +| [-–—/] |  +")
_NAMED_NUMBER = re.compile(r"[^:0-9]{1,30}: ?[0-9]+")
_MOST_COUNTERS = 8
_SENTENCE_END = re.compile(r"[.;|] ")
_MOST_SENTENCES = 4
Label = Heading | BandPart


class BandFacts:
    def __init__(self, cells: CellReader, listing: Listing) -> None:
        self.cells = cells
        self.vocabulary = cells.vocabulary
        self.listing = listing

    def labelled(self, text: str) -> tuple[Label, str] | None:
        """The heading that a line opens with, and the rest of it."""
        heading = self.vocabulary.band_heading
        if end := _LABEL_END.search(text):
            label, rest = heading(text[: end.start()]), text[end.end() :].strip()
            # Only a sum is sure to follow its heading after a mere comma.
            if label and (end[0][0] not in ",;|" or label != Heading.FIGURES):
                return label, rest
        if len(text) > 60:
            return None
        for pattern, words, amount in ((_AMOUNT_LAST, 1, 2), (_AMOUNT_FIRST, 2, 1)):
            found = pattern.fullmatch(text)
            label = heading(found[words]) if found else None
            if found and label and _takes_a_number(label):
                return label, found[amount]
        return (label, "") if (label := heading(text)) else None

    def several(self, text: str) -> list[str]:
        """ "Bank: 120 | Stash: Torch" is two lines."""
        breaks = _NEXT_FACT.finditer(covered(text))
        starts = [each.span() for each in breaks if self.vocabulary.band_heading(each[1])]
        ends = [start for start, _ in starts] + [len(text)]
        return [text[a:b] for a, b in zip([0, *(end for _, end in starts)], ends, strict=True)]

    def split_off(self, text: str) -> tuple[str, str]:
        """A line about figures may end with the money: "3 Archers. Got 40 left"."""
        for found in list(_SENTENCE_END.finditer(covered(text)))[-_MOST_SENTENCES:]:
            rest = text[found.end() :]
            label, value = self.labelled(rest) or (None, "")
            is_a_price = self.cells.phrases.price.fullmatch(rest)
            lists_things = (
                bool(label.kind) if isinstance(label, BandPart) else label == Heading.STASH
            )
            is_a_list = ":" in rest and lists_things
            if value and (is_a_list or (label == Heading.MONEY and not is_a_price)):
                return text[: found.start()], rest
        return text, ""

    def take_record(self, text: str) -> bool:
        if record := record_in(text):
            given = {name: count for name, count in record._asdict().items() if count}
            self.listing.record = self.listing.record._replace(**given)
        return record is not None

    def part_listing(self, text: str) -> BandPart | None:
        """The box that all of the text belongs in: "Fuel 4" is among the resources."""
        kinds = {each.term.kind for said in self.cells.read(text) for each in said.mentions}
        part = next((part for part in self.vocabulary.parts if {part.kind} == kinds), None)
        return part if part and self.cells.knows_all(text) else None

    def take_counters(self, text: str) -> bool:
        """The money may share its line with other counters: "35 Scrip, 4 Fuel"."""
        pieces = _NEXT_COUNTER.split(text.rstrip("."))
        if not 1 < len(pieces) <= _MOST_COUNTERS:
            return False
        facts = {piece: self.labelled(piece) for piece in pieces}
        sums = [fact for fact in facts.values() if fact]
        if [label for label, _ in sums] != [Heading.MONEY] or amount_in(sums[0][1]) is None:
            return False
        others = {piece: self.part_listing(piece) for piece in pieces if not facts[piece]}
        if not all(part or _NAMED_NUMBER.fullmatch(piece) for piece, part in others.items()):
            return False
        self.take(*sums[0])
        for piece, part in others.items():
            if part:
                self.take(part, piece)
            else:
                self.listing.loose.append(piece)
        return True

    def take(self, label: Label, text: str) -> bool:
        """False if the text is not what its heading calls for."""
        listing, amount = self.listing, amount_in(text)
        if isinstance(label, BandPart):
            listing.add_to_part(label.key, text, ", " if label.kind else "\n")
        elif label == Heading.STASH:
            listing.stash = joined(listing.stash, text)
        elif label == Heading.TITLE:
            listing.name = text
        elif label == Heading.PLAYER:
            listing.player = text
        elif label == Heading.RECORD and (record := record_in(text, is_labelled=True)):
            listing.record = record
        elif label == Heading.MONEY and amount is not None:
            listing.money = amount
        elif label == Heading.TOTAL and amount is not None:
            listing.total = amount
        elif label in _OUTCOMES and amount is not None:
            listing.record = listing.record._replace(**{_OUTCOMES[label]: amount})
        else:
            return (label == Heading.FIGURES and text.isdecimal()) or not any(
                map(str.isalnum, text)
            )
        return True

    def take_title(self, text: str) -> None:
        """A title may end with what the band costs."""
        price = self.cells.phrases.price.pattern
        found = re.search(rf"(?: [-–—] |[ ,:]*[(\[]|, | )({price})[)\]]?$", text[:200], re.I)
        if found and len(text) <= 200:
            self.listing.total = amount_in(found[1])
            text = text[: found.start()]
        self.listing.name = text.strip(" :")


def _takes_a_number(label: Label) -> bool:
    if isinstance(label, BandPart):
        return not label.kind and label.longest < 100
    return label in (Heading.MONEY, Heading.TOTAL, *_OUTCOMES)
