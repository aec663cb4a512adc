"""How seasons are read. The campaign page makes most of these, so they are prepared."""

from collections.abc import Sequence
from typing import Any, cast
from uuid import UUID

from django.db.models import Q, QuerySet, Subquery, Sum

from campaigns.history.entries import standing_of_kind
from campaigns.models import Action, Campaign, Entry, Kind, Side
from campaigns.models.prepared import first, prepared
from leagues.models import Award, Entrant, Fixture, Season


def season_under_way(campaign: Campaign) -> Season | None:
    return Season.objects.filter(campaign=campaign, concluded_on=None).first()


def latest_season(campaign: Campaign) -> Season | None:
    return first(_last_season(campaign=campaign.pk))


def season_on_page(campaign: Campaign) -> Season | None:
    """The latest. For pages, never for actions: later parts of the same page reuse the answer."""
    known = vars(campaign)
    if "_latest_season" not in known:
        known["_latest_season"] = latest_season(campaign)
    return cast("Season | None", known["_latest_season"])


def seasons_under_way(campaigns: Sequence[Campaign]) -> list[Season]:
    if len(campaigns) == 1:
        season = season_on_page(campaigns[0])
        return [season] if season and not season.concluded_on else []
    return list(Season.objects.filter(campaign__in=campaigns, concluded_on=None))


@prepared
def _last_season(campaign: UUID) -> QuerySet[Season]:
    return Season.objects.filter(campaign=campaign).select_related("champion").reverse()[:1]


def starting_action(season: Season) -> int | None:
    """The action that started the season."""
    entries = standing_of_kind(season.campaign_id, Kind.SEASON)
    return entries.filter(data__started=str(season.pk)).values_list("action", flat=True).first()


def unplayed_fixtures(seasons: Sequence[Season]) -> list[Fixture]:
    """With those whose game is on the table."""
    if len(seasons) == 1:
        return _unplayed_in(season=seasons[0].pk)
    return list(_unplayed().filter(season__in=seasons))


def _unplayed() -> QuerySet[Fixture]:
    fixtures = Fixture.objects.filter(Q(game=None) | Q(game__ended=False))
    return fixtures.select_related("round", "game")


@prepared
def _unplayed_in(season: UUID) -> QuerySet[Fixture]:
    return _unplayed().filter(season=season)


def _games_in(season: UUID) -> QuerySet[Fixture, Any]:
    return Fixture.objects.filter(season=season).values("game")


@prepared
def outcomes_in(season: UUID) -> QuerySet[Side, Any]:
    sides = Side.objects.filter(game__in=_games_in(season))
    return sides.values_list("game", "band", "outcome")


@prepared
def awards_in(season: UUID) -> QuerySet[Award]:
    return Award.objects.filter(entrant__season=season).select_related("entrant")


@prepared
def earnings_in(campaign: UUID, season: UUID) -> QuerySet[Entry, Any]:
    games, bands = _games_in(season), Entrant.objects.filter(season=season).values("band")
    # The bands and the first action only narrow the search of the index to this season.
    began = Action.objects.filter(game__in=games).order_by("pk").values("pk")[:1]
    income = standing_of_kind(campaign, Kind.INCOME)
    income = income.filter(band__in=bands, action__gte=Subquery(began), game__in=games)
    return income.order_by().values_list("game", "band").annotate(total=Sum("amount"))
