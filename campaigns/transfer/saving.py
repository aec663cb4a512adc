"""Files that the site keeps for its host, in `backups/` in the data folder."""

import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from django.conf import settings
from django.utils import timezone


def backup_path(event: str, suffix: str) -> Path:
    """A new name for what is saved before the event."""
    folder: Path = settings.DATA_DIR / "backups"
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    return folder / f"before-{event}-{timezone.localtime():%Y%m%d-%H%M%S-%f}{suffix}"


@contextmanager
def scratch_for(path: Path) -> Iterator[Path]:
    """A private scratch file that takes the path's place only once it is complete and on disk."""
    with TemporaryDirectory(dir=path.parent, prefix=".unfinished-") as folder:
        scratch = Path(folder) / "unfinished"
        scratch.touch(mode=0o600)
        yield scratch
        with scratch.open("r+b") as file:
            os.fsync(file)
        scratch.replace(path)
    _sync_folder(path.parent)


def _sync_folder(folder: Path) -> None:
    """Until this, a crash could lose the file's name. Windows and some shares cannot do it."""
    with suppress(OSError):
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)
