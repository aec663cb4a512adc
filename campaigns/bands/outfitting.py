"""The tabs for hiring, buying and equipping: while building, between games, and in a post-game."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from campaigns.bands import forms
from campaigns.bands.actions import market, roster
from campaigns.bands.cards import Gauge, KitLine
from campaigns.bands.roster_band import AnyBand, Gear
from campaigns.bands.views import system_on
from campaigns.pages.page import Context, Page, Verb
from campaigns.roster import StatLine
from tables.engine.schema import Definition
from tables.engine.values import Source

B = TypeVar("B", bound=AnyBand)

VERBS = {
    "hire": Verb(roster.hire, forms.HireForm),
    "dismiss": Verb(roster.dismiss, forms.FigureForm),
    "buy": Verb(market.buy, forms.BuyForm),
    "sell": Verb(market.sell, forms.SellForm),
    "move": Verb(market.move, forms.MoveForm),
    "give_up": Verb(market.give_up, forms.ItemForm),
}


@dataclass(frozen=True)
class Tab:
    template: str
    draw: Callable[[Page, Any], Context]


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
    source: Source | None = None
    # Why it cannot simply be added, or blank.
    barred: str = ""
    can_swap: bool = False
    # The stats that would change.
    preview: str = ""


@dataclass(frozen=True)
class Holding:
    """An item that the band has, and the ways to part with it."""

    line: KitLine
    sale_price: int | None
    refund: int | None
    can_stow: bool
    # For one in the stash: what it would be to the figure who is being equipped.
    offer: Offer | None = None


class Outfitter(Generic[B]):
    verbs: Mapping[str, Verb] = VERBS
    template = "campaigns/bands/outfit/tabs.html"

    def draw(self, page: Page, band: B, first_tab: str = "") -> Context:
        """The tab, the figure and the shelf are in the address, so that a purchase keeps them."""
        tabs = self.tabs(band)
        name = page.request.GET.get("tab", "")
        if name not in tabs:
            name = first_tab or self.first_tab(band)
        tab = tabs[name].draw(page, band)
        return {
            "band": band,
            band.game_system.band_word: band,
            "tabs_template": self.template,
            "gauges": self.gauges(band, tab.get("figure")),
            "warnings": self.warnings(band),
            "tabs": list(tabs),
            "tab": name,
            "tab_template": tabs[name].template,
            **tab,
        }

    # What a game may override

    def tabs(self, band: B) -> dict[str, Tab]:
        return {
            "hire": Tab("campaigns/bands/outfit/hire.html", self.hire_tab),
            "buy": Tab("campaigns/bands/outfit/buy.html", self.buy_tab),
            "equip": Tab("campaigns/bands/outfit/equip.html", self.equip_tab),
        }

    def first_tab(self, band: B) -> str:
        return "equip" if band.has_played else "hire"

    def gauges(self, band: B, figure: Any) -> list[Gauge]:
        """Pinned above the tabs, after the money. `figure` is whoever is being equipped."""
        return [Gauge(f"{band.game_system.figure_word.capitalize()}s", len(band.figures))]

    def warnings(self, band: B) -> list[str]:
        return []

    def suggested_name(self, band: B) -> str:
        return ""

    def recruits(self, band: B) -> list[Recruit]:
        profiles = band.rules.every(band.profile_kind)
        for_hire = [profile for profile in profiles if not band.hiring_objection(profile)]
        return [Recruit(each, band.price_of(each), detail=each.note) for each in for_hire]

    def can_dismiss(self, figure: Any) -> bool:
        return True

    def carriers(self, band: B) -> list[Any]:
        return [figure for figure in band.figures if not band.receiving_objection(figure)]

    def usual_carrier(self, band: B) -> Any:
        """The newest recruit, who most needs gear."""
        return max(self.carriers(band), key=lambda figure: figure.position, default=None)

    def shelves(self, wares: list[Any]) -> dict[str, tuple[str, list[Any]]]:
        """The wares in groups, each under a slug and with a title."""
        return {"": ("", wares)}

    def offer(self, band: B, figure: Any, key: object, gear: Gear) -> Offer:
        barred = band.load_objection(figure, gear) if figure and band.refuses_overloads else ""
        return Offer(key, gear.name, gear.note, gear.price, barred=barred)

    # The shared tabs

    def hire_tab(self, page: Page, band: B) -> Context:
        system = system_on(page)
        return {
            "hire_form": page.form("hire", initial={"name": self.suggested_name(band)}),
            "recruits": self.recruits(band),
            "hired": [(system.card(band, each), self.can_dismiss(each)) for each in band.figures],
        }

    def buy_tab(self, page: Page, band: B) -> Context:
        figure = self.chosen_carrier(page, band)
        held = band.carried_by(figure) if figure else band.stash
        return {
            "figure": figure,
            "carriers": self.carriers(band),
            "held": held,
            **self.market(page, band, figure),
        }

    def equip_tab(self, page: Page, band: B) -> Context:
        figure = self.chosen_carrier(page, band)
        return {"carriers": self.carriers(band), **self.kit(page, band, figure)}

    def chosen_carrier(self, page: Page, band: B) -> Any:
        """None for the stash, which "for" names with anything that is not an id."""
        wanted = page.request.GET.get("for", "")
        for figure in self.carriers(band):
            if str(figure.pk) == wanted:
                return figure
        return None if wanted.isalpha() else self.usual_carrier(band)

    def market(self, page: Page, band: B, figure: Any) -> Context:
        """For `campaigns/bands/outfit/wares.html`."""
        items = band.rules.every(band.item_kind)
        shelves = self.shelves([each for each in items if not band.market_objection(each, figure)])
        shelf = page.request.GET.get("shelf", "")
        if shelf not in shelves:
            shelf = next(iter(shelves), "")
        _, items_on_shelf = shelves.get(shelf, ("", []))
        wares = []
        for item in items_on_shelf:
            wares.append(self.offer(band, figure, item.slug, band.gear_of(item, figure)))
        titles = {slug: title for slug, (title, _) in shelves.items()}
        return {"shelves": titles, "shelf": shelf, "wares": wares}

    def kit(self, page: Page, band: B, figure: Any) -> Context:
        """For `campaigns/bands/outfit/kit.html`."""
        system = system_on(page)

        def holding(item: Any) -> Holding:
            is_on_offer = figure and item.carrier_id is None
            return Holding(
                system.kit_line(item),
                sale_price=None if band.selling_objection(item) else band.sale_price(item),
                refund=band.refund(item),
                can_stow=not band.handing_over_objection(item),
                offer=self.offer(band, figure, item.pk, item.gear) if is_on_offer else None,
            )

        return {
            "figure": figure,
            "card": system.card(band, figure) if figure else None,
            "carried": [holding(item) for item in band.carried_by(figure)] if figure else [],
            "stored": [holding(item) for item in band.stash],
        }
