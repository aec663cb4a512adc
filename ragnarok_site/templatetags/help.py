from django import template
from django.template import Context

from campaigns.registry import EVERY_GAME, help_topic
from ragnarok_site.help import manual

register = template.Library()


@register.simple_tag(takes_context=True)
def help_url(context: Context, topic: str = "") -> str:
    """The part of the manual that explains this page, or one that is named: `sources#house`."""
    return manual.url_of(topic or _topic_of_page(context) or manual.INDEX)


def _topic_of_page(context: Context) -> str | None:
    # Some error pages are drawn without a request, and others without a route.
    route = getattr(context.get("request"), "resolver_match", None)
    if route is None:
        return None
    game = getattr(context.get("campaign"), "system", EVERY_GAME)
    step = getattr(context.get("step"), "slug", "")
    return help_topic(game, route.view_name, step)
