"""A captain's dismissal, which can wait for the end of a post-game."""

from typing import TYPE_CHECKING

from campaigns.bands.actions.roster import send_away
from campaigns.models import Kind, Side
from campaigns.writes.unit_of_work import Act
from frostgrave_captain.models import Figure

if TYPE_CHECKING:
    from frostgrave_captain.warband import Warband


def leaves_at_once(act: Act, warband: "Warband", captain: Figure) -> bool:
    _warn_of_loss(act, warband, captain)
    if warband.side is None:
        return True
    act.update(captain, is_leaving=True)
    text = f"{captain} will leave when this post-game ends, or when his successor is hired."
    act.log(Kind.NOTE, text, figure=captain.pk)
    return False


def _warn_of_loss(act: Act, warband: "Warband", captain: Figure) -> None:
    lost = [item.name for item in warband.carried_by(captain) if warband.refund(item) is None]
    if captain.level or captain.experience:
        lost.append(f"Level {captain.level}, and {captain.experience} unspent experience")
    if warband.has_played or lost:
        warning = f"{captain} leaves for good" + (", and these go with him:" if lost else ".")
        act.confirm(warning, "Dismiss him", lost)
    # Redoing his last post-game without him would cheat him of its gold.
    if last := warband.side or Side.objects.filter(band=warband.id).order_by("game__number").last():
        act.rely(last, "step")


def see_off_captain(act: Act, warband: "Warband") -> None:
    """Let a dismissal that was made during a post-game take effect."""
    if warband.captain and warband.captain.is_leaving:
        send_away(act, warband, warband.captain)
