"""Pages for the whole room: the projector, a round on paper, and the honours."""

from uuid import UUID

from django.http import HttpRequest, HttpResponse

from campaigns.pages.access import fetch
from campaigns.pages.page import Context, Page, Verb
from leagues.actions.ending import reopen
from leagues.boards import cards_of, rows_of
from leagues.league import League
from leagues.models import Round, Season
from leagues.queries import latest_season
from leagues.rules.scenarios import scenario_called
from leagues.views.common import matches_on_show, show_season
from leagues.views.seasons import desk_url

# With more, the standings would push a round on to a second sheet.
MOST_BANDS_WITH_STANDINGS = 16


def projector(request: HttpRequest, season_id: UUID) -> HttpResponse:
    _, access = fetch(request, Season, season_id)

    def draw(page: Page, league: League) -> Context:
        matches = matches_on_show(league)
        return {"round": league.current_round, "matches": matches, "rows": rows_of(league)}

    return show_season(request, access, season_id, "projector.html", draw, live=True)


def print_round(request: HttpRequest, round_id: UUID) -> HttpResponse:
    fetched, access = fetch(request, Round, round_id)

    def draw(page: Page, league: League) -> Context:
        round = league.round_with(round_id)
        has_room = len(league.entrants) <= MOST_BANDS_WITH_STANDINGS
        return {
            "round": round,
            "scenario": scenario_called(access.campaign.rules, round.scenario),
            "cards": cards_of(league, league.matches_of(round), access),
            "has_room": has_room,
            "rows": rows_of(league) if has_room else [],
        }

    return show_season(request, access, fetched.season_id, "paper.html", draw)


def honours(request: HttpRequest, season_id: UUID) -> HttpResponse:
    _, access = fetch(request, Season, season_id)

    def draw(page: Page, league: League) -> Context:
        season, rows = league.season, rows_of(league)
        champion = next((row for row in rows if row.band.pk == season.champion_id), None)
        finals = [each for each in league.matches if each.round and each.round.places == 2]
        is_latest = latest_season(access.campaign) == season
        return {
            "rows": rows,
            "champion": champion,
            "final": finals[0] if finals and finals[0].is_settled else None,
            "is_disputed": champion is not None and champion.entrant.key not in league.leaders,
            "may_go_on": access.is_organiser and access.can_play and is_latest,
            "for_chat": _as_text(league),
        }

    verbs = {"reopen": Verb(reopen, then=desk_url)}
    return show_season(request, access, season_id, "honours.html", draw, verbs)


def _as_text(league: League) -> str:
    season = league.season
    lines = [f"{league.campaign}, {season}", f"Champion: {season.champion}", ""]
    lines += [f"{each['title']}: {each['holder']}. {each['detail']}." for each in season.honours]
    lines.append("")
    for row in rows_of(league):
        lines.append(f"{row.line.position}. {row.band}: {row.line.points}")
    return "\n".join(lines)
