"""Part a cell into phrases. A name may itself hold a comma or an "and", so the names decide."""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise
from typing import NamedTuple

from campaigns.roster_files import limits
from campaigns.roster_files.names import key_of
from campaigns.roster_files.notation import covered
from campaigns.roster_files.phrases import Phrase, PhraseReader
from campaigns.roster_files.vocabulary import Heading, Vocabulary

_HARD = r"[,;|\n\t•·]|\.(?= |$)"
_JOINING_WORDS = (
    "and|with|plus|each with|all with|both with|armed with|carrying|wearing|wielding|has|in|w/"
    "|carries|carry|wears|wields|uses|have"
)
_SOFT = (
    rf"(?<![^ ,;])(?:(?:{_JOINING_WORDS}|[-–—]+|->)(?= )|w/|w(?= [a-z]))|&|:"
    # A plus sign parts things, unless it belongs to a number.
    r"|\+(?! ?[0-9])(?<![0-9]\+)| (?=\+[0-9] ?[^\W\d])|(?<= )\+(?= )"
    r"|(?<=\)) (?=[\w=])"
)
_SEPARATOR = re.compile(rf"(?P<hard>{_HARD})|{_SOFT}", re.I)
_MOST_PIECES_IN_A_NAME = 4
_MOST_WORDS_RUN_TOGETHER = 20
_DEEPEST_ASIDE = 3


class _Piece(NamedTuple):
    start: int
    end: int
    # Only a word such as "and" parts it from the one before.
    follows_closely: bool


