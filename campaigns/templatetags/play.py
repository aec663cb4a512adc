"""Template tags that every page has."""

from collections.abc import Sequence
from functools import cache
from typing import Any
from uuid import uuid4

from django import template
from django.template import Context
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString

from campaigns.models import Subject
from tables.engine.values import SOURCES, Source

register = template.Library()

_PIPS: dict[int, list[tuple[float, float]]] = {
    1: [(12, 12)],
    2: [(7, 7), (17, 17)],
    3: [(7, 7), (12, 12), (17, 17)],
    4: [(7, 7), (17, 7), (7, 17), (17, 17)],
    5: [(7, 7), (17, 7), (12, 12), (7, 17), (17, 17)],
    6: [(7, 6.5), (17, 6.5), (7, 12), (17, 12), (7, 17.5), (17, 17.5)],
}


@register.simple_block_tag(takes_context=True)
def action(
    context: Context,
    content: str,
    verb: str,
    css: str = "",
    subject: Subject | None = None,
    **arguments: Any,
) -> SafeString:
    """A form that posts a verb to this page, with a one-use key and its subject's version.

    The subject defaults to the page's `subject`. Other keywords become hidden fields.
    """
    subject = subject or context.get("subject")
    hidden = {
        "csrfmiddlewaretoken": context["csrf_token"],
        "key": uuid4().hex,
        "version": subject.version if subject else "",
        "do": verb,
        **arguments,
    }
    return format_html(
        '<form method="post" hx-post="" class="{}" data-name="{}">{}{}</form>',
        css,
        ":".join(map(str, (verb, *arguments.values()))),
        format_html_join("", '<input type="hidden" name="{}" value="{}">', hidden.items()),
        content,
    )


@register.simple_tag
@cache
def source(name: Source) -> SafeString:
    """The badge that says whether something is from the book."""
    return format_html('<span class="badge {}" title="{}">{}</span>', name, SOURCES[name], name)


@register.simple_tag
def dice(notation: str, faces: Sequence[int], natural: int) -> SafeString:
    """Real faces for six-sided dice whose faces are known; otherwise the number."""
    is_six_sided = notation == "D66" or notation.replace("-", "+").split("+")[0].endswith("D6")
    drawn = (
        format_html_join("", "{}", ((_face(face),) for face in faces))
        if faces and is_six_sided
        else format_html('<span class="die">{}</span>', natural)
    )
    label = f"{notation}: {natural}"
    return format_html('<span class="dice" role="img" aria-label="{}">{}</span>', label, drawn)


@cache
def _face(face: int) -> SafeString:
    pips = format_html_join("", '<circle cx="{}" cy="{}" r="2.1"/>', _PIPS[face])
    return format_html('<svg class="die" viewBox="0 0 24 24">{}</svg>', pips)


@register.filter
def signed(number: int) -> str:
    return f"{number:+}".replace("-", "\N{MINUS SIGN}")
