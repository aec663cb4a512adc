"""The bottom bar: which of its sections a page belongs to, and where Play leads."""

from django.urls import reverse

from campaigns.home.tasks import Urgency, waiting_here
from campaigns.models import Band
from campaigns.pages.access import Access

_ROUTES = {
    "campaign": ("campaign",),
    "play": ("game", "post_game", "correct_game"),
    "history": ("saga", "chronicle", "memorial", "luck", "game_list"),
}


def section_of(access: Access, route: str, band: object = None) -> str:
    """`band` is the one that the page is about, if any."""
    if route == access.system.new_game_view:
        return "play"
    for section, routes in _ROUTES.items():
        if route in routes:
            return section
    return "band" if isinstance(band, Band) and access.owns(band) else ""


def where_to_play(access: Access) -> str:
    """A game on the table comes first, since the others are standing round it."""
    if not access.can_play:
        return access.campaign.get_absolute_url()
    tasks = [task for task in waiting_here(access) if task.urgency != Urgency.ERRAND]
    in_play = [task for task in tasks if task.urgency == Urgency.IN_PLAY]
    if tasks:
        return (in_play or tasks)[0].url
    return reverse(access.system.new_game_view, args=[access.campaign.pk])
