"""The one exception that carries every refusal, worded for the player."""

from collections.abc import Sequence
from dataclasses import dataclass
from http import HTTPStatus


@dataclass(frozen=True)
class Alternative:
    """What the player may have meant: the page at `url`, or the same form with `field` ticked."""

    label: str
    url: str = ""
    field: str = ""


@dataclass(frozen=True)
class Offer:
    """A way past a refusal: the same form, sent again with a confirmation or a reason."""

    label: str
    needs_reason: bool = False
    instead: Sequence[Alternative] = ()


class Refusal(Exception):
    def __init__(
        self,
        message: str,
        *,
        field: str = "",
        details: Sequence[str] = (),
        offer: Offer | None = None,
        status: HTTPStatus = HTTPStatus.UNPROCESSABLE_ENTITY,
    ) -> None:
        super().__init__(message)
        self.message = message
        self.field = field
        self.details = details
        self.offer = offer
        self.status = status


class AlreadySent(Refusal):
    """The form's key is spent: an earlier sending of it did the work."""

    def __init__(self) -> None:
        message = "That form was already sent, so nothing was done twice."
        super().__init__(message, status=HTTPStatus.CONFLICT)


def forbidden(message: str) -> Refusal:
    return Refusal(message, status=HTTPStatus.FORBIDDEN)


def outdated(message: str) -> Refusal:
    return Refusal(message, status=HTTPStatus.CONFLICT)
