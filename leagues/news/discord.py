"""Discord's side of things: its addresses, its markup, one request, and what the answer means.

The token is a password. It is put into no message, log line or exception.
"""

import math
import re
import textwrap
from dataclasses import dataclass, field
from enum import Enum, auto
from http import HTTPStatus
from typing import TYPE_CHECKING, Any

from django.conf import settings
from django.views.decorators.debug import sensitive_variables

from leagues.news.models import Webhook

if TYPE_CHECKING:
    import httpx

MOST_CHARACTERS = 2000
PATIENCE_SECONDS = 10.0
# If Discord asks for a pause and does not say how long, and the longest that is believed.
_USUAL_PAUSE_SECONDS = 60.0
_LONGEST_PAUSE_SECONDS = 24 * 60 * 60.0
# Escaped, even a line of nothing but marks then fits in one message.
_LONGEST_LINE = 600
_NO_LINK_PREVIEWS = 4
_NEEDS_A_THREAD = 220001
_BAD_TOKEN = 50027

_ADDRESS = re.compile(
    r"(?i:https://(?:(?:ptb|canary)\.)?discord(?:app)?\.com)/api(?:/v\d{1,2})?/webhooks/"
    r"(?P<number>\d{1,20})/(?P<token>[\w-]{1,200})/?"
    r"(?:\?(?:wait=\w+&?)?(?:thread_id=(?P<thread>\d{1,20}))?(?:&wait=\w+)?)?",
    re.ASCII,
)
# Marks anywhere; the colon of a link or an emoji; and what would start a list.
_MARKUP = re.compile(r"[\\*_~`|<>#\[\]]|:(?=\S)|^[-+]")
_NUMBERED = re.compile(r"^(\d+)\.")


@dataclass(frozen=True)
class Address:
    number: str
    token: str = field(repr=False)
    thread: str = ""


def read_address(text: str) -> Address | None:
    """None unless it is a webhook at Discord itself."""
    found = _ADDRESS.fullmatch(text)
    return Address(**found.groupdict("")) if found else None


def escape(line: str) -> str:
    """A line that Discord shows as it was typed."""
    escaped = _NUMBERED.sub(r"\1\\.", _MARKUP.sub(r"\\\g<0>", line))
    # Nobody is pinged in any case. This keeps "@everyone" from looking as if they were.
    return escaped.replace("@", "@\N{ZERO WIDTH SPACE}")


def messages_for(text: str) -> list[str]:
    """The text with its first line in bold, in as many messages as it needs."""
    heading, *lines = text.split("\n")
    messages = [f"**{escape(heading)}**"]
    for line in lines:
        for piece in map(escape, textwrap.wrap(line, _LONGEST_LINE)):
            longer = f"{messages[-1]}\n{piece}"
            if _length(longer) <= MOST_CHARACTERS:
                messages[-1] = longer
            else:
                messages.append(piece)
    return messages


def _length(text: str) -> int:
    """By the stricter count, in which an emoji is two."""
    return len(text.encode("utf-16-le")) // 2


class Outcome(Enum):
    POSTED = auto()
    # Not posted, and worth another try: after Discord's own pause, or after one of ours.
    ASKED_TO_WAIT = auto()
    UNREACHABLE = auto()
    # It was sent, and no answer came. Another try might post it twice.
    UNSURE = auto()
    REFUSED = auto()
    WEBHOOK_GONE = auto()


@dataclass(frozen=True)
class Answer:
    outcome: Outcome
    note: str = ""
    pause_seconds: float = 0


NO_ANSWER = Answer(Outcome.UNSURE, "Discord's answer never came. Look in the channel.")


@sensitive_variables()
def post(webhook: Webhook, content: str) -> Answer:
    import httpx

    request = httpx.Request(
        "POST",
        f"{settings.DISCORD_API}/webhooks/{webhook.number}/{webhook.token}",
        # Without `wait`, Discord reports success even for a message that it did not save.
        params={"wait": "true", **({"thread_id": webhook.thread} if webhook.thread else {})},
        # Discord may block a request that does not name a URL and a version in this form.
        headers={"User-Agent": f"DiscordBot ({settings.PUBLIC_URL or 'http://localhost'}, 1)"},
        json={"content": content, "allowed_mentions": {"parse": []}, "flags": _NO_LINK_PREVIEWS},
        extensions={"timeout": httpx.Timeout(PATIENCE_SECONDS).as_dict()},
    )
    try:
        # A transport and not a client, which would log the address. It follows no redirect.
        with httpx.HTTPTransport() as transport:
            response = transport.handle_request(request)
            response.read()
    except (httpx.ConnectError, httpx.ConnectTimeout):
        return Answer(Outcome.UNREACHABLE, "Discord could not be reached.")
    except httpx.HTTPError:
        return NO_ANSWER
    return _meaning(response)


def _meaning(response: "httpx.Response") -> Answer:
    status, headers, body = response.status_code, response.headers, _body(response)
    if response.is_success:
        is_last_allowed = headers.get("X-RateLimit-Remaining") == "0"
        pause = _seconds(headers.get("X-RateLimit-Reset-After")) if is_last_allowed else 0
        return Answer(Outcome.POSTED, pause_seconds=pause)
    if status == HTTPStatus.TOO_MANY_REQUESTS:
        pause = _seconds(body.get("retry_after", headers.get("Retry-After")))
        return Answer(Outcome.ASKED_TO_WAIT, "Discord asked for a pause.", pause)
    if status == HTTPStatus.NOT_FOUND:
        return Answer(Outcome.WEBHOOK_GONE, "Discord says that this webhook no longer exists.")
    if status in (HTTPStatus.UNAUTHORIZED, HTTPStatus.FORBIDDEN) or body.get("code") == _BAD_TOKEN:
        return Answer(Outcome.WEBHOOK_GONE, "Discord does not accept this webhook's address.")
    if response.is_server_error:
        return Answer(Outcome.UNREACHABLE, f"Discord is having trouble (error {status}).")
    if body.get("code") == _NEEDS_A_THREAD:
        return Answer(Outcome.REFUSED, "That channel is a forum, so the address must name a post.")
    return Answer(Outcome.REFUSED, f"Discord refused the message (error {status}).")


def _body(response: "httpx.Response") -> dict[str, Any]:
    try:
        body = response.json()
    except ValueError:
        return {}
    return body if isinstance(body, dict) else {}


def _seconds(given: Any) -> float:
    try:
        seconds = float(given)
    except (TypeError, ValueError):
        return _USUAL_PAUSE_SECONDS
    if math.isnan(seconds) or seconds <= 0:
        return _USUAL_PAUSE_SECONDS
    return min(seconds, _LONGEST_PAUSE_SECONDS)
