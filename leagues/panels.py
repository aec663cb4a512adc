"""A season's parts of the pages that every campaign has."""

from collections.abc import Sequence

from campaigns.games.actions import may_change
from campaigns.history.standings import Standing
from campaigns.models import Campaign, Game, Side
from campaigns.pages.page import Context, Page, Verb
from campaigns.registry import Panel
from leagues import forms
from leagues.actions import games
from leagues.actions.rewards import claim_rewards
from leagues.boards import rows_of
from leagues.league import League
from leagues.models import Fixture
from leagues.on_page import league_on_page
from leagues.queries import latest_season, season_under_way
from leagues.rewards import MOST_OBJECTIVES, offers_to
from leagues.rules.scenarios import scenario_called


def _table(page: Page, standings: Sequence[Standing]) -> Context | None:
    """Between seasons the plain standings come back, under the Champion or an offer to start."""
    access = page.access
    league = league_on_page(access.campaign)
    season = league.season if league else None
    may_start = access.is_organiser and access.can_play and len(standings) > 1
    if league is None or league.season.concluded_on:
        return {"last": season, "may_start": may_start} if season or may_start else None
    league.known_values = {row.band.pk: row.value for row in standings}
    round = league.current_round
    matches = league.matches_of(round) if round else []
    return {"league": league, "rows": rows_of(league), "round": round, "matches": matches}


def _game(page: Page, game: Game) -> Context | None:
    access = page.access
    season = latest_season(access.campaign)
    if season is None:
        return None
    fixture = Fixture.objects.filter(game=game).select_related("season", "round").first()
    if fixture is None and season.concluded_on:
        return None
    is_open = not (fixture and fixture.season.concluded_on)
    member = access.member if access.can_play else None
    # A correction is answered with this page, so it is the place to say what that has upset.
    may_unsettle = is_open and game.ended and not season.meetings
    return {
        "fixture": fixture,
        "season": fixture.season if fixture else season,
        "could_count": not fixture and games.fixture_for(season, game) is not None,
        "may_change": is_open and member is not None and may_change(member, game),
        "unsettled": League(season, access.campaign).unsettled if may_unsettle else [],
    }


def _friendly(page: Page, campaign: Campaign) -> Context | None:
    season = season_under_way(campaign)
    return {"season": season} if season else None


def _rewards(page: Page, side: Side) -> Context | None:
    scenario = scenario_called(page.access.campaign.rules, side.game.scenario)
    offers = offers_to(side, scenario, page.access.system)
    return {"scenario": scenario, "offers": offers, "most": MOST_OBJECTIVES} if offers else None


TABLE = Panel("leagues/panels/table.html", _table, stylesheet="seasons.css")
GAME = Panel(
    "leagues/panels/game.html",
    _game,
    {"friendly": Verb(games.set_friendly, forms.FriendlyForm)},
    order=100,
)
FRIENDLY = Panel(
    "leagues/panels/friendly.html",
    _friendly,
    {"friendly": Verb(games.wish_for_friendly, forms.FriendlyForm)},
)
REWARDS = Panel(
    "leagues/panels/rewards.html", _rewards, {"rewards": Verb(claim_rewards, forms.RewardsForm)}
)
