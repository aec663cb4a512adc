import sys
from contextlib import AbstractContextManager
from pathlib import Path
from typing import Any, TextIO

from django.core.management.base import BaseCommand, CommandError
from django.db import DatabaseError

from campaigns.models import Campaign
from campaigns.progress import Progress
from campaigns.writes.refusals import Refusal
from ragnarok_site.databases import DataError, sqlite_file
from ragnarok_site.management.progress import shown_on
from ragnarok_site.preparing import prepare_site
from tables.engine.pack import PackError


class PlainCommand(BaseCommand):
    """A command that reports trouble with files or the database in one line."""

    requires_system_checks = ()
    _progress_stream: TextIO | None = None

    def showing_progress(self) -> AbstractContextManager[Progress]:
        return shown_on(self._progress_stream)

    def prepare(self) -> None:
        """Runs before `handle`."""

    def execute(self, *args: Any, **options: Any) -> str | None:
        is_quiet = options.get("json") or options.get("verbosity") == 0
        self._progress_stream = None if is_quiet else options.get("stderr") or sys.stderr
        try:
            self.prepare()
            return super().execute(*args, **options)
        except (DataError, Refusal) as error:
            raise CommandError(_one_line(error)) from error
        except DatabaseError as error:
            raise CommandError(f"The site's data cannot be used: {_one_line(error)}") from error
        except OSError as error:
            where = f"{error.filename}: " if error.filename else ""
            raise CommandError(f"{where}{error.strerror or error}.") from error


class SiteCommand(PlainCommand):
    """A command that needs the site, and so first brings it up to date."""

    def prepare(self) -> None:
        try:
            with self.showing_progress() as progress:
                prepare_site(progress)
        except PackError as error:
            raise CommandError(f"A rule pack is broken, so none was loaded. {error}") from error


def find_campaign(typed_id: str) -> Campaign:
    campaigns = {str(campaign.pk): campaign for campaign in Campaign.objects.all()}
    campaign = campaigns.get(typed_id.lower())
    if campaign is None:
        known = ", ".join(f"{key} ({each})" for key, each in campaigns.items()) or "none"
        raise CommandError(f"No campaign has the id “{typed_id}”. The site has: {known}.")
    return campaign


def refuse_to_replace(path: Path, *, overwrite: bool) -> None:
    if path.resolve() == sqlite_file().resolve():
        raise CommandError(f"{path} is the site's own database. Choose another name.")
    if path.exists() and not path.is_file():
        raise CommandError(f"{path} is not a file. Give the name of one.")
    if path.exists() and path.stat().st_size and not overwrite:
        raise CommandError(f"{path} already exists. Add --overwrite to replace it.")


def _one_line(error: Exception) -> str:
    return " ".join(str(error).split())
