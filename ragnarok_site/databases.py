"""Work on a whole database, SQLite or PostgreSQL: its lock, its schema, and copying its rows."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from itertools import islice
from pathlib import Path
from typing import Any
from uuid import uuid4

from django.apps.registry import Apps
from django.core.management.color import no_style
from django.db import Error, connection, connections, transaction
from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.migrations.executor import MigrationExecutor
from django.db.utils import ConnectionHandler
from filelock import FileLock

from campaigns.progress import Progress, counting, unreported
from ragnarok_site.models import Secret

# PostgreSQL names an advisory lock by any number that its users agree on.
_LOCK_NUMBER = int.from_bytes(b"ragnarok")
_ROWS_A_BATCH = 500
# In bytes. One action changes a few dozen of SQLite's pages.
_ROOM_FOR_AN_ACTION = 256 * 2**10


class DataError(Exception):
    """A database or a backup that cannot be used, worded for the host."""


def sqlite_file() -> Path:
    return Path(connection.settings_dict["NAME"])


@contextmanager
def one_at_a_time() -> Iterator[None]:
    """Keep out other processes, on any host, that would set up or replace the same database."""
    if connection.vendor == "sqlite":
        sqlite_file().parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        with FileLock(f"{sqlite_file()}.lock"):
            yield
        return
    with connection.cursor() as cursor:
        cursor.execute("SELECT pg_advisory_lock(%s)", [_LOCK_NUMBER])
        try:
            yield
        finally:
            cursor.execute("SELECT pg_advisory_unlock(%s)", [_LOCK_NUMBER])


class Schema:
    """How far a database has been migrated."""

    def __init__(self, database: BaseDatabaseWrapper) -> None:
        self._executor = MigrationExecutor(database)
        self._loader = self._executor.loader
        self.applied = set(self._loader.applied_migrations)

    @property
    def is_a_site(self) -> bool:
        return any(app == "campaigns" for app, _ in self.applied)

    @property
    def is_behind(self) -> bool:
        return bool(self._executor.migration_plan(self._loader.graph.leaf_nodes()))

    def refuse_if_newer(self, what: str) -> None:
        known = self._loader.disk_migrations
        replaced = {key for migration in known.values() for key in migration.replaces}
        if unknown := sorted(self.applied - known.keys() - replaced):
            raise DataError(
                f"{what} is from a newer version of the app ({'.'.join(unknown[0])}). "
                "Upgrade the app first."
            )

    def migrate(self, like: "Schema | None" = None) -> Apps:
        """Migrate as far as another database, or all the way. Returns the models at that point."""
        graph = self._loader.graph
        wanted = like.applied & graph.nodes.keys() if like else set(graph.nodes)
        last = [
            key for key in wanted if not any(c.key in wanted for c in graph.node_map[key].children)
        ]
        return self._executor.migrate(sorted(last)).apps


@contextmanager
def opened(path: Path) -> Iterator[BaseDatabaseWrapper]:
    """A scratch SQLite file as a further database, for as long as the block lasts."""
    options = {"init_command": "PRAGMA synchronous=OFF"}
    file = {"ENGINE": "django.db.backends.sqlite3", "NAME": path, "OPTIONS": options}
    database = ConnectionHandler({"default": file}).create_connection("default")
    database.alias = str(path)
    connections[database.alias] = database
    try:
        yield database
    finally:
        database.close()
        del connections[database.alias]


def replace_rows(
    apps: Apps,
    source: BaseDatabaseWrapper,
    target: BaseDatabaseWrapper,
    progress: Progress = unreported,
) -> None:
    """In one transaction, make the target's rows the source's. Both have the schema of `apps`."""
    models = [m for m in apps.get_models(include_auto_created=True) if not m._meta.proxy]
    quote = target.ops.quote_name
    with transaction.atomic(target.alias), target.cursor() as cursor:
        for statement in target.ops.sql_flush(no_style(), [m._meta.db_table for m in models]):
            cursor.execute(statement)
        for model in counting(models, len(models), "Copying the tables", progress):
            fields = model._meta.local_concrete_fields
            # Plain SQL, because saving a model would stamp it with new times.
            insert = (
                f"INSERT INTO {quote(model._meta.db_table)} "
                f"({', '.join(quote(str(field.column)) for field in fields)}) "
                f"VALUES ({', '.join(['%s'] * len(fields))})"
            )
            rows = model._base_manager.using(source.alias).order_by()
            prepared = (
                [field.get_db_prep_save(v, target) for field, v in zip(fields, row, strict=True)]
                for row in rows.values_list(*(field.attname for field in fields)).iterator()
            )
            while batch := list(islice(prepared, _ROWS_A_BATCH)):
                cursor.executemany(insert, batch)
        for statement in target.ops.sequence_reset_sql(no_style(), models):
            cursor.execute(statement)


@contextmanager
def waiting_at_most(seconds: float) -> Iterator[None]:
    """Within the block, a query that waits longer than this for a lock fails."""
    milliseconds = int(seconds * 1000)
    if connection.vendor == "sqlite":
        usual = int(connection.settings_dict["OPTIONS"]["timeout"] * 1000)
        limit, reset = f"PRAGMA busy_timeout={milliseconds}", f"PRAGMA busy_timeout={usual}"
    else:
        limit, reset = f"SET lock_timeout = {milliseconds}", "RESET lock_timeout"
    limited = None

    # At the first query, so that a request which needs no database works without one.
    def limit_first(execute: Callable[..., Any], *query: Any) -> Any:
        nonlocal limited
        if limited is not connection.connection:
            limited = connection.connection
            _set_on_connection(limit)
        return execute(*query)

    try:
        with connection.execute_wrapper(limit_first):
            yield
    finally:
        if limited is not None and limited is connection.connection:
            # A connection that has broken meanwhile is replaced, and its limit goes with it.
            with suppress(Error):
                _set_on_connection(reset)


def _set_on_connection(statement: str) -> None:
    with connection.wrap_database_errors:
        connection.connection.execute(statement)


def rehearse_a_write() -> None:
    """Raise what a real write would raise now, and keep nothing."""
    with transaction.atomic(), connection.cursor() as cursor:
        if connection.vendor == "sqlite":
            # With no cache to hold it, the row has to go to the disk even though it is not kept.
            (usual_size,) = cursor.execute("PRAGMA cache_size").fetchone()
            cursor.execute("PRAGMA cache_size=1")
            try:
                Secret.objects.create(name=uuid4().hex, value="-" * _ROOM_FOR_AN_ACTION)
            finally:
                _set_on_connection(f"PRAGMA cache_size={usual_size}")
        else:
            Secret.objects.create(name=uuid4().hex)
        transaction.set_rollback(True)
