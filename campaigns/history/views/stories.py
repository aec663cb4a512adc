"""The saga, life stories, the memorial and luck."""

from uuid import UUID

from django.core.paginator import Paginator
from django.http import Http404, HttpRequest, HttpResponse

from campaigns.history.lives import lives_of, stones, story_of
from campaigns.history.luck import ENOUGH_ROLLS, luck_of
from campaigns.history.nights import in_pages, nights
from campaigns.history.saga import tales
from campaigns.models import Band, Game
from campaigns.pages.access import campaign_access, fetch
from campaigns.pages.page import Context, Page, show

TALES_A_PAGE = 10
FALLEN_A_PAGE = 48


def saga(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    """Every game, or with `?game=` just one."""
    access = campaign_access(request, campaign_id)
    games = Game.objects.filter(campaign=campaign_id).order_by("-played_on", "-number")
    if chosen := request.GET.get("game"):
        try:
            games = games.filter(pk=UUID(chosen))
        except ValueError as error:
            raise Http404 from error

    def draw(page: Page) -> Context:
        paged_games = in_pages(list(games.only("played_on")), TALES_A_PAGE)
        pages = Paginator(paged_games, 1).get_page(request.GET.get("page"))
        told = tales(access.system, pages[0])
        return {
            "pages": pages,
            "tales": told,
            "nights": nights(told),
            "is_one_game": bool(chosen),
            "markdown": "\n\n".join(tale.markdown for tale in reversed(told)),
        }

    return show(request, access, "campaigns/history/saga.html", draw)


def life(request: HttpRequest, band_id: UUID, figure_id: UUID) -> HttpResponse:
    band, access = fetch(request, Band, band_id)

    def draw(page: Page) -> Context:
        found = lives_of(band).get(str(figure_id))
        if found is None:
            raise Http404
        return {"band": band, "life": found, "chapters": story_of(band, figure_id)}

    return show(request, access, "campaigns/history/life.html", draw)


def memorial(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    access = campaign_access(request, campaign_id)

    def draw(page: Page) -> Context:
        pages = Paginator(stones(access.campaign), FALLEN_A_PAGE)
        return {"fallen": pages.get_page(request.GET.get("page"))}

    return show(request, access, "campaigns/history/memorial.html", draw)


def luck(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    access = campaign_access(request, campaign_id)

    def draw(page: Page) -> Context:
        return {"players": luck_of(access.campaign), "enough": ENOUGH_ROLLS}

    return show(request, access, "campaigns/history/luck.html", draw)
