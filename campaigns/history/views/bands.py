"""Any game's band: its past, and its roster on paper."""

from uuid import UUID

from django.core.paginator import Paginator
from django.db.models.fields.json import KT
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect

from campaigns.bands.system import BandSystem
from campaigns.history.lives import closings_of, worth_listing
from campaigns.models import Band, Side
from campaigns.pages.access import Access, fetch
from campaigns.pages.addresses import public_url, qr_svg
from campaigns.pages.page import Context, Page, show
from campaigns.roster import Roster

GAMES_A_PAGE = 25


def band(request: HttpRequest, band_id: UUID) -> HttpResponse:
    """Any band's address, whatever its game."""
    _, access = fetch(request, Band, band_id)
    return redirect(access.system.band_view, band_id)


def history(request: HttpRequest, band_id: UUID) -> HttpResponse:
    band, access = fetch(request, Band, band_id)

    def draw(page: Page) -> Context:
        sides = band.sides.select_related("game").order_by("-game__number")
        pages = Paginator(sides, GAMES_A_PAGE).get_page(request.GET.get("page"))
        closings = closings_of(band).filter(game__in=[side.game_id for side in pages])
        values = dict(closings.values_list("game", KT("data__value")))
        return {
            "band": band,
            "pages": pages,
            "sides": [(side, values.get(side.game_id)) for side in pages],
            "lives": worth_listing(band),
        }

    return show(request, access, "campaigns/history/band.html", draw)


def as_it_stood(request: HttpRequest, side_id: UUID) -> HttpResponse:
    side, access = fetch(request, Side, side_id, "band", "game")
    side.band.campaign = access.campaign

    def draw(page: Page) -> Context:
        closing = closings_of(side.band).filter(game=side.game).last()
        sides = side.band.sides.order_by("game__number").select_related("game")
        finished = sides.filter(step=Side.DONE)
        return {
            "side": side,
            "roster": Roster.model_validate(closing.data["roster"]) if closing else None,
            "earlier": finished.filter(game__number__lt=side.game.number).last(),
            "later": finished.filter(game__number__gt=side.game.number).first(),
        }

    return show(request, access, "campaigns/history/as_it_stood.html", draw)


def paper(request: HttpRequest, band_id: UUID) -> HttpResponse:
    band, access = fetch(request, Band, band_id, "owner")

    def draw(page: Page) -> Context:
        return {
            "band": band,
            "roster": _roster(access, band),
            "facts": _facts(access, band),
            "fallen": [
                each for each in access.system.lives(access.campaign, band) if each.fate == "fallen"
            ],
            "layout": "cards" if request.GET.get("layout") == "cards" else "sheet",
            "reminders": access.system.reminders(band) if request.GET.get("rules") else None,
            "code": qr_svg(public_url(request, band.get_absolute_url())),
        }

    return show(request, access, "campaigns/history/paper.html", draw)


def _facts(access: Access, band: Band) -> list[tuple[str, str]]:
    system, rules = access.system, access.campaign.rules
    if not isinstance(system, BandSystem):
        return []
    return system.scribe_class(system, rules).facts(system.band_class(band, rules))


def _roster(access: Access, band: Band) -> Roster:
    roster = access.system.roster(band)
    if roster is None:
        raise Http404
    return roster
