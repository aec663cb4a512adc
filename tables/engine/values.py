"""The building blocks that every piece of pack content is made of."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from typing import Annotated, Literal

from pydantic import ConfigDict, StringConstraints

from tables.engine.faults import FailFastModel

Source = Literal["book", "reported", "house"]
SOURCES: dict[Source, str] = {
    "book": "Read in the publisher's text.",
    "reported": "From public secondary material, not checked against a printed book.",
    "house": "A ruling or stand-in of ours, or the group's own.",
}

_SLUG = r"[a-z0-9]+(-[a-z0-9]+)*"
_NO_NUL = r"^[^\x00]*$"
Slug = Annotated[str, StringConstraints(pattern=f"^{_SLUG}$", max_length=60)]
SlugOrBlank = Annotated[str, StringConstraints(pattern=f"^({_SLUG})?$", max_length=60)]
Name = Annotated[str, StringConstraints(min_length=1, max_length=80, pattern=_NO_NUL)]
Word = Annotated[str, StringConstraints(max_length=80, pattern=_NO_NUL)]
Label = Annotated[str, StringConstraints(min_length=1, max_length=500, pattern=_NO_NUL)]
Note = Annotated[str, StringConstraints(max_length=1000, pattern=_NO_NUL)]


@dataclass(frozen=True)
class Ref:
    """Marks a field as the slug of a table, or of a definition of this kind."""

    kind: str


class Value(FailFastModel):
    """Frozen, checked data."""

    model_config = ConfigDict(frozen=True, extra="forbid", str_strip_whitespace=True)

    def references(self) -> Iterator[tuple[str, str]]:
        """The (kind, slug) of everything that this value's own fields point at."""
        for name, kind in _reference_fields(type(self)):
            held = getattr(self, name)
            for slug in held if isinstance(held, tuple) else [held]:
                if slug:
                    yield kind, slug

    def lists_of_parts(self) -> Iterator[tuple[str, tuple["Value", ...]]]:
        """Each field that lists further values, with its name."""
        for name, held in self:
            if isinstance(held, tuple) and held and isinstance(held[0], Value):
                yield name, held


@cache
def _reference_fields(model: type[Value]) -> list[tuple[str, str]]:
    """The name of each field that is marked with a `Ref`, and the kind that it points at."""
    return [
        (name, mark.kind)
        for name, field in model.model_fields.items()
        for mark in field.metadata
        if isinstance(mark, Ref)
    ]
