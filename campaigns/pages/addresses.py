"""Addresses to hand to another device, as links and as QR codes."""

from functools import lru_cache

import segno
from django.conf import settings
from django.http import HttpRequest
from django.utils.html import format_html
from django.utils.safestring import SafeString, mark_safe

# In modules. The QR standard asks for this much white around a code.
_QUIET_ZONE = 4


def public_url(request: HttpRequest, path: str) -> str:
    """The full address of a path. It says localhost only if the site has no better name."""
    site: str = settings.PUBLIC_URL or settings.LAN_URL
    return site + path if site else request.build_absolute_uri(path)


@lru_cache(maxsize=256)
def qr_svg(text: str) -> SafeString:
    """A code 200 pixels wide unless `.qr` is styled. Dark on white, as scanners expect."""
    code = segno.make_qr(text, error="m")
    width, _ = code.symbol_size(border=_QUIET_ZONE)
    drawing = code.svg_inline(
        border=_QUIET_ZONE, dark="#000", light="#fff", omitsize=True, svgclass=None, lineclass=None
    )
    return format_html(
        '<svg class="qr" role="img" aria-label="QR code for {0}" width="200" height="200" '
        'viewBox="0 0 {1} {1}" shape-rendering="crispEdges">{2}</svg>',
        text,
        width,
        mark_safe(drawing),
    )
