"""Hiring, equipping and trading: the same tabs between games and at the end of a post-game."""

from dataclasses import dataclass, replace

from campaigns.bands.views import Choices, definition_choices
from campaigns.pages.page import Context, Page, Verb
from frostgrave_captain import forms, sheets
from frostgrave_captain.actions import market, roster
from frostgrave_captain.models import Figure, Item
from frostgrave_captain.rules.build import Build
from frostgrave_captain.rules.content import Equipment, Profile, Trick
from frostgrave_captain.rules.gear import Gear, load_objection
from frostgrave_captain.rules.post_game import hiring_advances, share_percent
from frostgrave_captain.warband import Warband

VERBS = {
    "hire": Verb(roster.hire, forms.HireForm),
    "hire_captain": Verb(roster.hire_captain, forms.HireCaptainForm),
    "dismiss": Verb(roster.dismiss, forms.FigureForm),
    "promote": Verb(roster.promote_apprentice, forms.PromoteForm),
    "retire": Verb(roster.retire),
    "add_spell": Verb(roster.add_spell, forms.NewSpellForm),
    "drop_spell": Verb(roster.drop_spell, forms.SpellForm),
    "buy": Verb(market.buy, forms.BuyForm),
    "buy_typed": Verb(market.buy_typed, forms.BuyTypedForm),
    "move": Verb(market.move, forms.MoveForm),
    "sell": Verb(market.sell, forms.SellForm),
    "give_up": Verb(market.give_up, forms.ItemForm),
}


def draw(page: Page, warband: Warband) -> Context:
    """The tab and the figure are in the address, so that a purchase keeps them."""
    tabs = {"hire": _hire, "captain": _captain, "equip": _equip, "vault": _vault, "spells": _spells}
    if not (warband.allows_captains or warband.captain):
        del tabs["captain"]
    if warband.has_played:
        del tabs["spells"]
    asked = page.request.GET.get("tab", "")
    tab = asked if asked in tabs else "hire"
    return {
        "warband": warband,
        "gold": warband.balance,
        "tabs": list(tabs),
        "tab": tab,
        "tab_template": f"frostgrave_captain/outfit/{tab}.html",
        "promote_form": page.form("promote"),
        **tabs[tab](page, warband),
    }


def kinds(warband: Warband) -> Choices:
    """What a typed-in item can be."""
    return [("", "Not a weapon or armour"), *definition_choices(warband.rules.every(Equipment))]


def _hire(page: Page, warband: Warband) -> Context:
    profiles = [each for each in warband.rules.every(Profile) if each.role == "soldier"]
    builds = [Build(profile) for profile in profiles]
    apprentice = warband.profile_for("apprentice")
    if apprentice and warband.wizard:
        builds.insert(0, Build(apprentice, master=warband.build(warband.wizard)))
    return {
        "recruits": [
            (b.profile, sheets.stat_lines(b), warband.price_of(b.profile)) for b in builds
        ],
        "hire_form": page.form("hire"),
        "hired": [figure for figure in warband.figures if figure != warband.wizard],
    }


def _captain(page: Page, warband: Warband) -> Context:
    captain, rules = warband.captain, warband.rules
    if captain and not captain.is_leaving:
        return {"kit": kit(warband, captain)}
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


def _equip(page: Page, warband: Warband) -> Context:
    carriers = [f for f in warband.figures if f.profile_data["slots"] and not f.is_leaving]
    asked = page.request.GET.get("for")
    chosen = next((f for f in carriers if str(f.pk) == asked), next(iter(carriers), None))
    return {"carriers": carriers, "kit": chosen and kit(warband, chosen)}


def _vault(page: Page, warband: Warband) -> Context:
    return {
        "stock": [(item, warband.refund(item)) for item in warband.vault],
        "typed_form": page.form("buy_typed", choices={"base": kinds(warband)}),
    }


def _spells(page: Page, warband: Warband) -> Context:
    return {"spell_form": page.form("add_spell")}


@dataclass(frozen=True)
class Ware:
    """Something that a figure might take up, from the market or the vault."""

    key: object
    gear: Gear
    # Why it cannot simply be added, or blank.
    barred: str
    can_swap: bool
    # The stats that would change.
    preview: str


@dataclass(frozen=True)
class Kit:
    card: sheets.Card
    # Each item with its refund, if it has one.
    carried: list[tuple[Item, int | None]]
    for_sale: list[Ware]
    in_vault: list[Ware]


def kit(warband: Warband, figure: Figure) -> Kit:
    card = sheets.card(warband, figure)
    build, role = card.build, card.build.profile.role

    def ware(key: object, gear: Gear) -> Ware:
        swapped = market.in_the_way(warband, figure, gear)
        load = (*(item.gear for item in card.items if item not in swapped), gear)
        fits = not load_objection(build.profile, load)
        after = sheets.stat_lines(replace(build, gear=load)) if fits else card.stats
        changes = (
            f"{was.label} {was.value} → {now.value}"
            for was, now in zip(card.stats, after, strict=True)
            if was.value != now.value
        )
        barred = load_objection(build.profile, (*build.gear, gear))
        is_a_change = any(item.gear != gear for item in swapped)
        return Ware(key, gear, barred, is_a_change and fits, ", ".join(changes))

    return Kit(
        card=card,
        carried=[(item, warband.refund(item)) for item in card.items],
        for_sale=[
            ware(each.slug, Gear.ordinary(each, role))
            for each in warband.rules.every(Equipment)
            if each.price_for(role) is not None
        ],
        in_vault=[ware(item.pk, item.gear) for item in warband.vault],
    )
