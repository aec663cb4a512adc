"""The organiser's desk: the next step, tonight's tables, and whatever needs chasing."""

from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.urls import reverse

from campaigns.models import Band
from campaigns.pages.access import fetch
from campaigns.pages.page import Context, Page, Verb, go_to
from leagues import chores, forms
from leagues.actions import ending, entrants, rounds
from leagues.boards import cards_of
from leagues.league import League
from leagues.models import Season
from leagues.queries import starting_action
from leagues.views.common import require_organiser, round_context, round_verbs, show_season


def honours_url(season: Season) -> str:
    return reverse("season_honours", args=[season.pk])


VERBS = {
    "pair_next": Verb(rounds.pair_next, forms.PresentForm),
    "add_round": Verb(rounds.add_round),
    "add_latecomer": Verb(entrants.add_latecomer, forms.BandForm),
    "add_by_name": Verb(entrants.add_by_name, forms.NewcomerForm),
    "conclude": Verb(ending.conclude, forms.ConcludeForm, then=honours_url),
}


def desk(request: HttpRequest, season_id: UUID) -> HttpResponse:
    fetched, access = fetch(request, Season, season_id)
    require_organiser(access)
    if fetched.concluded_on and request.method == "GET":
        return go_to(request, honours_url(fetched))
    verbs = round_verbs(request) | VERBS
    return show_season(request, access, season_id, "desk.html", _draw, verbs, live=True)


def _draw(page: Page, league: League) -> Context:
    round = league.current_round
    fit = Band.objects.filter(campaign=league.campaign, retired=False).select_related("owner")
    has_results = any(each.is_settled and not each.fixture.is_bye for each in league.matches)
    return {
        **(round_context(page, league, round) if round else {}),
        "is_all_in": all(match.is_settled for match in league.matches),
        "everyone": sorted(map(league.band, league.active), key=str),
        "entrants": sorted(league.entrants.values(), key=lambda each: each.band.name),
        "leaders": [league.band(key) for key in league.leaders] if has_results else [],
        "late": cards_of(league, chores.results_not_in(league), page.access),
        "owed": chores.post_games_not_done(league),
        "excesses": list(chores.over_a_limit(league)),
        "waivers": list(chores.waived_lately(league)),
        "outsiders": [band for band in fit if str(band.pk) not in league.active],
        "newcomer_form": page.form("add_by_name"),
        "start": None if has_results else starting_action(league.season),
    }
