"""The real command and the real server, as processes of their own, on loopback."""

import http.client
import os
import signal
import socket
import subprocess
import sys
import time
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryFile
from urllib.parse import urlencode, urlsplit

import pytest
from django.conf import settings
from django.db import connection

from tests.crawling import Markup

MANAGE = str(Path(__file__).parents[2] / "manage.py")
# As on Windows and macOS, where a worker starts afresh.
SPAWNING = (
    "-c",
    "import multiprocessing as m, ragnarok_site.cli as c; m.set_start_method('spawn'); c.main()",
)
PATIENCE = 60
CSRF_TOKEN = "t" * 32

needs_signals = pytest.mark.skipif(sys.platform == "win32", reason="Uses POSIX process groups.")


def database_url(name=None):
    """The address of the tests' own database, or of another beside it."""
    name = name or connection.settings_dict["NAME"]
    if connection.vendor == "sqlite":
        return f"sqlite:///{name}"
    return urlsplit(os.environ["DATABASE_URL"])._replace(path=f"/{name}").geturl()


def environment(**variables):
    inherited = {k: v for k, v in os.environ.items() if not k.startswith("DJANGO_")}
    return inherited | {"PYTHONUTF8": "1"} | {name: str(v) for name, v in variables.items()}


def ragnarok(*arguments, **variables):
    return subprocess.run(
        [sys.executable, MANAGE, *map(str, arguments)],
        env=environment(**variables),
        capture_output=True,
        encoding="utf-8",
        timeout=PATIENCE,
    )


def wait_until(condition):
    deadline = time.monotonic() + PATIENCE
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.05)


@dataclass
class Answer:
    status: int
    headers: http.client.HTTPMessage
    text: str


class Server:
    """`serve` with two workers, on the tests' own database."""

    def __init__(self, *arguments, program=(MANAGE,), port=None, **variables):
        with socket.socket() as probe:
            probe.bind(("127.0.0.1", 0))
            self.port = port or probe.getsockname()[1]
        self._output = TemporaryFile("a+", encoding="utf-8")  # noqa: SIM115
        self.process = subprocess.Popen(
            [sys.executable, *program, "serve", f"--port={self.port}", "--workers=2", *arguments],
            env=environment(**{"DATABASE_URL": database_url()} | variables),
            cwd=Path(MANAGE).parent,
            stdout=self._output,
            stderr=subprocess.STDOUT,
            start_new_session=True,
        )

    def __enter__(self):
        try:
            wait_until(lambda: self.process.poll() is not None or self.answers())
            assert self.process.poll() is None, self.output
        except BaseException:
            self.__exit__()
            raise
        return self

    def __exit__(self, *_):
        self.kill()
        self._output.close()

    def kill(self):
        """End the server and its workers at once, as a power cut would."""
        if sys.platform == "win32":
            self.process.kill()
        elif self.process.returncode is None or self.answers():
            os.killpg(self.process.pid, signal.SIGKILL)
        self.process.wait()

    @property
    def output(self):
        self._output.seek(0)
        return self._output.read()

    def answers(self):
        try:
            self.request("GET", "/health/")
        except (OSError, http.client.HTTPException):
            return False
        return True

    def request(self, method, url, body=None, **headers):
        link = http.client.HTTPConnection("127.0.0.1", self.port, timeout=PATIENCE)
        try:
            link.request(method, url, body, {k.replace("_", "-"): v for k, v in headers.items()})
            response = link.getresponse()
            return Answer(response.status, response.headers, response.read().decode())
        finally:
            link.close()


class Device:
    """A person's browser, signed in."""

    def __init__(self, server, person):
        self.server = server
        self.client = person.client
        session = self.client.cookies[settings.SESSION_COOKIE_NAME].value
        self.cookie = f"sessionid={session}; csrftoken={CSRF_TOKEN}"

    def open(self, url):
        answer = self.server.request("GET", url, Cookie=self.cookie)
        assert answer.status == 200, answer.text
        return Markup(url, answer.text)

    def send(self, form):
        """Without JavaScript, so an action that is done is answered by a redirect."""
        body = urlencode(form.with_fields(csrfmiddlewaretoken=CSRF_TOKEN).fields)
        kind = "application/x-www-form-urlencoded"
        return self.server.request("POST", form.url, body, Cookie=self.cookie, Content_Type=kind)
