"""Requests that stall or are cut short, as they do on bad wifi."""

import asyncio
import http.client
import select
import socket
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from urllib.parse import urlencode

import pytest
from django.urls import reverse

from campaigns.models import Campaign
from ragnarok_site import gateway
from tests.site.serving import CSRF_TOKEN, PATIENCE, Device, Server

FORM = "application/x-www-form-urlencoded"
# The name comes last, so that a form which is cut short is still a good one.
FIELDS = {"csrfmiddlewaretoken": CSRF_TOKEN, "system": "aegir", "name": "Winter 150"}
IMPATIENT = (
    "-c",
    "import ragnarok_site.cli as c, ragnarok_site.gateway as g, multiprocessing as m;"
    "m.set_start_method('fork'); g.LONGEST_SILENCE_SECONDS = 1; c.main()",
)


@pytest.fixture(scope="module")
def server(django_db_setup):
    with Server("--workers=1") as running:
        yield running
        assert "Traceback" not in running.output


def begin_post(server, cookie, headers, start):
    link = socket.create_connection(("127.0.0.1", server.port), timeout=PATIENCE)
    lines = [f"POST {reverse('new_campaign')} HTTP/1.1", "Host: localhost", f"Cookie: {cookie}"]
    link.sendall("\r\n".join([*lines, *headers, "", start]).encode())
    return link


def status_on(link):
    response = http.client.HTTPResponse(link)
    try:
        response.begin()
    except ConnectionError:
        return None
    response.read()
    return response.status


def plain_form():
    body = urlencode(FIELDS)
    return [f"Content-Type: {FORM}", f"Content-Length: {len(body)}"], body, 1


def multipart_form():
    part = '--edge\r\nContent-Disposition: form-data; name="{}"\r\n\r\n{}\r\n'
    body = "".join(part.format(*field) for field in FIELDS.items()) + "--edge--\r\n"
    headers = ["Content-Type: multipart/form-data; boundary=edge", f"Content-Length: {len(body)}"]
    return headers, body, len("0\r\n--edge--\r\n")


def chunked_form():
    start = urlencode(FIELDS)[:-1]
    rest = "1\r\n0\r\n0\r\n\r\n"
    body = f"{len(start):x}\r\n{start}\r\n{rest}"
    return [f"Content-Type: {FORM}", "Transfer-Encoding: chunked"], body, len(rest)


@pytest.mark.slow
@pytest.mark.django_db(transaction=True)
@pytest.mark.parametrize("form", [plain_form, multipart_form, chunked_form])
def test_a_form_cut_short_does_nothing_and_the_whole_one_is_taken(server, cast, form):
    headers, body, lost = form()
    cookie = Device(server, cast.owner).cookie
    for _ in range(20):
        with begin_post(server, cookie, headers, body[:-lost]) as link:
            link.shutdown(socket.SHUT_WR)
            assert status_on(link) in (400, None)
    with begin_post(server, cookie, headers, body) as link:
        assert status_on(link) == 302
    assert [campaign.name for campaign in Campaign.objects.filter(system="aegir")] == ["Winter 150"]


@pytest.mark.slow
@pytest.mark.django_db(transaction=True)
def test_others_read_and_write_while_a_hundred_forms_stall(server, cast):
    headers, body, _ = plain_form()
    device = Device(server, cast.owner)
    with ExitStack() as stack:
        stalled = [
            stack.enter_context(begin_post(server, device.cookie, headers, body[:9]))
            for _ in range(100)
        ]
        device.open(cast.campaign.get_absolute_url())
        with begin_post(server, device.cookie, headers, body) as link:
            assert status_on(link) == 302
        assert select.select(stalled, [], [], 0)[0] == [], "They must still be waiting."
        stalled[0].sendall(body[9:].encode())
        assert status_on(stalled[0]) == 302


@pytest.mark.slow
@pytest.mark.django_db(transaction=True)
@pytest.mark.skipif(not hasattr(socket, "AF_UNIX"), reason="Its workers are forked.")
def test_a_stalled_form_is_timed_out_and_its_connection_closed():
    headers, body, _ = plain_form()
    with Server(program=IMPATIENT) as server, begin_post(server, "", headers, body[:9]) as link:
        assert status_on(link) == 408
        assert link.recv(1) == b""


def through_gateway(receive, headers=(), path=b"/"):
    """The status of the answer, and what the application was given, if it was called."""
    given, sent = {}, []

    def application(environ, start_response):
        given.update(environ, body=environ["wsgi.input"].read())
        start_response("200 OK", [])
        return [b""]

    async def send(message):
        sent.append(message)

    scope = {"method": "POST", "raw_path": path, "query_string": b"", "headers": headers}
    scope |= {"server": ("127.0.0.1", 80), "client": ("127.0.0.1", 1)}
    scope |= {"scheme": "http", "http_version": "1.1"}
    # Once a browser test has run, this thread has Playwright's event loop in it.
    with ThreadPoolExecutor() as threads:
        threads.submit(asyncio.run, gateway.Gateway(application, 1)(scope, receive, send)).result()
    return sent[0]["status"], given


def test_a_form_that_trickles_for_ever_is_timed_out(monkeypatch):
    monkeypatch.setattr(gateway, "LONGEST_SILENCE_SECONDS", 0.2)

    async def a_byte_at_a_time():
        await asyncio.sleep(0.02)
        return {"type": "http.request", "body": b"x", "more_body": True}

    assert through_gateway(a_byte_at_a_time) == (408, {})


def test_a_body_of_no_stated_length_is_read_no_further_than_the_limit(settings):
    settings.MOST_REQUEST_MEGABYTES = 1

    async def endless():
        return {"type": "http.request", "body": b"x" * 2**19, "more_body": True}

    assert through_gateway(endless)[1]["CONTENT_LENGTH"] == str(3 * 2**19)


def test_headers_and_paths_reach_django_as_wsgi_has_them():
    async def empty():
        return {"type": "http.request"}

    headers = [(b"cookie", b"a=1"), (b"cookie", b"b=2")]
    headers += [(b"x-forwarded-for", b"10.0.0.1"), (b"x_forwarded_for", b"10.0.0.2")]
    _, given = through_gateway(empty, headers, b"/%C3%85sa/")
    assert given["HTTP_COOKIE"] == "a=1; b=2"
    assert given["HTTP_X_FORWARDED_FOR"] == "10.0.0.1"
    assert given["PATH_INFO"].encode("latin-1").decode() == "/Åsa/"
