"""The counters of the play screen, for a game whose appearances have `wounds` and a `tally`."""

from typing import Any
from uuid import UUID

from campaigns.bands.models import BaseFigure, Part
from campaigns.bands.roster_band import AnyBand, band_class_of
from campaigns.games.actions import require_in_play
from campaigns.models import Game, Kind, Side
from campaigns.wizard.flow import first_unfinished
from campaigns.writes.refusals import Refusal, outdated
from campaigns.writes.unit_of_work import Act


def reason_to_wait(side: Side) -> str:
    """An earlier post-game may yet change who plays in this game, and how."""
    first = first_unfinished(side.band_id)
    return f"Finish {first.game} and its post-game first." if first and first != side else ""


def open_side(act: Act, game_id: UUID, band_id: UUID) -> Any:
    """Begin an action for a band in a game that is in play, and return the band."""
    game = act.game = act.get(Game, game_id)
    sides = Side.objects.filter(band=band_id).select_related("band")
    side = sides.filter(game=game).first()
    if side is None:
        raise outdated(f"That {act.system.band_word} is not in this game.")
    act.act_for(side.band)
    require_in_play(act, game)
    if reason := reason_to_wait(side):
        raise Refusal(reason)
    if previous := sides.filter(game__number__lt=game.number).order_by("game__number").last():
        act.rely(previous, "step")
    return band_class_of(act).of(act, side)


def open_figure(act: Act, game_id: UUID, figure: UUID) -> tuple[Any, Any]:
    """As `open_side`, for the band that has this figure. Returns both."""
    model = band_class_of(act).figure_model
    band = open_side(act, game_id, getattr(act.get(model, figure), f"{model.band_field}_id"))
    return band, band.figure(figure)


def require_playing(band: AnyBand, figure: BaseFigure) -> None:
    if figure.games_to_miss:
        raise Refusal(f"{figure} is {band.resting_words}, and misses this game.")


def set_health(
    act: Act, figure: BaseFigure, appearance: Any, full: int, change: int, to: int | None, unit: str
) -> None:
    """Add `change`, or else set it `to` a number. At nothing, the figure has fallen."""
    was = max(full - appearance.wounds, 0)
    health = max(0, min(was + change if to is None else to, full))
    if health == was:
        raise Refusal(f"{figure} is at {health} {unit} already.")
    part = Part.FIELDED if health else appearance.fallen_part
    act.update(appearance, wounds=full - health, part=part)
    if health:
        act.log(Kind.DEED, f"{figure} is at {health} {unit}.", figure=figure.pk, quiet=True)
    else:
        act.log(Kind.DEED, f"{figure} was taken out.", figure=figure.pk)


def recounted(was: int, change: int, to: int | None, most: int) -> int:
    count = was + change if to is None else to
    if not 0 <= count <= most:
        raise Refusal(f"A count runs from 0 to {most}.")
    return count


def set_tally(act: Act, figure: BaseFigure, appearance: Any, deed: Any, count: int) -> None:
    """`deed` has a slug and a name."""
    act.update(appearance, tally=appearance.tally | {deed.slug: count})
    act.log(Kind.DEED, f"{figure}: {deed.name} × {count}.", figure=figure.pk, quiet=True)
