"""The tabs for hiring, buying and equipping: in the builder, between games, and in the wizard."""

from random import Random

from campaigns.pages.forms import ThrowForm
from campaigns.pages.page import Context, Page, Verb
from campaigns.wizard.display import Prompt
from clans import forms
from clans.actions import founding, market, roster
from clans.clan import Clan
from clans.models import Warrior
from clans.rules.content import GodPower, Item, Profile, rated
from clans.rules.fighter import Fighter, as_hired
from clans.rules.gear import forge, market_objection
from clans.rules.names import warrior_name
from clans.sheets import item_line, roster_warnings, stat_lines

SHELVES = {"equipment": "Equipment", "usable": "Usable", "magic": "Magic"}

VERBS = {
    "hire": Verb(roster.hire, forms.HireForm),
    "hire_another": Verb(roster.hire_another, forms.WarriorForm),
    "dismiss": Verb(roster.dismiss, forms.WarriorForm),
    "muster": Verb(founding.muster),
    "buy": Verb(market.buy, forms.BuyForm),
    "sell": Verb(market.sell, forms.ItemForm),
    "move": Verb(market.move, forms.MoveForm),
    "pick_power": Verb(founding.pick_power, forms.PickPowerForm),
    "roll_power": Verb(founding.roll_power, ThrowForm),
    "drop_power": Verb(founding.drop_power, forms.PowerForm),
}


def draw(page: Page, clan: Clan, first_tab: str) -> Context:
    """The tab, warrior and shelf are in the address, so that a purchase keeps them."""
    tabs = {"hire": _hire, "buy": _buy, "equip": _equip}
    if not clan.has_played:
        tabs["powers"] = _powers
    tab = page.request.GET.get("tab", "")
    tab = tab if tab in tabs else first_tab
    return {
        "clan": clan,
        "glory": clan.balance,
        # A clan that is being built is short of everything, and has its counters.
        "warnings": list(roster_warnings(clan)) if clan.has_played else [],
        "tabs": list(tabs),
        "tab": tab,
        "tab_template": f"clans/outfit/{tab}.html",
        "least_models": clan.rules.number("least-models"),
        "most_powers": clan.rules.number("starting-powers"),
        **tabs[tab](page, clan),
    }


def _chosen_warrior(page: Page, clan: Clan) -> Warrior | None:
    wanted = page.request.GET.get("for")
    if wanted == "hall":
        return None
    # Unless another is named, the newest recruit: the one who most needs gear.
    newest = max(clan.warriors, key=lambda each: each.position, default=None)
    return next((each for each in clan.warriors if str(each.pk) == wanted), newest)


def _hire(page: Page, clan: Clan) -> Context:
    profiles = [as_hired(clan.rules, profile) for profile in clan.rules.every(Profile)]
    has_jarl = any(warrior.is_jarl for warrior in clan.warriors)
    name = warrior_name(Random(), [warrior.name for warrior in clan.everyone])
    return {
        "hire_form": page.form("hire", initial={"name": name}),
        "profiles": [
            (
                profile,
                stat_lines(Fighter(clan.rules, profile)),
                ", ".join(rated(each.name, each.rating) for each in profile.abilities),
            )
            for profile in profiles
            if not (profile.leader and has_jarl)
        ],
        "hired": [(warrior, clan.fighter(warrior)) for warrior in clan.warriors],
    }


def _buy(page: Page, clan: Clan) -> Context:
    rules, warrior = clan.rules, _chosen_warrior(page, clan)
    for_sale = [item for item in rules.every(Item) if not market_objection(rules, item)]
    shelves = {k: name for k, name in SHELVES.items() if any(i.group == k for i in for_sale)}
    shelf = page.request.GET.get("shelf", "")
    shelf = shelf if shelf in shelves else next(iter(shelves), "")
    return {
        "warrior": warrior,
        "held": clan.carried_by(warrior) if warrior else clan.hall,
        "shelves": shelves,
        "shelf": shelf,
        "wares": [forge(rules, item) for item in for_sale if item.group == shelf],
    }


def _equip(page: Page, clan: Clan) -> Context:
    warrior = _chosen_warrior(page, clan)
    carried = clan.carried_by(warrior) if warrior else []
    return {
        "warrior": warrior,
        "carried": [(item_line(item), market.sale_price(clan, item)) for item in carried],
        "stored": [(item_line(item), market.sale_price(clan, item)) for item in clan.hall],
    }


def _powers(page: Page, clan: Clan) -> Context:
    held = {power.slug for power in clan.listed_powers}
    return {
        "prompt": Prompt.of(founding.power_roll(clan), founding.powers_taken(clan)),
        "unchosen": [power for power in clan.rules.every(GodPower) if power.slug not in held],
    }
