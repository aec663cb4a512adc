"""Tell the apps that listen what has become of a game, within the action that did it."""

from collections.abc import Sequence
from uuid import UUID

from campaigns.models import Action, Game, Kind, Side
from campaigns.registry import GameChange, GameEvent, listeners_for
from campaigns.writes.row_changes import images_of
from campaigns.writes.unit_of_work import Act

_GAME = Game._meta.label_lower
_CORRECTED_ROWS = (_GAME, Side._meta.label_lower)
# If one undo does several of these to a game, only the first is told.
_GRAVEST_FIRST = (GameChange.UNDONE, GameChange.REOPENED, GameChange.CORRECTED)


def announce(act: Act, change: GameChange, game_id: UUID) -> None:
    """Call it once the change is made and logged, so that listeners see the new state."""
    for listener in listeners_for(act.campaign):
        listener(act, GameEvent(change, game_id))


def announce_undone(act: Act, undone: Sequence[Action]) -> None:
    """Read from the row changes, so it holds whichever page the undo came from."""
    changes: dict[UUID, set[GameChange]] = {}
    for action in undone:
        if action.game_id and (change := _change_by_undoing(action)):
            changes.setdefault(action.game_id, set()).add(change)
    already_logged = len(act.entries)
    for game_id, found in changes.items():
        announce(act, min(found, key=_GRAVEST_FIRST.index), game_id)
    if any(entry.amount for entry in act.entries[already_logged:]):
        raise ValueError("An undo only puts money back, so a listener cannot pay in one.")


def _change_by_undoing(action: Action) -> GameChange | None:
    writes = [image for image in images_of(action) if image.is_write]
    of_the_game = [image for image in writes if image.model == _GAME]
    if any(image.before is None for image in of_the_game):
        return GameChange.UNDONE
    if any("ended" in image.names for image in of_the_game):
        return GameChange.REOPENED
    if Kind.CORRECTION in action.kinds and any(image.model in _CORRECTED_ROWS for image in writes):
        return GameChange.CORRECTED
    return None
