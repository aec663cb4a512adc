"""A person's campaigns, each campaign's front page, and the way to one's own band."""

from typing import cast
from uuid import UUID

from django.contrib.auth.decorators import login_required
from django.contrib.auth.models import User
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from campaigns.history.chart import chart
from campaigns.history.entries import newest_first
from campaigns.history.results import latest_results
from campaigns.history.standings import standings
from campaigns.home.actions import dismiss_checklist
from campaigns.home.checklist import checklist
from campaigns.home.navigation import where_to_play
from campaigns.home.tasks import Urgency, waiting_for, waiting_here
from campaigns.models import Entry, Kind, Member
from campaigns.models.prepared import prepared
from campaigns.pages.access import campaign_access
from campaigns.pages.page import Context, Page, Verb, panel_verbs, show
from campaigns.registry import links_for, panels_for, system_of


@login_required
def home(request: HttpRequest) -> HttpResponse:
    places = list(
        Member.objects.filter(user=cast(User, request.user))
        .select_related("campaign__rule_set__parent")
        .prefetch_related("bands")
        .order_by("campaign__archived", "-campaign__created_at")
    )
    context = {
        "places": [(place, system_of(place.campaign)) for place in places],
        "waiting": waiting_for(places),
    }
    return render(request, "campaigns/home.html", context)


RECENT_EVENTS = 8
MOST_WAITING = 12
# Left to the chronicle, since a single post-game would fill the list with them.
_ROUTINE = (Kind.ROLL, Kind.INCOME, Kind.TRADE, Kind.GEAR, Kind.CLOSING)


@prepared
def _recent_events(campaign: UUID) -> QuerySet[Entry]:
    events = Entry.objects.filter(campaign=campaign, quiet=False).exclude(kind__in=_ROUTINE)
    return newest_first(events)[:RECENT_EVENTS]


def campaign(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    access = campaign_access(request, campaign_id)

    def draw(page: Page) -> Context:
        table = standings(access.campaign)
        results = latest_results(access.campaign)
        waiting = waiting_here(access)
        steps = checklist(access, [row.band for row in table])
        events = _recent_events(campaign=campaign_id)
        last_game = results[0].game.number if results else 0
        return {
            "standings": table,
            "has_values": any(row.value for row in table),
            "last_game": last_game,
            "waiting": waiting[:MOST_WAITING],
            # Already known, which saves the mark on Play its query.
            "is_waiting": any(task.urgency < Urgency.UPCOMING for task in waiting),
            "checklist": steps,
            "first_step": next((step for step in steps if not step.is_done), None),
            # Until there is a band, there is no game to record.
            "checklist_leads": bool(steps) and not waiting and not table,
            "in_play": [result for result in results if not result.game.ended],
            "results": [result for result in results if result.game.ended],
            "chart": chart(access.campaign, table, last_game),
            "entries": events,
            # An entry never changes, though it may be undone.
            "entries_key": [(each.pk, each.at, each.action.undone_by_id) for each in events],
            "panels": page.panels("campaign", access.campaign),
            "in_place_of_standings": page.panels("standings", table),
            "standings_panels": panels_for(access.campaign, "standings"),
            "links": links_for(access.campaign),
        }

    verbs = panel_verbs(access, "campaign", campaign_id)
    verbs["dismiss_checklist"] = Verb(dismiss_checklist)
    return show(request, access, "campaigns/campaign.html", draw, verbs, live=True, remembered=True)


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


def play_now(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    """Decided when it is tapped, so a page that has lain open still leads to the right place."""
    return redirect(where_to_play(campaign_access(request, campaign_id)))
