from http import HTTPStatus
from uuid import UUID

from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.urls import reverse
from django.utils.text import slugify
from django.views.decorators.http import require_safe

from campaigns.models import Campaign, SpectatorLink
from campaigns.pages.access import campaign_access
from campaigns.pages.addresses import public_url
from campaigns.pages.downloads import download
from campaigns.pages.page import Context, Page, show
from campaigns.people.throttle import UnknownLink, throttled
from leagues.feeds import records, spreadsheets
from leagues.feeds.forms import SeasonForm
from leagues.league import League
from leagues.models import Season

_READERS = {"standings": records.standings, "fixtures": records.fixtures}
_CSV_WRITERS = {"standings": spreadsheets.standings_csv, "fixtures": spreadsheets.fixtures_csv}
FEED_NAMES = [f"{what}.{kind}" for what in _READERS for kind in ("json", "csv")]


def feeds(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    access = campaign_access(request, campaign_id)

    def draw(page: Page) -> Context:
        link = SpectatorLink.objects.filter(campaign=access.campaign).first()
        addresses = []
        # As on the People page, only an organiser is shown the spectator link.
        if link and access.is_organiser:
            for name in FEED_NAMES:
                path = reverse("watched_feed", args=[link.token, name])
                addresses.append((name, public_url(request, path)))
        return {"seasons": access.campaign.seasons.reverse(), "addresses": addresses}

    return show(request, access, "leagues/news/feeds.html", draw)


@require_safe
def feed(request: HttpRequest, campaign_id: UUID, feed_name: str) -> HttpResponse:
    return _answer(request, campaign_access(request, campaign_id).campaign, feed_name)


@throttled
def watched_feed(request: HttpRequest, spectator_token: str, feed_name: str) -> HttpResponse:
    """It needs no cookie, so a script on any site may read it."""
    links = SpectatorLink.objects.select_related("campaign__rule_set__parent")
    link = links.filter(token=spectator_token).first()
    if link is None:
        raise UnknownLink("It may have been revoked. Ask an organiser for a new spectator link.")
    response = _answer(request, link.campaign, feed_name)
    response["Access-Control-Allow-Origin"] = "*"
    return response


def _answer(request: HttpRequest, campaign: Campaign, feed_name: str) -> HttpResponse:
    if feed_name not in FEED_NAMES:
        raise Http404
    try:
        league = _league_asked_for(request, campaign)
    except Season.DoesNotExist:
        advice = "This campaign has no such season. Give its number, as in ?season=1."
        return HttpResponse(advice, "text/plain; charset=utf-8", HTTPStatus.NOT_FOUND)
    what, _, kind = feed_name.partition(".")
    found = _READERS[what](campaign, league)
    if kind == "json":
        content = records.heading(campaign, league) | {what: found}
        return JsonResponse(content, json_dumps_params={"ensure_ascii": False})
    name = slugify(f"{campaign} {league.season if league else ''} {what}", allow_unicode=True)
    return download(_CSV_WRITERS[what](found), f"{name}.csv", "text/csv")


def _league_asked_for(request: HttpRequest, campaign: Campaign) -> League | None:
    form = SeasonForm(request.GET)
    if not form.is_valid():
        raise Season.DoesNotExist
    number = form.cleaned_data["season"]
    if number == 0:
        return None
    seasons = campaign.seasons.select_related("champion")
    season = seasons.get(number=number) if number else seasons.last()
    return League(season, campaign) if season else None
