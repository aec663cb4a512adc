from http import HTTPStatus
from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.urls import reverse

from campaigns.pages.access import campaign_access
from campaigns.pages.addresses import public_url
from campaigns.pages.page import Context, Page, Verb, show
from campaigns.people.sharing import SharedLink
from leagues.calendars import actions, forms
from leagues.calendars.events import calendar_of
from leagues.calendars.models import CalendarLink
from leagues.queries import season_under_way

VERBS = {
    "make_calendar": Verb(actions.make_calendar, forms.MakeForm),
    "revoke_calendar": Verb(actions.revoke_calendar, forms.RevokeForm, even_if_archived=True),
}


def calendars(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    access = campaign_access(request, campaign_id)
    campaign, member = access.campaign, access.member

    def draw(page: Page) -> Context:
        links = CalendarLink.objects.working().filter(campaign=campaign)
        listed = list(links.select_related("holder", "player").order_by("holder__name", "pk"))
        own = [link for link in listed if link.holder == member]
        made_for = {link.player for link in own}
        context = {
            "own": [_shown(request, link) for link in own],
            "has_own_games": member in made_for,
            "has_every_game": None in made_for,
            "season": season_under_way(campaign),
        }
        if not access.is_organiser:
            return context
        no_account = campaign.members.filter(user=None, has_left=False)
        return context | {
            "others": [link for link in listed if link.holder != member],
            "without_account": [each for each in no_account if each not in made_for],
        }

    return show(request, access, "leagues/news/calendars.html", draw, VERBS)


def _shown(request: HttpRequest, link: CalendarLink) -> tuple[CalendarLink, SharedLink, str]:
    shared = SharedLink.to(request, link.get_absolute_url())
    # A phone offers to subscribe to this form of the address, and only imports the other once.
    return link, shared, "webcal:" + shared.url.partition(":")[2]


def feed(request: HttpRequest) -> HttpResponse:
    """Not throttled: a revoked address is asked for hourly, which would shut a club's wifi out."""
    key = request.GET.get("key", "")
    links = CalendarLink.objects.working().select_related("campaign__rule_set__parent", "player")
    link = links.filter(token=key).first() if key.isprintable() else None
    if link is None:
        advice = "There is no calendar at this address. It may have been revoked."
        return HttpResponse(advice, "text/plain; charset=utf-8", HTTPStatus.NOT_FOUND)
    url = public_url(request, reverse("campaign", args=[link.campaign_id]))
    content = calendar_of(link.campaign, link.player, url)
    return HttpResponse(content, content_type="text/calendar; charset=utf-8")
