"""Many bands of one campaign, loaded together."""

from collections import defaultdict
from collections.abc import Iterable
from typing import Any
from uuid import UUID

from campaigns.bands.roster_band import AnyBand
from campaigns.models import Band, Campaign, PlayModel
from campaigns.models.lookups import rows_of
from campaigns.wizard import flow


def load_together(
    band_class: type[AnyBand], campaign: Campaign, bands: Iterable[Band]
) -> list[AnyBand]:
    """For reading. Each kind of row costs one query, however many bands there are."""
    rows = _RowsByBand(campaign)
    veterans = flow.bands_that_have_played(campaign)
    loaded = []
    for band in bands:
        band.campaign = campaign
        each = band_class(band, campaign.rules)
        each.row_source, each.has_played = rows.of_band, band.pk in veterans
        loaded.append(each)
    return loaded


class _RowsByBand:
    def __init__(self, campaign: Campaign) -> None:
        self._campaign = campaign
        self._kinds: dict[type[PlayModel], dict[UUID, list[Any]]] = {}

    def of_band(self, model: type[PlayModel], **band: UUID) -> list[Any]:
        """`band` is the model's field that points at a band, with that band's id."""
        [(field, band_id)] = band.items()
        if model not in self._kinds:
            by_band = self._kinds[model] = defaultdict(list)
            for row in rows_of(model, campaign=self._campaign):
                by_band[getattr(row, f"{field}_id")].append(row)
        return self._kinds[model][band_id]
