"""What a band hired, bought, sold or moved after it went to a game.

A band can change between a game and its post-game: in the market of an earlier post-game, or
while the game is in play. The actions' images say how each row stood before that.
"""

from copy import copy
from typing import TypeVar
from uuid import UUID

from campaigns.models import Action, Kind, PlayModel, Side
from campaigns.writes.row_changes import Image, images_of, set_fields

P = TypeVar("P", bound=PlayModel)


class LaterChanges:
    """The changes since the side's game was recorded, or since it got its `begun_by` row.

    A correction is not among them, because it enters what was true all along.
    """

    def __init__(self, side: Side, begun_by: type[PlayModel] | None = None) -> None:
        self._images: dict[str, list[Image]] = {}
        self._sold: list[Image] = []
        for action in _later_actions(side):
            writes = [image for image in images_of(action) if image.is_write]
            created = {image.model for image in writes if image.before is None}
            is_of_this_game = action.game_id == side.game_id
            if is_of_this_game and begun_by and begun_by._meta.label_lower in created:
                self._images, self._sold = {}, []
            if is_of_this_game or Kind.CORRECTION in action.kinds:
                continue
            for image in writes:
                self._images.setdefault(image.pk, []).append(image)
                if image.after is None and Kind.TRADE in action.kinds:
                    self._sold.append(image)

    def __bool__(self) -> bool:
        return bool(self._images)

    def is_new(self, row: PlayModel) -> bool:
        return any(image.before is None for image in self._images.get(str(row.pk), ()))

    def as_it_was(self, row: P) -> P:
        """A copy to read, never to save. A new row is as it was when it was made."""
        earlier = copy(row)
        for image in reversed(self._images.get(str(row.pk), ())):
            set_fields(earlier, image.before or {})
        return earlier

    def sold(self, model: type[P]) -> list[P]:
        """The rows that the band had then and has sold since, as they were."""
        labelled = (image for image in self._sold if image.model == model._meta.label_lower)
        rows = [self.as_it_was(model(pk=UUID(image.pk))) for image in labelled]
        return [row for row in rows if not self.is_new(row)]


def _later_actions(side: Side) -> list[Action]:
    recording = Action.objects.filter(game=side.game_id).values("pk")[:1]
    standing = Action.objects.filter(band=side.band_id, pk__gt=recording, undone_by=None)
    return list(standing.only("game", "kinds", "images"))
