"""Each band's value over the campaign: a small panel a band, all on one scale.

Twelve lines in one frame cannot be told apart on a phone, and never by colour alone, so each band
has its own, drawn in its colour over the others in grey.
"""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from functools import lru_cache
from math import ceil
from typing import Any
from uuid import UUID

from django.db.models import F, Max, QuerySet
from django.db.models.fields.json import KT

from campaigns.history.entries import standing_of_kind
from campaigns.history.standings import Standing
from campaigns.models import Band, Campaign, Entry, Kind
from campaigns.models.content import looks_of
from campaigns.models.prepared import prepared

# Once a band has played more, the campaign is cut into this many stretches, and each band's last
# post-game in each is drawn.
MOST_POINTS = 12
# The plot's edges, which `campaigns/history/chart.html` draws its axes around.
LEFT, RIGHT, TOP, BOTTOM = 5, 155, 6, 58

# A game's number, and the band's value after it.
Point = tuple[int, int]
# A number on an axis, and its place in the drawing.
Tick = tuple[int, int]


@dataclass(frozen=True)
class Series:
    band: Band
    points: list[Point]
    path: str

    @property
    def latest(self) -> int:
        return self.points[-1][1]

    @property
    def dots(self) -> str:
        """The path's points alone, each as a line of no length."""
        return self.path.replace("L", "h0M")

    @property
    def in_words(self) -> str:
        return ", ".join(f"{value} after game {number}" for number, value in self.points)


@dataclass(frozen=True)
class Chart:
    series: list[Series]
    games: tuple[int, int]
    values: tuple[int, int]
    is_thinned: bool

    @property
    def content(self) -> str:
        """All that the drawing is made from, for a cache's key."""
        return f"{self!r} {looks_of(*(each.band for each in self.series))}"

    @property
    def game_ticks(self) -> list[Tick]:
        return _ticks(self.games, LEFT, RIGHT)

    @property
    def value_ticks(self) -> list[Tick]:
        return _ticks(self.values, BOTTOM, TOP)


def chart(campaign: Campaign, standings: Sequence[Standing], last_game: int) -> Chart | None:
    """None until a post-game has been finished."""
    most_played = max((row.won + row.drew + row.lost for row in standings), default=0)
    stretch = ceil(last_game / MOST_POINTS) if most_played > MOST_POINTS else 1
    points = _points(campaign, stretch)
    if not points:
        return None
    numbers, values = zip(*(point for own in points.values() for point in own), strict=True)
    across, up = (min(numbers), max(numbers)), (min(values), max(values))

    def path(own: list[Point]) -> str:
        places = [
            f"{_scale(number, across, LEFT, RIGHT)} {_scale(value, up, BOTTOM, TOP)}"
            for number, value in own
        ]
        # The line of no length at the end gives a lone point something to draw.
        return f"M{'L'.join(places)}h0"

    drawn = (row.band for row in standings if row.band.pk in points)
    series = [Series(band, points[band.pk], path(points[band.pk])) for band in drawn]
    return Chart(series, across, up, is_thinned=stretch > 1)


def _points(campaign: Campaign, stretch: int) -> dict[UUID, list[Point]]:
    closings = _closings(stretch, campaign=campaign.pk)
    value_in = _values(tuple((pk, at) for pk, at, _, _ in closings))
    values: defaultdict[UUID, dict[int, int]] = defaultdict(dict)
    # Oldest first, so that a restated value replaces the one before it.
    for pk, _, band, number in closings:
        values[band][number] = value_in[pk]
    return {band: sorted(own.items()) for band, own in values.items()}


@prepared
def _closings(stretch: int, campaign: UUID) -> QuerySet[Entry, Any]:
    last_of_each_stretch = (
        standing_of_kind(campaign, Kind.CLOSING)
        .values("band", stretch=(F("game__number") - 1) / stretch)
        .annotate(last=Max("action"))
        .values("last")
    )
    closings = Entry.objects.filter(action__in=last_of_each_stretch, kind=Kind.CLOSING)
    return closings.values_list("pk", "at", "band", "game__number")


@lru_cache(maxsize=32)
def _values(closings: tuple[tuple[int, datetime], ...]) -> dict[int, int]:
    """Each is read out of a whole frozen roster, which is slow, and an entry never changes.

    The times are in the key because a restore can give an entry's number to another.
    """
    entries = Entry.objects.filter(pk__in=[pk for pk, _ in closings])
    return {pk: int(value) for pk, value in entries.values_list("pk", KT("data__value"))}


def _ticks(span: tuple[int, int], start: int, end: int) -> list[Tick]:
    """Both ends, and a round number near the middle."""
    low, high = span
    step = max(1, 10 ** (len(str(high - low)) - 1) // 2)
    numbers = sorted({low, round((low + high) / 2 / step) * step, high})
    return [(number, _scale(number, span, start, end)) for number in numbers]


def _scale(value: int, span: tuple[int, int], start: int, end: int) -> int:
    low, high = span
    share = (value - low) / (high - low) if high > low else 0.5
    return round(start + share * (end - start))
