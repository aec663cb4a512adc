from dataclasses import dataclass
from typing import Self
from urllib.parse import urlsplit

from django.http import HttpRequest
from django.utils.safestring import SafeString

from campaigns.pages.addresses import public_url, qr_svg


@dataclass(frozen=True)
class SharedLink:
    """An address for another device, as `accounts/shared_link.html` shows it."""

    url: str
    qr: SafeString

    @classmethod
    def to(cls, request: HttpRequest, path: str) -> Self:
        url = public_url(request, path)
        return cls(url, qr_svg(url))

    @property
    def is_local(self) -> bool:
        return urlsplit(self.url).hostname in ("localhost", "127.0.0.1", "::1")
