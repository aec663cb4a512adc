"""What the pages of a season share: their frame, their verbs and a round's controls."""

from collections.abc import Callable, Mapping
from uuid import UUID

from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse

from campaigns.games.actions import Ending
from campaigns.games.views import where_next
from campaigns.pages.access import Access
from campaigns.pages.page import Context, Page, Verb, aim, show
from campaigns.writes.unit_of_work import Act
from leagues import forms
from leagues.actions import games, rounds
from leagues.boards import cards_of
from leagues.league import League
from leagues.matches import Match
from leagues.models import Round, Season
from leagues.rules.scenarios import scenario_called, scenarios_in

_LATEST_GAMES = 12


def show_season(
    request: HttpRequest,
    access: Access,
    season_id: UUID,
    template: str,
    draw: Callable[[Page, League], Context],
    verbs: Mapping[str, Verb] | None = None,
    *,
    live: bool = False,
) -> HttpResponse:
    """As `show`, with the season freshly read. The verbs' target is the season."""

    def draw_season(page: Page) -> Context:
        season = Season.objects.select_related("champion__owner").get(pk=season_id)
        league = League(season, access.campaign)
        return {
            "season": season,
            "subject": season,
            "league": league,
            "may_run": access.is_organiser and access.can_play and not season.concluded_on,
            **draw(page, league),
        }

    aimed = aim(verbs or {}, season_id)
    return show(request, access, f"leagues/{template}", draw_season, aimed, live=live)


def matches_on_show(league: League) -> list[Match]:
    """The current round's. Open play has no rounds, so it shows the latest games."""
    round = league.current_round
    return league.matches_of(round) if round else league.matches[::-1][:_LATEST_GAMES]


def require_organiser(access: Access) -> None:
    if not access.is_organiser:
        raise PermissionDenied("Only an organiser runs the season.")
    if access.campaign.archived:
        raise PermissionDenied("This campaign is archived, so it is read-only.")


def _play(act: Act, season_id: UUID, fixture: UUID, ending: Ending | None) -> str:
    return where_next(act, games.play_fixture(act, fixture, ending))


PLAY = Verb(_play, forms.PlayForm, then=str)
# For an organiser who has the other tables' results to enter too.
RECORD = Verb(_play, forms.PlayForm)


def round_verbs(request: HttpRequest) -> dict[str, Verb]:
    return {
        "record": RECORD,
        "pair_again": Verb(rounds.pair_again, forms.PairAgainForm),
        "keep_pairings": Verb(rounds.keep_pairings, forms.RoundForm),
        # The first of the two bands is in the address, and must not stay chosen.
        "swap": Verb(rounds.swap, forms.SwapForm, then=lambda _: request.path),
        "move_round": Verb(rounds.move_round, forms.MoveRoundForm),
        "name_scenario": Verb(rounds.name_scenario, forms.ScenarioForm),
        "draw_scenario": Verb(rounds.draw_scenario, forms.RoundForm),
    }


def round_context(page: Page, league: League, round: Round) -> Context:
    """For `leagues/round/`. The page has `round_verbs`."""
    rules, matches = league.campaign.rules, league.matches_of(round)
    scenario = scenario_called(rules, round.scenario)
    scenarios = [(each.slug, each.name) for each in scenarios_in(rules)]
    is_open = bool(matches) and not league.is_complete(round)
    movable = [each for each in matches if is_open and each.fixture.is_untouched]
    chosen = page.request.GET.get("swap")
    attendance = _attendance(league, round)
    leaves_some_out = bool(matches) and not round.places
    return {
        "round": round,
        "cards": cards_of(league, matches, page.access),
        "is_open": is_open,
        "scenario": scenario,
        "has_scenarios": bool(scenarios),
        "can_swap": len(movable) > 1,
        "swapping": next((b for each in movable for b in each.bands if str(b.pk) == chosen), None),
        "attendance": attendance,
        "unseated": [band for band, is_seated in attendance if leaves_some_out and not is_seated],
        "move_form": page.form("move_round", initial={"night": round.night}),
        "scenario_form": page.form(
            "name_scenario",
            choices={"scenario": [("", "None set"), *scenarios]},
            initial={"scenario": scenario.slug if scenario else ""},
        ),
    }


def _attendance(league: League, round: Round) -> list[tuple[object, bool]]:
    """Each band that has yet to play in the round, and whether it has a place in it."""
    seated, busy = set(), set()
    for fixture in league.fixtures_of(round):
        seated.update(fixture.bands)
        if not fixture.is_untouched:
            busy.update(fixture.bands)
    free = [league.band(key) for key in league.active if key not in busy]
    return [(band, str(band.pk) in seated) for band in sorted(free, key=str)]
