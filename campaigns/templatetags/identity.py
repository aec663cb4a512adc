"""Template tags that show who a band or a figure is."""

from functools import cache
from typing import Protocol

from django import template
from django.utils.html import format_html
from django.utils.safestring import SafeString

from campaigns.heraldry import EMBLEMS, PATTERNS, Shield
from campaigns.models import Band

register = template.Library()


class Pictured(Protocol):
    @property
    def name(self) -> str: ...
    @property
    def thumbnail(self) -> str: ...


@register.simple_tag
def portrait(figure: Pictured, size: str = "") -> SafeString:
    """A figure's small square photo, or else their initial; "large" if asked. It makes no query.

    Screen readers skip it, so put the figure's name beside it.
    """
    if figure.thumbnail:
        picture = '<img class="portrait {}" src="{}" alt="" width="48" height="48" loading="lazy">'
        return format_html(picture, size, figure.thumbnail)
    initial = '<span class="portrait {}" data-initial="{}" aria-hidden="true"></span>'
    return format_html(initial, size, figure.name[:1].upper())


@register.simple_tag
def shield(band: Band | Shield | None, size: str = "") -> SafeString:
    """A band's shield, as tall as a line of text, or "medium" or "large". It makes no query.

    Screen readers skip it, so put the band's name beside it.
    """
    if not band:
        return SafeString("")
    return _drawn(band.shield if isinstance(band, Band) else band, size)


@cache
def _drawn(design: Shield, size: str) -> SafeString:
    # Attributes do the painting: the CSP forbids inline styles, and printers drop backgrounds.
    return format_html(
        '<svg class="shield {}" viewBox="-17 -17 34 34" aria-hidden="true">'
        '<circle r="15" fill="{}"/><path d="{}" opacity=".42"/>'
        '<path d="{}" fill="#fffaf0" fill-rule="evenodd"/>'
        '<circle class="rim" r="15.7" fill="none"/></svg>',
        size,
        design.paint,
        PATTERNS[design.pattern].drawing,
        EMBLEMS[design.emblem].drawing,
    )
