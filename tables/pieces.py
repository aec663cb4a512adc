"""Tables and definitions taken together: the pieces of a rulebook, by kind and slug."""

from collections.abc import Mapping

from tables.engine.rulebook import Rulebook
from tables.engine.schema import Definition, Table

TABLE = "table"

Piece = Table | Definition
Key = tuple[str, str]


def key_of(piece: Piece) -> Key:
    return TABLE if isinstance(piece, Table) else piece.kind, piece.slug


def pieces_of(rules: Rulebook) -> dict[Key, Piece]:
    return {**{(TABLE, slug): table for slug, table in rules.tables.items()}, **rules.definitions}


def rulebook_of(game: str, pieces: Mapping[Key, Piece | None]) -> Rulebook:
    return Rulebook(
        game,
        {slug: piece for (_, slug), piece in pieces.items() if isinstance(piece, Table)},
        {key: piece for key, piece in pieces.items() if isinstance(piece, Definition)},
    )
