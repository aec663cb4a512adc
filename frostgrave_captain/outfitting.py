"""What a warband adds to the shared tabs for hiring, buying and equipping."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from campaigns.bands import outfitting
from campaigns.bands.cards import Gauge
from campaigns.bands.offers import Recruit, changes_between
from campaigns.bands.outfitting import Outfitter, Tab
from campaigns.bands.views import definition_choices
from campaigns.pages.page import Context, Page, Verb
from frostgrave_captain import forms, levelling, sheets, shop
from frostgrave_captain.actions import roster
from frostgrave_captain.models import Figure
from frostgrave_captain.rules.build import Build
from frostgrave_captain.rules.content import Equipment, Profile, Trick
from frostgrave_captain.rules.gear import Gear
from frostgrave_captain.rules.post_game import hiring_advances, share_percent
from frostgrave_captain.views import spells
from frostgrave_captain.warband import Warband

VERBS = {
    **outfitting.VERBS,
    "hire_captain": Verb(roster.hire_captain, forms.HireCaptainForm),
    "promote": Verb(roster.promote_apprentice, forms.PromoteForm),
    "retire": Verb(roster.retire),
    **spells.VERBS,
    **levelling.VERBS,
    **shop.VERBS,
}


class WarbandOutfitter(Outfitter[Warband]):
    verbs = VERBS
    template = "frostgrave_captain/outfit/tabs.html"

    def draw(self, page: Page, band: Warband, first_tab: str = "") -> Context:
        pupils = levelling.who_can_level(band)
        shared = super().draw(page, band, first_tab)
        return {
            **shared,
            # Six tabs do not fit on a phone, so the vault is shown as the shop's last shelf.
            "tabs": [(slug, title) for slug, title in shared["tabs"] if slug != "vault"],
            "tab": "shop" if shared["tab"] == "vault" else shared["tab"],
            "promote_form": page.form("promote"),
            "levels": levelling.draw(page, band, pupils) if pupils else None,
        }

    def tabs(self, band: Warband) -> dict[str, Tab]:
        tabs = super().tabs(band)
        # Equipment is bought for a figure, who is tapped first.
        del tabs["buy"]
        if band.allows_captains or band.captain:
            tabs["captain"] = Tab("frostgrave_captain/outfit/captain.html", self._captain)
        tabs["shop"] = Tab("frostgrave_captain/outfit/shop.html", partial(shop.shop_tab, self))
        tabs["vault"] = Tab("frostgrave_captain/outfit/vault.html", partial(shop.vault_tab, self))
        if band.has_played:
            tabs["base"] = Tab("frostgrave_captain/outfit/base.html", shop.base_tab)
        else:
            tabs["spells"] = Tab("frostgrave_captain/outfit/spells.html", spells.draw)
        return tabs

    def gauges(self, band: Warband, figure: Figure | None) -> list[Gauge]:
        gauges = [Gauge("Places filled", f"{band.places_taken}/{band.places}")]
        if figure:
            slots = figure.profile_data["slots"]
            gauges.append(Gauge("Slots used", f"{len(band.carried_by(figure))}/{slots}"))
        return gauges

    def recruits(self, band: Warband) -> list[Recruit]:
        builds = [Build(each) for each in band.rules.every(Profile) if each.role == "soldier"]
        apprentice = band.profile_for("apprentice")
        if apprentice and band.wizard:
            builds.insert(0, Build(apprentice, master=band.build(band.wizard)))
        recruits = []
        for build in builds:
            profile, stats = build.profile, sheets.stat_lines(build)
            is_taken = bool(band.vacancy_objection(profile))
            detail = f"{profile.gear} {profile.note}"
            recruits.append(Recruit(profile, band.price_of(profile), stats, detail, is_taken))
        return recruits

    def can_dismiss(self, figure: Figure) -> bool:
        return figure.role != Figure.Role.WIZARD and not figure.is_leaving

    def carriers(self, band: Warband) -> list[Figure]:
        return [figure for figure in super().carriers(band) if figure.profile_data["slots"]]

    def shelves(self, wares: list[Equipment]) -> dict[str, tuple[str, list[Equipment]]]:
        shelves: dict[str, tuple[str, list[Equipment]]] = {}
        for item in wares:
            slug = item.shelf.replace(" ", "-")
            shelves.setdefault(slug, (item.shelf.capitalize(), []))[1].append(item)
        return shelves

    def describe(self, gear: Gear) -> str:
        return gear.reminder

    def preview(self, band: Warband, figure: Figure, load: Sequence[Gear]) -> str:
        now = band.build(figure)
        then = replace(now, gear=tuple(load))
        return changes_between(sheets.stat_lines(now), sheets.stat_lines(then))

    def _captain(self, page: Page, warband: Warband) -> Context:
        captain, rules = warband.captain, warband.rules
        if captain and not captain.is_leaving:
            return self.workshop(page, warband, captain)
        profile = warband.profile_for("captain")
        if profile is None or not warband.allows_captains:
            return {}
        choices = {
            "increase": definition_choices(hiring_advances(rules)),
            "tricks": definition_choices(rules.every(Trick)),
        }
        form = page.form("hire_captain", choices=choices)
        return {
            "profile": profile,
            "price": warband.price_of(profile),
            "share": share_percent(rules, 0),
            "stats": sheets.stat_lines(Build(profile)),
            "form": form,
            "tricks": list(zip(rules.every(Trick), form["tricks"], strict=True)),
            "starting_tricks": rules.number("starting-tricks"),
        }


OUTFITTER = WarbandOutfitter()
