"""The list of all of a campaign's games."""

from uuid import UUID

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse

from campaigns.history.results import results_of
from campaigns.models import Game
from campaigns.pages.access import campaign_access
from campaigns.pages.page import Context, Page, show

GAMES_A_PAGE = 25


def game_list(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    access = campaign_access(request, campaign_id)

    def draw(page: Page) -> Context:
        games = Game.objects.filter(campaign=campaign_id).reverse()
        pages = Paginator(games, GAMES_A_PAGE).get_page(request.GET.get("page"))
        return {"pages": pages, "results": results_of(pages)}

    return show(request, access, "campaigns/history/games.html", draw)
