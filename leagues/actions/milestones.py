"""The moments of a season that a club wants to hear of. Each passes through this module."""

from collections.abc import Callable
from dataclasses import dataclass
from enum import StrEnum

from campaigns.models import Kind
from campaigns.writes.unit_of_work import Act
from leagues.league import League
from leagues.models import Fixture, Round, Season


class Milestone(StrEnum):
    # A round's tables are out, for the first time or changed.
    PAIRED = "paired"
    FORFEITED = "forfeited"
    ROUND_COMPLETE = "round_complete"
    CROWNED = "crowned"


@dataclass(frozen=True)
class SeasonEvent:
    milestone: Milestone
    season: Season
    round: Round | None = None
    fixture: Fixture | None = None


# As a game's listener, it runs within the action, once the change is made and logged.
SeasonListener = Callable[[Act, SeasonEvent], None]
_LISTENERS: list[SeasonListener] = []


def register_season_listener(listener: SeasonListener) -> None:
    _LISTENERS.append(listener)


def announce(act: Act, event: SeasonEvent) -> None:
    for listener in _LISTENERS:
        listener(act, event)


def announce_pairings(act: Act, season: Season, round: Round) -> None:
    announce(act, SeasonEvent(Milestone.PAIRED, season, round))


def announce_if_complete(act: Act, season: Season, round: Round | None) -> None:
    """Call it when one of the round's tables has just been settled."""
    if round is None or season.concluded_on:
        return
    if League(season, act.campaign).is_complete(round):
        act.log(Kind.NOTE, f"{season}, {round}: every result is in.", quiet=True)
        announce(act, SeasonEvent(Milestone.ROUND_COMPLETE, season, round))
