"""The thread in each worker that empties the outbox. With nothing queued, it sleeps until woken."""

import logging
import threading

from django.db import connection
from django.utils import timezone

from leagues.news.delivery import send_due

logger = logging.getLogger(__name__)

_AFTER_AN_ERROR_SECONDS = 30.0
# A laptop's timers stop while its lid is shut, so a long wait is taken in steps.
_LONGEST_WAIT_SECONDS = 60.0
_has_work = threading.Event()


def start() -> None:
    """Only `serve` calls this, so no other command sends anything."""
    threading.Thread(target=_run, name="courier", daemon=True).start()


def wake() -> None:
    _has_work.set()


def _run() -> None:
    while True:
        _has_work.clear()
        _has_work.wait(_do_the_round())


def _do_the_round() -> float | None:
    """Returns how many seconds to sleep, or None for as long as it takes."""
    try:
        next_due = send_due()
    except Exception:
        logger.exception("The Discord outbox could not be sent, and will be tried again")
        return _AFTER_AN_ERROR_SECONDS
    finally:
        connection.close()
    if next_due is None:
        return None
    return min((next_due - timezone.now()).total_seconds(), _LONGEST_WAIT_SECONDS)
