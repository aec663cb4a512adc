"""Suggest who should carry each new item. Nothing here changes a row."""

from collections.abc import Sequence
from copy import copy
from dataclasses import dataclass
from typing import Any

from campaigns.bands.actions.loot import Gift
from campaigns.bands.roster_band import AnyBand

# A swap leaves something spare in the stash, so a bearer with room wins unless it gains much more.
_SWAP_WEIGHT = 0.75
# Among equals, the loot is spread about.
_SHARED_WEIGHT = 0.99


@dataclass(frozen=True)
class Suggestion:
    item: Any
    figure: Any
    # What they would put in the stash to make room.
    swapped: Sequence[Any]

    @property
    def gift(self) -> Gift:
        return Gift(self.item.pk, self.figure.pk, swap=bool(self.swapped))


def suggest_bearers(band: AnyBand, items: Sequence[Any]) -> list[Suggestion]:
    """Each suggestion counts on those before it, so they can all be taken together, in order."""
    trial = _copy_of(band)
    suggestions: list[Suggestion] = []
    # What has no price is too rare to have one, and goes first.
    for item in sorted(items, key=lambda each: -(each.gear_data["price"] or 10**9)):
        favoured = [each.figure for each in suggestions]
        if suggestion := _best_for(trial, trial.item(item.pk), favoured):
            suggestion.item.carrier_id = suggestion.figure.pk
            for spare in suggestion.swapped:
                spare.carrier_id = None
            suggestions.append(suggestion)
    return suggestions


def _copy_of(band: AnyBand) -> AnyBand:
    """A band whose items can be moved about, to see what follows."""
    trial = copy(band)
    trial.items = [copy(item) for item in band.items]
    return trial


def _best_for(band: AnyBand, item: Any, favoured: list[Any]) -> Suggestion | None:
    gear = item.gear
    best, most = None, 0.0
    for figure in band.figures:
        # What cannot be taken back is never done in a tap.
        if band.receiving_objection(figure) or band.gift_warning(figure, item):
            continue
        swapped = band.in_the_way(figure, gear)
        if any(band.handing_over_objection(each) for each in swapped):
            continue
        if band.load_objection(figure, gear, without=swapped):
            continue
        benefit = band.benefit(figure, gear, swapped) * (_SWAP_WEIGHT if swapped else 1)
        benefit *= _SHARED_WEIGHT ** favoured.count(figure)
        if benefit > most:
            best, most = Suggestion(item, figure, swapped), benefit
    return best
