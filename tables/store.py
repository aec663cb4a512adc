"""Between rule records and the engine's frozen values."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import lru_cache
from typing import Any
from uuid import UUID, uuid4

from django.db import DEFAULT_DB_ALIAS, connections

from tables.engine.rulebook import Rulebook
from tables.engine.schema import Definition, Row, Table
from tables.engine.vocabulary import VOCABULARIES
from tables.models import DefinitionRecord, Record, RowRecord, RuleSet, TableRecord
from tables.pieces import TABLE, Key, Piece, key_of, rulebook_of

_TABLE_FIELDS = [name for name in Table.model_fields if name != "rows"]
_ROW_FIELDS = list(Row.model_fields)
_AFTER_THE_PACK = 10_000
_DEFINITION_FIELDS = set(Definition.model_fields)


def site_rule_set(game: str) -> RuleSet:
    return RuleSet.objects.get(game=game, parent=None)


def rulebook(rule_set: RuleSet, options: Mapping[str, str | int] | None = None) -> Rulebook:
    """The rules in force: the set's own records over its parent's."""
    sets = [rule_set.parent, rule_set] if rule_set.parent else [rule_set]
    rules = _merged(rule_set.game, tuple((each.pk, each.revision) for each in sets))
    return replace(rules, options=options or {})


def layer(rule_set: RuleSet) -> Mapping[Key, Piece | None]:
    """One set's own content, with None for what it removes."""
    return _layer(rule_set.game, rule_set.pk, rule_set.revision)


# Both caches are keyed by revision, so no process can serve rules that another has changed.
@lru_cache(maxsize=128)
def _merged(game: str, revisions: tuple[tuple[int, UUID], ...]) -> Rulebook:
    pieces: dict[Key, Piece | None] = {}
    for rule_set_id, revision in revisions:
        pieces |= _layer(game, rule_set_id, revision)
    return rulebook_of(game, pieces)


@lru_cache(maxsize=128)
def _layer(game: str, rule_set_id: int, revision: UUID) -> Mapping[Key, Piece | None]:
    tables = TableRecord.objects.filter(rule_set=rule_set_id).prefetch_related("rows")
    definitions = DefinitionRecord.objects.filter(rule_set=rule_set_id)
    return {
        **{(TABLE, r.slug): None if r.removed else table_from(r) for r in tables},
        **{(r.kind, r.slug): None if r.removed else definition_from(game, r) for r in definitions},
    }


def table_from(record: TableRecord) -> Table:
    rows = [{name: getattr(row, name) for name in Row.model_fields} for row in record.rows.all()]
    fields = {name: getattr(record, name) for name in _TABLE_FIELDS}
    return Table.model_validate({**fields, "rows": rows})


def definition_from(game: str, record: DefinitionRecord) -> Definition:
    fields = {name: getattr(record, name) for name in _DEFINITION_FIELDS}
    return VOCABULARIES[game].definitions[record.kind].model_validate({**record.data, **fields})


def save(rule_set: RuleSet, piece: Piece) -> None:
    """Store a person's table or definition. Call it in a transaction, with the piece checked."""
    model, identity = _locate(rule_set, key_of(piece))
    fields = _fields_of(piece) | {"edited": True, "removed": False}
    record, _ = model._default_manager.update_or_create(
        **identity, defaults=fields, create_defaults=fields | {"position": _AFTER_THE_PACK}
    )
    if isinstance(piece, Table):
        RowRecord.objects.filter(table=record.pk).delete()
        _insert_rows(piece, record.pk)
    renew_revision(rule_set)


def save_definitions(rule_set: RuleSet, definitions: Sequence[Definition]) -> None:
    """As `save` for each, but in a few queries, since a pack may bring thousands."""
    if not definitions:
        return
    marks = {"rule_set": rule_set, "edited": True, "removed": False, "position": _AFTER_THE_PACK}
    DefinitionRecord.objects.bulk_create(
        [DefinitionRecord(kind=each.kind, **_fields_of(each), **marks) for each in definitions],
        update_conflicts=True,
        unique_fields=["rule_set", "kind", "slug"],
        update_fields=[*(_DEFINITION_FIELDS - {"slug"}), "data", "edited", "removed"],
    )
    renew_revision(rule_set)


def add_from_pack(rule_set: RuleSet, pieces: Mapping[int, Piece]) -> None:
    """Store pieces that the set has no record of, by their positions in their pack."""
    definitions = []
    for position, piece in pieces.items():
        fields = _fields_of(piece) | {"rule_set": rule_set, "position": position}
        if isinstance(piece, Table):
            _insert_rows(piece, TableRecord.objects.create(**fields).pk)
        else:
            definitions.append(DefinitionRecord(kind=piece.kind, **fields))
    DefinitionRecord.objects.bulk_create(definitions)
    renew_revision(rule_set)


def return_to_pack(rule_set: RuleSet, piece: Piece, position: int) -> None:
    """Make a record the pack's again. It keeps its id, which is in the admin's addresses."""
    save(rule_set, piece)
    model, identity = _locate(rule_set, key_of(piece))
    model._default_manager.filter(**identity).update(edited=False, position=position)


def _fields_of(piece: Piece) -> dict[str, Any]:
    if isinstance(piece, Table):
        return piece.model_dump(mode="json", exclude={"rows"})
    data = piece.model_dump(mode="json")
    return {name: data.pop(name) for name in _DEFINITION_FIELDS} | {"data": data}


def _insert_rows(table: Table, record_id: int) -> None:
    """In plain SQL, since a model for each row of a large pack would hold the lock for seconds."""
    effects = RowRecord._meta.get_field("effects")
    database = connections[DEFAULT_DB_ALIAS]
    values = []
    for row in table.model_dump(mode="json")["rows"]:
        row["effects"] = effects.get_db_prep_save(row["effects"], database)
        values.append([record_id, *(row[name] for name in _ROW_FIELDS)])
    columns = [database.ops.quote_name(name) for name in ("table_id", *_ROW_FIELDS)]
    blanks = ", ".join(["%s"] * len(columns))
    statement = f"INSERT INTO {RowRecord._meta.db_table} ({', '.join(columns)}) VALUES ({blanks})"
    with database.cursor() as cursor:
        cursor.executemany(statement, values)


def hide(rule_set: RuleSet, key: Key) -> None:
    """Record that a piece is removed, whatever a parent set or a newer pack says."""
    model, identity = _locate(rule_set, key)
    marks = {"edited": True, "removed": True}
    model._default_manager.update_or_create(
        **identity, defaults=marks, create_defaults=marks | {"name": key[1], "source": "house"}
    )
    renew_revision(rule_set)


def forget(rule_set: RuleSet, key: Key) -> None:
    """Delete the set's own record of a piece, so that its parent's shows through."""
    model, identity = _locate(rule_set, key)
    model._default_manager.filter(**identity).delete()
    renew_revision(rule_set)


def record_of(rule_set: RuleSet, key: Key) -> Record:
    model, identity = _locate(rule_set, key)
    return model._default_manager.get(**identity)


def _locate(rule_set: RuleSet, key: Key) -> tuple[type[Record], dict[str, Any]]:
    kind, slug = key
    if kind == TABLE:
        return TableRecord, {"rule_set": rule_set, "slug": slug}
    return DefinitionRecord, {"rule_set": rule_set, "kind": kind, "slug": slug}


def renew_revision(rule_set: RuleSet) -> None:
    rule_set.revision = uuid4()
    rule_set.save(update_fields=["revision"])
