"""The JSON Schema of a pack file, generated from the models and each game's vocabulary."""

from typing import Any

from pydantic import BaseModel
from pydantic.json_schema import models_json_schema

from tables.engine.figure_effects import ChangeStat, Injure, LoseItems, StatChange
from tables.engine.pack import PackFile
from tables.engine.schema import Table
from tables.engine.terms import Terms
from tables.engine.vocabulary import VOCABULARIES, Vocabulary

Schema = dict[str, Any]


def pack_schema() -> Schema:
    """One schema for all games: a pack's `game` decides its effects and definitions."""
    schema = PackFile.model_json_schema()
    schema["properties"]["$schema"] = {"type": "string"}
    schema["properties"]["game"] = {"enum": sorted(VOCABULARIES)}
    schema["allOf"] = []
    for game, vocabulary in sorted(VOCABULARIES.items()):
        properties, definitions = _game_schema(game, vocabulary)
        schema["$defs"] |= definitions
        is_game = {"properties": {"game": {"const": game}}, "required": ["game"]}
        schema["allOf"].append({"if": is_game, "then": {"properties": properties}})
    return {
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        **schema,
        "title": "Rule pack",
        "description": "One file of a game's rules, or a campaign's house rules.",
    }


def _list_the_terms(definitions: Schema, terms: Terms) -> None:
    """Where a game's stats and kinds of gear are fixed, an editor can complete them."""
    stats = [stat.slug for stat in terms.stats]
    for model, choices in ((ChangeStat, stats), (StatChange, stats), (Injure, ["", *stats])):
        if schema := definitions.get(model.__name__):
            schema["properties"]["stat"]["enum"] = choices
    if schema := definitions.get(LoseItems.__name__):
        schema["properties"]["only"]["items"]["enum"] = list(terms.gear_kinds)


def _game_schema(game: str, vocabulary: Vocabulary) -> tuple[Schema, Schema]:
    """What a game's packs may hold, and the models that this refers to."""
    models: list[type[BaseModel]] = [
        Table,
        *vocabulary.effects.values(),
        *vocabulary.definitions.values(),
    ]
    prefix = f"#/$defs/{game}."
    references, shared = models_json_schema(
        [(model, "validation") for model in models], ref_template=prefix + "{model}"
    )
    definitions = shared["$defs"]
    if isinstance(vocabulary.terms, Terms):
        _list_the_terms(definitions, vocabulary.terms)
    effects = [references[effect, "validation"] for effect in vocabulary.effects.values()]
    definitions["Effect"] = {"type": "object", "required": ["kind"], "oneOf": effects}
    kinds = {
        kind: {"items": references[model, "validation"]}
        for kind, model in vocabulary.definitions.items()
    }
    properties = {
        "tables": {"items": references[Table, "validation"]},
        "definitions": {"properties": kinds, "additionalProperties": False},
        "removed": {"items": {"properties": {"kind": {"enum": ["table", *kinds]}}}},
    }
    return properties, {f"{game}.{name}": model for name, model in definitions.items()}
