"""The editor of one row's effects, for a page that is not the table's own editor."""

from collections.abc import Iterable

from pydantic import Field, ValidationError

from tables.engine.effects import AnyEffect, Effect
from tables.engine.rulebook import Rulebook
from tables.engine.schema import MOST_EFFECTS
from tables.engine.values import Value
from tables.forms.building import Builder
from tables.forms.nodes import Posted
from tables.forms.tree import Tree


class _Effects(Value):
    effects: tuple[AnyEffect, ...] = Field(default=(), max_length=MOST_EFFECTS)


class EffectsEditor(Tree):
    def __init__(self, rules: Rulebook, effects: Iterable[Effect] = ()) -> None:
        self.root = Builder(rules).group(_Effects)
        self.root.fill({"effects": [effect.model_dump(mode="json") for effect in effects]})
        self.root.rename("")

    def read(self, posted: Posted) -> None:
        self.root.read(posted, "")
        self.root.rename("")
        verb, _, target = posted.get("edit", "").partition(":")
        self.reshape(verb, target)
        self.root.rename("")

    def effects(self) -> tuple[Effect, ...] | None:
        """None if a field is at fault, which then says why."""
        data = self.root.value()
        try:
            entered = _Effects.model_validate(data)
        except ValidationError:
            self.mark_faults(_Effects, data)
            return None
        return None if any(node.error for node in self.root.walk()) else entered.effects
