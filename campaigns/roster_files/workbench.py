"""An `Act` for work on a whole roster, which can be tried out with nothing stored."""

from collections.abc import Sequence
from typing import Any, TypeVar

from campaigns.bands.roster_band import AnyBand
from campaigns.models import PlayModel
from campaigns.writes.refusals import Alternative
from campaigns.writes.unit_of_work import Act

P = TypeVar("P", bound=PlayModel)


class Workbench(Act):
    """It keeps one copy of each of the band's rows, so that every step sees the one before.

    Changes go on to the real `act` unless this is a trial. A trial takes no lock, and makes a
    few queries however large the band is.
    """

    def __init__(self, act: Act, band: AnyBand, *, is_trial: bool, is_stored: bool) -> None:
        super().__init__(act.campaign, act.member, act.ticket, act.rng)
        self.band, self.game, self.entries = band.band, act.game, act.entries
        self.is_trial = is_trial
        # The limits that were passed. Whoever saves decides whether they need a reason.
        self.limits: list[str] = []
        self._act = act
        self._is_stored = is_stored
        self._loaded: dict[Any, list[Any]] = {}
        self._created: list[PlayModel] = []
        self._deleted: set[PlayModel] = set()
        band.row_source = self._rows

    def _rows(self, model: type[P], **filters: Any) -> list[P]:
        key = (model, frozenset(filters.items()))
        if key not in self._loaded:
            stored = model._default_manager.filter(**filters) if self._is_stored else []
            self._loaded[key] = [row for row in stored if row not in self._created]
        created = [row for row in self._created if isinstance(row, model) and _fits(row, filters)]
        return [row for row in (*self._loaded[key], *created) if row not in self._deleted]

    def create(self, row: P) -> P:
        row.campaign = self.campaign
        self._created.append(row)
        return row if self.is_trial else self._act.create(row)

    def update(self, row: PlayModel, **values: Any) -> None:
        if not self.is_trial:
            self._act.update(row, **values)
            return
        for name, value in values.items():
            setattr(row, name, value)

    def delete(self, row: PlayModel) -> None:
        self._deleted.add(row)
        if not self.is_trial:
            self._act.delete(row)

    def rely(self, row: PlayModel, *names: str) -> None:
        if not self.is_trial:
            self._act.rely(row, *names)

    def past_limit(self, warning: str, *, instead: Sequence[Alternative] = ()) -> None:
        if warning not in self.limits:
            self.limits.append(warning)


def _fits(row: PlayModel, filters: dict[str, Any]) -> bool:
    """A filter that reaches through a key is taken to name this band."""
    return all(
        "__" in name or str(row.serializable_value(name)) == str(getattr(value, "pk", value))
        for name, value in filters.items()
    )
