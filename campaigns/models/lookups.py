"""The plain lookups that nearly every request makes, as prepared queries."""

from typing import Any, TypeVar
from uuid import UUID

from django.core.exceptions import ObjectDoesNotExist
from django.db.models import Model, QuerySet

from campaigns.models.prepared import first, prepared

M = TypeVar("M", bound=Model)


def rows_of(model: type[M], *related: str, **equal_to: object) -> list[M]:
    """What `filter(**equal_to).select_related(*related)` gives."""
    values = {}
    for name, value in equal_to.items():
        value = value.pk if isinstance(value, Model) else value
        # A stand-in cannot be None or a list, since those change the SQL.
        if not isinstance(value, UUID | int | str) or "__" in name:
            return list(_matching(model, related, **equal_to))
        field: Any = model._meta.pk if name == "pk" else model._meta.get_field(name)
        values[name] = field.get_prep_value(value)
    return _prepared_matching(model, related, **values)


def row_of(model: type[M], *related: str, **equal_to: object) -> M | None:
    return first(rows_of(model, *related, **equal_to))


def reload(row: M, *related: str) -> M:
    """The row as it is now. It raises `ObjectDoesNotExist` if the row has gone."""
    fresh = row_of(type(row), *related, pk=row.pk)
    if fresh is None:
        raise ObjectDoesNotExist(f"The {row._meta.verbose_name} has gone.")
    return fresh


def _matching(model: type[M], related: tuple[str, ...], **equal_to: Any) -> QuerySet[M]:
    rows = model._default_manager.filter(**equal_to)
    return rows.select_related(*related) if related else rows


_prepared_matching = prepared(_matching)
