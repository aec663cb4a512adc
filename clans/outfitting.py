"""What a clan adds to the shared tabs for hiring, buying and equipping."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from random import Random
from typing import Any
from uuid import UUID

from campaigns.bands import outfitting
from campaigns.bands.cards import Gauge
from campaigns.bands.forms import also_reading
from campaigns.bands.offers import Recruit, Upgrade, changes_between, shortfall
from campaigns.bands.outfitting import Outfitter, Tab
from campaigns.pages.forms import ThrowForm
from campaigns.pages.page import Context, Page, Verb
from campaigns.wizard.display import Prompt
from campaigns.wizard.flow import current_side
from campaigns.writes.refusals import outdated
from campaigns.writes.unit_of_work import Act
from clans import forms
from clans.actions import founding, improvement
from clans.clan import Clan
from clans.models import Warrior
from clans.reminders import Glossary
from clans.rules import post_game
from clans.rules.content import GodPower, Item, Profile, rated
from clans.rules.fighter import Fighter
from clans.rules.gear import Gear
from clans.rules.names import warrior_name
from clans.rules.prowess import best_weapon, is_melee, strength_with
from clans.sheets import roster_warnings, stat_lines

SHELVES = {"equipment": "Equipment", "usable": "Usable", "magic": "Magic"}


def for_warriors(verb: Verb) -> Verb:
    """A shared verb that also takes its figure under the names that a clan's forms first had."""
    return replace(verb, form=also_reading(verb.form, {"warrior": "figure", "carrier": "figure"}))


def _in_post_game(action: Callable[..., None]) -> Callable[..., None]:
    """An action on a post-game, as one on the clan that is in it."""

    def on_clan(act: Act, clan_id: UUID, **fields: Any) -> None:
        side = current_side(clan_id)
        if side is None:
            raise outdated("Improvements are bought in a post-game, and this one is over.")
        action(act, side.pk, **fields)

    return on_clan


_RaiseForm = also_reading(forms.RaiseForm, {"figure": "warrior"})
VERBS = {
    **{name: verb for name, verb in outfitting.VERBS.items() if name != "give_up"},
    **{name: for_warriors(outfitting.VERBS[name]) for name in ("dismiss", "buy", "move")},
    # The name under which "again" was released.
    "hire_another": for_warriors(outfitting.VERBS["again"]),
    "raise": Verb(_in_post_game(improvement.raise_rating), _RaiseForm),
    "lower": Verb(_in_post_game(improvement.lower_power), forms.LowerForm),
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
        elif improvement.is_open(band) and band.listed_powers:
            tabs["powers"] = Tab("clans/outfit/lowering.html", _lowerings)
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
            is_taken = bool(band.vacancy_objection(profile))
            recruits.append(Recruit(profile, band.price_of(profile), stats, abilities, is_taken))
        return recruits

    def shelves(self, wares: list[Item]) -> dict[str, tuple[str, list[Item]]]:
        shelves = {}
        for group, title in SHELVES.items():
            if stocked := [item for item in wares if item.group == group]:
                shelves[group] = (title, stocked)
        return shelves

    def describe(self, gear: Gear) -> str:
        return gear.reminder()

    def main_use(self, gear: Gear) -> str:
        return "Bind it to a weapon" if gear.rune else ""

    def preview(self, band: Clan, figure: Warrior, load: Sequence[Gear]) -> str:
        now = band.fighter(figure)
        then, gear = replace(now, gear=tuple(load)), load[-1]
        changes = []
        if then.gear_bonuses != now.gear_bonuses:
            changes.append(changes_between(stat_lines(now), stat_lines(then)))
        if gear.category == "weapon":
            best = best_weapon(now, melee=is_melee(gear))
            strength = strength_with(then, gear)
            if best is None:
                changes.append(f"{'Fights' if is_melee(gear) else 'Shoots'} at ST {strength}")
            elif strength > strength_with(now, best):
                changes.append(f"ST {strength_with(now, best)} → {strength}")
        return ", ".join(change for change in changes if change)

    def upgrade_objection(self, band: Clan, figure: Warrior) -> str:
        return improvement.improving_objection(band, figure) if improvement.is_open(band) else ""

    def upgrades(self, band: Clan, figure: Warrior) -> list[Upgrade]:
        if not improvement.is_open(band) or self.upgrade_objection(band, figure):
            return []
        fighter, phase = band.fighter(figure), str(band.current_side.pk)
        upgrades = []
        for thing in fighter.trainables():
            price = post_game.raise_price(band.rules, thing.rating or 0)
            barred = post_game.raise_objection(fighter, thing, phase) or shortfall(band, price)
            change = "-" if thing.rating is None else f"{thing.rating} → {thing.rating + 1}"
            upgrades.append(Upgrade(thing.key, thing.label, change, price, barred))
        return upgrades


def _lowerings(page: Page, clan: Clan) -> Context:
    lowerings = []
    for power in clan.listed_powers:
        price = post_game.lowering_price(clan.rules, power.cost)
        phase = str(clan.current_side.pk)
        objection = post_game.lowering_objection(clan.rules, power.lowered_in, phase)
        lowerings.append((power, price, objection or shortfall(clan, price)))
    fit = [each for each in clan.warriors if not improvement.improving_objection(clan, each)]
    return {"lowerings": lowerings, "fit": fit}


def _powers(page: Page, clan: Clan) -> Context:
    held = {power.slug for power in clan.listed_powers}
    unchosen = [rule for rule in clan.rules.every(GodPower) if rule.slug not in held]
    glossary = Glossary(clan.rules)
    return {
        "prompt": Prompt.of(founding.power_roll(clan), founding.powers_taken(clan)),
        "chosen": [(power, glossary.power(power)) for power in clan.listed_powers],
        "unchosen": [(rule, glossary.power_on_offer(rule)) for rule in unchosen],
    }


OUTFITTER = ClanOutfitter()
