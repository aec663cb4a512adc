"""Row images: the fields that an action changed or relied on, before and after."""

import json
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache, cached_property
from typing import Any, TypeVar
from uuid import UUID

from django.apps import apps
from django.db.models import Field

from campaigns.models import Action, PlayModel

# Raise this when a migration changes what a play field means, and rewrite the stored images in
# that migration. Undo refuses images of any other schema.
IMAGE_SCHEMA = 1

Fields = dict[str, Any]
P = TypeVar("P", bound=PlayModel)


@cache
def play_models() -> dict[str, type[PlayModel]]:
    return {m._meta.label_lower: m for m in apps.get_models() if issubclass(m, PlayModel)}


@cache
def imaged_fields(model: type[PlayModel]) -> "dict[str, Field[Any, Any]]":
    """A model's fields that undo restores: not its key, campaign or version."""
    return {
        field.attname: field
        for field in model._meta.concrete_fields
        if not field.primary_key and field.name not in ("campaign", "version")
    }


def capture(row: PlayModel, names: Iterable[str] | None = None) -> Fields:
    """The row's fields as JSON would give them back."""
    names = imaged_fields(type(row)) if names is None else names
    captured: Fields = json.loads(json.dumps({n: getattr(row, n) for n in names}, default=str))
    return captured


@dataclass(frozen=True)
class Image:
    """`before` is None for a new row and `after` for a deleted one. Equal, they mark a reliance."""

    model: str
    pk: str
    before: Fields | None
    after: Fields | None

    @property
    def is_write(self) -> bool:
        return self.before != self.after

    @property
    def is_whole_row(self) -> bool:
        return self.before is None or self.after is None

    @property
    def names(self) -> set[str]:
        return {*(self.before or ()), *(self.after or ())}

    @cached_property
    def pointers(self) -> set[str]:
        """The keys that its fields hold."""
        sides = (self.before or {}, self.after or {})
        return {v for side in sides for name, v in side.items() if name.endswith("_id") and v}

    def is_built_on(self, earlier: "Image") -> bool:
        """Whether the earlier change cannot be taken back while this one stands."""
        if earlier.before is None and earlier.pk in self.pointers:
            return True
        if self.after is None and self.pk in earlier.pointers:
            return True
        if (self.model, self.pk) != (earlier.model, earlier.pk):
            return False
        if self.is_whole_row or earlier.is_whole_row:
            return True
        return (self.is_write or earlier.is_write) and bool(self.names & earlier.names)

    def as_json(self) -> Fields:
        return {"model": self.model, "pk": self.pk, "before": self.before, "after": self.after}


def images_of(action: Action) -> list[Image]:
    return [Image(**image) for image in action.images]


def rewound(model: type[P], rows: Iterable[P], later: Iterable[Image]) -> list[P]:
    """Copies of the rows as they were before the later images, which come newest first."""
    label = model._meta.label_lower
    states = {str(row.pk): capture(row) for row in rows}
    for image in later:
        if image.model != label or not image.is_write:
            continue
        if image.before is None:
            states.pop(image.pk, None)
        elif image.after is None:
            states[image.pk] = dict(image.before)
        elif image.pk in states:
            states[image.pk].update(image.before)
    return [set_fields(model(pk=UUID(pk)), fields) for pk, fields in states.items()]


def set_fields(row: P, values: Fields) -> P:
    """Give an unsaved row the values from an image."""
    fields = imaged_fields(type(row))
    for name, value in values.items():
        if name in fields:
            setattr(row, name, None if value is None else fields[name].to_python(value))
    return row
