"""Limit how many wrong links one address may try. The count is in the database, for all workers."""

from collections.abc import Callable
from datetime import timedelta
from functools import wraps
from hashlib import sha256
from http import HTTPStatus
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import timezone

from campaigns.models import WrongToken

MOST_WRONG_TOKENS = 10
WINDOW_MINUTES = 15

View = Callable[..., HttpResponse]


class UnknownLink(Exception):
    """Raised by a throttled view, with advice on getting a link that works."""


def dead_link(request: HttpRequest, advice: str, status: HTTPStatus) -> HttpResponse:
    return render(request, "accounts/dead_link.html", {"advice": advice}, status=status)


def throttled(view: View) -> View:
    """Each wrong link counts once, so a club that all scan one old code is not shut out."""

    @wraps(view)
    def guarded(request: HttpRequest, **arguments: Any) -> HttpResponse:
        address = request.META.get("REMOTE_ADDR", "")[:64]
        since = timezone.now() - timedelta(minutes=WINDOW_MINUTES)
        if WrongToken.objects.filter(address=address, at__gt=since).count() >= MOST_WRONG_TOKENS:
            advice = (
                "Too many wrong links were tried from your network. "
                f"Wait {WINDOW_MINUTES} minutes, and open this one again."
            )
            response = dead_link(request, advice, HTTPStatus.TOO_MANY_REQUESTS)
            response["Retry-After"] = WINDOW_MINUTES * 60
            return response
        try:
            return view(request, **arguments)
        except UnknownLink as unknown:
            WrongToken.objects.filter(at__lte=since).delete()
            digest = sha256(request.path.encode()).hexdigest()
            WrongToken.objects.get_or_create(address=address, digest=digest)
            return dead_link(request, str(unknown), HTTPStatus.NOT_FOUND)

    return guarded
