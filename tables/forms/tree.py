"""What every form of nodes does: grow and shrink at a button, and show faults where they lie."""

from collections.abc import Iterator
from typing import Any

from pydantic_core import ErrorDetails

from tables.engine.values import Value
from tables.forms.faults import every_fault
from tables.forms.nodes import Group, Many, Maybe, Node, Text

_MESSAGES = {
    "string_too_short": "Fill this in.",
    "string_too_long": "Use at most {max_length} characters.",
    "greater_than_equal": "The least is {ge}.",
    "less_than_equal": "The most is {le}.",
    "too_short": "Add at least {min_length}.",
    "too_long": "There can be at most {max_length}.",
    "string_pattern_mismatch": "This is not in a form that can be stored.",
}


class Tree:
    root: Group

    def reshape(self, verb: str, target: str) -> None:
        """Carry out `add:<list>:<kind>`, `remove:<item>` or `raise:<item>`."""
        name, _, detail = target.partition(":") if verb == "add" else target.rpartition(".")
        many = next((node for node in self.root.walk() if node.name == name), None)
        if not isinstance(many, Many):
            return
        focus: Node = many
        if verb == "add" and many.has_room and detail in many.kinds:
            added = self.add_to(many, detail)
            focus = next((node for node in added.walk() if isinstance(node, Text)), many)
        elif verb == "raise" and detail in many.children:
            many.items.insert(0, many.items.pop(int(detail)))
        elif verb == "remove" and detail in many.children and not many.is_closed:
            del many.items[int(detail)]
            focus = self.after_removal(many, int(detail))
        focus.has_focus = True

    def add_to(self, many: Many, kind: str) -> Node:
        # "Nothing happens" stops being true once the row has an effect.
        many.items = [item for item in many.items if item[0] != "nothing"]
        return many.add(kind)

    def after_removal(self, many: Many, place: int) -> Node:
        """What takes the focus."""
        return many

    def mark_faults(self, model: type[Value], data: Any) -> None:
        for fault in every_fault(model, data):
            node = self._node_at(fault["loc"])
            # Pydantic also counts a list as too short when its items are at fault.
            if not (node.error or (fault["type"] == "too_short" and node.children)):
                node.error = _message(fault)

    def _node_at(self, place: tuple[int | str, ...]) -> Node:
        node: Node = self.root
        for part in place:
            if isinstance(node, Maybe):
                node = node.children["0"]
            node = node.children.get(str(part), node)
        return node

    def _faults(self, node: Node, trail: tuple[str, ...]) -> Iterator[str]:
        if node.error:
            yield f"{', '.join(trail)}: {node.error}" if trail else node.error
        for child in node.children.values():
            is_skipped = isinstance(child, Many) and not child.error
            yield from self._faults(child, trail if is_skipped else (*trail, child.label))


def _message(fault: ErrorDetails) -> str:
    if fault["type"] in _MESSAGES:
        context: dict[str, Any] = fault.get("ctx", {})
        return _MESSAGES[fault["type"]].format(**context)
    reason = fault["msg"].removeprefix("Value error, ").rstrip(".")
    return f"{reason[:1].upper()}{reason[1:]}."
