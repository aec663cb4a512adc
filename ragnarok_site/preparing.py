"""Bring the data folder, the database and the rule packs up to date."""

import logging
import secrets
from functools import cache

from django.core.management import call_command
from django.db import connection

from campaigns.progress import Progress, unreported
from ragnarok_site import backups
from ragnarok_site.databases import Schema, one_at_a_time
from ragnarok_site.models import Secret
from tables.packs import load_packs

logger = logging.getLogger(__name__)


def prepare_site(progress: Progress = unreported) -> None:
    """A site that is up to date takes only a moment, and reports no progress."""
    with one_at_a_time():
        schema = Schema(connection)
        schema.refuse_if_newer("The site's database")
        if schema.is_behind:
            if schema.is_a_site and connection.vendor == "sqlite":
                path = backups.back_up_before("upgrade")
                logger.warning("Upgrading the database. As it was, it is kept in %s", path)
            progress("Preparing the database")
            call_command("migrate", interactive=False, verbosity=0)
            progress("Loading the rules")
        made_up = {"value": secrets.token_urlsafe(50)}
        Secret.objects.get_or_create(name=Secret.Name.KEY, defaults=made_up)
        load_packs()


@cache
def secret_key() -> str:
    """The key that the site made for itself, read once by each process."""
    # Django's own commands, such as `check --deploy`, may be the first that a site ever sees.
    if not connection.in_atomic_block and not _has_key():
        prepare_site()
    return Secret.objects.get(name=Secret.Name.KEY).value


def _has_key() -> bool:
    return (
        backups.has_database()
        and Secret._meta.db_table in connection.introspection.table_names()
        and Secret.objects.filter(name=Secret.Name.KEY).exists()
    )
