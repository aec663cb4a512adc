"""Between the server and Django: a request is given a thread only once all of it has arrived.

Waiting for a slow phone then costs a coroutine, and nobody else waits with it. Django's own ASGI
handler does that too, but it starts a thread and a database connection for every request.
"""

import asyncio
import sys
import time
from collections.abc import Awaitable, Callable, Mapping
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from http import HTTPStatus
from tempfile import SpooledTemporaryFile
from typing import IO, Any
from urllib.parse import unquote_to_bytes
from wsgiref.types import WSGIApplication, WSGIEnvironment

from django.conf import settings

Scope = Mapping[str, Any]
Receive = Callable[[], Awaitable[Mapping[str, Any]]]
Send = Callable[[Mapping[str, Any]], Awaitable[None]]

# Less than the 20 seconds after which a page gives up, so that the player is told why.
LONGEST_SILENCE_SECONDS = 15
SLOWEST_BYTES_A_SECOND = 500
READING_METHODS = ("GET", "HEAD", "OPTIONS")
# In a request's META: when it began to wait for a thread, by `time.monotonic`.
QUEUED_AT = "ragnarok.queued_at"
_MOST_BYTES_IN_MEMORY = 256 * 2**10


@dataclass
class Reply:
    status: int = HTTPStatus.OK
    headers: list[tuple[str, str]] = field(default_factory=list)
    body: bytes = b""


class Gateway:
    """An ASGI application that runs a WSGI one."""

    def __init__(self, application: WSGIApplication, threads: int) -> None:
        self._application = application
        # Apart, so that writes which wait for the database never use up the readers' threads.
        self._readers = ThreadPoolExecutor(threads, "reader")
        self._writers = ThreadPoolExecutor(threads, "writer")

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        reply = await self._reply_to(scope, receive)
        headers = [
            (name.encode("latin-1"), value.strip().encode("latin-1"))
            for name, value in reply.headers
        ]
        await send({"type": "http.response.start", "status": reply.status, "headers": headers})
        await send({"type": "http.response.body", "body": reply.body})

    async def _reply_to(self, scope: Scope, receive: Receive) -> Reply:
        environ = _environ(scope)
        with SpooledTemporaryFile(_MOST_BYTES_IN_MEMORY) as body:
            try:
                await _receive_body(environ, receive, body)
            except TimeoutError:
                return _refusal(HTTPStatus.REQUEST_TIMEOUT, "The form stopped arriving")
            except EOFError:
                return _refusal(HTTPStatus.BAD_REQUEST, "Only part of the form arrived")
            except OSError:
                return _refusal(HTTPStatus.SERVICE_UNAVAILABLE, "The site has no room for the file")
            environ["wsgi.input"] = body
            environ[QUEUED_AT] = time.monotonic()
            threads = self._readers if scope["method"] in READING_METHODS else self._writers
            return await asyncio.get_running_loop().run_in_executor(threads, self._run, environ)

    def _run(self, environ: WSGIEnvironment) -> Reply:
        reply = Reply()

        def start_response(status: str, headers: list[tuple[str, str]], *_: Any) -> Any:
            reply.status, reply.headers = int(status[:3]), headers

        parts = self._application(environ, start_response)
        try:
            reply.body = b"".join(parts)
        finally:
            # Django ends the request here, which must happen on the thread that ran it.
            if hasattr(parts, "close"):
                parts.close()
        return reply


async def _receive_body(environ: WSGIEnvironment, receive: Receive, body: IO[bytes]) -> None:
    """Raises `TimeoutError` if the body stalls or trickles, and `EOFError` if it is cut short.

    One over the site's limit is left unread, for Django to refuse by its length.
    """
    most = settings.MOST_REQUEST_MEGABYTES * 2**20
    claimed = int(environ.get("CONTENT_LENGTH", 0))
    if claimed > most:
        return
    started = time.monotonic()
    # HTTP/1 announces a body in the headers. HTTP/2 need not.
    has_more = claimed > 0 or environ["REQUEST_METHOD"] not in READING_METHODS
    while has_more and body.tell() <= most:
        seconds_ahead = body.tell() / SLOWEST_BYTES_A_SECOND - (time.monotonic() - started)
        async with asyncio.timeout(LONGEST_SILENCE_SECONDS + min(seconds_ahead, 0)):
            message = await receive()
        if message["type"] == "http.disconnect":
            raise EOFError
        body.write(message.get("body", b""))
        has_more = message.get("more_body", False)
    if body.tell() < claimed:
        raise EOFError
    environ["CONTENT_LENGTH"] = str(body.tell())
    body.seek(0)


def _refusal(status: HTTPStatus, cause: str) -> Reply:
    headers = [("Content-Type", "text/plain; charset=utf-8"), ("Connection", "close")]
    if status == HTTPStatus.SERVICE_UNAVAILABLE:
        headers.append(("Retry-After", "60"))
    return Reply(status.value, headers, f"{cause}, so nothing was changed. Send it again.".encode())


def _environ(scope: Scope) -> WSGIEnvironment:
    environ: WSGIEnvironment = {
        "REQUEST_METHOD": scope["method"],
        "SCRIPT_NAME": "",
        "PATH_INFO": unquote_to_bytes(scope["raw_path"]).decode("latin-1"),
        "QUERY_STRING": scope["query_string"].decode("latin-1"),
        "SERVER_NAME": scope["server"][0],
        "SERVER_PORT": str(scope["server"][1]),
        "SERVER_PROTOCOL": f"HTTP/{scope['http_version']}",
        "REMOTE_ADDR": scope["client"][0],
        "wsgi.version": (1, 0),
        "wsgi.url_scheme": scope["scheme"],
        "wsgi.errors": sys.stderr,
        "wsgi.multithread": True,
        "wsgi.multiprocess": True,
        "wsgi.run_once": False,
    }
    for raw_name, raw_value in scope["headers"]:
        # Otherwise a visitor's X_Forwarded_For would pass for the proxy's X-Forwarded-For.
        if b"_" in raw_name:
            continue
        name = raw_name.decode("latin-1").upper().replace("-", "_")
        value = raw_value.decode("latin-1")
        if name in ("CONTENT_LENGTH", "CONTENT_TYPE"):
            environ[name] = value
        elif (key := f"HTTP_{name}") in environ:
            environ[key] += ("; " if name == "COOKIE" else ",") + value
        else:
            environ[key] = value
    return environ
