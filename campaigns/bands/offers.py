"""The things on the pages for spending, as plain values for their templates."""

from collections.abc import Sequence
from dataclasses import dataclass

from campaigns.bands.cards import KitLine
from campaigns.bands.roster_band import AnyBand
from campaigns.roster import StatLine
from tables.engine.schema import Definition


@dataclass(frozen=True)
class Recruit:
    """A type of figure on the list for hire."""

    profile: Definition
    price: int
    stats: Sequence[StatLine] = ()
    detail: str = ""
    # The band has as many as it may. The row stays, so that no other slides under the thumb.
    is_taken: bool = False


@dataclass(frozen=True)
class Offer:
    """Something that a figure might take up, from the market or from the stash."""

    # A definition's slug, or an item's id.
    key: object
    name: str
    detail: str
    price: int | None = None
    # Why it cannot simply be added, or blank.
    barred: str = ""
    # The names of what would make way for it, if a swap is possible.
    swap_for: str = ""
    # The stats that would change.
    preview: str = ""
    # Whether its button works: it may be barred by a limit that gives way to a reason.
    can_try: bool = True

    @property
    def can_swap(self) -> bool:
        return bool(self.swap_for)


@dataclass(frozen=True)
class Upgrade:
    """Something of a figure's own that money can raise."""

    key: str
    label: str
    # Such as "2 → 3".
    change: str
    price: int
    barred: str = ""


@dataclass(frozen=True)
class Holding:
    """An item that the band has, and the ways to part with it."""

    line: KitLine
    sale_price: int | None
    refund: int | None
    can_stow: bool
    # For one in the stash: what it would be to the figure who is being equipped.
    offer: Offer | None = None


@dataclass(frozen=True)
class Lot:
    """An item in the stash, in the list of things to sell."""

    line: KitLine
    can_sell: bool
    # None where the seller names it.
    price: int | None
    is_ticked: bool


def changes_between(before: Sequence[StatLine], after: Sequence[StatLine]) -> str:
    changes = []
    for was, now in zip(before, after, strict=True):
        if was.value != now.value:
            changes.append(f"{was.label} {was.value} → {now.value}")
    return ", ".join(changes)


def shortfall(band: AnyBand, price: int) -> str:
    if price <= band.balance:
        return ""
    return f"{band.game_system.money(price - band.balance)} short."
