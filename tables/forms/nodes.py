"""A form as a tree of nodes, which can grow and shrink between requests with no script.

Django's formsets do not nest, and a table is rows of effects of fields. A node's name is its path,
such as `rows.3.effects.0.amount`, which is also how pydantic places a fault.
"""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any, ClassVar

Posted = Mapping[str, str]

_WHOLE_NUMBER = re.compile(r"[+-]?\d{1,9}", re.ASCII)
_DECIMAL = re.compile(r"[+-]?(\d{1,9}(\.\d*)?|\.\d+)", re.ASCII)


@dataclass(eq=False, kw_only=True)
class Node:
    # The partial of `tables/forms/nodes.html` that draws it.
    partial: ClassVar[str]

    label: str = ""
    hint: str = ""
    name: str = ""
    error: str = ""
    has_focus: bool = False
    # The places, from 1, of the categories that have no use for it. The stylesheet hides it while
    # one of them is chosen, so it comes and goes with no script and no request.
    unused_by: tuple[int, ...] = ()

    @property
    def template(self) -> str:
        return f"tables/forms/nodes.html#{self.partial}"

    @property
    def children(self) -> Mapping[str, "Node"]:
        return {}

    def fill(self, value: Any) -> None:
        """Show a value, as dumped to JSON."""
        raise NotImplementedError

    def read(self, posted: Posted, name: str) -> None:
        raise NotImplementedError

    def value(self) -> Any:
        """What was entered, for pydantic to check. Text that cannot be read sets `error`."""
        raise NotImplementedError

    def posted(self) -> Iterator[tuple[str, str]]:
        """The fields that `read` would take this node back from."""
        for child in self.children.values():
            yield from child.posted()

    def walk(self) -> Iterator["Node"]:
        yield self
        for child in self.children.values():
            yield from child.walk()

    def rename(self, name: str) -> None:
        self.name = name
        for key, child in self.children.items():
            child.rename(join(name, key))

    @property
    def parts(self) -> list["Node"]:
        """For templates, where a field called `items` or `values` would hide a dict's own."""
        return list(self.children.values())

    @property
    def needs_attention(self) -> bool:
        return any(node.error or node.has_focus for node in self.walk())


def join(name: str, key: str | int) -> str:
    return f"{name}.{key}" if name else str(key)


@dataclass(eq=False, kw_only=True)
class Text(Node):
    partial = "text"

    text: str = ""
    longest: int = 80
    is_optional: bool = False
    is_hidden: bool = False
    is_long: bool = False

    @property
    def has_lines(self) -> bool:
        """A one-line input would drop the line breaks of an imported text."""
        return self.is_long or "\n" in self.text

    def fill(self, value: Any) -> None:
        self.text = "" if value is None else str(value)

    def read(self, posted: Posted, name: str) -> None:
        # Browsers count a line break as one character but send two.
        self.text = posted.get(name, "").replace("\r\n", "\n").strip()

    def value(self) -> Any:
        return None if self.is_optional and not self.text else self.text

    def posted(self) -> Iterator[tuple[str, str]]:
        yield self.name, self.text


@dataclass(eq=False, kw_only=True)
class Numeral(Text):
    partial = "numeral"

    longest: int = 10
    # A phone's number pad has no minus.
    is_signed: bool = True
    takes_decimals: bool = False

    def fill(self, value: Any) -> None:
        self.text = "" if value is None else str(value).removesuffix(".0")

    def value(self) -> float | None:
        text = self.text.replace("−", "-").replace("–", "-").replace(",", ".")
        if self.takes_decimals and _DECIMAL.fullmatch(text):
            return float(text)
        if _WHOLE_NUMBER.fullmatch(text):
            return int(text)
        if text or not self.is_optional:
            self.error = "Enter a number." if self.takes_decimals else "Enter a whole number."
        return None


@dataclass(eq=False, kw_only=True)
class Amount(Numeral):
    """A number, or dice that give one. It keeps the full keyboard, which has a D."""

    longest: int = 20

    def value(self) -> Any:
        if "D" in self.text.upper():
            return self.text
        number = super().value()
        if number is None:
            self.error = "Enter a whole number, or dice such as D6."
        return number


