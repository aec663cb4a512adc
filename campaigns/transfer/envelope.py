"""What every exported file has around its content: a kind, a format number and a checksum."""

import hashlib
import json
from collections.abc import Iterator, Mapping, Sized
from typing import Any, Literal, TypeVar, cast

from pydantic import ConfigDict, ValidationError

from campaigns.writes.refusals import Refusal
from tables.engine.faults import FailFastModel
from tables.engine.pack import explain

# Raise this when a file of the present format would be misread, and upgrade older files in
# `unseal`. The tests keep files of each format, which every later version must open.
# Format 2 added frozen tables, photos, shields, seasons and games that an organiser sets up.
FORMAT = 2

FileKind = Literal["campaign", "band"]
_WRONG_KIND = {
    "campaign": "That file holds a whole campaign. Import it from the home page.",
    "band": "That file holds one player's roster. Bring it in from a campaign's page.",
}
_NOT_OURS = "That file is not one of ours. Choose one that this app exported."
_DEEPEST = 40
_ITEMS_A_PIECE = 500
_LARGEST_NUMBER = 2**63 - 1
# Of one list or object, other than those that grow as a campaign is played.
MOST_ITEMS = 20_000
# Those parts, with how many levels of each may be of any length: rows are by model, then by key.
_GROWING_LEVELS = {"actions": 1, "shared": 1, "rows": 2}
# An export spends about 18 bytes on a value, and 7 if it is nothing but the tersest tables.
# Once parsed, a value takes up to 200 bytes however briefly it was written.
_LEAST_BYTES_A_VALUE = 6
_VALUES_IN_ANY_FILE = 400_000


class Part(FailFastModel):
    """A part of a file. Unlike rule values, its text is kept exactly as it is."""

    model_config = ConfigDict(extra="forbid")


P = TypeVar("P", bound=Part)


def damaged(cause: str) -> Refusal:
    return Refusal(f"The file is damaged or has been altered. {cause.rstrip('.')}.", field="file")


def seal(kind: FileKind, content: Mapping[str, Any]) -> bytes:
    file = {"kind": kind, "format": FORMAT, "checksum": _checksum(content), **content}
    return json.dumps(file, ensure_ascii=False, separators=(",", ":")).encode() + b"\n"


def unseal(kind: FileKind, data: bytes) -> dict[str, Any]:
    """The content of a file, however it has been re-indented or re-encoded on its way."""
    content = _parse(data)
    found = content.pop("kind", None) if isinstance(content, dict) else None
    if found != kind:
        raise Refusal(_WRONG_KIND.get(str(found), _NOT_OURS), field="file")
    number = content.pop("format", None)
    if type(number) is not int or number < 1:
        raise damaged("It has no format number")
    if number > FORMAT:
        raise Refusal(
            f"The file is in format {number}, from a newer version of the app. "
            f"This site reads format {FORMAT}, so it needs upgrading first.",
            field="file",
        )
    _check_content(content)
    # Anyone can work the checksum out again, so it catches accidents and idle edits only.
    if content.pop("checksum", None) != _checksum(content):
        raise damaged("Its checksum does not match what it holds. Export it again")
    return cast(dict[str, Any], content)


def shaped(shape: type[P], content: object) -> P:
    try:
        return shape.model_validate(content)
    except ValidationError as error:
        raise damaged(f"At {explain(error)}") from error


def _parse(data: bytes) -> Any:
    if not data.strip():
        raise Refusal("The file is empty.", field="file")
    values = data.count(b",") + data.count(b"[") + data.count(b"{")
    if values > max(_VALUES_IN_ANY_FILE, len(data) // _LEAST_BYTES_A_VALUE):
        raise damaged("It holds far more values than an export of its size can")
    try:
        return json.loads(data)
    except json.JSONDecodeError as error:
        raise Refusal(
            f"The file is cut short or is not JSON: it breaks at line {error.lineno}, "
            f"column {error.colno}.",
            field="file",
        ) from error
    except (ValueError, RecursionError) as error:
        raise Refusal("The file is not JSON text in UTF-8.", field="file") from error


def _checksum(content: Mapping[str, Any]) -> str:
    """The hash of `_canonical(content)`, taken in pieces so that a large file is not copied."""
    digest = hashlib.sha256(b"{")
    for place, name in enumerate(sorted(content)):
        digest.update((b", " if place else b"") + _canonical(name) + b": ")
        for piece in _canonical_pieces(content[name]):
            digest.update(piece)
    digest.update(b"}")
    return digest.hexdigest()


def _canonical_pieces(part: object) -> Iterator[bytes]:
    if not isinstance(part, list):
        yield _canonical(part)
        return
    yield b"["
    for start in range(0, len(part), _ITEMS_A_PIECE):
        without_brackets = _canonical(part[start : start + _ITEMS_A_PIECE])[1:-1]
        yield (b", " if start else b"") + without_brackets
    yield b"]"


def _canonical(value: object) -> bytes:
    # Some tools write 6.0 as 6, so every number is summed as a float.
    with_floats = json.loads(json.dumps(value), parse_int=float)
    return json.dumps(with_floats, sort_keys=True).encode()


def _check_content(content: dict[str, Any]) -> None:
    _check_length(content)
    for name, part in content.items():
        _check_storable(name, _DEEPEST)
        _check_storable(part, _DEEPEST - 1, _GROWING_LEVELS.get(name, 0))


def _check_length(collection: Sized) -> None:
    if len(collection) > MOST_ITEMS:
        raise damaged(f"One of its lists is longer than the limit of {MOST_ITEMS:,} items")


def _check_storable(value: object, depth: int, growing_levels: int = 0) -> None:
    """JSON allows things that a database cannot store or a page cannot show."""
    if isinstance(value, str):
        if "\0" in value or not (
            value.isascii() or value.encode(errors="ignore").decode() == value
        ):
            raise damaged("It holds characters that are not text")
    elif isinstance(value, int | float):
        # Written so that "not a number" fails it too.
        if not abs(value) <= _LARGEST_NUMBER:
            raise damaged("It holds a number that is too large")
    elif isinstance(value, dict | list):
        if not depth:
            raise damaged("It is nested too deeply")
        if growing_levels <= 0:
            _check_length(value)
        for inner in (*value, *value.values()) if isinstance(value, dict) else value:
            _check_storable(inner, depth - 1, growing_levels - 1)
