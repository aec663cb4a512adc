"""Read and write rule pack files. A refusal names the file, the row and the reason."""

import json
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any, Literal, TypeVar

from pydantic import Field, ValidationError

from tables.engine.checks import rulebook_problems
from tables.engine.faults import TooManyKeys, with_few_keys
from tables.engine.rulebook import Rulebook
from tables.engine.schema import Definition, Table
from tables.engine.values import Note, Slug, Value, Word
from tables.engine.vocabulary import VOCABULARIES

PACK_FORMAT = 1
MOST_TABLES = 200
MOST_DEFINITIONS = 2000
V = TypeVar("V", bound=Value)


class PackError(ValueError):
    """A pack that cannot be loaded."""


class Removal(Value):
    """A piece of the site's rules that a campaign does without."""

    kind: Word = Field(description="“table”, or a kind of definition.")
    slug: Slug


class PackFile(Value):
    """One file's outer shape. Its content is checked piece by piece, to name the piece at fault."""

    format: Literal[1]
    game: Slug
    credit: Note = ""
    tables: list[dict[str, Any]] = Field(default=[], max_length=MOST_TABLES)
    definitions: dict[str, list[dict[str, Any]]] = {}
    removed: list[Removal] = Field(default=[], max_length=MOST_DEFINITIONS)


@dataclass(frozen=True)
class Contents:
    """What one file holds, by kind and slug. Each piece is sound, but its links are unchecked."""

    pieces: dict[tuple[str, str], Table | Definition]
    removed: list[tuple[str, str]]


def read_pack(game: str, files: Mapping[str, bytes], base: Rulebook | None = None) -> Rulebook:
    """The files' own content, checked as a whole or as an overlay on `base`."""
    if game not in VOCABULARIES:
        raise PackError(f"{', '.join(files)}: no game called “{game}” is installed")
    tables: dict[str, Table] = {}
    definitions: dict[tuple[str, str], Definition] = {}
    homes: dict[tuple[str, str], str] = {}
    for name, content in files.items():
        contents = read_file(game, name, content)
        if contents.removed:
            raise PackError(f"{name}: only a campaign's house rules can have “removed”")
        for key, piece in contents.pieces.items():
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


def read_file(game: str, name: str, content: bytes) -> Contents:
    try:
        data = json.loads(content, object_hook=with_few_keys)
    except TooManyKeys as error:
        raise PackError(f"{name}: {error}") from error
    except json.JSONDecodeError as error:
        raise PackError(f"{name}: line {error.lineno} is not JSON: {error.msg}") from error
    except (ValueError, RecursionError) as error:
        raise PackError(f"{name}: this is not JSON text in UTF-8") from error
    if not isinstance(data, dict) or not data.keys() & {"format", "game"}:
        raise PackError(f"{name}: this is not a pack, which starts with its “format” and “game”")
    check_format(name, data)
    data.pop("$schema", None)
    pack = _validate(PackFile, data, name)
    if pack.game != game:
        raise PackError(f"{name}: it is for the game “{pack.game}”, not “{game}”")
    if sum(map(len, pack.definitions.values())) > MOST_DEFINITIONS:
        raise PackError(f"{name}: it has more definitions than the limit of {MOST_DEFINITIONS:,}")
    # Each table's JSON is let go once it is read, so that a large pack is not held twice.
    del data
    pieces: list[Table | Definition] = []
    while pack.tables:
        table = pack.tables.pop(0)
        where = f"{name}: table {table.get('slug', len(pieces) + 1)!s:.60}"
        pieces.append(_validate(Table, table, where))
    kinds = VOCABULARIES[game].definitions
    for kind, entries in pack.definitions.items():
        if kind not in kinds:
            raise PackError(f"{name}: “{kind:.60}” is not one of {', '.join(kinds)}")
        pieces += [
            _validate(kinds[kind], entry, f"{name}: {kind} {entry.get('slug', number)!s:.60}")
            for number, entry in enumerate(entries, 1)
        ]
    contents = Contents({}, list(dict.fromkeys((each.kind, each.slug) for each in pack.removed)))
    removed = set(contents.removed)
    for piece in pieces:
        key = ("table" if isinstance(piece, Table) else piece.kind, piece.slug)
        if key in contents.pieces or key in removed:
            raise PackError(f"{name}: {key[0]} {key[1]}: it is in this file twice")
        contents.pieces[key] = piece
    return contents


def check_format(name: str, data: Mapping[str, object]) -> None:
    if isinstance(version := data.get("format"), int) and version > PACK_FORMAT:
        raise PackError(f"{name}: format {version} needs a newer version of the app")


def write_pack(
    game: str, pieces: Iterable[Table | Definition], removed: Iterable[tuple[str, str]] = ()
) -> str:
    pack: dict[str, Any] = {"format": PACK_FORMAT, "game": game, "tables": [], "definitions": {}}
    for piece in pieces:
        if isinstance(piece, Table):
            pack["tables"].append(piece.model_dump(mode="json"))
        else:
            pack["definitions"].setdefault(piece.kind, []).append(piece.model_dump(mode="json"))
    if removals := [{"kind": kind, "slug": slug} for kind, slug in removed]:
        pack["removed"] = removals
    return json.dumps(pack, indent=2, ensure_ascii=False) + "\n"


def _validate(model: type[V], data: object, where: str) -> V:
    try:
        return model.model_validate(data)
    except ValidationError as error:
        raise PackError(f"{where}: {explain(error)}") from error


def explain(error: ValidationError) -> str:
    """The first fault in one line, counting rows and effects from 1."""
    fault = error.errors(include_url=False, include_context=False, include_input=False)[0]
    place: list[str] = []
    for part in fault["loc"]:
        if isinstance(part, int) and place:
            place[-1] = f"{place[-1].removesuffix('s')} {part + 1}"
        else:
            place.append(str(part)[:80])
    reason = fault["msg"].removeprefix("Value error, ")
    return f"{', '.join(place)}: {reason}" if place else reason
