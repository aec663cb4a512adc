"""Template tags that every page has."""

from collections.abc import Mapping, Sequence
from functools import cache
from html import escape
from typing import Any
from uuid import uuid4

from django import template
from django.template import Context
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString

from campaigns.models import Subject
from campaigns.pages.form_markup import ENTER_GUARD, needs_enter_guard, refill
from campaigns.pages.page import Page
from campaigns.words import with_article
from tables.engine.values import SOURCES, Source

register = template.Library()
register.filter(with_article)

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
    form_id: str = "",
    **arguments: Any,
) -> SafeString:
    """A form that posts a verb to this page, with a one-use key and its subject's version.

    The subject defaults to the page's `subject`. Other keywords become hidden fields.
    If the form was refused, it keeps what was typed. Enter sends it only if that leaves no choice.
    """
    page = context.get("page")
    if isinstance(page, Page) and page.was_refused(verb, **arguments):
        content = refill(content, page.request.POST)
    if needs_enter_guard(content):
        content = ENTER_GUARD + content
    subject = subject or context.get("subject")
    hidden = {
        "csrfmiddlewaretoken": context["csrf_token"],
        "key": uuid4().hex,
        "version": subject.version if subject else "",
        "do": verb,
        **arguments,
    }
    return format_html(
        '<form method="post" hx-post="" class="{}" data-name="{}"{}{}>{}{}</form>',
        css,
        ":".join(map(str, (verb, *arguments.values()))),
        format_html(' id="{}"', form_id) if form_id else "",
        SafeString(' enctype="multipart/form-data"' if 'type="file"' in content else ""),
        _hidden_inputs(hidden),
        SafeString(content),
    )


def _hidden_inputs(values: Mapping[str, Any]) -> SafeString:
    # A market's page has a hundred of these, and `format_html_join` takes four times as long.
    inputs = []
    for name, value in values.items():
        inputs.append(f'<input type="hidden" name="{name}" value="{escape(str(value))}">')
    return SafeString("".join(inputs))


@register.simple_tag
def enter_guard() -> SafeString:
    """Put first in a form that is not an `action`, to keep Enter in a field from sending it."""
    return SafeString(ENTER_GUARD)


@register.simple_tag(takes_context=True)
def typed(context: Context, verb: str, name: str) -> str:
    """What a refused form held in a control that stands outside its `action` tag."""
    page: Page = context["page"]
    return page.request.POST.get(name, "") if page.was_refused(verb) else ""


@register.simple_tag
@cache
def source(name: Source) -> SafeString:
    """The badge that says whether something is from the book. A tap opens `sources_key`."""
    return format_html(
        '<button type="button" class="source" popovertarget="sources">{}</button>', _badge(name)
    )


@register.simple_tag
@cache
def sources_key() -> SafeString:
    """The inside of a `<dl>` that says what each badge means."""
    meanings = ((_badge(name), meaning) for name, meaning in SOURCES.items())
    return format_html_join("", "<dt>{}</dt><dd>{}</dd>", meanings)


def _badge(name: Source) -> SafeString:
    return format_html('<span class="badge {}">{}</span>', name, name)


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


@register.simple_tag
def die_face(face: int, sides: int) -> SafeString:
    return _face(face) if sides == len(_PIPS) else format_html('<span class="die">{}</span>', face)


@cache
def _face(face: int) -> SafeString:
    pips = format_html_join("", '<circle cx="{}" cy="{}" r="2.1"/>', _PIPS[face])
    return format_html('<svg class="die" viewBox="0 0 24 24">{}</svg>', pips)


@register.filter
def signed(number: int) -> str:
    return f"{number:+}".replace("-", "\N{MINUS SIGN}")
