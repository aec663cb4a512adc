"""Read rule pack files into a rulebook, or refuse them with the file, the row and the reason."""

import json
from collections.abc import Mapping
from typing import Any, Literal, TypeVar

from pydantic import ValidationError

from tables.engine.checks import rulebook_problems
from tables.engine.rulebook import Rulebook
from tables.engine.schema import Definition, Table
from tables.engine.values import Note, Slug, Value
from tables.engine.vocabulary import VOCABULARIES

PACK_FORMAT = 1
V = TypeVar("V", bound=Value)


class PackError(ValueError):
    """A pack that cannot be loaded."""


class PackFile(Value):
    """One file's outer shape. Its content is checked piece by piece, to name the piece at fault."""

    format: Literal[1]
    game: Slug
    credit: Note = ""
    tables: list[dict[str, Any]] = []
    definitions: dict[str, list[dict[str, Any]]] = {}


def read_pack(game: str, files: Mapping[str, bytes], base: Rulebook | None = None) -> Rulebook:
    """The files' own content, checked as a whole or as an overlay on `base`."""
    if game not in VOCABULARIES:
        raise PackError(f"{', '.join(files)}: no game called “{game}” is installed")
    tables: dict[str, Table] = {}
    definitions: dict[tuple[str, str], Definition] = {}
    homes: dict[tuple[str, str], str] = {}
    for name, content in files.items():
        for piece in _read_file(game, name, content):
            key = ("table" if isinstance(piece, Table) else piece.kind, piece.slug)
            if key in homes:
                raise PackError(f"{name}: {key[0]} {key[1]}: it is also in {homes[key]}")
            homes[key] = name
            if isinstance(piece, Table):
                tables[piece.slug] = piece
            else:
                definitions[key] = piece
    base = base or Rulebook(game)
    whole = Rulebook(game, {**base.tables, **tables}, {**base.definitions, **definitions})
    if problem := next(rulebook_problems(whole), None):
        raise PackError(f"{homes.get((problem.kind, problem.slug), game)}: {problem}")
    return Rulebook(game, tables, definitions)


def _read_file(game: str, name: str, content: bytes) -> list[Table | Definition]:
    try:
        data = json.loads(content)
    except json.JSONDecodeError as error:
        raise PackError(f"{name}: line {error.lineno} is not JSON: {error.msg}") from error
    except (ValueError, RecursionError) as error:
        raise PackError(f"{name}: this is not JSON text in UTF-8") from error
    if isinstance(data, dict) and isinstance(data.get("format"), int):
        if data["format"] > PACK_FORMAT:
            raise PackError(f"{name}: format {data['format']} needs a newer version of the app")
        data.pop("$schema", None)
    pack = _validate(PackFile, data, name)
    if pack.game != game:
        raise PackError(f"{name}: it is for the game “{pack.game}”, not “{game}”")
    pieces: list[Table | Definition] = [
        _validate(Table, table, f"{name}: table {table.get('slug', number)}")
        for number, table in enumerate(pack.tables, 1)
    ]
    kinds = VOCABULARIES[game].definitions
    for kind, entries in pack.definitions.items():
        if kind not in kinds:
            raise PackError(f"{name}: “{kind}” is not one of {', '.join(kinds)}")
        pieces += [
            _validate(kinds[kind], entry, f"{name}: {kind} {entry.get('slug', number)}")
            for number, entry in enumerate(entries, 1)
        ]
    return pieces


def _validate(model: type[V], data: object, where: str) -> V:
    try:
        return model.model_validate(data)
    except ValidationError as error:
        raise PackError(f"{where}: {explain(error)}") from error


def explain(error: ValidationError) -> str:
    """The first fault in one line, counting rows and effects from 1."""
    fault = error.errors()[0]
    place: list[str] = []
    for part in fault["loc"]:
        if isinstance(part, int) and place:
            place[-1] = f"{place[-1].removesuffix('s')} {part + 1}"
        else:
            place.append(str(part))
    reason = fault["msg"].removeprefix("Value error, ")
    return f"{', '.join(place)}: {reason}" if place else reason
