"""Tell a post-game's own moves from what a player merely did while it was open."""

from collections.abc import Collection, Iterable

from campaigns.models import Action, Kind
from campaigns.writes.row_changes import Image, images_of, play_models


def is_aside(kinds: Collection[str], images: Iterable[Image]) -> bool:
    """Whether an action is a correction, or changes nothing but names and notes."""
    if Kind.CORRECTION in kinds:
        return True
    writes = [image for image in images if image.is_write]
    return bool(writes) and all(_only_describes(image) for image in writes)


def _only_describes(image: Image) -> bool:
    model = play_models().get(image.model)
    return model is not None and not image.is_whole_row and image.names <= model.descriptive_fields


def without_asides(actions: Iterable[Action]) -> list[Action]:
    """What taking back a post-game aims at. An aside goes too only if it depends on these."""
    moves = []
    for action in actions:
        is_in_post_game = action.side_id is not None
        if not (is_in_post_game and is_aside(action.kinds, images_of(action))):
            moves.append(action)
    return moves
