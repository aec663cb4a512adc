"""A page as it was last drawn for this visitor, for as long as nothing has happened since.

Its key is everything that the page is drawn from. The campaign's rows are summed up by its latest
action, since each change to them records one.
"""

import re
from collections.abc import Sequence
from hashlib import sha256
from uuid import uuid4

from django.contrib.messages import get_messages
from django.core.cache import caches
from django.db.models import Model
from django.http import HttpRequest, HttpResponse
from django.middleware.csrf import get_token
from django.utils import timezone

from campaigns.models.content import content_of
from campaigns.pages.access import Access

# Users' text cannot match these, since its quotes are escaped.
_IDEMPOTENCY_KEY = re.compile(r'name="key" value="\w+"')
_CSRF_TOKEN = re.compile(r'name="csrfmiddlewaretoken" value="\w+"')


def can_remember(request: HttpRequest) -> bool:
    """A notice is shown once, so a page that carries one is always drawn."""
    return request.method == "GET" and not get_messages(request)


def page_key(
    request: HttpRequest, access: Access, latest_action_key: str, read_earlier: Sequence[Model] = ()
) -> str:
    """An action's key is random. Its number would not do, since a restore uses numbers again.

    Rows that were read before the latest action was may be older than it, so they count in full.
    """
    visitor = [each for each in (access.member, request.user) if isinstance(each, Model)]
    parts = (
        latest_action_key,
        access.campaign.rules.fingerprint,
        content_of(access.campaign, *visitor, *read_earlier),
        request.build_absolute_uri(),
        [name in request.headers for name in ("HX-Request", "X-Seen-Action")],
        timezone.localdate(),
    )
    return sha256(repr(parts).encode()).hexdigest()


def remember(key: str, response: HttpResponse) -> None:
    caches["pages"].set(key, response.content.decode())


def recall(key: str, request: HttpRequest) -> HttpResponse | None:
    """Its forms get new keys, or two tabs' forms would count as one, and this browser's token."""
    html = caches["pages"].get(key)
    if html is None:
        return None
    html = _IDEMPOTENCY_KEY.sub(lambda _: f'name="key" value="{uuid4().hex}"', html)
    if _CSRF_TOKEN.search(html):
        html = _CSRF_TOKEN.sub(f'name="csrfmiddlewaretoken" value="{get_token(request)}"', html)
    return HttpResponse(html)
