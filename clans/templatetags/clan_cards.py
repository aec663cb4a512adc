from functools import lru_cache

from django import template
from django.template.loader import render_to_string
from django.utils.safestring import SafeString

from clans.sheets import StatLine

register = template.Library()


@register.simple_tag
def stat_block(stats: list[StatLine], strengths: list[StatLine]) -> SafeString:
    return _drawn(tuple(stats), tuple(strengths))


# Most of a sheet's drawing time goes here. The key is all that is drawn, so it cannot go stale.
@lru_cache(maxsize=1024)
def _drawn(stats: tuple[StatLine, ...], strengths: tuple[StatLine, ...]) -> SafeString:
    return render_to_string("clans/stat_block.html", {"stats": stats, "all": stats + strengths})
