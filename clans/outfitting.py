"""What a clan adds to the shared tabs for hiring, buying and equipping."""

from dataclasses import replace
from random import Random

from campaigns.bands import outfitting
from campaigns.bands.cards import Gauge
from campaigns.bands.forms import also_reading
from campaigns.bands.outfitting import Offer, Outfitter, Recruit, Tab
from campaigns.pages.forms import ThrowForm
from campaigns.pages.page import Context, Page, Verb
from campaigns.wizard.display import Prompt
from clans import forms
from clans.actions import founding, roster
from clans.clan import Clan
from clans.models import Warrior
from clans.rules.content import GodPower, Item, Profile, rated
from clans.rules.fighter import Fighter
from clans.rules.gear import Gear
from clans.rules.names import warrior_name
from clans.sheets import roster_warnings, stat_lines

SHELVES = {"equipment": "Equipment", "usable": "Usable", "magic": "Magic"}


def for_warriors(verb: Verb) -> Verb:
    """A shared verb that also takes its figure under the names that a clan's forms first had."""
    return replace(verb, form=also_reading(verb.form, {"warrior": "figure", "carrier": "figure"}))


VERBS = {
    **{name: for_warriors(outfitting.VERBS[name]) for name in ("dismiss", "buy", "move")},
    "hire": outfitting.VERBS["hire"],
    "sell": outfitting.VERBS["sell"],
    "hire_another": Verb(roster.hire_another, forms.WarriorForm),
    "muster": Verb(founding.muster),
    "pick_power": Verb(founding.pick_power, forms.PickPowerForm),
    "roll_power": Verb(founding.roll_power, ThrowForm),
    "drop_power": Verb(founding.drop_power, forms.PowerForm),
}


class ClanOutfitter(Outfitter[Clan]):
    verbs = VERBS

    def tabs(self, band: Clan) -> dict[str, Tab]:
        tabs = super().tabs(band)
        tabs["hire"] = Tab("clans/outfit/hire.html", self.hire_tab)
        if not band.has_played:
            tabs["powers"] = Tab("clans/outfit/powers.html", _powers)
        return tabs

    def gauges(self, band: Clan, figure: Warrior | None) -> list[Gauge]:
        least, most_powers = band.rules.number("least-models"), band.rules.number("starting-powers")
        gauges = [Gauge(f"Warriors ({least} to {band.most_models})", len(band.warriors))]
        if not band.has_played:
            gauges.append(Gauge(f"Powers (up to {most_powers})", len(band.listed_powers)))
        return gauges

    def warnings(self, band: Clan) -> list[str]:
        # A clan that is being built is short of everything, and has its gauges.
        return list(roster_warnings(band)) if band.has_played else []

    def suggested_name(self, band: Clan) -> str:
        return warrior_name(Random(), [warrior.name for warrior in band.everyone])

    def recruits(self, band: Clan) -> list[Recruit]:
        recruits = []
        for profile in band.rules.every(Profile):
            stats = stat_lines(Fighter(band.rules, profile))
            abilities = ", ".join(rated(each.name, each.rating) for each in profile.abilities)
            is_taken = profile.leader and band.jarl is not None
            recruits.append(Recruit(profile, band.price_of(profile), stats, abilities, is_taken))
        return recruits

    def shelves(self, wares: list[Item]) -> dict[str, tuple[str, list[Item]]]:
        shelves = {}
        for group, title in SHELVES.items():
            if stocked := [item for item in wares if item.group == group]:
                shelves[group] = (title, stocked)
        return shelves

    def offer(self, band: Clan, figure: Warrior | None, key: object, gear: Gear) -> Offer:
        detail = gear.reminder()
        is_owned = key != gear.slug
        if is_owned and gear.rune:
            detail = "Tap to bind it to a weapon."
        elif is_owned and gear.helps_raids:
            detail += " Give it to a warrior before the game."
        return Offer(key, gear.name, detail, gear.price, gear.source)


def _powers(page: Page, clan: Clan) -> Context:
    held = {power.slug for power in clan.listed_powers}
    return {
        "prompt": Prompt.of(founding.power_roll(clan), founding.powers_taken(clan)),
        "unchosen": [power for power in clan.rules.every(GodPower) if power.slug not in held],
    }


OUTFITTER = ClanOutfitter()
