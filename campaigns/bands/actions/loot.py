"""Hand out or sell many items in one action: all or nothing, and one line an item."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from uuid import UUID

from campaigns.bands.actions import market
from campaigns.bands.roster_band import band_class_of
from campaigns.words import counted
from campaigns.writes.refusals import Refusal
from campaigns.writes.unit_of_work import Act


@dataclass(frozen=True)
class Gift:
    item: UUID
    figure: UUID
    # Whether what is in its way goes to the stash.
    swap: bool = False

    def __str__(self) -> str:
        """As a form carries it."""
        return f"{self.item}:{self.figure}:{'swap' if self.swap else ''}"


def hand_out(act: Act, band_id: UUID, gifts: Sequence[Gift]) -> None:
    band = band_class_of(act).open_for_trade(act, band_id)
    if not gifts:
        raise Refusal("There is nothing to hand out.")
    for gift in gifts:
        market.hand_over(act, band, band.item(gift.item), gift.figure, swap=gift.swap)
    if len(gifts) > 1:
        act.summary = f"Handed out {counted(len(gifts), 'item')}."


def sell_several(
    act: Act, band_id: UUID, items: Sequence[UUID], prices: Mapping[UUID, int] | None = None
) -> None:
    """`prices` count only in a game where the seller names them."""
    band = band_class_of(act).open_for_trade(act, band_id)
    if not items:
        raise Refusal("Tick what you want to sell.", field="items")
    total = 0
    for item in items:
        total += market.sell_item(act, band, band.item(item), (prices or {}).get(item))
    if len(items) > 1:
        act.summary = f"Sold {counted(len(items), 'item')} for {act.system.money(total)}."
