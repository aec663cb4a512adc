"""The tags that every page's frame needs: icons, and the state of the navigation."""

from functools import cache, lru_cache
from importlib.resources import files
from xml.etree import ElementTree
from zipfile import ZipFile

from django import template
from django.template import Context
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString

from campaigns.home.navigation import section_of
from campaigns.home.tasks import is_anything_waiting

register = template.Library()


@register.simple_tag
@lru_cache(maxsize=256, typed=True)
def icon(name: str, label: str = "", css: str = "") -> SafeString:
    """A Lucide icon, inline. Screen readers pass over it, unless it has a `label`."""
    meaning = format_html('role="img" aria-label="{}"', label) if label else _DECORATIVE
    classes = f"icon {css}".strip()
    return format_html(
        '<svg class="{}" viewBox="0 0 24 24" {}>{}</svg>', classes, meaning, _strokes(name)
    )


_DECORATIVE = SafeString('aria-hidden="true"')


@cache
def _strokes(name: str) -> SafeString:
    """The shapes alone: app.css gives them their size and stroke once, for every icon."""
    with (files("lucide") / "lucide.zip").open("rb") as packed, ZipFile(packed) as drawings:
        try:
            drawing = ElementTree.fromstring(drawings.read(f"{name}.svg"))
        except KeyError:
            raise ValueError(f"Lucide has no icon called {name!r}.") from None
    shapes = []
    for shape in drawing:
        tag = shape.tag.rpartition("}")[2]
        shapes.append((tag, format_html_join(" ", '{}="{}"', shape.attrib.items())))
    return format_html_join("", "<{} {}/>", shapes)


@register.simple_tag(takes_context=True)
def current_section(context: Context) -> str:
    """Which part of the bottom bar this page belongs to, if any."""
    route = getattr(context.get("request"), "resolver_match", None)
    access = context.get("access")
    if route is None or not access:
        return ""
    return section_of(access, route.view_name, context.get("band"))


@register.simple_tag(takes_context=True)
def something_waits(context: Context) -> bool:
    if "is_waiting" in context:
        return bool(context["is_waiting"])
    access = context.get("access")
    return is_anything_waiting(access) if access else False