class CellReader:
    def __init__(self, vocabulary: Vocabulary) -> None:
        self.vocabulary = vocabulary
        self.phrases = PhraseReader(vocabulary)
        self._of_a_kind: dict[str, PhraseReader] = {}
        self._read: dict[str, list[Phrase]] = {}
        self._pieces_read = 0

    def read(self, cell: str, depth: int = 0) -> list[Phrase]:
        """Every phrase that says something."""
        if cell not in self._read:
            self._read[cell] = self._said_in(cell, depth)
        return self._read[cell]

    def _said_in(self, cell: str, depth: int) -> list[Phrase]:
        found: list[Phrase] = []
        for phrase in self._phrases(cell):
            if phrase.mentions or phrase.stats or phrase.is_unknown or phrase.price is not None:
                found.append(phrase)
            if phrase.aside and depth < _DEEPEST_ASIDE:
                found += self.read(phrase.aside, depth + 1)
            elif phrase.aside:
                found.append(Phrase(phrase.aside, is_unknown=True, words=phrase.aside))
            limits.check(len(found), limits.MOST_THINGS, "things in one place")
        return found

    def as_listed_under(self, kind: str, phrase: Phrase) -> Phrase:
        """A name that two kinds share, such as "Shield", means the kind that its box lists."""
        if not phrase.mentions or phrase.mentions[0].term.kind == kind:
            return phrase
        if kind not in self._of_a_kind:
            self._of_a_kind[kind] = PhraseReader(self.vocabulary, kind)
        listed = self._of_a_kind[kind].read(phrase.text)
        names = [each.term.name for each in listed.mentions[:1]]
        return listed if names == [phrase.mentions[0].term.name] else phrase

    def knows_any(self, cell: str) -> bool:
        return any(phrase.mentions or phrase.stats for phrase in self.read(cell))

    def knows_all(self, cell: str) -> bool:
        return self.knows_any(cell) and all(phrase.is_sure for phrase in self.read(cell))

    def under_heading(self, heading: str, cell: str) -> str:
        """The cell in words that need no heading, where the heading changes what they mean."""
        things = self.vocabulary.things
        texts, is_changed = [], False
        for phrase in self.read(cell):
            name = phrase.mentions[0].term.name if phrase.mentions else phrase.text
            match = things.exact(f"{name} {heading}")
            is_other = match and all(each.term != match.term for each in phrase.mentions)
            texts.append(match.term.name if match and is_other else phrase.text)
            is_changed = is_changed or bool(is_other)
        return ", ".join(texts) if is_changed else cell

    def _phrases(self, cell: str) -> Iterator[Phrase]:
        pieces = list(_pieces(cell))
        self._pieces_read += len(pieces)
        limits.check(self._pieces_read, limits.MOST_PHRASES, "phrases")
        unknown: _Piece | None = None
        place = 0
        while place < len(pieces):
            phrases, used = self._longest(cell, pieces[place : place + _MOST_PIECES_IN_A_NAME])
            piece, place = pieces[place], place + used
            is_unknown = phrases[0].is_unknown
            if unknown and is_unknown and piece.follows_closely:
                # "owes a boat and two oars" is one thing to ask about.
                unknown = unknown._replace(end=piece.end)
                continue
            if unknown:
                yield self._unknown(cell[unknown.start : unknown.end])
            is_heading = (
                is_unknown and cell[piece.end :].startswith(":") and self._heads(phrases[0])
            )
            unknown = piece if is_unknown and not is_heading else None
            yield from () if is_unknown else phrases
        if unknown:
            yield self._unknown(cell[unknown.start : unknown.end])

    def _heads(self, phrase: Phrase) -> bool:
        """ "Gear: spear" needs no heading."""
        return self.vocabulary.figure_heading(phrase.text) in (Heading.HAS, Heading.ABILITIES)

    def _unknown(self, text: str) -> Phrase:
        phrase = self.phrases.read(text)
        return phrase if phrase.is_unknown else Phrase(text, is_unknown=True, words=text)

    def _longest(self, cell: str, pieces: list[_Piece]) -> tuple[list[Phrase], int]:
        """What the first pieces say, and how many of them it takes."""
        alone = [self.phrases.read(cell[piece.start : piece.end]) for piece in pieces]
        for may_guess in (False, True):
            for count in range(len(pieces), 1, -1):
                if whole := self._joined(cell, pieces[:count], alone[:count], may_guess):
                    return [whole], count
        if alone[0].is_sure:
            return alone[:1], 1
        return self._slashed(alone[0]) or self._run_together(alone[0].text) or alone[:1], 1

    def _joined(
        self, cell: str, pieces: list[_Piece], alone: list[Phrase], may_guess: bool
    ) -> Phrase | None:
        """The one thing that these pieces name together, if they do."""
        # "Axe, sword, hammer" is three things, though one is called "Axe/Sword/Hammer".
        is_spaced = all(cell[a.end : b.start] == " " for a, b in pairwise(pieces))
        if not is_spaced and all(each.is_sure and each.price is None for each in alone):
            return None
        # In "Archer (60) + Bow", the price is no count.
        if not (alone[0].mentions or alone[0].stats or alone[0].is_unknown):
            return None
        if may_guess and any(each.is_sure for each in alone):
            return None
        text = cell[pieces[0].start : pieces[-1].end]
        whole = self.phrases.read(text)
        if whole.aside or (whole.is_guess and not may_guess):
            return None
        has_comma = not all(piece.follows_closely for piece in pieces[1:])
        if whole.mentions and has_comma and not re.search(r"[,;.]", whole.mentions[0].term.name):
            return None
        return whole if whole.mentions or whole.stats else None

    def _slashed(self, phrase: Phrase) -> list[Phrase]:
        if "/" not in covered(phrase.text):
            return []
        halves = [self.phrases.read(half.strip()) for half in phrase.text.split("/")]
        terms = {mention.term for half in halves for mention in half.mentions}
        if any(half.is_unknown for half in halves) or not terms:
            return []
        if len(terms) == 1 and halves[0].mentions:
            # "Sword/Axe" is one weapon, of either form.
            mentions = tuple(replace(each, form="") for each in halves[0].mentions)
            return [replace(halves[0], text=phrase.text, words=phrase.text, mentions=mentions)]
        return halves

    def _run_together(self, text: str) -> list[Phrase]:
        """ "spear shield heavy armour", if every word is accounted for."""
        words = text.split()
        if not 1 < len(words) <= _MOST_WORDS_RUN_TOGETHER or "," in text:
            return []
        found: list[Phrase] = []
        while words:
            for count in range(min(len(words), _MOST_PIECES_IN_A_NAME), 0, -1):
                phrase = self.phrases.read(" ".join(words[:count]))
                if phrase.is_sure and (key_of(phrase.text) or count == 1):
                    found.append(phrase)
                    words = words[count:]
                    break
            else:
                return []
        return found if sum(bool(each.mentions or each.stats) for each in found) > 1 else []


def _pieces(cell: str) -> Iterator[_Piece]:
    start, follows_closely = 0, False
    ends = [(f.start(), f.end(), not f["hard"]) for f in _SEPARATOR.finditer(covered(cell))]
    for end, next_start, is_soft in [*ends, (len(cell), len(cell), False)]:
        text = cell[start:end]
        if text.strip():
            left = start + len(text) - len(text.lstrip())
            yield _Piece(left, left + len(text.strip()), follows_closely)
            follows_closely = is_soft
        else:
            follows_closely = follows_closely and is_soft
        start = next_start
