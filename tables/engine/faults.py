"""Keep a file from costing an error object for each of a million faults. One is ever shown."""

from typing import Any

from pydantic import BaseModel, GetCoreSchemaHandler
from pydantic_core import CoreSchema

# pydantic reports every unknown key of an object, and cannot be told to stop.
MOST_KEYS = 10_000

_COLLECTIONS = ("list", "tuple", "set", "frozenset", "dict")


class TooManyKeys(ValueError):
    def __str__(self) -> str:
        return f"one object has more keys than the limit of {MOST_KEYS:,}"


def with_few_keys(json_object: dict[str, Any]) -> dict[str, Any]:
    """An `object_hook` for reading JSON."""
    if len(json_object) > MOST_KEYS:
        raise TooManyKeys
    return json_object


def _set_fail_fast(schema: object) -> None:
    if isinstance(schema, list):
        for part in schema:
            _set_fail_fast(part)
    elif isinstance(schema, dict):
        if schema.get("type") in _COLLECTIONS:
            schema["fail_fast"] = True
        for key, part in schema.items():
            if key not in ("default", "metadata"):
                _set_fail_fast(part)


class FailFastModel(BaseModel):
    """Each collection in this model is checked only as far as its first faulty item."""

    @classmethod
    def __get_pydantic_core_schema__(
        cls, source: type[BaseModel], handler: GetCoreSchemaHandler, /
    ) -> CoreSchema:
        schema = handler(source)
        _set_fail_fast(handler.resolve_ref_schema(schema))
        return schema
