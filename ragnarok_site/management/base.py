from typing import Any

from django.core.management.base import BaseCommand, CommandError
from django.db import DatabaseError

from ragnarok_site.preparing import prepare_site
from tables.engine.pack import PackError


class SiteCommand(BaseCommand):
    """A command that needs the site, and so first brings it up to date."""

    requires_system_checks = ()

    def execute(self, *args: Any, **options: Any) -> str | None:
        try:
            prepare_site()
        except PackError as error:
            raise CommandError(f"A rule pack is broken, so none was loaded. {error}") from error
        except (OSError, DatabaseError) as error:
            reason = " ".join(str(error).split())
            raise CommandError(f"The site's data cannot be opened: {reason}") from error
        return super().execute(*args, **options)
