"""What the open post-game has brought a band so far, read from the chronicle."""

from collections.abc import Mapping, Sequence
from functools import cached_property
from typing import Any
from uuid import UUID

from campaigns.bands.models import Status
from campaigns.bands.roster_band import AnyBand
from campaigns.models import Entry, Kind

# What a figure carried as they fell: each item's "id", and its "slug" if it was ordinary.
FallenGear = Sequence[Mapping[str, str]]


class Aftermath:
    """It is empty between games."""

    def __init__(self, band: AnyBand) -> None:
        self.band = band

    @cached_property
    def _entries(self) -> list[Entry]:
        if self.band.side is None:
            return []
        kinds = (Kind.FIND, Kind.DEATH, Kind.NOTE)
        return list(Entry.objects.filter(action__side=self.band.side, kind__in=kinds).standing())

    @cached_property
    def unreplaced(self) -> dict[UUID, FallenGear]:
        """Those who fell, and whose place nobody has been hired to take."""
        gone = {each.pk for each in self.band.everyone if not each.is_active}
        dismissed = {each.pk for each in self.band.everyone if each.status == Status.DISMISSED}
        fallen: dict[UUID, FallenGear] = {}
        for entry in self._entries:
            if entry.kind == Kind.DEATH and entry.figure and entry.figure in gone - dismissed:
                fallen[entry.figure] = entry.data.get("gear", [])
            elif replaced := entry.data.get("replaces"):
                fallen.pop(UUID(replaced), None)
        return fallen

    @property
    def new_in_stash(self) -> list[Any]:
        """What was found, and what the fallen left that no replacement will want."""
        new = set()
        for entry in self._entries:
            new.add(entry.data.get("item_id"))
            new.update(item["id"] for item in entry.data.get("gear", ()) if not item["slug"])
        return [item for item in self.band.stash if str(item.pk) in new]
