"""Each band's record, earnings and value. The database does the sums, from its indexes."""

from collections import Counter
from dataclasses import dataclass

from django.db.models import Count, Sum

from campaigns.history.entries import standing_of_kind
from campaigns.models import Band, Campaign, Kind, Side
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
    bands = Band.objects.filter(campaign=campaign)
    sides = Side.objects.filter(band__in=bands.values("pk"))
    counts = sides.values_list("band", "outcome").annotate(games=Count("*"))
    record = Counter({(band, outcome): games for band, outcome, games in counts})
    income = standing_of_kind(campaign, Kind.INCOME)
    earned = dict(income.values_list("band").annotate(total=Sum("amount")))
    values = system_of(campaign).values(campaign)
    rows = [
        Standing(
            band,
            won=band.earlier_wins + record[band.pk, Side.Outcome.WON],
            drew=band.earlier_draws + record[band.pk, Side.Outcome.DREW],
            lost=band.earlier_losses + record[band.pk, Side.Outcome.LOST],
            earned=earned.get(band.pk, 0),
            value=values.get(band.pk, 0),
        )
        for band in bands.select_related("owner")
    ]
    return sorted(rows, key=lambda r: (r.band.retired, -r.won, -r.drew, r.lost, -r.earned))
