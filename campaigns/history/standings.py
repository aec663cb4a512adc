"""Each band's record, earnings and value. The database does the sums, from its indexes."""

from collections import Counter
from dataclasses import dataclass
from typing import Any
from uuid import UUID

from django.db.models import Count, QuerySet, Sum

from campaigns.history.entries import standing_of_kind
from campaigns.models import Band, Campaign, Kind, Side
from campaigns.models.lookups import rows_of
from campaigns.models.prepared import prepared
from campaigns.registry import system_of


@dataclass(frozen=True)
class Standing:
    band: Band
    won: int
    drew: int
    lost: int
    earned: int
    value: int


def standings(campaign: Campaign) -> list[Standing]:
    """By wins, then draws, fewest defeats and earnings. Retired bands come last."""
    sums = _outcomes_and_earnings(campaign=campaign.pk)
    record = Counter({(band, what): total for band, what, total in sums})
    values = system_of(campaign).values(campaign)
    rows = [
        Standing(
            band,
            won=band.earlier_wins + record[band.pk, Side.Outcome.WON],
            drew=band.earlier_draws + record[band.pk, Side.Outcome.DREW],
            lost=band.earlier_losses + record[band.pk, Side.Outcome.LOST],
            earned=record[band.pk, Kind.INCOME],
            value=values.get(band.pk, 0),
        )
        for band in rows_of(Band, "owner", campaign=campaign)
    ]
    return sorted(rows, key=lambda r: (r.band.retired, -r.won, -r.drew, r.lost, -r.earned))


@prepared
def _outcomes_and_earnings(campaign: UUID) -> QuerySet[Side, Any]:
    """Each row is a band, an outcome or the word for income, and how many games or how much."""
    sides = Side.objects.filter(band__in=Band.objects.filter(campaign=campaign).values("pk"))
    outcomes = sides.order_by().values_list("band", "outcome").annotate(total=Count("*"))
    income = standing_of_kind(campaign, Kind.INCOME).order_by()
    earnings = income.values_list("band", "kind").annotate(total=Sum("amount"))
    return outcomes.union(earnings, all=True)
