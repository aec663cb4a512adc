"""Template tags for a figure's stats.

Most of a sheet's drawing time would go here. Each cache's key is all that is drawn from it, so it
cannot go stale.
"""

from collections.abc import Iterable
from functools import lru_cache

from django import template
from django.template.loader import render_to_string
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString

from campaigns.roster import Stat, StatLine

register = template.Library()


@register.simple_tag
def stat_cells(stats: Iterable[Stat | StatLine]) -> SafeString:
    """The inside of a `.statline`."""
    return format_html_join("", "{}", ((_cell(stat),) for stat in stats))


@lru_cache(maxsize=512)
def _cell(stat: Stat | StatLine) -> SafeString:
    return format_html(
        '<span><abbr title="{}">{}</abbr><b class="{}">{}</b></span>',
        stat.title,
        stat.label,
        stat.trend if isinstance(stat, StatLine) else "",
        stat.value,
    )


@register.simple_tag
def stat_block(stats: Iterable[StatLine], further: Iterable[StatLine] = ()) -> SafeString:
    """The inside of a `<details>`: a stat line that opens to show how each stat is made up."""
    return _block(tuple(stats), tuple(further or ()))


@lru_cache(maxsize=1024)
def _block(stats: tuple[StatLine, ...], further: tuple[StatLine, ...]) -> SafeString:
    return render_to_string("components/stat_block.html", {"stats": stats, "all": stats + further})
