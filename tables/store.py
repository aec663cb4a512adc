"""Between rule records and the engine's frozen values."""

from collections.abc import Mapping
from functools import lru_cache
from uuid import UUID, uuid4

from tables.engine.rulebook import Rulebook
from tables.engine.schema import Definition, Row, Table
from tables.engine.vocabulary import VOCABULARIES
from tables.models import DefinitionRecord, RowRecord, RuleSet, TableRecord

_TABLE_FIELDS = [name for name in Table.model_fields if name != "rows"]
_DEFINITION_FIELDS = set(Definition.model_fields)


def site_rule_set(game: str) -> RuleSet:
    return RuleSet.objects.get(game=game, parent=None)


def rulebook(rule_set: RuleSet, options: Mapping[str, str | int] | None = None) -> Rulebook:
    """The rules in force: the set's own records over its parent's."""
    sets = [rule_set.parent, rule_set] if rule_set.parent else [rule_set]
    rules = _merged(rule_set.game, tuple((each.pk, each.revision) for each in sets))
    return Rulebook(rules.game, rules.tables, rules.definitions, options or {})


# Both caches are keyed by revision, so no process can serve rules that another has changed.
@lru_cache(maxsize=128)
def _merged(game: str, revisions: tuple[tuple[int, UUID], ...]) -> Rulebook:
    tables: dict[str, Table | None] = {}
    definitions: dict[tuple[str, str], Definition | None] = {}
    for rule_set_id, revision in revisions:
        own_tables, own_definitions = _layer(game, rule_set_id, revision)
        tables |= own_tables
        definitions |= own_definitions
    return Rulebook(
        game,
        {slug: table for slug, table in tables.items() if table},
        {key: definition for key, definition in definitions.items() if definition},
    )


@lru_cache(maxsize=128)
def _layer(
    game: str, rule_set_id: int, revision: UUID
) -> tuple[dict[str, Table | None], dict[tuple[str, str], Definition | None]]:
    """One set's own content, with None for what it removes."""
    tables = TableRecord.objects.filter(rule_set=rule_set_id).prefetch_related("rows")
    definitions = DefinitionRecord.objects.filter(rule_set=rule_set_id)
    return (
        {r.slug: None if r.removed else table_from(r) for r in tables},
        {(r.kind, r.slug): None if r.removed else definition_from(game, r) for r in definitions},
    )


def table_from(record: TableRecord) -> Table:
    rows = [{name: getattr(row, name) for name in Row.model_fields} for row in record.rows.all()]
    fields = {name: getattr(record, name) for name in _TABLE_FIELDS}
    return Table.model_validate({**fields, "rows": rows})


def definition_from(game: str, record: DefinitionRecord) -> Definition:
    fields = {name: getattr(record, name) for name in _DEFINITION_FIELDS}
    return VOCABULARIES[game].definitions[record.kind].model_validate({**record.data, **fields})


def save(
    rule_set: RuleSet, piece: Table | Definition, *, edited: bool = True, position: int = 10_000
) -> None:
    """Store one table or definition. Call it in a transaction, with the piece already checked."""
    fields = piece.model_dump(mode="json")
    marks = {"edited": edited, "removed": False} | ({} if edited else {"position": position})
    if isinstance(piece, Table):
        rows = fields.pop("rows")
        table, _ = TableRecord.objects.update_or_create(
            rule_set=rule_set,
            slug=piece.slug,
            defaults=fields | marks,
            create_defaults=fields | marks | {"position": position},
        )
        table.rows.all().delete()
        RowRecord.objects.bulk_create(RowRecord(table=table, **row) for row in rows)
    else:
        common = {name: fields.pop(name) for name in _DEFINITION_FIELDS} | {"data": fields}
        DefinitionRecord.objects.update_or_create(
            rule_set=rule_set,
            kind=piece.kind,
            slug=piece.slug,
            defaults=common | marks,
            create_defaults=common | marks | {"position": position},
        )
    renew_revision(rule_set)


def renew_revision(rule_set: RuleSet) -> None:
    rule_set.revision = uuid4()
    rule_set.save(update_fields=["revision"])
