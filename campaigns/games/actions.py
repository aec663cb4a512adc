"""Record a game and end it."""

from collections.abc import Sequence
from datetime import date, timedelta
from typing import Literal
from uuid import UUID

from django.db.models import Max
from django.utils import timezone

from campaigns.models import Action, Band, Campaign, Game, Kind, Member, Side
from campaigns.registry import GameChange
from campaigns.words import listed
from campaigns.writes.game_events import announce
from campaigns.writes.refusals import Refusal, forbidden, outdated
from campaigns.writes.unit_of_work import Act

# The winner's id, or how else the game ended. "defeat" is a game that every side lost.
Ending = UUID | Literal["draw", "defeat"]
EARLIEST_YEAR = 2000
# Hours of the clock, between which a game night may run on past midnight.
EVENING, DAWN = 17, 5


def record_game(
    act: Act,
    bands: Sequence[UUID],
    *,
    played_on: date | None = None,
    scenario: str = "",
    notes: str = "",
    ending: Ending | None = None,
) -> Game:
    """A game in play or, given its ending, one that is already over. `bands` are in seat order."""
    require_side_count(act, bands)
    players = fit_bands(act, bands)
    last = Game.objects.filter(campaign=act.campaign).aggregate(last=Max("number"))["last"]
    game = act.game = act.create(
        Game(
            number=(last or 0) + 1,
            played_on=checked_date(played_on or tonight(act.campaign)),
            scenario=scenario,
            notes=notes,
        )
    )
    sides = [add_side(act, game, band, seat) for seat, band in enumerate(players, 1)]
    act.log(Kind.GAME, f"{game} began, with {listed(band.name for band in players)}.")
    announce(act, GameChange.BEGAN, game.pk)
    if ending is not None:
        _end(act, game, sides, ending)
        act.summary = recorded(act, game, ending)
    return game


def recorded(act: Act, game: Game, ending: Ending) -> str:
    """It names the winner, so that a slip of the thumb shows beside its Undo."""
    if isinstance(ending, UUID):
        return f"Recorded {game}: {act.get(Band, ending)} won."
    return f"Recorded {game}: {'a draw' if ending == 'draw' else 'nobody won'}."


def require_side_count(act: Act, bands: Sequence[UUID]) -> None:
    if not 1 <= len(set(bands)) <= act.system.most_sides:
        raise Refusal(f"A game has 1 to {act.system.most_sides} sides.", field="bands")


def fit_bands(act: Act, bands: Sequence[UUID]) -> list[Band]:
    players = [act.get(Band, pk) for pk in dict.fromkeys(bands)]
    if retired := [band.name for band in players if band.retired]:
        raise Refusal(f"{listed(retired)} retired, and can play no more.", field="bands")
    return players


def tonight(campaign: Campaign) -> date:
    """Today or, in the small hours, the evening on which the club began playing."""
    now = timezone.localtime()
    if now.hour >= DAWN:
        return now.date()
    yesterday = now.date() - timedelta(days=1)
    at_its_games = Action.objects.filter(campaign=campaign, game__played_on=yesterday)
    was_playing = at_its_games.filter(at__date=yesterday, at__hour__gte=EVENING).exists()
    return yesterday if was_playing else now.date()


def checked_date(played_on: date) -> date:
    # The player's today may be the server's tomorrow.
    if played_on > timezone.localdate() + timedelta(days=1):
        raise Refusal("That date has not come yet.", field="played_on")
    if played_on.year < EARLIEST_YEAR:
        raise Refusal(f"The date must be in {EARLIEST_YEAR} or later.", field="played_on")
    return played_on


def add_side(act: Act, game: Game, band: Band, seat: int) -> Side:
    step = "" if act.system.steps else Side.DONE
    return act.create(Side(game=game, band=band, seat=seat, step=step))


def may_change(member: Member, game: Game) -> bool:
    """A game is for its players, its recorder and organisers to change."""
    actors = Action.objects.filter(game=game).values_list("member", flat=True)
    return (
        member.is_organiser
        or game.sides.filter(band__owner=member).exists()
        or actors.first() == member.pk
    )


def open_game(act: Act, game_id: UUID) -> Game:
    """Make this an action of the game."""
    game = act.game = act.get(Game, game_id)
    if not may_change(act.member, game):
        raise forbidden("Only this game's players and organisers may change it.")
    return game


def require_in_play(act: Act, game: Game) -> None:
    if game.ended:
        raise outdated(f"{game} has ended.")
    act.rely(game, "ended")


def end_game(act: Act, game_id: UUID, ending: Ending) -> None:
    game = open_game(act, game_id)
    require_in_play(act, game)
    act.claim(game)
    _end(act, game, list(game.sides.select_related("band")), ending)


def _end(act: Act, game: Game, sides: list[Side], ending: Ending) -> None:
    act.update(game, ended=True)
    act.log(Kind.GAME, f"{game} ended {settle_outcomes(act, sides, ending)}.")
    announce(act, GameChange.ENDED, game.pk)


def ending_of(sides: Sequence[Side]) -> Ending:
    """How a game that is over ended."""
    for side in sides:
        if side.outcome == Side.Outcome.WON:
            return side.band_id
    return "draw" if any(side.outcome == Side.Outcome.DREW for side in sides) else "defeat"


def settle_outcomes(act: Act, sides: list[Side], ending: Ending) -> str:
    """Give each side its outcome, and return the ending in words."""
    winner = next((side for side in sides if side.band_id == ending), None)
    if winner is None and isinstance(ending, UUID):
        raise Refusal("The winner must be one of those who played.", field="ending")
    for side in sides:
        others = Side.Outcome.DREW if ending == "draw" else Side.Outcome.LOST
        act.update(side, outcome=Side.Outcome.WON if side is winner else others)
    return f"in victory for {winner.band}" if winner else f"in a {ending}"
