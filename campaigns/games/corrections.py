"""Put right a game that was recorded by mistake, or undo it as a whole."""

from collections.abc import Iterator, Sequence
from datetime import date
from uuid import UUID

from django.db.models import ProtectedError

from campaigns.game_system import GameSystem
from campaigns.games import actions
from campaigns.models import Band, Game, Side
from campaigns.registry import GameChange
from campaigns.words import counted, listed
from campaigns.writes.asides import without_asides
from campaigns.writes.corrections import log_correction
from campaigns.writes.game_events import announce
from campaigns.writes.refusals import Refusal, forbidden
from campaigns.writes.undo import standing_actions, undo
from campaigns.writes.unit_of_work import Act


def has_own_set_up(system: GameSystem) -> bool:
    """Such a game seats its players itself, so the shared pages cannot."""
    return system.new_game_view != GameSystem.new_game_view


def correct_game(
    act: Act,
    game_id: UUID,
    *,
    played_on: date,
    scenario: str,
    notes: str,
    reason: str,
    bands: Sequence[UUID] | None = None,
    ending: actions.Ending | None = None,
) -> None:
    """Without `bands` or `ending`, those stay as they are. Post-games already played stand."""
    game = actions.open_game(act, game_id)
    act.claim(game)
    title, sides = str(game), list(game.sides.select_related("band"))
    was = actions.ending_of(sides)
    changes = list(_change_details(act, game, played_on, scenario, notes))
    if bands is not None:
        changes += _change_sides(act, game, sides, bands)
    act.rely(game, "ended")
    if game.ended:
        sides = list(game.sides.select_related("band"))
        words = actions.settle_outcomes(act, sides, ending or was)
        if ending not in (None, was):
            changes.append(f"it ended {words}")
    elif ending:
        raise Refusal(f"{game} is still in play. End it on its own page.", field="ending")
    if not changes:
        raise Refusal("That would change nothing.")
    log_correction(act, f"in {title}, {listed(changes)}", reason)
    announce(act, GameChange.CORRECTED, game.pk)


def _change_details(
    act: Act, game: Game, played_on: date, scenario: str, notes: str
) -> Iterator[str]:
    if played_on != game.played_on:
        yield f"the date became {actions.checked_date(played_on).day} {played_on:%B %Y}"
    if scenario != game.scenario:
        yield f"the scenario became {scenario or 'unnamed'}"
    if notes != game.notes:
        yield "the notes were changed"
    act.update(game, played_on=played_on, scenario=scenario, notes=notes)


def _change_sides(act: Act, game: Game, sides: list[Side], bands: Sequence[UUID]) -> Iterator[str]:
    actions.require_side_count(act, bands)
    seated = {side.band_id for side in sides}
    if seated != set(bands) and has_own_set_up(act.system):
        raise Refusal("To change who played, undo the game and set it up again.", field="bands")
    for side in sides:
        if side.band_id not in bands:
            _remove_side(act, side)
            yield f"{side.band} did not play"
    newcomers = actions.fit_bands(act, [pk for pk in bands if pk not in seated])
    for seat, band in enumerate(newcomers, max(side.seat for side in sides) + 1):
        _require_no_later_post_game(act, game, band)
        actions.add_side(act, game, band, seat)
        yield f"{band} played"


def _remove_side(act: Act, side: Side) -> None:
    if side.step and act.system.steps:
        raise Refusal(f"{side.band} has begun its post-game. Undo that first.", field="bands")
    try:
        act.delete(side)
    except ProtectedError as error:
        raise Refusal(
            f"What {side.band} did at the table is recorded in this game. "
            "Undo that in the chronicle first, or undo the whole game.",
            field="bands",
        ) from error


def _require_no_later_post_game(act: Act, game: Game, band: Band) -> None:
    later = Side.objects.filter(band=band, game__number__gt=game.number).exclude(step="")
    if act.system.steps and (side := later.select_related("game").first()):
        raise Refusal(
            f"Post-games go in order, and {band} has begun the one for {side.game}. "
            "Undo that first.",
            field="bands",
        )


def undo_game(act: Act, game_id: UUID) -> None:
    """Take back the game and all that was done in it, every side's post-game included."""
    game = actions.open_game(act, game_id)
    act.claim(game)
    done = without_asides(standing_actions(act.campaign, game=game))
    involved = Band.objects.filter(pk__in={action.band_id for action in done if action.band_id})
    if not act.member.is_organiser and (others := involved.exclude(owner=act.member)):
        raise forbidden(
            f"That would also undo what {listed(band.name for band in others)} did in this game, "
            "so it needs an organiser."
        )
    # Tried first, so that the question asked is about later actions if any stand in the way.
    undo(act, done, f"Undid {game}, and everything done in it.")
    act.confirm(
        f"{game} will be undone, with {counted(len(done), 'action')} in all. "
        "This cannot be taken back.",
        "Undo the game",
    )
