"""The first thing on the page for spending: the whole band, and the usual things to do."""

from collections.abc import Callable, Sequence
from typing import Any
from uuid import UUID

from campaigns.bands.aftermath import Aftermath
from campaigns.bands.bearers import suggest_bearers
from campaigns.bands.offers import Lot, shortfall
from campaigns.bands.recruiting import Enlistment, replacing
from campaigns.bands.roster_band import AnyBand, Gear
from campaigns.bands.system import BandSystem
from campaigns.pages.page import Context

Preview = Callable[[Any, Any, Sequence[Gear]], str]


def overview(system: BandSystem, band: AnyBand, preview: Preview) -> Context:
    aftermath = Aftermath(band)
    replacements = _replacements(band, aftermath)
    spoken_for = {item.pk for plan in replacements for item in plan.from_stash}
    loot = [item for item in aftermath.new_in_stash if item.pk not in spoken_for]
    suggestions = []
    for each in suggest_bearers(band, loot):
        spoken_for.add(each.item.pk)
        load = band.load_with(each.figure, each.item.gear, each.swapped)
        suggestions.append((each, preview(band, each.figure, load)))
    lots = [_lot(system, band, item, spoken_for) for item in band.stash]
    return {
        "replacements": [(plan, shortfall(band, plan.price)) for plan in replacements],
        "suggestions": suggestions,
        "lots": lots,
        "can_sell": any(lot.can_sell for lot in lots),
        "sale_total": sum(lot.price or 0 for lot in lots if lot.is_ticked),
        "cards": [system.card(band, figure) for figure in band.figures],
    }


def _replacements(band: AnyBand, aftermath: Aftermath) -> list[Enlistment]:
    plans = []
    for figure_id, gear in aftermath.unreplaced.items():
        plan = replacing(band, band.figure(figure_id, gone_too=True), gear)
        if not plan.objection:
            plans.append(plan)
    return plans


def _lot(system: BandSystem, band: AnyBand, item: Any, spoken_for: set[UUID]) -> Lot:
    price = band.sale_price(item)
    has_a_price = price is not None or band.seller_names_the_price
    can_sell = has_a_price and not band.selling_objection(item)
    # Outside a post-game, what is in the stash is there because the player kept it.
    is_spare = band.side is not None and item.pk not in spoken_for and not band.is_for_keeps(item)
    return Lot(system.kit_line(item), can_sell, price, can_sell and price is not None and is_spare)
