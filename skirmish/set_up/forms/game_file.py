"""The form that takes another club's game."""

from typing import Any, ClassVar

from django import forms

from skirmish.set_up.forms.base import GameForm
from skirmish.set_up.game_file import read_game
from tables.editing import check_ahead
from tables.engine.pack import PackError
from tables.importing.limits import ReadError, check_size
from tables.models import RuleSet


class GameFileForm(GameForm):
    # A verb's form is given only what was typed, so the request's files come this way.
    uploads: ClassVar[Any]
    rule_set: ClassVar[RuleSet]

    file = forms.FileField(label="The game's file")

    def __init__(self, data: Any = None, **options: Any) -> None:
        super().__init__(data, self.uploads if data else None, **options)

    def arguments(self, data: dict[str, Any]) -> dict[str, Any]:
        upload = data["file"]
        try:
            check_size(upload.size)
            pack = read_game(upload.name, upload.read())
        except (PackError, ReadError) as error:
            raise forms.ValidationError({"file": f"{str(error).rstrip('.')}."}) from error
        check_ahead(self.rule_set, pack.pieces)
        return {"pack": pack}
