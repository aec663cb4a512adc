"""A season's honours, from what the chronicle says of its games. A tie is shared."""

from collections import Counter
from collections.abc import Hashable, Iterator
from typing import TypeVar
from uuid import UUID

from campaigns.history.entries import standing_of_kind
from campaigns.history.lives import stones
from campaigns.history.luck import luck_of
from campaigns.models import Kind
from campaigns.words import counted, listed
from leagues.league import League
from leagues.models import Honour

K = TypeVar("K", bound=Hashable)
MOST_NAMED = 2


def honours_of(league: League) -> list[Honour]:
    games = [match.fixture.game_id for match in league.matches if match.fixture.game_id]
    finders = (_richest_haul, _longest_survivor, _most_fallen, _luckiest)
    return [honour for find in finders for honour in find(league, games)]


def _best(counts: Counter[K]) -> tuple[list[K], int]:
    most = max(counts.values(), default=0)
    return [key for key, count in counts.items() if count == most > 0], most


def _named(names: list[str]) -> str:
    names = list(dict.fromkeys(names))
    if len(names) > MOST_NAMED + 1:
        names[MOST_NAMED:] = [f"{len(names) - MOST_NAMED} others"]
    return listed(names)


def _richest_haul(league: League, games: list[UUID]) -> Iterator[Honour]:
    hauls: Counter[tuple[str, UUID]] = Counter()
    income = standing_of_kind(league.campaign, Kind.INCOME).filter(game__in=games)
    for band, game, amount in income.values_list("band", "game", "amount"):
        if str(band) in league.entrants:
            hauls[str(band), game] += amount
    best, most = _best(hauls)
    if best:
        holder = _named([league.band(key).name for key, _ in best])
        detail = f"{league.system.money(most)} from one game"
        yield Honour(title="Richest haul", holder=holder, detail=detail)


def _longest_survivor(league: League, games: list[UUID]) -> Iterator[Honour]:
    """Of those who still serve: most games, and then most falls lived through."""
    lives = league.system.lives(league.campaign)
    serving = {life.id: life for life in lives if life.fate == "serving"}
    fought: Counter[str] = Counter()
    removed: Counter[str] = Counter()
    results = standing_of_kind(league.campaign, Kind.RESULT).filter(game__in=games)
    for data in results.values_list("data", flat=True):
        fought.update(figure for figure in data.get("fielded", ()) if figure in serving)
        removed.update(data.get("removed", ()))
    veterans, most = _best(fought)
    if veterans:
        falls = max(removed[figure] for figure in veterans)
        best = [serving[figure] for figure in veterans if removed[figure] == falls]
        holder = _named([life.name for life in best])
        bands = _named([league.band(str(life.band_id)).name for life in best])
        luck = f"lived through {counted(falls, 'fall')}" if falls else "never fell"
        detail = f"Fought {counted(most, 'game')} for {bands}, and {luck}"
        yield Honour(title="Longest survivor", holder=holder, detail=detail)


def _most_fallen(league: League, games: list[UUID]) -> Iterator[Honour]:
    fallen = [
        each for each in stones(league.campaign) if each.entry and each.entry.game_id in games
    ]
    best, most = _best(Counter(stone.band.name for stone in fallen))
    if best:
        detail = f"{counted(most, league.system.figure_word, league.system.figure_plural)} lost"
        yield Honour(title="Most fallen", holder=_named(best), detail=detail)


def _luckiest(league: League, games: list[UUID]) -> Iterator[Honour]:
    players = luck_of(league.campaign, games)
    if players:
        best = players[0]
        holder = _named([each.player for each in players if each.score == best.score])
        detail = f"A score of {best.score:.0f}, where fair dice average 50"
        yield Honour(title="Luckiest", holder=holder, detail=detail)
