"""What the feeds hold. The keys are a public interface: add to them, and rename none."""

from typing import Any

from campaigns.history.results import results_of
from campaigns.history.standings import standings as plain_standings
from campaigns.models import Band, Campaign, Game
from leagues.league import League
from leagues.matches import Match
from leagues.rules.table import Outcome

Record = dict[str, Any]

STANDINGS_KEYS = (
    *("position", "id", "name", "player", "played", "won", "drew", "lost"),
    *("byes", "forfeits", "points", "form", "movement", "value", "active"),
)
FIXTURE_KEYS = ("id", "round", "occasion", "table", "date", "time", "scenario", "status", "game")


def heading(campaign: Campaign, league: League | None) -> Record:
    about: Record = {"campaign": campaign.name, "season": None}
    if league:
        season = league.season
        about["season"] = {
            "number": season.number,
            "name": season.name,
            "format": season.format,
            "concluded_on": season.concluded_on,
            "champion": season.champion.name if season.champion else None,
        }
    return about


def standings(campaign: Campaign, league: League | None) -> list[Record]:
    records = _season_table(league) if league else _plain_table(campaign)
    return [dict.fromkeys(STANDINGS_KEYS) | record for record in records]


def _season_table(league: League) -> list[Record]:
    records = []
    for line in league.table:
        entrant, outcomes = league.entrants[line.band], line.outcomes
        figures = {
            "position": line.position,
            "played": line.played,
            "won": outcomes.count(Outcome.WON),
            "drew": outcomes.count(Outcome.DREW),
            "lost": outcomes.count(Outcome.LOST),
            "byes": outcomes.count(Outcome.BYE),
            "forfeits": outcomes.count(Outcome.FORFEITED),
            "points": line.points,
            "form": line.form,
            "movement": line.movement,
            "value": line.value,
            "active": entrant.is_active,
        }
        records.append(_owned(entrant.band) | figures)
    return records


def _plain_table(campaign: Campaign) -> list[Record]:
    records = []
    for position, row in enumerate(plain_standings(campaign), 1):
        figures = {
            "position": position,
            "played": row.won + row.drew + row.lost,
            "won": row.won,
            "drew": row.drew,
            "lost": row.lost,
            "value": row.value,
            "active": not row.band.retired,
        }
        records.append(_owned(row.band) | figures)
    return records


def _owned(band: Band) -> Record:
    return {"id": band.pk, "name": band.name, "player": band.owner.name}


def fixtures(campaign: Campaign, league: League | None) -> list[Record]:
    """With no season, the games that were recorded."""
    records = [_fixture(league, each) for each in league.matches] if league else _games(campaign)
    return [dict.fromkeys(FIXTURE_KEYS) | record for record in records]


def _fixture(league: League, match: Match) -> Record:
    season, fixture = league.season, match.fixture
    is_cancelled = season.concluded_on and fixture.is_open
    return {
        "id": fixture.pk,
        "round": match.round.number if match.round else None,
        "occasion": match.occasion,
        "table": fixture.table or None,
        "date": match.night,
        "time": season.starts_at if match.round else None,
        "scenario": match.scenario,
        "status": "cancelled" if is_cancelled else match.status,
        "game": fixture.game.number if fixture.game else None,
        "sides": [_side(band, outcome) for band, outcome in match.seats],
    }


def _games(campaign: Campaign) -> list[Record]:
    records = []
    for result in reversed(results_of(Game.objects.filter(campaign=campaign).only("pk"))):
        game = result.game
        records.append(
            {
                "id": game.pk,
                "occasion": f"Game {game.number}",
                "date": game.played_on,
                "scenario": game.scenario,
                "status": "played" if game.ended else "in_play",
                "game": game.number,
                "sides": [_side(side.band, side.outcome) for side in result.sides],
            }
        )
    return records


def _side(band: Band, outcome: str) -> Record:
    return {"id": band.pk, "name": band.name, "outcome": outcome or None}
