"""From a pydantic model's fields to the nodes that edit them."""

from collections.abc import Iterable
from functools import cache, partial
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, NamedTuple, Union, get_args, get_origin

from pydantic.fields import FieldInfo
from pydantic_core import to_jsonable_python

from tables.engine.amounts import Rolled
from tables.engine.effects import PASSED_DOWN, Effect
from tables.engine.rulebook import Rulebook
from tables.engine.values import Ref, Source, Value
from tables.engine.vocabulary import VOCABULARIES, terms_of
from tables.forms.nodes import Amount, Choice, Group, Many, Maybe, Node, Numeral, Text, Tick
from tables.wording import label_of, names_of, words

# For lists and text whose model sets no limit.
MOST_ITEMS = 1000
LONGEST_TEXT = 1000


class Shape(NamedTuple):
    """A field's type, with `Annotated` and `| None` peeled off."""

    base: Any
    marks: tuple[Any, ...]
    is_optional: bool

    def limit(self, name: str, default: Any = None) -> Any:
        found = (getattr(mark, name, None) for mark in reversed(self.marks))
        return next((each for each in found if each is not None), default)

    @property
    def ref(self) -> Ref | None:
        return next((mark for mark in self.marks if isinstance(mark, Ref)), None)


def shape_of(annotation: Any, marks: Iterable[Any] = (), is_optional: bool = False) -> Shape:
    arguments = get_args(annotation)
    if get_origin(annotation) is Annotated:
        inner = [
            m for a in arguments[1:] for m in (a.metadata if isinstance(a, FieldInfo) else [a])
        ]
        return shape_of(arguments[0], (*inner, *marks), is_optional)
    if get_origin(annotation) in (Union, UnionType) and NoneType in arguments[1:2]:
        return shape_of(arguments[0], marks, True)
    return Shape(annotation, tuple(marks), is_optional)


@cache
def shapes_of(model: type[Value]) -> dict[str, Shape]:
    return {name: shape_of(f.annotation, f.metadata) for name, f in model.model_fields.items()}


def source_fields(model: type[Value]) -> list[str]:
    return [name for name, shape in shapes_of(model).items() if shape.base == Source]


class Builder:
    """Makes blank nodes. What can be chosen comes from the rules in force."""

    def __init__(self, rules: Rulebook) -> None:
        self.rules = rules
        self._options: dict[str, dict[str, tuple[str, str]]] = {}

    def group(self, model: type[Value]) -> Group:
        group = Group()
        for name, shape in shapes_of(model).items():
            field = model.model_fields[name]
            if shape.base == Source:
                # Nobody picks a source: it follows from what was changed.
                if name == "source":
                    label = "Copied from the book"
                    group.fields[name] = Tick(label=label, ticked="book", unticked="house")
                else:
                    group.fixed[name] = None if shape.is_optional else "house"
            elif name == "kind" and issubclass(model, Effect):
                group.fixed[name] = field.default
            elif shape.ref == Ref(PASSED_DOWN):
                self._add_passed_down(group, name, shape, field)
            else:
                node = group.fields[name] = self.node(shape, label_of(name, field))
                node.hint = field.description or node.hint
                if not field.is_required():
                    node.fill(to_jsonable_python(field.get_default(call_default_factory=True)))
        return group

    def _add_passed_down(self, group: Group, name: str, shape: Shape, field: FieldInfo) -> None:
        """Offered in the game's own word, and only by a game that passes something down."""
        vocabulary = VOCABULARIES[self.rules.game]
        kind = vocabulary.passed_down
        if kind not in vocabulary.definitions:
            group.fixed[name] = ""
            return
        described = shape._replace(marks=(Ref(kind), *shape.marks))
        node = group.fields[name] = self.node(described, words(kind))
        node.hint = field.description or ""
        node.fill("")

    def node(self, shape: Shape, label: str) -> Node:
        base, origin = shape.base, get_origin(shape.base)
        if origin is tuple and get_args(base)[-1] is Ellipsis:
            return self._many(shape, label)
        if isinstance(base, type) and issubclass(base, Value):
            if shape.is_optional:
                return Maybe(label=label, kinds={"": (label, partial(self.group, base))})
            group = self.group(base)
            group.label = label
            return group
        if base is bool and not shape.is_optional:
            return Tick(label=label)
        if origin is Literal or base is bool or shape.ref:
            return self._choice(shape, label)
        if rolled := next((mark for mark in shape.marks if isinstance(mark, Rolled)), None):
            hint = "A number, or dice such as " + ("-D3." if rolled.least < 0 else "D3.")
            return Amount(label=label, hint=hint, takes_decimals=rolled.takes_decimals)
        if base in (int, float):
            return Numeral(
                label=label,
                is_optional=shape.is_optional,
                is_signed=shape.limit("ge", -1) < 0,
                takes_decimals=base is float,
            )
        if base is str:
            longest = shape.limit("max_length", LONGEST_TEXT)
            is_long = longest >= LONGEST_TEXT
            return Text(
                label=label, is_optional=shape.is_optional, longest=longest, is_long=is_long
            )
        raise TypeError(f"No form field can edit “{label}”, which is {base}.")

    def _many(self, shape: Shape, label: str) -> Many:
        item = shape_of(get_args(shape.base)[0], [shape.ref] if shape.ref else [])
        most = shape.limit("max_length", MOST_ITEMS)
        if item.base is Effect:
            effects = VOCABULARIES[self.rules.game].effects
            kinds = {kind: (e.title, partial(self.group, e)) for kind, e in effects.items()}
            return Many(label=label, kinds=kinds, most=most)
        title = _singular(label)
        return Many(label=label, kinds={"": (title, partial(self.node, item, title))}, most=most)

    def _choice(self, shape: Shape, label: str) -> Choice:
        options: dict[str, tuple[str, Any]]
        if shape.ref:
            options = self._targets(shape.ref.kind)
            may_be_blank = shape.limit("pattern", "").endswith("?$")
        elif shape.base is bool:
            options, may_be_blank = {"True": ("Yes", True), "False": ("No", False)}, False
        else:
            values = get_args(shape.base)
            options = {str(each): (words(str(each)), each) for each in values if each != ""}
            may_be_blank = "" in values
        none_label = "None" if may_be_blank or shape.is_optional else ""
        return Choice(
            label=label, options=options, is_optional=shape.is_optional, none_label=none_label
        )

    def _targets(self, kind: str) -> dict[str, tuple[str, str]]:
        if kind not in self._options:
            names = sorted(names_of(self.rules, kind).items(), key=lambda each: each[1].casefold())
            if in_order := terms_of(self.rules).names(kind):
                names = list(in_order.items())
            self._options[kind] = {slug: (name, slug) for slug, name in names}
        return self._options[kind]


def _singular(label: str) -> str:
    if label.endswith("ies"):
        return f"{label[:-3]}y"
    return label[:-2] if label.endswith(("uses", "sses")) else label.removesuffix("s")
