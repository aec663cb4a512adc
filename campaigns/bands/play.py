"""The play screen: one band at the table, a line a figure. A game's panel fills it in."""

from dataclasses import dataclass
from typing import Any

from campaigns.bands.actions.table import reason_to_wait
from campaigns.bands.cards import FigureCard
from campaigns.bands.views import system_on
from campaigns.models import Game, Side
from campaigns.pages.page import Context, Page
from campaigns.words import listed


@dataclass(frozen=True)
class InPlay:
    """For `campaigns/bands/in_play.html`."""

    card: FigureCard
    health: int
    full_health: int


def shown_side(page: Page, sides: list[Side], asked: str | None) -> Side:
    """That of the band whose id is asked for, or else the visitor's own, or else the first."""
    return max(sides, key=lambda side: (str(side.band_id) == asked, page.access.owns(side.band)))


def at_the_table(page: Page, game: Game, anchor: str) -> tuple[Any, Context]:
    """The band to show, and most of what `campaigns/bands/play.html` needs."""
    sides = list(game.sides.select_related("band"))
    side = shown_side(page, sides, page.request.GET.get(anchor))
    side.band.campaign = page.access.campaign
    band = system_on(page).band_class(side.band, page.access.campaign.rules, side)
    return band, {
        "anchor": anchor,
        "sides": sides,
        "side": side,
        "wait": reason_to_wait(side),
        "can_change": page.access.can_change(side.band),
        "resting": listed(figure.name for figure in band.figures if figure.games_to_miss),
        "resting_words": band.resting_words,
    }
