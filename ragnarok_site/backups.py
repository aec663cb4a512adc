"""Back up and restore the whole site. A backup is one SQLite file, whatever the site runs on."""

import shutil
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from django.apps import apps
from django.core.management import call_command
from django.db import DatabaseError, connection
from django.db.backends.base.base import BaseDatabaseWrapper

from campaigns.progress import Progress, unreported
from campaigns.transfer.saving import backup_path, scratch_for
from campaigns.writes.snapshots import snapshot
from leagues.news.delivery import hold_back_after_restore
from ragnarok_site.databases import (
    DataError,
    Schema,
    one_at_a_time,
    opened,
    replace_rows,
    sqlite_file,
)

_SQLITE_HEADER = b"SQLite format 3\0"
_PAGES_A_STEP = 1000


def has_database() -> bool:
    """Ask this before connecting, since connecting to SQLite creates its file."""
    return connection.vendor != "sqlite" or sqlite_file().exists()


@contextmanager
def written_whole(path: Path) -> Iterator[Path]:
    """A private scratch file that takes the path's place only once it is complete and on disk."""
    if not path.parent.is_dir():
        raise DataError(f"There is no folder {path.parent}.")
    with scratch_for(path) as scratch:
        yield scratch


def back_up(path: Path, progress: Progress = unreported) -> None:
    """Save the site as it stands at one instant. Play may go on meanwhile."""
    if not has_database() or not (schema := Schema(connection)).is_a_site:
        raise DataError(f"There is no site in {connection.settings_dict['NAME']} to back up.")
    with written_whole(path) as scratch:
        progress("Copying the site")
        if connection.vendor == "sqlite":
            with connection.cursor() as cursor:
                cursor.execute("VACUUM INTO %s", [str(scratch)])
            return
        schema.refuse_if_newer("The site's database")
        with opened(scratch) as copy:
            models = Schema(copy).migrate(like=schema)
            with snapshot():
                replace_rows(models, connection, copy, progress)


def back_up_before(event: str) -> Path:
    path = _place_before(event)
    back_up(path)
    return path


def _place_before(event: str) -> Path:
    return backup_path(event, ".sqlite3")


def restore(path: Path, *, overwrite: bool, progress: Progress = unreported) -> Path | None:
    """Make the site what the backup holds. Returns where the site that it replaced is kept."""
    with _checked_copy(path, progress) as backup, one_at_a_time():
        hold_back_after_restore(backup.alias)
        kept = None
        if _holds_anything():
            if not overwrite:
                raise DataError(
                    f"There is already a site in {connection.settings_dict['NAME']}, so nothing "
                    "was restored. Add --overwrite to replace it."
                )
            progress("Keeping a copy of the present site")
            kept = _keep_present_site()
        if connection.vendor == "sqlite":
            connection.close()
            backup.ensure_connection()
            with closing(sqlite3.connect(sqlite_file(), timeout=20)) as site:
                _copy_pages(backup.connection, site, progress)
        else:
            progress("Preparing the database")
            call_command("migrate", interactive=False, verbosity=0)
            replace_rows(apps, backup, connection, progress)
    return kept


def _copy_pages(source: sqlite3.Connection, target: sqlite3.Connection, progress: Progress) -> None:
    """SQLite keeps the target in one transaction throughout, so it changes whole or not at all."""

    def report(status: int, remaining: int, total: int) -> None:
        progress("Restoring the site", total - remaining, total)

    source.backup(target, pages=_PAGES_A_STEP, progress=report)


def _holds_anything() -> bool:
    if connection.vendor == "sqlite":
        return has_database() and sqlite_file().stat().st_size > 0
    return bool(connection.introspection.table_names())


def _keep_present_site() -> Path:
    path = _place_before("restore")
    try:
        back_up(path)
    except (DatabaseError, DataError):
        if connection.vendor != "sqlite":
            raise
        # A file too damaged to back up is the usual reason to restore. It is set aside as it is.
        connection.close()
        for suffix in ("", "-wal", "-shm"):
            if (part := Path(f"{sqlite_file()}{suffix}")).exists():
                shutil.move(part, f"{path}{suffix}")
    return path


@contextmanager
def _checked_copy(path: Path, progress: Progress) -> Iterator[BaseDatabaseWrapper]:
    """A sound copy of the backup, migrated to this version. The backup itself is only read."""
    with path.open("rb") as file:
        if file.read(len(_SQLITE_HEADER)) != _SQLITE_HEADER:
            raise DataError(f"{path} is not a backup. For one campaign, use import_campaign.")
    progress("Checking the backup")
    with TemporaryDirectory(prefix="ragnarok-") as folder:
        scratch = Path(shutil.copyfile(path, Path(folder) / "backup"))
        # A site's own file, copied by hand, has its latest changes in this one beside it.
        if (log := Path(f"{path}-wal")).exists():
            shutil.copyfile(log, f"{scratch}-wal")
        with opened(scratch) as copy:
            try:
                _check_and_migrate(copy, str(path))
            except (DatabaseError, UnicodeError) as error:
                raise DataError(f"{path} is damaged: {error}") from error
            yield copy


def _check_and_migrate(copy: BaseDatabaseWrapper, name: str) -> None:
    with copy.cursor() as cursor:
        cursor.execute("PRAGMA integrity_check(1)")
        if (verdict := cursor.fetchone()[0]) != "ok":
            raise DatabaseError(verdict)
    schema = Schema(copy)
    if not schema.is_a_site:
        raise DataError(f"{name} is a SQLite database, but not a backup of this app.")
    schema.refuse_if_newer(name)
    for model in schema.migrate().get_models():
        # Fails if a table or a column is missing.
        model._base_manager.using(copy.alias).first()
    copy.check_constraints()
