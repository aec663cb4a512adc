"""What is settled about a request before anything reads it."""

from collections.abc import Callable
from contextlib import suppress
from http import HTTPStatus
from ipaddress import ip_address

from django.conf import settings
from django.core.exceptions import DisallowedHost, MiddlewareNotUsed
from django.http import HttpRequest, HttpResponse
from django.http.request import split_domain_port
from django.template.loader import render_to_string

from ragnarok_site.network import is_lan_host, is_private

Handler = Callable[[HttpRequest], HttpResponse]


def behind_proxy(get_response: Handler) -> Handler:
    """Take the visitor's address from the proxy, so that limits on attempts are by visitor."""
    if not settings.BEHIND_PROXY:
        raise MiddlewareNotUsed

    def handle(request: HttpRequest) -> HttpResponse:
        meta = request.META
        # A proxy that does not name the scheme would otherwise be redirected for ever.
        meta.setdefault("HTTP_X_FORWARDED_PROTO", "https")
        if is_private(meta.get("REMOTE_ADDR", "")):
            # Only the last address is the proxy's own word. The visitor may have sent the rest.
            last = meta.get("HTTP_X_FORWARDED_FOR", "").rpartition(",")[2]
            with suppress(ValueError):
                meta["REMOTE_ADDR"] = str(ip_address(last.strip()))
        return get_response(request)

    return handle


def gate(get_response: Handler) -> Handler:
    """Turn away a stranger's host name under `--lan`, and a body too large to be worth reading."""

    def handle(request: HttpRequest) -> HttpResponse:
        if settings.LAN_URL and not is_lan_host(split_domain_port(request.get_host())[0]):
            raise DisallowedHost(request.get_host())
        limit = settings.MOST_REQUEST_MEGABYTES
        length = request.headers.get("Content-Length", "")
        if length.isdecimal() and int(length) > limit * 2**20:
            page = render_to_string("413.html", {"limit": limit})
            return HttpResponse(page, status=HTTPStatus.REQUEST_ENTITY_TOO_LARGE)
        return get_response(request)

    return handle
