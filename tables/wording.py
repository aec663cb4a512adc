"""Pack content and chances in plain words, for any game's models."""

from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from typing import Literal, get_origin

from pydantic.fields import FieldInfo

from tables.engine.effects import PASSED_DOWN, Effect
from tables.engine.rulebook import Rulebook
from tables.engine.schema import Definition, Table
from tables.engine.sentences import sentence
from tables.engine.values import Ref, Value
from tables.engine.vocabulary import kind_in, terms_of
from tables.pieces import TABLE

# A longer fraction tells a reader nothing that the percentage does not.
_LONGEST_DENOMINATOR = 99_999


@dataclass(frozen=True, order=True)
class Chance:
    fraction: Fraction

    def __bool__(self) -> bool:
        return bool(self.fraction)

    def __str__(self) -> str:
        """A percentage, which never rounds to impossible or certain."""
        if 0 < self.fraction < Fraction(1, 1000):
            return "under 0.1%"
        if Fraction(999, 1000) < self.fraction < 1:
            return "over 99.9%"
        return f"{float(self.fraction * 100):.1f}".removesuffix(".0") + "%"

    @property
    def exact(self) -> str:
        return str(self.fraction) if 1 < self.fraction.denominator <= _LONGEST_DENOMINATOR else ""

    @property
    def in_full(self) -> str:
        return f"{self} ({self.exact})" if self.exact else str(self)


def words(identifier: str) -> str:
    """A field's name or a fixed choice as a label. Two letters are a stat, such as HP."""
    if len(identifier) <= 2 and identifier not in ("no", "on", "up", "to", "at"):
        return identifier.upper()
    return identifier.replace("_", " ").replace("-", " ").capitalize()


def label_of(name: str, field: FieldInfo) -> str:
    return field.title or words(name)


def names_of(rules: Rulebook, kind: str) -> dict[str, str]:
    """The name of everything of a kind, by slug."""
    if terms := terms_of(rules).names(kind):
        return terms
    if kind == TABLE:
        return {slug: table.name for slug, table in rules.tables.items()}
    return {slug: each.name for (of, slug), each in rules.definitions.items() if of == kind}


def name_of(rules: Rulebook, kind: str, slug: str) -> str:
    piece: Table | Definition | None
    piece = rules.tables.get(slug) if kind == TABLE else rules.definitions.get((kind, slug))
    return piece.name if piece else slug


def facts(rules: Rulebook, value: Value) -> Iterator[tuple[str, str]]:
    """The label and words of each field that says something."""
    for name, field in type(value).model_fields.items():
        content = getattr(value, name)
        is_unsaid = content in (None, "", ()) or (not content and content == field.default)
        if name not in ("slug", "kind", "rows") and not is_unsaid:
            ref = next((mark for mark in field.metadata if isinstance(mark, Ref)), None)
            label = label_of(name, field)
            if ref and ref.kind == PASSED_DOWN:
                ref = Ref(kind_in(rules.game, ref.kind))
                label = words(ref.kind)
            if get_origin(field.annotation) is Literal and isinstance(content, str):
                content = _lowered(words(content))
            yield label, _in_words(rules, content, ref)


def describe(rules: Rulebook, value: Value) -> str:
    """A value in one line. An effect is its sentence: "Gains 2 × Torch"."""
    if isinstance(value, Effect):
        return sentence(rules, value)
    parts: list[str] = []
    for label, text in facts(rules, value):
        if text == "yes":
            parts.append(_lowered(label))
        else:
            parts.append(f"{_lowered(label)} {text}" if parts or label.isupper() else text)
    return ", ".join(parts)


def _lowered(label: str) -> str:
    return label if label.isupper() else label[0].lower() + label[1:]


def _in_words(rules: Rulebook, content: object, ref: Ref | None) -> str:
    match content:
        case bool():
            return "yes" if content else "no"
        case float():
            return f"{content:g}"
        case Value():
            return describe(rules, content)
        case tuple():
            return "; ".join(_in_words(rules, each, ref) for each in content)
        case str() if ref:
            return name_of(rules, ref.kind, content)
        case str() if len(content) == 2 and content.islower():
            return words(content)
    return str(content)
