"""Starting and stopping the real server."""

import http.client
import os
import re
import signal
import socket
import subprocess
from contextlib import ExitStack, closing
from urllib.parse import urlsplit

import pytest
from django.contrib.auth.hashers import make_password
from django.contrib.auth.models import User
from django.core.management import CommandError, call_command

from ragnarok_site.models import Secret
from ragnarok_site.server import check_port
from tests.site.serving import (
    MANAGE,
    PATIENCE,
    SPAWNING,
    Server,
    needs_signals,
    ragnarok,
    wait_until,
)

pytestmark = pytest.mark.django_db(transaction=True)


def test_a_busy_port_is_refused_even_when_its_holder_would_share_it():
    with socket.socket() as holder:
        if hasattr(socket, "SO_REUSEPORT"):
            holder.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEPORT, 1)
        holder.bind(("127.0.0.1", 0))
        holder.listen()
        with pytest.raises(CommandError, match=r"is already in use\. Choose another with --port"):
            call_command("serve", port=holder.getsockname()[1])


@pytest.mark.slow
@needs_signals
def test_lan_reaches_spawned_workers_and_they_die_with_a_killed_parent():
    known = make_password("known", hasher="md5")
    Secret.objects.create(name=Secret.Name.CHOSEN_DEMO_PASSWORD, value=known)
    User.objects.create(username="organiser", password=known)
    with Server("--lan", program=SPAWNING) as server:
        address = urlsplit(re.search(r"is at (\S+)", server.output)[1])
        assert address.hostname not in ("localhost", "127.0.0.1")
        assert "Scan the code" in server.output
        assert f"one-use link: http://{address.netloc}/setup/" in server.output
        for host, status in ((address.netloc, 200), ("192.168.7.7", 200), ("example.org", 400)):
            assert server.request("GET", "/sign-in/", Host=host).status == status
        assert "Password: " in server.output
        assert not User.objects.filter(password=known).exists()
        server.process.kill()
        server.process.wait()
        wait_until(lambda: not server.answers())


@pytest.mark.slow
@needs_signals
def test_hosts_that_start_at_once_on_an_empty_database_share_one_site(empty_database, tmp_path):
    public = "https://ragnarok.example.org"
    shared = {"DATABASE_URL": empty_database, "RAGNAROK_PUBLIC_URL": public}
    shared["RAGNAROK_SECRET_KEY"] = ""

    with ExitStack() as stack:
        started = [Server(RAGNAROK_DATA_DIR=tmp_path / name, **shared) for name in ("one", "two")]
        for server in started:
            stack.callback(server.kill)
        one, two = map(stack.enter_context, started)
        # The link is signed with the site's key, so each host must take the other's.
        path = re.search(rf"one-use link: {public}(\S+)", one.output)[1]
        page = two.request("GET", path, Host="ragnarok.example.org")
        assert page.status == 200
        assert "max-age=31536000" in page.headers["Strict-Transport-Security"]
        assert "Secure" in page.headers["Set-Cookie"]
        plain = two.request("GET", "/sign-in/", X_Forwarded_Proto="http")
        assert (plain.status, plain.headers["Location"]) == (301, f"{public}/sign-in/")
        assert two.request("GET", "/health/").text == "ok\n"
        assert not (tmp_path / "one").exists()

        browser = stack.enter_context(closing(http.client.HTTPConnection("127.0.0.1", one.port)))
        browser.request("GET", "/health/")
        browser.getresponse().read()
        os.killpg(one.process.pid, signal.SIGINT)
        assert one.process.wait(PATIENCE) == 0, "Ctrl-C must not wait for an open browser."
        assert "Traceback" not in one.output + two.output
    checked = ragnarok("check", "--deploy", "--fail-level=WARNING", **shared)
    assert checked.returncode == 0, checked.stderr


@pytest.mark.slow
@needs_signals
@pytest.mark.parametrize("send", ["kill", "killpg"])
@pytest.mark.parametrize("program", [(MANAGE,), SPAWNING], ids=["forked", "spawned"])
def test_closing_the_terminal_stops_the_site_and_frees_its_port(send, program):
    with Server(program=program) as server:
        getattr(os, send)(server.process.pid, signal.SIGHUP)
        assert server.process.wait(PATIENCE) == 0
        check_port("127.0.0.1", server.port)
        assert "Traceback" not in server.output


@pytest.mark.slow
@needs_signals
def test_a_site_started_with_nohup_outlives_its_terminal():
    ignoring = "import signal as s, ragnarok_site.cli as c; s.signal(s.SIGHUP, s.SIG_IGN); c.main()"
    with Server(program=("-c", ignoring)) as server:
        os.killpg(server.process.pid, signal.SIGHUP)
        with pytest.raises(subprocess.TimeoutExpired):
            server.process.wait(1)
        assert server.answers()


@pytest.mark.slow
@pytest.mark.parametrize("zone", ["", "UTC", "Europe/Oslo"])
def test_the_site_starts_on_a_machine_with_no_time_zones(zone):
    with Server("--workers=1", PYTHONTZPATH="", RAGNAROK_TIME_ZONE=zone) as server:
        assert server.request("GET", "/sign-in/").status == 200
