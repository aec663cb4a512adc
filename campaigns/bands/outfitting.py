"""The tabs for hiring, buying and equipping: while building, between games, and in a post-game."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, Generic, TypeVar

from campaigns.bands import forms
from campaigns.bands.actions import copies, loot, market, roster
from campaigns.bands.cards import Gauge
from campaigns.bands.offers import Holding, Offer, Recruit, Upgrade, shortfall
from campaigns.bands.overview import overview
from campaigns.bands.recruiting import like
from campaigns.bands.roster_band import AnyBand, Gear
from campaigns.bands.views import system_on
from campaigns.pages.page import Context, Page, Verb
from campaigns.words import listed

B = TypeVar("B", bound=AnyBand)

VERBS = {
    "hire": Verb(roster.hire, forms.HireForm),
    "dismiss": Verb(roster.dismiss, forms.FigureForm),
    "buy": Verb(market.buy, forms.BuyForm),
    "sell": Verb(market.sell, forms.SellForm),
    "move": Verb(market.move, forms.MoveForm),
    "give_up": Verb(market.give_up, forms.ItemForm),
    "again": Verb(copies.hire_again, forms.AgainForm),
    "replace": Verb(copies.replace_fallen, forms.FigureForm),
    "hand_out": Verb(loot.hand_out, forms.HandOutForm),
    "sell_several": Verb(loot.sell_several, forms.SellSeveralForm),
}


@dataclass(frozen=True)
class Tab:
    template: str
    draw: Callable[[Page, Any], Context]
    title: str = ""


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
            type(band.game_system).band_word: band,
            "tabs_template": self.template,
            "gauges": self.gauges(band, tab.get("figure")),
            "warnings": self.warnings(band),
            "tabs": [(slug, each.title or slug.capitalize()) for slug, each in tabs.items()],
            "tab": name,
            "view": tab.get("view", ""),
            "tab_template": tabs[name].template,
            **tab,
        }

    # What a game may override

    def tabs(self, band: B) -> dict[str, Tab]:
        everyone = band.game_system.figure_plural.capitalize()
        return {
            "equip": Tab("campaigns/bands/outfit/equip.html", self.equip_tab, everyone),
            "hire": Tab("campaigns/bands/outfit/hire.html", self.hire_tab),
            "buy": Tab("campaigns/bands/outfit/buy.html", self.buy_tab),
        }

    def first_tab(self, band: B) -> str:
        return "equip" if band.has_played else "hire"

    def gauges(self, band: B, figure: Any) -> list[Gauge]:
        """Pinned above the tabs, after the money. `figure` is whoever is being equipped."""
        return [Gauge(band.game_system.figure_plural.capitalize(), len(band.figures))]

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

    def describe(self, gear: Gear) -> str:
        return str(gear.note)

    def main_use(self, gear: Gear) -> str:
        """For a thing that is no use carried: a label for the link to its own page."""
        return ""

    def preview(self, band: B, figure: Any, load: Sequence[Gear]) -> str:
        """The stats that would change if the figure carried this load. The new thing is last."""
        return ""

    def upgrades(self, band: B, figure: Any) -> list[Upgrade]:
        """What the verb "raise" can buy the figure just now."""
        return []

    def upgrade_objection(self, band: B, figure: Any) -> str:
        """Why the figure can raise nothing at all, at a time when others can."""
        return ""

    # The shared tabs

    def hire_tab(self, page: Page, band: B) -> Context:
        hired = []
        for figure in band.figures:
            can_repeat = not like(band, figure).objection
            hired.append((system_on(page).card(band, figure), can_repeat, self.can_dismiss(figure)))
        return {
            "hire_form": page.form("hire", initial={"name": self.suggested_name(band)}),
            "recruits": self.recruits(band),
            "hired": hired,
        }

    def buy_tab(self, page: Page, band: B) -> Context:
        figure = self.chosen_carrier(page, band)
        held = band.carried_by(figure) if figure else band.stash
        return {
            "figure": figure,
            "carriers": self.carriers(band),
            "held": held,
            "again": like(band, figure) if figure else None,
            **self.market(page, band, figure),
        }

    def equip_tab(self, page: Page, band: B) -> Context:
        """One figure, or one item in the stash, or else the whole band with what it might do."""
        asked = page.request.GET
        for figure in band.figures:
            if str(figure.pk) == asked.get("for"):
                return {
                    "view": figure.pk,
                    "everyone": band.figures,
                    **self.workshop(page, band, figure),
                }
        for item in band.stash:
            if str(item.pk) == asked.get("item"):
                return {"view": item.pk, **self._handing_over(page, band, item)}
        return overview(system_on(page), band, self.preview)

    def workshop(self, page: Page, band: B, figure: Any) -> Context:
        """All that can be raised, given or bought for one figure."""
        can_carry = figure in self.carriers(band)
        return {
            **self.kit(page, band, figure),
            **(self.market(page, band, figure) if can_carry else {}),
            "can_carry": can_carry,
            "upgrades": self.upgrades(band, figure),
            "upgrade_objection": self.upgrade_objection(band, figure),
            "again": like(band, figure),
        }

    def _handing_over(self, page: Page, band: B, item: Any) -> Context:
        gear = item.gear
        offers = [(each, self.offer(band, each, item.pk, gear)) for each in self.carriers(band)]
        holding = self._holding(page, band, item)
        return {"holding": holding, "bearers": offers, "main_use": self.main_use(gear)}

    def offer(self, band: B, figure: Any, key: object, gear: Gear, price: int = 0) -> Offer:
        """`price` is what taking it up would cost."""
        short = shortfall(band, price)
        plain = Offer(
            key, gear.name, self.describe(gear), gear.price, barred=short, can_try=not short
        )
        if figure is None:
            return plain
        overload, swapped = band.load_objection(figure, gear), band.in_the_way(figure, gear)
        fits = not (band.load_objection(figure, gear, without=swapped) if swapped else overload)
        is_a_change = any(item.gear != gear for item in swapped)
        swap_for = listed(item.name for item in swapped) if fits and is_a_change else ""
        is_refused = overload and band.refuses_overloads and not swap_for
        return replace(
            plain,
            barred=short or ("" if swap_for and not band.refuses_overloads else overload),
            swap_for=swap_for,
            preview=self.preview(band, figure, band.load_with(figure, gear, swapped))
            if fits
            else "",
            can_try=not (short or is_refused),
        )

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
            gear = band.gear_of(item, figure)
            wares.append(self.offer(band, figure, item.slug, gear, gear.price or 0))
        titles = {slug: title for slug, (title, _) in shelves.items()}
        return {"shelves": titles, "shelf": shelf, "wares": wares}

    def kit(self, page: Page, band: B, figure: Any) -> Context:
        """For `campaigns/bands/outfit/kit.html`."""
        stored = []
        for item in band.stash if figure in self.carriers(band) else ():
            offer = self.offer(band, figure, item.pk, item.gear)
            offer = replace(offer, name=item.name)
            stored.append(replace(self._holding(page, band, item), offer=offer))
        return {
            "figure": figure,
            "card": system_on(page).card(band, figure),
            "carried": [self._holding(page, band, item) for item in band.carried_by(figure)],
            "stored": stored,
        }

    def _holding(self, page: Page, band: B, item: Any) -> Holding:
        return Holding(
            system_on(page).kit_line(item),
            sale_price=None if band.selling_objection(item) else band.sale_price(item),
            refund=band.refund(item),
            can_stow=not band.handing_over_objection(item),
        )
