"""A season as its pages show it: rows of the table, and a card for each fixture."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from uuid import UUID

from campaigns.games.corrections import has_own_set_up
from campaigns.history.results import Result
from campaigns.models import Band, Side
from campaigns.models.content import looks_of
from campaigns.pages.access import Access
from campaigns.words import counted, listed
from leagues.league import League
from leagues.matches import Match, set_up_url
from leagues.models import Entrant
from leagues.rules.table import Line

_TIE_BREAK_MEANINGS = {
    "head to head": "Points won in games against each other.",
    "strength of opponents": "The points of every opponent so far, added up.",
    "earnings": "Earned in this season's games.",
    "value": "What the roster is worth.",
}


@dataclass(frozen=True)
class Row:
    entrant: Entrant
    line: Line

    @property
    def band(self) -> Band:
        return self.entrant.band

    @property
    def place(self) -> str:
        """A dash until it has a result, since only tie-breaks would have placed it."""
        return str(self.line.position) if self.line.scores else "\N{EN DASH}"

    @property
    def content(self) -> str:
        """All that the row's markup is drawn from, for a cache's key."""
        line = self.line
        rows = looks_of(self.entrant, self.band, self.band.owner)
        return repr((rows, self.place, line.movement, line.played, line.points, line.form))

    @property
    def places_moved(self) -> int:
        return abs(self.line.movement)


def rows_of(league: League) -> list[Row]:
    return [Row(league.entrants[line.band], line) for line in league.table]


@dataclass(frozen=True)
class TieBreak:
    name: str
    meaning: str
    # Of the bands that were still level when it came to this one, in their final order.
    figures: list[tuple[Band, int]]

    @property
    def separates(self) -> bool:
        return len({figure for _, figure in self.figures}) > 1


def tie_breaks_of(league: League, own: Line) -> Iterator[TieBreak]:
    level = [line for line in league.table if line.points == own.points]
    for depth, (name, _) in enumerate(own.tie_breaks):
        still_level = [line for line in level if line.tie_breaks[:depth] == own.tie_breaks[:depth]]
        figures = [(league.band(line.band), line.tie_breaks[depth][1]) for line in still_level]
        yield TieBreak(name, _TIE_BREAK_MEANINGS[name], figures)


@dataclass(frozen=True)
class Seat:
    band: Band
    value: int
    # Blank until the match is settled.
    outcome: str
    has_forfeited: bool


@dataclass(frozen=True)
class Card:
    match: Match
    seats: list[Seat]
    # The games in which any two of these bands have met, latest first.
    meetings: list[Result]
    may_play: bool
    # Blank unless the game has a set-up page of its own.
    set_up_url: str

    @property
    def record(self) -> str:
        """Their earlier meetings, in one line."""
        if not self.meetings:
            return "Their first meeting."
        outcomes = [(side.band, side.outcome) for each in self.meetings for side in each.sides]
        parts = []
        for band in self.match.bands:
            if wins := outcomes.count((band, Side.Outcome.WON)):
                parts.append(f"{band} won {wins}")
        drawn = sum(each.sides[0].outcome == Side.Outcome.DREW for each in self.meetings)
        if drawn:
            parts.append(f"{drawn} drawn")
        met = counted(len(self.meetings), "earlier meeting")
        return f"{met}: {listed(parts)}." if parts else f"{met}."


def cards_of(league: League, matches: Sequence[Match], access: Access) -> list[Card]:
    """One query, for the earlier meetings of them all."""
    games = _games_by_band(league, {band.pk for match in matches for band in match.bands})
    is_playable = access.can_play and not league.season.concluded_on
    cards = []
    for match in matches:
        may_play = bool(is_playable and access.member and match.may_be_played_by(access.member))
        cards.append(
            Card(
                match,
                [_seat(league, match, band) for band in match.bands],
                _meetings(match, games),
                may_play and match.fixture.is_open,
                set_up_url(league.system, match) if has_own_set_up(league.system) else "",
            )
        )
    return cards


def _seat(league: League, match: Match, band: Band) -> Seat:
    key = str(band.pk)
    value = match.fixture.values.get(key, league.values[key])
    return Seat(band, value, match.outcomes.get(key, ""), key in match.fixture.forfeited)


# By band, and then by the game's number.
Games = dict[UUID, dict[int, Result]]


def _games_by_band(league: League, bands: set[UUID]) -> Games:
    played = Side.objects.filter(band__in=bands, game__ended=True).values("game")
    results: dict[UUID, Result] = {}
    games: Games = defaultdict(dict)
    sides = Side.objects.filter(game__in=played).select_related("game", "band")
    for side in sides.defer("game__notes", "band__lore"):
        result = results.setdefault(side.game_id, Result(side.game, []))
        result.sides.append(side)
        games[side.band_id][side.game.number] = result
    return games


def _meetings(match: Match, games: Games) -> list[Result]:
    own = match.fixture.game
    seen: set[int] = set()
    shared: dict[int, Result] = {}
    for band in match.bands:
        for number, result in games[band.pk].items():
            if number in seen and not (own and number >= own.number):
                shared[number] = result
            seen.add(number)
    return [shared[number] for number in sorted(shared, reverse=True)]
