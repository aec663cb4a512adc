"""Play rows of any game, to a file's plain values and, with suspicion, back."""

import json
from collections.abc import Callable, Iterator, Mapping, Set
from contextlib import contextmanager, suppress
from functools import cache
from inspect import getmembers_static
from operator import attrgetter
from typing import Any
from uuid import UUID

from django.core.exceptions import ObjectDoesNotExist, ValidationError
from django.db import OperationalError, models
from django.db.backends.base.operations import BaseDatabaseOperations
from pydantic import TypeAdapter
from pydantic import ValidationError as ShapeError

from campaigns.models import Band, PlayModel
from campaigns.registry import system_of
from campaigns.transfer.envelope import damaged
from campaigns.transfer.keys import Key
from campaigns.writes.refusals import Refusal
from campaigns.writes.row_changes import Fields, capture, imaged_fields, play_models
from tables.engine.pack import explain

# By model, and then by key.
Rows = dict[str, dict[Key, Fields]]
# The keys that a pointer may hold, by the model that it points at.
Targets = Mapping[str, Set[str]]


def model_named(label: str) -> type[PlayModel]:
    if label not in play_models():
        raise damaged(f"It names “{label[:80]}”, which is not play data that this site knows")
    return play_models()[label]


def target_of(field: "models.Field[Any, Any]") -> str:
    """The label of the model that the field points at, or nothing."""
    target = field.related_model
    return target._meta.label_lower if isinstance(target, type) else ""


def build(label: str, key: str, fields: Fields, targets: Targets) -> PlayModel:
    """An unsaved row. Fields that are left out take their defaults, as in an older file."""
    model = model_named(label)
    known = imaged_fields(model)
    what = model._meta.verbose_name
    if unknown := sorted(fields.keys() - known.keys()):
        raise damaged(f"No {what} has a field “{unknown[0][:80]}”")
    row = model()
    for field, value in [(model._meta.pk, key), *((known[n], v) for n, v in fields.items())]:
        try:
            setattr(row, field.attname, _cleaned(field, value, targets))
        except (ValidationError, TypeError, ValueError) as error:
            reason = error.messages[0] if isinstance(error, ValidationError) else "Wrong type."
            raise damaged(f"In one {what}, {field.name}: {reason[:200]}") from error
    plain = [name for name in fields if not isinstance(known[name], models.JSONField)]
    if respelled := [name for name, value in capture(row, plain).items() if value != fields[name]]:
        raise damaged(f"In one {what}, {respelled[0]}: Wrong type")
    return row


def _cleaned(field: "models.Field[Any, Any]", value: Any, targets: Targets) -> Any:
    if value is None:
        if not field.null:
            raise ValidationError("It is missing.")
        return None
    if target := target_of(field):
        if value not in targets.get(target, ()):
            raise ValidationError("It points at something outside the file.")
        return UUID(value)
    if isinstance(field, models.JSONField):
        if field.default in (list, dict) and not isinstance(value, field.default):
            raise ValidationError("Wrong type.")
        return value
    cleaned = field.to_python(value)
    field.run_validators(cleaned)
    if field.choices and cleaned not in field.empty_values:
        field.validate(cleaned, None)
    # SQLite would store what PostgreSQL refuses, so the stricter range holds on both.
    if span := BaseDatabaseOperations.integer_field_ranges.get(field.get_internal_type()):
        if not span[0] <= cleaned <= span[1]:
            raise ValidationError("The number is out of range.")
    elif isinstance(cleaned, str) and field.max_length and len(cleaned) > field.max_length:
        raise ValidationError(f"It is longer than {field.max_length} characters.")
    return cleaned


@contextmanager
def reading(what: str) -> Iterator[None]:
    """Run a game's own code on a stranger's data. However it fails, the file is at fault."""
    try:
        yield
    except (Refusal, OperationalError):
        raise
    except ShapeError as error:
        raise damaged(f"{what} cannot be read: {explain(error)}") from error
    except Exception as error:
        raise damaged(f"{what} cannot be read ({type(error).__name__}: {error})"[:300]) from error


def read_row(row: PlayModel) -> None:
    """Check frozen JSON, by the properties that parse it and by the model's `shapes`."""
    with reading(f"One {row._meta.verbose_name}"):
        for read in _readers(type(row)):
            # The rows that it points at may not be stored yet.
            with suppress(ObjectDoesNotExist):
                read(row)


@cache
def _readers(model: type[PlayModel]) -> list[Callable[[PlayModel], object]]:
    if not any(isinstance(field, models.JSONField) for field in model._meta.concrete_fields):
        return []
    members = getmembers_static(model)
    return [
        *(_fits(name, shape) for name, shape in model.shapes.items()),
        *(attrgetter(name) for name, member in members if isinstance(member, property)),
        str,
    ]


def _fits(name: str, shape: Any) -> Callable[[PlayModel], object]:
    adapter = TypeAdapter(shape)
    return lambda row: adapter.validate_json(json.dumps(getattr(row, name)), strict=True)


def read_band(band: Band) -> None:
    with reading(f"The roster of {band}"):
        system_of(band.campaign).roster(band)
