"""Reads that the campaign page no longer makes."""

from django.db.models import Q

from campaigns.history.results import MOST_OPEN
from campaigns.models import Side
from campaigns.pages.access import Access


def waiting_for(access: Access) -> list[Side]:
    """The next post-game of each band that the visitor plays, or runs for someone else."""
    if not (access.can_play and access.system.steps):
        return []
    theirs = Q(band__owner=access.member)
    if access.is_organiser:
        theirs |= Q(band__campaign=access.campaign, band__owner__user=None)
    owed = Side.objects.filter(theirs, game__ended=True).exclude(step=Side.DONE)
    first: dict[object, Side] = {}
    for side in owed.select_related("game", "band").order_by("game__number")[:MOST_OPEN]:
        first.setdefault(side.band_id, side)
    return list(first.values())
