"""A model stops at the first faulty item of each list, but an editor marks them all."""

from collections.abc import Iterator
from typing import Any, get_args, get_origin

from pydantic import TypeAdapter, ValidationError
from pydantic_core import ErrorDetails

from tables.engine.effects import EFFECTS, Effect
from tables.engine.values import Value
from tables.forms.building import shape_of, shapes_of

_Place = tuple[int | str, ...]


def every_fault(annotation: Any, data: Any, place: _Place = ()) -> Iterator[ErrorDetails]:
    """The faults of the whole, and then of each item in it. One may be given more than once."""
    model = shape_of(annotation).base
    if model is Effect:
        model = annotation = EFFECTS[data["kind"]]
    try:
        TypeAdapter(annotation).validate_python(data)
    except ValidationError as error:
        for fault in error.errors():
            fault["loc"] = (*place, *fault["loc"])
            yield fault
    else:
        return
    if get_origin(model) is tuple:
        for number, item in enumerate(data):
            yield from every_fault(get_args(model)[0], item, (*place, number))
    elif isinstance(model, type) and issubclass(model, Value):
        for name, shape in shapes_of(model).items():
            if data.get(name) and _holds_items(shape.base):
                yield from every_fault(shape.base, data[name], (*place, name))


def _holds_items(base: Any) -> bool:
    return get_origin(base) is tuple or (isinstance(base, type) and issubclass(base, Value))
