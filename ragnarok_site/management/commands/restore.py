from pathlib import Path
from typing import Any

from django.core.management.base import CommandParser

from ragnarok_site.backups import restore
from ragnarok_site.management.base import PlainCommand


class Command(PlainCommand):
    help = "Check a backup, and make it the site."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path)
        parser.add_argument("--overwrite", action="store_true", help="Replace an existing site.")

    def handle(self, *args: Any, file: Path, overwrite: bool, **options: Any) -> None:
        with self.showing_progress() as progress:
            kept = restore(file, overwrite=overwrite, progress=progress)
        self.stdout.write(f"Restored the site from {file}.")
        if kept:
            self.stdout.write(
                f"What was there is kept in {kept}. If the site is running, restart it."
            )
