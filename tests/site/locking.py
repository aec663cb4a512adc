"""Another writer, on a connection of its own."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from threading import Event

from django.db import connection, transaction

from campaigns.writes.unit_of_work import lock_campaign
from ragnarok_site.databases import waiting_at_most
from tests.people.racing import at_once
from tests.site.serving import PATIENCE


@contextmanager
def locked(campaign_id):
    """Someone else holds the campaign's lock, which on SQLite is the whole site's."""
    is_held, is_done = Event(), Event()

    def hold():
        try:
            with transaction.atomic():
                lock_campaign(campaign_id)
                is_held.set()
                is_done.wait(PATIENCE)
        finally:
            connection.close()

    with ThreadPoolExecutor(1) as pool:
        holder = pool.submit(hold)
        try:
            assert is_held.wait(PATIENCE)
            yield
            assert not holder.done(), "The block waited for the lock."
        finally:
            is_done.set()


def meanwhile(write):
    """Someone else writes now, and fails if a lock is in their way."""

    def without_waiting():
        with waiting_at_most(0.05):
            write()

    at_once(without_waiting)
