"""What the campaign page and the Memorial no longer read or show."""

from django.db.models import Q

from campaigns.history.lives import stones
from campaigns.history.results import MOST_OPEN
from campaigns.house_rules.stand_ins import offer
from campaigns.models import Campaign, Entry, Side
from campaigns.pages.access import Access
from campaigns.registry import Panel

# The organiser's checklist now makes this offer.
PANEL = Panel("campaigns/house_rules/stand_ins.html", lambda page, _: offer(page.access), order=90)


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


def the_fallen(campaign: Campaign) -> list[Entry]:
    """The entry behind each stone."""
    return [stone.entry for stone in stones(campaign) if stone.entry]
