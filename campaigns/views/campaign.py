"""The campaign's own page."""

from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from campaigns.access import campaign_access, fetch
from campaigns.models import Band, Entry, Game
from campaigns.pages import Context, Page, panel_verbs, show
from campaigns.registry import LINKS

RECENT_EVENTS = 8


def campaign(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    access = campaign_access(request, campaign_id)

    def draw(page: Page) -> Context:
        entries = Entry.objects.filter(campaign=campaign_id, quiet=False)
        return {
            "bands": Band.objects.filter(campaign=campaign_id).select_related("owner"),
            "games": Game.objects.filter(campaign=campaign_id).reverse(),
            "entries": entries.select_related("action").reverse()[:RECENT_EVENTS],
            "panels": page.panels("campaign", access.campaign),
            "links": LINKS[access.campaign.system],
        }

    verbs = panel_verbs(access, "campaign", campaign_id)
    return show(request, access, "campaigns/campaign.html", draw, verbs)


def band(request: HttpRequest, band_id: UUID) -> HttpResponse:
    """Any band's address, whatever its game."""
    _, access = fetch(request, Band, band_id)
    return redirect(access.system.band_view, band_id)
