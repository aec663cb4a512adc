"""Games with who played them and how they ended."""

from collections.abc import Iterable
from dataclasses import dataclass
from itertools import groupby
from uuid import UUID

from django.db.models import Q, QuerySet

from campaigns.models import Campaign, Game, Side
from campaigns.models.prepared import prepared
from campaigns.words import listed

RECENT_GAMES = 5
# Enough for a club night of solo games. The list of all games has the rest.
MOST_OPEN = 12


@dataclass(frozen=True)
class Result:
    game: Game
    sides: list[Side]

    @property
    def sentence(self) -> str:
        everyone = listed(side.band.name for side in self.sides)
        winners = listed(s.band.name for s in self.sides if s.outcome == Side.Outcome.WON)
        others = listed(s.band.name for s in self.sides if s.outcome != Side.Outcome.WON)
        if not self.game.ended:
            return f"In play: {everyone}."
        if winners:
            return f"{winners} defeated {others}." if others else f"{winners} won."
        if any(side.outcome == Side.Outcome.DREW for side in self.sides):
            return f"{everyone} fought to a draw."
        return f"{everyone} met defeat."


def results_of(games: Iterable[Game]) -> list[Result]:
    return _results(_sides(Q(game__in=[game.pk for game in games])))


def latest_results(campaign: Campaign) -> list[Result]:
    """The games in play, and the last few that ended."""
    return _results(_latest_sides(campaign=campaign.pk))


@prepared
def _latest_sides(campaign: UUID) -> QuerySet[Side]:
    games = Game.objects.filter(campaign=campaign).reverse().values("pk")
    in_play, ended = games.filter(ended=False)[:MOST_OPEN], games.filter(ended=True)[:RECENT_GAMES]
    return _sides(Q(game__in=in_play) | Q(game__in=ended))


def _sides(wanted: Q) -> QuerySet[Side]:
    sides = Side.objects.filter(wanted).select_related("game", "band")
    return sides.order_by("-game__number", "seat")


def _results(ordered: Iterable[Side]) -> list[Result]:
    return [Result(game, list(own)) for game, own in groupby(ordered, key=lambda side: side.game)]
