from pathlib import Path
from typing import Any

from django.core.management.base import CommandParser

from ragnarok_site.backups import back_up
from ragnarok_site.management.base import PlainCommand, refuse_to_replace


class Command(PlainCommand):
    help = "Save the whole site in one file. The site may be running."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path)
        parser.add_argument("--overwrite", action="store_true", help="Replace an existing file.")

    def handle(self, *args: Any, file: Path, overwrite: bool, **options: Any) -> None:
        refuse_to_replace(file, overwrite=overwrite)
        with self.showing_progress() as progress:
            back_up(file, progress)
        self.stdout.write(f"Saved the site in {file}. It holds the accounts, so keep it private.")
