"""The play screen: one band at the table, a line a figure. A game's panel fills it in."""

from dataclasses import dataclass

from campaigns.bands.cards import FigureCard
from campaigns.models import Side
from campaigns.pages.page import Page


@dataclass(frozen=True)
class InPlay:
    """For `campaigns/bands/in_play.html`."""

    card: FigureCard
    health: int
    full_health: int


def shown_side(page: Page, sides: list[Side], asked: str | None) -> Side:
    """That of the band whose id is asked for, or else the visitor's own, or else the first."""
    return max(sides, key=lambda side: (str(side.band_id) == asked, page.access.owns(side.band)))