@dataclass(eq=False, kw_only=True)
class Choice(Text):
    partial = "choice"

    # The label and value of each option, by the text that is posted for it.
    options: Mapping[str, tuple[str, Any]] = field(default_factory=dict)
    # What the empty option says, if it is a choice in its own right.
    none_label: str = ""

    @property
    def labels(self) -> list[tuple[str, str]]:
        return [(text, label) for text, (label, _) in self.options.items()]

    def value(self) -> Any:
        if self.text in self.options:
            return self.options[self.text][1]
        if self.text:
            self.error = f"“{self.text[:60]}” no longer exists. Choose another."
        elif not self.none_label:
            self.error = "Choose one."
        return None if self.is_optional else ""


@dataclass(eq=False, kw_only=True)
class Tick(Text):
    partial = "tick"

    ticked: Any = True
    unticked: Any = False

    def fill(self, value: Any) -> None:
        self.text = "on" if value is True else ""

    def value(self) -> Any:
        return self.ticked if self.text else self.unticked


@dataclass(eq=False, kw_only=True)
class Group(Node):
    """The fields of one model."""

    partial = "group"

    fields: dict[str, Node] = field(default_factory=dict)
    # What the model needs, and nobody enters.
    fixed: dict[str, Any] = field(default_factory=dict)

    @property
    def children(self) -> Mapping[str, Node]:
        return self.fields

    def fill(self, value: Any) -> None:
        for key, node in self.fields.items():
            node.fill(value[key])

    def read(self, posted: Posted, name: str) -> None:
        for key, node in self.fields.items():
            node.read(posted, join(name, key))

    def value(self) -> dict[str, Any]:
        return self.fixed | {key: node.value() for key, node in self.fields.items()}


@dataclass(eq=False, kw_only=True)
class Many(Node):
    """A list. Each item is posted with its kind: an effect's, or blank where all are alike."""

    partial = "many"

    # The title of each kind of item, and how to make a blank one.
    kinds: Mapping[str, tuple[str, Callable[[], Node]]]
    most: int
    items: list[tuple[str, Node]] = field(default_factory=list)
    # Its items can be edited and reordered, but none added or removed.
    is_closed: bool = False

    @property
    def children(self) -> Mapping[str, Node]:
        return {str(place): node for place, (_, node) in enumerate(self.items)}

    @property
    def has_room(self) -> bool:
        return not self.is_closed and len(self.items) < self.most

    @property
    def offers(self) -> list[tuple[str, str]]:
        return [(kind, title) for kind, (title, _) in self.kinds.items()]

    def add(self, kind: str = "") -> Node:
        title, make = self.kinds[kind]
        node = make()
        node.label = title
        self.items.append((kind, node))
        return node

    def fill(self, value: Any) -> None:
        self.items = []
        for each in value:
            kind = "" if "" in self.kinds else each["kind"]
            if kind in self.kinds:
                self.add(kind).fill(each)

    def read(self, posted: Posted, name: str) -> None:
        self.items = []
        # One too many is read, so that it is refused and not dropped.
        for place in range(self.most + 1):
            kind = posted.get(f"{join(name, place)}:kind")
            if kind is None or kind not in self.kinds:
                return
            self.add(kind).read(posted, join(name, place))

    def value(self) -> Any:
        return [node.value() for _, node in self.items]

    def posted(self) -> Iterator[tuple[str, str]]:
        return self.posted_items(self.items)

    @staticmethod
    def posted_items(items: Iterable[tuple[str, Node]]) -> Iterator[tuple[str, str]]:
        for kind, node in items:
            yield f"{node.name}:kind", kind
            yield from node.posted()


@dataclass(eq=False, kw_only=True)
class Maybe(Many):
    """An optional group of fields, as a list of none or one."""

    most: int = 1

    def fill(self, value: Any) -> None:
        super().fill([] if value is None else [value])

    def value(self) -> Any:
        return next(iter(super().value()), None)
