"""The campaign's own page, the way to one's own band, and the list of all its games."""

from uuid import UUID

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from campaigns.access import campaign_access
from campaigns.history.chart import chart
from campaigns.history.entries import newest_first
from campaigns.history.results import latest_results, results_of, waiting_for
from campaigns.history.standings import standings
from campaigns.models import Entry, Game, Kind
from campaigns.pages import Context, Page, panel_verbs, show
from campaigns.registry import LINKS

RECENT_EVENTS = 8
GAMES_A_PAGE = 25
# Left to the chronicle, since a single post-game would fill the list with them.
_ROUTINE = (Kind.ROLL, Kind.INCOME, Kind.CLOSING)


def campaign(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    access = campaign_access(request, campaign_id)

    def draw(page: Page) -> Context:
        table = standings(access.campaign)
        results = latest_results(access.campaign)
        own = [row.band for row in table if access.owns(row.band) and not row.band.retired]
        last_game = results[0].game.number if results else 0
        events = Entry.objects.filter(campaign=campaign_id, quiet=False).exclude(kind__in=_ROUTINE)
        return {
            "standings": table,
            "has_values": any(row.value for row in table),
            "own_bands": own,
            "needs_band": access.can_play and access.system.founding_view and not own,
            "waiting": waiting_for(access),
            "in_play": [result for result in results if not result.game.ended],
            "results": [result for result in results if result.game.ended],
            "chart": chart(access.campaign, table, last_game),
            "entries": newest_first(events)[:RECENT_EVENTS],
            "panels": page.panels("campaign", access.campaign),
            "links": LINKS[access.campaign.system],
        }

    verbs = panel_verbs(access, "campaign", campaign_id)
    return show(request, access, "campaigns/campaign.html", draw, verbs, live=True)


def my_band(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    """One address for the menu, so that no other page spends a query on finding the band."""
    access = campaign_access(request, campaign_id)
    system = access.system
    own = list(access.member.bands.filter(retired=False)[:2]) if access.member else []
    if len(own) == 1:
        return redirect(system.band_view, own[0].pk)
    if not own and access.can_play and system.founding_view:
        return redirect(system.founding_view, campaign_id)
    return redirect(access.campaign)


def game_list(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    access = campaign_access(request, campaign_id)

    def draw(page: Page) -> Context:
        games = Game.objects.filter(campaign=campaign_id).reverse()
        pages = Paginator(games, GAMES_A_PAGE).get_page(request.GET.get("page"))
        return {"pages": pages, "results": results_of(pages)}

    return show(request, access, "campaigns/history/games.html", draw)
