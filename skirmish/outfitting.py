"""What a game of data adds to the shared tabs for hiring, buying and equipping."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from campaigns.bands import outfitting
from campaigns.bands.cards import Gauge
from campaigns.bands.offers import Offer, Recruit, Upgrade, changes_between, shortfall
from campaigns.bands.outfitting import Outfitter, Tab
from campaigns.pages.page import Context, Page, Verb
from skirmish import forms, sheets
from skirmish.actions import advances
from skirmish.band import Company
from skirmish.models import Figure
from skirmish.rules.content import Gear, Profile
from skirmish.rules.slugs import slug_for
from skirmish.rules.wording import allowed_in_words, changes_in_words

VERBS = {**outfitting.VERBS, "raise": Verb(advances.buy_skill, forms.BuySkillForm)}


def size_of(band: Company) -> Gauge:
    most, count = band.game.limits.most, len(band.figures)
    return Gauge(band.game.words.figures.capitalize(), f"{count}/{most}" if most else count)


class CompanyOutfitter(Outfitter[Company]):
    verbs = VERBS

    def draw(self, page: Page, band: Company, first_tab: str = "") -> Context:
        """More like a figure are not offered once the band has all that it may of their type."""
        context = super().draw(page, band, first_tab)
        again = context.get("again")
        if again and again.profile and band.has_its_fill_of(again.profile):
            return {**context, "again": None}
        return context

    def tabs(self, band: Company) -> dict[str, Tab]:
        tabs = {**super().tabs(band), "hire": Tab("skirmish/hire.html", self.hire_tab)}
        if not band.game.gear:
            del tabs["buy"]
        return tabs

    def gauges(self, band: Company, figure: Figure | None) -> list[Gauge]:
        most = band.game.limits.items_carried
        if figure and most is not None:
            return [size_of(band), Gauge("Carried", f"{len(band.carried_by(figure))}/{most}")]
        return [size_of(band)]

    def warnings(self, band: Company) -> list[str]:
        return band.lacks

    def recruits(self, band: Company) -> list[Recruit]:
        """`hire_tab` lists them, since the page's address may say which faction to show."""
        return []

    def hire_tab(self, page: Page, band: Company) -> Context:
        factions = [] if band.faction else band.game.factions
        asked = page.request.GET.get("faction", "")
        faction = band.faction or (asked if asked in factions else next(iter(factions), ""))
        recruits = [self._recruit(band, each) for each in band.game.profiles_of(faction)]
        chosen = {"recruits": recruits, "factions": factions, "faction": faction}
        return {**super().hire_tab(page, band), **chosen}

    def _recruit(self, band: Company, profile: Profile) -> Recruit:
        parts = (profile.rank, allowed_in_words(profile), ", ".join(profile.abilities))
        stats = sheets.stats_of_type(profile, band.game)
        return Recruit(profile, profile.price, stats, " · ".join(filter(None, parts)))

    def shelves(self, wares: list[Gear]) -> dict[str, tuple[str, list[Any]]]:
        shelves: dict[str, tuple[str, list[Any]]] = {}
        for gear in wares:
            title = gear.group.capitalize() or "Other"
            shelves.setdefault(slug_for(title), (title, []))[1].append(gear)
        return shelves

    def offer(self, band: Company, figure: Any, key: object, gear: Gear, price: int = 0) -> Offer:
        offer = super().offer(band, figure, key, gear, price)
        changes = "" if offer.preview else changes_in_words(gear.changes, band.game.stats)
        return replace(offer, detail=". ".join(filter(None, (changes, gear.note))))

    def preview(self, band: Company, figure: Figure, load: Sequence[Gear]) -> str:
        now = band.build(figure)
        return changes_between(sheets.stat_lines(now), sheets.stat_lines(replace(now, gear=load)))

    def upgrades(self, band: Company, figure: Figure) -> list[Upgrade]:
        return [
            Upgrade(
                each.slug, "Learn", each.name, each.price or 0, shortfall(band, each.price or 0)
            )
            for each in advances.skills_for_sale(band, figure)
        ]


OUTFITTER = CompanyOutfitter()
