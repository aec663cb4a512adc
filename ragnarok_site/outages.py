"""What a visitor is told while the database is busy, full or gone."""

import errno
import logging
import sqlite3
import time
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from http import HTTPStatus

from django.db import Error, InterfaceError, OperationalError
from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string
from django.utils.cache import add_never_cache_headers

from ragnarok_site.databases import waiting_at_most
from ragnarok_site.gateway import QUEUED_AT, READING_METHODS

logger = logging.getLogger(__name__)

# How long a request waits for a lock. A page gives up on its request after 20 seconds.
WRITE_PATIENCE_SECONDS = 10.0
READ_PATIENCE_SECONDS = 2.0
_LEAST_PATIENCE_SECONDS = 0.25


@dataclass(frozen=True)
class Outage:
    # As `/health/` puts it.
    name: str
    heading: str
    advice: str
    retry_seconds: int


_TELL_THE_HOST = "Tell whoever hosts it, and then try again."
BUSY = Outage("busy", "The site is busy", "Try again in a moment.", 5)
FULL = Outage("full", "The site has run out of room", _TELL_THE_HOST, 60)
UNWRITABLE = Outage("cannot write", "The site cannot write to its disk", _TELL_THE_HOST, 60)
GONE = Outage("no database", "The site cannot reach its database", _TELL_THE_HOST, 30)

_BY_SQLITE_CODE = {
    sqlite3.SQLITE_BUSY: BUSY,
    sqlite3.SQLITE_LOCKED: BUSY,
    sqlite3.SQLITE_FULL: FULL,
    sqlite3.SQLITE_IOERR: UNWRITABLE,
    sqlite3.SQLITE_READONLY: UNWRITABLE,
    sqlite3.SQLITE_CANTOPEN: GONE,
}
_BY_POSTGRESQL_STATE = {
    "55P03": BUSY,  # lock_not_available
    "40P01": BUSY,  # deadlock_detected
    "57014": BUSY,  # query_canceled, as by a host's statement_timeout
    "53100": FULL,  # disk_full
    "25006": UNWRITABLE,  # read_only_sql_transaction
    "57P01": GONE,  # admin_shutdown
    "57P02": GONE,  # crash_shutdown
}


def outage_behind(error: BaseException | None) -> Outage | None:
    """The outage that caused the error, or None if the fault is the code's."""
    # Rolling back after an outage can fail too, and hide it.
    for cause in _causes(error):
        if isinstance(cause, OSError) and cause.errno in (errno.ENOSPC, errno.EDQUOT):
            return FULL
        if not isinstance(cause, Error):
            continue
        from_driver = cause.__cause__
        if code := getattr(from_driver, "sqlite_errorcode", None):
            # The low byte is the kind of error, and the rest is detail.
            outage = _BY_SQLITE_CODE.get(code & 0xFF)
        elif state := getattr(from_driver, "sqlstate", None):
            outage = _BY_POSTGRESQL_STATE.get(state)
        else:
            # With no code, there was no database to give one.
            outage = GONE if isinstance(cause, OperationalError | InterfaceError) else None
        if outage:
            return outage
    return None


def _causes(error: BaseException | None) -> Iterator[BaseException]:
    while error is not None:
        yield error
        error = error.__context__


def answer_outage(request: HttpRequest, error: BaseException | None) -> HttpResponse | None:
    """A 503 that needs no database, if an outage caused the error."""
    outage = outage_behind(error)
    if outage is None:
        return None
    logger.error("%s: %s", outage.heading, error)
    if request.headers.get("HX-Request"):
        # The page stays as it is, with what was typed, and shows this beside Retry.
        message = f"{outage.heading}. {outage.advice} Nothing is done twice."
        response = HttpResponse(message, content_type="text/plain; charset=utf-8")
    else:
        context = {"outage": outage, **_form_to_send_again(request)}
        response = HttpResponse(render_to_string("503.html", context))
    response.status_code = HTTPStatus.SERVICE_UNAVAILABLE
    response["Retry-After"] = outage.retry_seconds
    add_never_cache_headers(response)
    return response


def _form_to_send_again(request: HttpRequest) -> dict[str, object]:
    """The CSRF token is the one that was sent: a fresh one would vouch for a forged form."""
    kept: list[tuple[str, str]] = []
    passwords: list[tuple[str, str]] = []
    files: list[tuple[str, str | None]] = []
    # With a full disk, an upload may be what could not be read.
    with suppress(OSError):
        for name, values in request.POST.lists():
            if name in _PASSWORD_LABELS:
                passwords.append((name, _PASSWORD_LABELS[name]))
            else:
                kept += [(name, value) for value in values]
        files = [(name, request.FILES.getlist(name)[0].name) for name in request.FILES]
    return {"kept": kept, "passwords": passwords, "files": files}


# A password is never written into a page, so it is asked for again.
_PASSWORD_LABELS = {
    "password": "Password",
    "password1": "Password",
    "password2": "Password again",
    "old_password": "Old password",
    "new_password1": "New password",
    "new_password2": "New password again",
    "webhook": "Webhook address",
}


class OutageMiddleware:
    """Limit how long a request waits for a lock, and answer an outage with a 503."""

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        is_read = request.method in READING_METHODS
        patience = READ_PATIENCE_SECONDS if is_read else WRITE_PATIENCE_SECONDS
        # Time in the queue counts, or the tenth in line would wait for nine others to give up.
        if queued_at := request.META.get(QUEUED_AT):
            patience = max(patience - (time.monotonic() - queued_at), _LEAST_PATIENCE_SECONDS)
        with waiting_at_most(patience):
            return self.get_response(request)

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        return answer_outage(request, error)
