"""A campaign's seasons, starting one, its own page and settings, and one band's line in it."""

from typing import Any
from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.utils import timezone

from campaigns.models import Band
from campaigns.pages.access import Access, campaign_access, fetch
from campaigns.pages.page import Context, Page, Verb, go_to, show
from leagues import forms
from leagues.actions import ending, entrants
from leagues.actions.seasons import change_settings, start_season, usual_rounds
from leagues.boards import cards_of, rows_of, tie_breaks_of
from leagues.league import League
from leagues.models import Entrant, Season
from leagues.queries import latest_season
from leagues.views.common import matches_on_show, require_organiser, show_season

_AS_LAST_TIME = ("format", "days_between", "starts_at", "knockout", "table_size", "gives_byes")


def desk_url(season: Season) -> str:
    return reverse("season_desk", args=[season.pk])


def seasons(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    access = campaign_access(request, campaign_id)

    def draw(page: Page) -> Context:
        rows = list(Season.objects.filter(campaign=campaign_id).select_related("champion"))
        is_between = all(each.concluded_on for each in rows)
        may_start = access.is_organiser and access.can_play and is_between
        return {"seasons": rows[::-1], "may_start": may_start}

    verbs = {"start_afresh": Verb(ending.start_afresh)}
    return show(request, access, "leagues/seasons.html", draw, verbs)


def new_season(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    access = campaign_access(request, campaign_id)
    require_organiser(access)

    def draw(page: Page) -> Context:
        fit = Band.objects.filter(campaign=campaign_id, retired=False)
        bands, last = list(fit.select_related("owner")), latest_season(access.campaign)
        return {
            "form": page.form("start_season", initial=_suggested(access, last)),
            "bands": bands,
            "under_way": last if last and not last.concluded_on else None,
            "usual_rounds": usual_rounds(len(bands)) if len(bands) > 1 else None,
        }

    verbs = {"start_season": Verb(start_season, forms.StartForm, then=desk_url)}
    return show(request, access, "leagues/new_season.html", draw, verbs)


def _suggested(access: Access, last: Season | None) -> dict[str, Any]:
    usual = last or Season(format=Season.Format.SWISS, table_size=access.system.usual_sides)
    return {
        **{name: getattr(usual, name) for name in _AS_LAST_TIME},
        "name": f"Season {last.number + 1 if last else 1}",
        "first_night": timezone.localdate(),
    }


def season(request: HttpRequest, season_id: UUID) -> HttpResponse:
    _, access = fetch(request, Season, season_id)

    def draw(page: Page, league: League) -> Context:
        return {
            "rows": rows_of(league),
            "round": league.current_round,
            "cards": cards_of(league, matches_on_show(league), access),
            "rounds": [(each, league.status_of(each)) for each in league.rounds],
        }

    return show_season(request, access, season_id, "season.html", draw, live=True)


def settings(request: HttpRequest, season_id: UUID) -> HttpResponse:
    fetched, access = fetch(request, Season, season_id)
    require_organiser(access)
    if fetched.concluded_on and request.method == "GET":
        return go_to(request, fetched.get_absolute_url())

    def draw(page: Page, league: League) -> Context:
        initial = forms.SettingsForm.initial_for(league.season)
        return {"form": page.form("season_settings", initial=initial)}

    save = Verb(change_settings, forms.SettingsForm, then=lambda _: fetched.get_absolute_url())
    return show_season(request, access, season_id, "settings.html", draw, {"season_settings": save})


def entrant(request: HttpRequest, entrant_id: UUID) -> HttpResponse:
    """Why a band has its points and its place."""
    fetched, access = fetch(request, Entrant, entrant_id)

    def draw(page: Page, league: League) -> Context:
        row = next((row for row in rows_of(league) if row.entrant.pk == entrant_id), None)
        if row is None:
            raise Entrant.DoesNotExist
        key = row.entrant.key
        own = [match for match in league.matches if key in match.fixture.bands]
        return {
            "row": row,
            "level_with": [league.band(other) for other in row.line.level_with],
            "tie_breaks": list(tie_breaks_of(league, row.line)),
            "shares_its_place": sum(e.position == row.line.position for e in league.table) > 1,
            "matches": own,
            "award_form": page.form("award"),
        }

    verbs = {
        "award": Verb(entrants.award_points, forms.AwardForm),
        "drop_out": Verb(entrants.drop_out, forms.BandForm),
        "add_latecomer": Verb(entrants.add_latecomer, forms.BandForm),
    }
    return show_season(request, access, fetched.season_id, "entrant.html", draw, verbs)
