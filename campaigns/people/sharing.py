from dataclasses import dataclass
from typing import Self

from django.http import HttpRequest
from django.utils.safestring import SafeString

from campaigns.addresses import public_url, qr_svg


@dataclass(frozen=True)
class SharedLink:
    """An address for another device, as `accounts/shared_link.html` shows it."""

    url: str
    qr: SafeString

    @classmethod
    def to(cls, request: HttpRequest, path: str) -> Self:
        url = public_url(request, path)
        return cls(url, qr_svg(url))
