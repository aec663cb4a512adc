"""One row in the editor of a table."""

import re
from dataclasses import dataclass
from hashlib import sha256
from typing import Any

from pydantic import TypeAdapter, ValidationError

from tables.engine.effects import AnyEffect, Effect
from tables.engine.rulebook import Rulebook
from tables.engine.schema import Row
from tables.engine.sentences import sentences
from tables.forms.nodes import Group, Node, Text
from tables.wording import describe

_ROLL = r"-?\d{1,4}"
_SPAN = re.compile(
    rf"(?P<low>{_ROLL})(?: ?(?:(?:-|to) ?(?P<high>{_ROLL})|(?P<up>\+|or more)))?"
    rf"|(?P<top>{_ROLL}) ?or less|any",
    re.ASCII,
)
_EFFECT: TypeAdapter[Effect] = TypeAdapter(AnyEffect)


@dataclass(eq=False, kw_only=True)
class Span(Text):
    longest: int = 20

    def bounds(self) -> tuple[int | None, int | None] | None:
        match = _SPAN.fullmatch(re.sub("[−–—]", "-", " ".join(self.text.lower().split())))
        if match is None:
            return None
        low = match["low"]
        high = None if match["up"] else match["high"] or match["top"] or low
        return None if low is None else int(low), None if high is None else int(high)

    def value(self) -> tuple[int | None, int | None]:
        bounds = self.bounds()
        if bounds is None:
            self.error = "Write a roll such as 7, 4-5, 8+ or 3 or less."
        return bounds or (None, None)


@dataclass(eq=False, kw_only=True)
class RowGroup(Group):
    partial = "row"

    rules: Rulebook
    # What its words say, where its effects say otherwise.
    better: tuple[Effect, ...] = ()

    @property
    def span(self) -> Span:
        span = self.fields["roll"]
        assert isinstance(span, Span)
        return span

    def fill(self, value: Any) -> None:
        roll = covering(value["low"], value["high"]).span
        super().fill({**value, "roll": roll})

    def value(self) -> dict[str, Any]:
        data = super().value()
        data["low"], data["high"] = data.pop("roll")
        return data

    @property
    def is_blank(self) -> bool:
        return not any(text for _, text in self.posted())

    @property
    def words(self) -> tuple[str, str]:
        return self.fields["label"].value(), self.fields["note"].value()

    @property
    def fingerprint(self) -> str:
        return sha256(repr(self.words).encode()).hexdigest()[:12]

    @property
    def effects(self) -> list[Effect | None]:
        """None for one that is only half entered."""
        return [_entered(node) for node in self.fields["effects"].children.values()]

    @property
    def better_in_words(self) -> str:
        return sentences(self.rules, self.better)

    def agree(self) -> None:
        self.fields["effects"].fill([effect.model_dump(mode="json") for effect in self.better])
        self.better = ()

    @property
    def is_open(self) -> bool:
        return any(self.fields[name].needs_attention for name in ("effects", "note"))

    @property
    def effects_in_words(self) -> str:
        pairs = zip(self.effects, self.fields["effects"].parts, strict=True)
        return "; ".join(describe(self.rules, each) if each else node.label for each, node in pairs)


def _entered(node: Node) -> Effect | None:
    errors = [(each, each.error) for each in node.walk()]
    try:
        return _EFFECT.validate_python(node.value())
    except ValidationError:
        return None
    finally:
        # An effect that is only half entered is not a fault until it is saved.
        for each, error in errors:
            each.error = error


def covering(low: int | None, high: int | None) -> Row:
    """An unchecked row, for its range alone."""
    return Row.model_construct(low=low, high=high, label="", source="house")
