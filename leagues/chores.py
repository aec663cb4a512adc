"""What an organiser has to chase."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import timedelta

from django.utils import timezone

from campaigns.history.entries import standing_of_kind
from campaigns.models import Kind, Side
from leagues.league import League
from leagues.matches import Match
from leagues.models import Entrant

# A reason that was given longer ago has been seen.
_DAYS_OF_INTEREST = 14


@dataclass(frozen=True)
class Excess:
    entrant: Entrant
    words: str


def results_not_in(league: League) -> list[Match]:
    """Those whose night has come, apart from the tables of the current round."""
    today, late = timezone.localdate(), []
    for match in league.matches:
        is_due = match.night is not None and match.night <= today
        is_listed = match.round is not None and match.round == league.current_round
        if is_due and not (match.is_settled or is_listed):
            late.append(match)
    return late


def post_games_not_done(league: League) -> list[Side]:
    sides = Side.objects.filter(band__in=league.season.entrants.values("band"), game__ended=True)
    owed = sides.exclude(step=Side.DONE).select_related("band__owner", "game")
    return list(owed.order_by("game__number", "seat"))


def over_a_limit(league: League) -> Iterator[Excess]:
    """Each band that is over a limit as it stands, whether the season's or the game's."""
    season = league.season
    lines = [line for line in league.table if line.band in league.active]
    bands = [league.band(line.band) for line in lines]
    in_rosters = league.system.excesses(league.campaign, bands)
    for line in lines:
        entrant, found = league.entrants[line.band], []
        if 0 < season.most_value < line.value:
            found.append(f"Worth {line.value}, and the limit is {season.most_value}.")
        games = sum(line.band in match.outcomes for match in league.matches_of(None))
        if 0 < season.most_games < games:
            found.append(f"Has played {games}, and the first {season.most_games} count.")
        found += in_rosters.get(entrant.band_id, ())
        if found:
            yield Excess(entrant, " ".join(found))


def waived_lately(league: League) -> Iterator[Excess]:
    """The limits that players went past by giving a reason. Some may be put right by now."""
    since = timezone.now() - timedelta(_DAYS_OF_INTEREST)
    notes = standing_of_kind(league.campaign, Kind.NOTE).filter(at__gte=since)
    for key, text in notes.filter(data__past_limit=True).values_list("band", "text"):
        if str(key) in league.active:
            yield Excess(league.entrants[str(key)], text)
