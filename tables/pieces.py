"""Tables and definitions taken together: the pieces of a rulebook, by kind and slug."""

from collections.abc import Mapping

from tables.engine.rulebook import Rulebook
from tables.engine.schema import Definition, Number, Table
from tables.engine.vocabulary import VOCABULARIES

TABLE = "table"

Piece = Table | Definition
Key = tuple[str, str]


def kind_of(model: type[Piece]) -> str:
    return model.kind if issubclass(model, Definition) else TABLE


def key_of(piece: Piece) -> Key:
    return kind_of(type(piece)), piece.slug


def title_of(piece: Piece) -> str:
    return piece.title if isinstance(piece, Definition) else "Table"


def pieces_of(rules: Rulebook) -> dict[Key, Piece]:
    return {**{(TABLE, slug): table for slug, table in rules.tables.items()}, **rules.definitions}


def rulebook_of(game: str, pieces: Mapping[Key, Piece | None]) -> Rulebook:
    return Rulebook(
        game,
        {slug: piece for (_, slug), piece in pieces.items() if isinstance(piece, Table)},
        {key: piece for key, piece in pieces.items() if isinstance(piece, Definition)},
    )


def addable_kinds(game: str) -> dict[str, type[Definition]]:
    """A new number would do nothing, since no code asks for it."""
    kinds = VOCABULARIES[game].definitions.items()
    return {kind: model for kind, model in kinds if model is not Number and not model.is_single}
