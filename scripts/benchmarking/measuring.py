"""Talk to a real server as a browser would, and time it."""

import gzip
import re
import socket
import subprocess
import sys
import time
from collections import defaultdict
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import dataclass, field
from http.client import HTTPConnection, HTTPException
from pathlib import Path
from random import Random
from typing import Any
from urllib.parse import urlencode
from uuid import uuid4

from benchmarking import ROOT
from benchmarking.sites import copy_of

WARM_UP_ROUNDS = 10
CSRF_TOKEN = "b" * 32
Facts = dict[str, Any]


@dataclass(frozen=True)
class Server:
    port: int
    pid: int


@contextmanager
def serving(folder: Path, postgres: str = "") -> Iterator[Server]:
    """Serve a copy, so that the built site is the same for the next run.

    Given the address of a PostgreSQL server, the copy is a database of its own there.
    """
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        port = probe.getsockname()[1]
    command = [sys.executable, str(ROOT / "manage.py"), "serve", "--port", str(port)]
    with (
        copy_of(folder, postgres) as variables,
        subprocess.Popen(command, env=variables, stdout=subprocess.DEVNULL) as process,
    ):
        try:
            _wait_for(port)
            yield Server(port, process.pid)
        finally:
            process.terminate()


def _wait_for(port: int) -> None:
    for _ in range(300):
        try:
            Browser(port, "").send("/sign-in/")
        except OSError:
            time.sleep(0.2)
        else:
            return
    sys.exit("The server did not start.")


@dataclass(frozen=True)
class Answer:
    ms: float
    size: int
    queries: int
    text: str


class Browser:
    def __init__(self, port: int, session: str) -> None:
        self.connection = HTTPConnection("127.0.0.1", port, timeout=30)
        self.headers = {
            "Accept-Encoding": "gzip",
            "Cookie": f"sessionid={session}; csrftoken={CSRF_TOKEN}",
        }

    def send(self, url: str, **form: str) -> Answer:
        """Get a page or, given a form, post it as HTMX does. Anything but a 200 is an error."""
        headers, body = dict(self.headers), None
        if form:
            body = urlencode({**form, "key": uuid4().hex, "csrfmiddlewaretoken": CSRF_TOKEN})
            headers |= {"HX-Request": "true", "Content-Type": "application/x-www-form-urlencoded"}
        start = time.perf_counter()
        self.connection.request("POST" if form else "GET", url, body, headers)
        response = self.connection.getresponse()
        content = response.read()
        ms = (time.perf_counter() - start) * 1000
        if response.status != 200:
            raise HTTPException(f"{url} answered {response.status}")
        plain = gzip.decompress(content) if response.getheader("Content-Encoding") else content
        queries = int(response.getheader("X-Queries", "0"))
        return Answer(ms, len(content), queries, plain.decode(errors="replace"))

    def undo(self, url: str, done: Answer) -> Answer:
        action = re.findall(r'name="action" value="(\d+)"', done.text)[-1]
        return self.send(url, do="undo", action=action)


@dataclass
class Timing:
    ms: list[float] = field(default_factory=list)
    queries: int = 0


def _one_round(player: Browser, raider: Browser, facts: Facts) -> dict[str, Answer]:
    """Each first look follows an action. The undos leave the next round the same state."""
    urls, wizard = facts["players"][0], facts["raider"]["wizard"]
    answers = {"Floor": player.send(urls["floor"])}
    answers["A purchase"] = player.send(urls["market"], do="buy", item="spear")
    answers["Clan sheet"] = player.send(urls["sheet"])
    answers["Print"] = player.send(urls["print"])
    answers["Campaign page"] = player.send(urls["campaign"])
    answers["Clan sheet, again"] = player.send(urls["sheet"])
    answers["Campaign page, again"] = player.send(urls["campaign"])
    answers["An undo"] = player.undo(urls["market"], answers["A purchase"])
    answers["A wizard roll"] = raider.send(wizard, do="roll", method="real", dice="35")
    raider.undo(wizard, answers["A wizard roll"])
    return answers


def time_requests(sites: list[tuple[int, Facts]], rounds: int) -> list[dict[str, Timing]]:
    """The sites take turns, so that a slow spell of the machine falls on each alike."""
    visitors = [
        (Browser(port, f["players"][0]["session"]), Browser(port, f["raider"]["session"]), f)
        for port, f in sites
    ]
    timings: list[dict[str, Timing]] = [defaultdict(Timing) for _ in sites]
    for number in range(WARM_UP_ROUNDS + rounds):
        for visitor, of_site in zip(visitors, timings, strict=True):
            for name, answer in _one_round(*visitor).items():
                if number >= WARM_UP_ROUNDS:
                    of_site[name].ms.append(answer.ms)
                    of_site[name].queries = max(of_site[name].queries, answer.queries)
    return timings


def first_load_bytes(port: int, facts: Facts) -> int:
    browser = Browser(port, facts["players"][0]["session"])
    page = browser.send(facts["players"][0]["sheet"])
    assets = set(re.findall(r'(?:src|href)="(/static/[^"]+)"', page.text))
    return page.size + sum(browser.send(asset).size for asset in assets)


def crowd(port: int, facts: Facts, seconds: int) -> tuple[list[float], int]:
    """Each player buys something every second, from a random start. Returns times and errors."""
    start = time.perf_counter() + 1

    def play(urls: dict[str, str]) -> list[float | None]:
        offset = Random(urls["sheet"]).random()
        browser, times = Browser(port, urls["session"]), list[float | None]()
        for second in range(seconds):
            due = start + offset + second
            time.sleep(max(due - time.perf_counter(), 0))
            try:
                browser.send(urls["market"] + "&for=hall", do="buy", item="torch")
                # From when it was due, so that falling behind counts against the server.
                times.append((time.perf_counter() - due) * 1000)
            except (OSError, HTTPException):
                times.append(None)
                browser = Browser(port, urls["session"])
        return times

    with ThreadPoolExecutor(len(facts["players"])) as pool:
        times = [each for own in pool.map(play, facts["players"]) for each in own]
    return [ms for ms in times if ms is not None], times.count(None)


def memory(pid: int) -> str:
    """The peak resident size of the server and of each worker, where Linux can tell."""
    children = Path(f"/proc/{pid}/task/{pid}/children")
    if not children.exists():
        return "not measured on this system"
    statuses = (Path(f"/proc/{p}/status").read_text() for p in [pid, *children.read_text().split()])
    peaks = (re.findall(r"VmHWM:\s+(\d+)", status)[0] for status in statuses)
    return ", ".join(str(int(peak) // 1024) for peak in peaks)
