"""Queries whose SQL is written once.

Django spends several times longer building and compiling a small query than the database spends
running it. That matters only for the few that every request makes, so keep this for those. It
remembers SQL, never rows.
"""

from collections.abc import Callable
from copy import copy
from functools import lru_cache, wraps
from typing import Any, Protocol, TypeVar
from uuid import UUID

from django.db import DEFAULT_DB_ALIAS, connections
from django.db.models import Expression, QuerySet, UUIDField
from django.db.models.sql.compiler import SQLCompiler

Row = TypeVar("Row")
_UUID_FIELD: "UUIDField[Any, Any]" = UUIDField()


class Prepared(Protocol[Row]):
    def __call__(self, *shape: object, **values: UUID | int | str) -> list[Row]: ...


class _Slot(Expression):
    """Stands in a query for a value that each call gives."""

    def __init__(self, name: str) -> None:
        super().__init__()
        self.name = name

    def as_sql(self, compiler: SQLCompiler, connection: Any) -> tuple[str, tuple[Any, ...]]:
        return "%s", (self,)


def prepared(build: Callable[..., QuerySet[Any, Row]]) -> Prepared[Row]:
    """Turn a function that makes a queryset into one that returns its rows.

    Arguments by position decide the query's shape, such as its model. Those by keyword are values,
    which `build` may only compare a field with: it sees a stand-in for each.
    """

    @lru_cache(maxsize=256)
    def compile_once(vendor: str, shape: tuple[object, ...], names: tuple[str, ...]) -> Any:
        queryset = build(*shape, **{name: _Slot(name) for name in names})
        compiler = queryset.all().query.get_compiler(DEFAULT_DB_ALIAS)
        return queryset, compiler, *compiler.as_sql()

    @wraps(build)
    def run(*shape: object, **values: UUID | int | str) -> list[Row]:
        connection = connections[DEFAULT_DB_ALIAS]
        queryset, compiled, sql, blanks = compile_once(connection.vendor, shape, tuple(values))
        parameters = []
        for each in blanks:
            value = values[each.name] if isinstance(each, _Slot) else each
            if isinstance(value, UUID):
                value = _UUID_FIELD.get_db_prep_value(value, connection)
            parameters.append(value)
        # Copies, because threads share what is cached, and each has a connection of its own.
        compiler, rows = copy(compiled), queryset.all()
        compiler.connection = connection
        compiler.as_sql = lambda: (sql, parameters)
        rows.query.get_compiler = lambda *_, **__: compiler
        return list(rows)

    return run


def first(rows: list[Row]) -> Row | None:
    return rows[0] if rows else None
