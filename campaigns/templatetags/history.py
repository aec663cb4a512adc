"""Template tags of the history pages."""

from collections.abc import Iterable

from django import template
from django.utils.safestring import SafeString, mark_safe

from campaigns.models import Entry
from campaigns.pages.access import Access
from campaigns.writes.undo import Rights

register = template.Library()


@register.simple_tag
def undo_rights(access: Access, entries: Iterable[Entry]) -> set[int]:
    """The ids of those entries' actions that the visitor may undo."""
    if access.member is None or not access.can_play:
        return set()
    rights = Rights(access.campaign, access.member)
    actions = (entry.action for entry in entries)
    return {each.pk for each in actions if each.can_be_undone and not rights.objection(each)}


@register.simple_tag
def boxes(count: int) -> SafeString:
    """Boxes to tick off on paper."""
    drawn = "<i></i>" * count
    return mark_safe(f'<span class="boxes" role="img" aria-label="{count:d} boxes">{drawn}</span>')
