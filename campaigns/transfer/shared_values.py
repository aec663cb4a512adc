"""Rows and images repeat the same profiles and items, so a file holds each of them once.

A field whose value is an object, or a long list, holds `{"shared": N}` instead: the place of
that value in the file's `shared` list.
"""

import json
from collections.abc import Iterable
from typing import Any

from campaigns.transfer.envelope import damaged
from campaigns.writes.refusals import Refusal
from campaigns.writes.row_changes import Fields

_LONG_LIST = 200


class SharedValues:
    def __init__(self) -> None:
        self.values: list[Any] = []
        self._places: dict[str, int] = {}

    def pack(self, fields: Fields | None) -> Fields | None:
        return fields and {name: self._packed(fields[name]) for name in sorted(fields)}

    def _packed(self, value: Any) -> Any:
        if not value or not isinstance(value, dict | list):
            return value
        text = json.dumps(value, sort_keys=True)
        if isinstance(value, list) and len(text) < _LONG_LIST:
            return value
        if text not in self._places:
            self._places[text] = len(self.values)
            self.values.append(value)
        return {"shared": self._places[text]}


def unpack(every: Iterable[Fields], values: list[Any], most_megabytes: int) -> None:
    """Put the values back, in place. A small file must not be able to fill the database."""
    sizes = [len(json.dumps(value)) for value in values]
    total = 0
    for fields in every:
        for name, value in fields.items():
            if value and isinstance(value, dict):
                place = value.get("shared")
                if type(place) is not int or not 0 <= place < len(values):
                    raise damaged(f"Its “{name[:80]}” names no shared value")
                fields[name] = values[place]
                total += sizes[place]
    check_unpacked_size(total, most_megabytes)


def check_unpacked_size(total: int, most_megabytes: int) -> None:
    if total > most_megabytes * 2**20:
        raise Refusal(
            f"The campaign unpacks to more than the limit of {most_megabytes} MB.", field="file"
        )
