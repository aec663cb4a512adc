"""How seasons are read. The campaign page makes most of these, so they are prepared."""

from collections.abc import Sequence
from typing import Any
from uuid import UUID

from django.db.models import Min, Q, QuerySet, Subquery, Sum

from campaigns.history.entries import standing_of_kind
from campaigns.models import Action, Campaign, Entry, Kind, Side
from campaigns.models.prepared import first, prepared
from leagues.models import Award, Entrant, Fixture, Season


def season_under_way(campaign: Campaign) -> Season | None:
    return Season.objects.filter(campaign=campaign, concluded_on=None).first()


def latest_season(campaign: Campaign) -> Season | None:
    return first(_last_season(campaign=campaign.pk))


@prepared
def _last_season(campaign: UUID) -> QuerySet[Season]:
    return Season.objects.filter(campaign=campaign).select_related("champion").reverse()[:1]


def starting_action(season: Season) -> int | None:
    """The action that started the season."""
    entries = standing_of_kind(season.campaign_id, Kind.SEASON)
    return entries.filter(data__started=str(season.pk)).values_list("action", flat=True).first()


def unplayed_fixtures(seasons: Sequence[Season]) -> QuerySet[Fixture]:
    """With those whose game is on the table."""
    fixtures = Fixture.objects.filter(Q(game=None) | Q(game__ended=False), season__in=seasons)
    return fixtures.select_related("round", "game")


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
    # Asked for the first in order, PostgreSQL would read every earlier action to find it.
    actions = Action.objects.filter(game__in=games).order_by().values("campaign")
    began = actions.annotate(first=Min("pk")).values("first")
    income = standing_of_kind(campaign, Kind.INCOME)
    income = income.filter(band__in=bands, action__gte=Subquery(began), game__in=games)
    return income.order_by().values_list("game", "band").annotate(total=Sum("amount"))
