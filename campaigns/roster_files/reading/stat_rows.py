"""Stats as a row of headings, with bare numbers below it, where only spaces part them."""

import re

from campaigns.bands.terms import StatColumn
from campaigns.roster_files.listing import Line
from campaigns.roster_files.vocabulary import Vocabulary
from tables.importing.cells import Cells

_RATING = re.compile(r"[-+−]?[0-9]{1,2}[\"”+]?|[-–—]")
_FEWEST = 3


class StatRows:
    def __init__(self, vocabulary: Vocabulary) -> None:
        self.vocabulary = vocabulary
        # From the last row of headings. It holds for every figure after it.
        self.order: list[StatColumn] = []

    def take(self, text: str, figures: list[Line]) -> bool:
        """For a typed list. False if the line is neither the headings nor their numbers."""
        if self._take_headings(text):
            return True
        ratings = _ratings(text)
        if not (figures and ratings and len(ratings) == len(self.order)):
            return False
        for figure in figures:
            figure.stats |= {s.key: each for s, each in zip(self.order, ratings, strict=True)}
        return True

    def spread(self, row: Cells) -> Cells:
        """For a table that is lined up with spaces: a cell for each stat."""
        cells: list[str] = []
        for text in row:
            is_several = self._take_headings(text) or (self.order and _ratings(text))
            cells += text.split() if is_several else [text]
        return cells

    def _take_headings(self, text: str) -> bool:
        words = _words(text)
        stats = [stat for word in words if (stat := self.vocabulary.stat(word))]
        if len(stats) < max(len(words), _FEWEST):
            return False
        self.order = stats
        return True


def _words(text: str) -> list[str]:
    return re.split(r"[\s|/]+", text.strip("| "), maxsplit=30)


def _ratings(text: str) -> list[str]:
    words = _words(text)
    return words if all(map(_RATING.fullmatch, words)) else []
