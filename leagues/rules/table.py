"""Add up results into a table, and say why each band stands where it does."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from itertools import groupby


class Outcome(StrEnum):
    WON = "won"
    DREW = "drew"
    LOST = "lost"
    BYE = "bye"
    FORFEITED = "forfeited"


TIE_BREAKS = {
    "head_to_head": "head to head",
    "opponents": "strength of opponents",
    "earnings": "earnings",
    "value": "value",
}


@dataclass(frozen=True)
class Score:
    """One line of a band's total. An organiser's award has no outcome."""

    band: str
    points: int
    words: str
    # The round, or in open play the night, for telling how the table has moved.
    stage: int
    outcome: Outcome | None = None
    opponents: tuple[str, ...] = ()
    # What the game earned. That is slow to add up, so it is asked only if a tie comes down to it.
    earned: Callable[[], int] = lambda: 0


@dataclass
class Line:
    band: str
    value: int = 0
    scores: list[Score] = field(default_factory=list)
    # Bands that nothing separates share a position.
    position: int = 0
    # Places gained since the stage before.
    movement: int = 0
    # The tie-breaks that were needed, each with this band's figure.
    tie_breaks: list[tuple[str, int]] = field(default_factory=list)
    level_with: list[str] = field(default_factory=list)

    @property
    def points(self) -> int:
        return sum(score.points for score in self.scores)

    @property
    def outcomes(self) -> list[Outcome]:
        return [score.outcome for score in self.scores if score.outcome]

    @property
    def played(self) -> int:
        return sum(outcome != Outcome.BYE for outcome in self.outcomes)

    @property
    def form(self) -> list[Outcome]:
        return self.outcomes[-5:]


def league_table(
    values: Mapping[str, int], scores: Sequence[Score], tie_breaks: Sequence[str]
) -> list[Line]:
    """`values` has every band, in the order that a complete tie keeps."""
    lines = _ranked(values, scores, tie_breaks)
    latest = max((score.stage for score in scores if score.outcome), default=0)
    earlier = [score for score in scores if score.stage < latest]
    if any(score.outcome for score in earlier):
        was = {line.band: line.position for line in _ranked(values, earlier, tie_breaks)}
        for line in lines:
            line.movement = was[line.band] - line.position
    return lines


def _ranked(
    values: Mapping[str, int], scores: Iterable[Score], tie_breaks: Sequence[str]
) -> list[Line]:
    lines = {band: Line(band, value) for band, value in values.items()}
    for score in sorted(scores, key=lambda score: score.stage):
        lines[score.band].scores.append(score)
    points = {band: line.points for band, line in lines.items()}
    ranked: list[Line] = []
    for level in _split(list(lines.values()), points):
        for line in level:
            line.level_with = [other.band for other in level if other is not line]
        for group in _broken(level, tie_breaks, points):
            position = len(ranked) + 1
            for line in group:
                line.position = position
            ranked += group
    return ranked


def _split(lines: list[Line], figures: Mapping[str, int]) -> list[list[Line]]:
    highest_first = sorted(lines, key=lambda line: -figures[line.band])
    return [list(group) for _, group in groupby(highest_first, lambda line: figures[line.band])]


def _broken(
    level: list[Line], tie_breaks: Sequence[str], points: Mapping[str, int]
) -> list[list[Line]]:
    if len(level) == 1 or not tie_breaks:
        return [level]
    first, *later = tie_breaks
    tied = {line.band for line in level}
    figures = {line.band: _figure(first, line, tied, points) for line in level}
    for line in level:
        line.tie_breaks.append((TIE_BREAKS[first], figures[line.band]))
    return [part for group in _split(level, figures) for part in _broken(group, later, points)]


def _figure(tie_break: str, line: Line, tied: set[str], points: Mapping[str, int]) -> int:
    match tie_break:
        case "head_to_head":
            return sum(score.points for score in line.scores if tied.intersection(score.opponents))
        case "opponents":
            return sum(points.get(band, 0) for score in line.scores for band in score.opponents)
        case "earnings":
            return sum(score.earned() for score in line.scores)
        case _:
            return line.value
