"""The saga's chapters: the games of one day, under that day's deaths and great finds."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import date
from itertools import groupby

from campaigns.history.saga import Tale
from campaigns.models import Band, Game
from campaigns.words import listed

# The prose below them tells the rest.
MOST_HEADLINES = 3


@dataclass(frozen=True)
class Headline:
    band: Band
    text: str


@dataclass(frozen=True)
class Night:
    day: date
    # In the order in which they were played.
    tales: list[Tale]

    @property
    def headlines(self) -> list[Headline]:
        """A line for each of the bands that had the most to remember."""
        found: defaultdict[Band, list[str]] = defaultdict(list)
        lost: defaultdict[Band, list[str]] = defaultdict(list)
        for tale in self.tales:
            for passage in tale.passages:
                found[passage.side.band] += passage.great_finds
                lost[passage.side.band] += passage.fallen
        bands = [band for band in found if found[band] or lost[band]]
        bands.sort(key=lambda band: -len(found[band]) - len(lost[band]))
        return [_headline(band, found[band], lost[band]) for band in bands[:MOST_HEADLINES]]


def _headline(band: Band, found: list[str], lost: list[str]) -> Headline:
    news = []
    if found:
        news.append(f"found {listed(found)}")
    if lost:
        news.append(f"lost {listed(lost)}")
    return Headline(band, f"{band} {', but '.join(news)}")


def nights(tales: Iterable[Tale]) -> list[Night]:
    """The latest first."""
    by_day: defaultdict[date, list[Tale]] = defaultdict(list)
    for tale in sorted(tales, key=lambda tale: tale.result.game.number):
        by_day[tale.result.game.played_on].append(tale)
    return [Night(day, by_day[day]) for day in sorted(by_day, reverse=True)]


def in_pages(games: Sequence[Game], most: int) -> list[list[Game]]:
    """`games` are in order of date. A night is split only if it is longer than a page."""
    pages: list[list[Game]] = [[]]
    for _, of_one_day in groupby(games, key=lambda game: game.played_on):
        night = list(of_one_day)
        for start in range(0, len(night), most):
            part = night[start : start + most]
            if len(pages[-1]) + len(part) > most:
                pages.append([])
            pages[-1] += part
    return pages
