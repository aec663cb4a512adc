"""Read the database as it stands at one instant, while play goes on."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any
from uuid import UUID

from django.db import connection, transaction

from campaigns.models import Campaign
from campaigns.writes.unit_of_work import lock_campaign


@contextmanager
def snapshot() -> Iterator[None]:
    """A transaction for reading only. It waits for no writer, and no writer waits for it."""
    if connection.vendor != "sqlite":
        with transaction.atomic(durable=True):
            with connection.cursor() as cursor:
                cursor.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ READ ONLY")
            yield
        return
    # The site's transactions begin by taking the write lock. Connecting sets that mode.
    database: Any = connection
    database.close_if_health_check_failed()
    database.ensure_connection()
    usual_mode, database.transaction_mode = database.transaction_mode, "DEFERRED"
    try:
        with transaction.atomic(durable=True):
            yield
    finally:
        database.transaction_mode = usual_mode


@contextmanager
def campaign_snapshot(campaign_id: UUID) -> Iterator[Campaign]:
    """The campaign, whose rows and history are of one instant for as long as the block lasts."""
    if connection.in_atomic_block:
        # A writer is reading its own work, and only the lock can keep that still.
        yield lock_campaign(campaign_id)
        return
    with snapshot():
        yield Campaign.objects.select_related("rule_set__parent").get(pk=campaign_id)
