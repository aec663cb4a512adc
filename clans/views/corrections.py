"""The corrections that a clan offers, beside the shared ones."""

from campaigns.bands.pages import BAND_CORRECTIONS, FIGURE_CORRECTIONS
from campaigns.bands.views import Choices, OfferedForms, definition_choices
from campaigns.pages.page import Verb
from clans import forms
from clans.actions import corrections
from clans.clan import Clan
from clans.models import Warrior
from clans.outfitting import for_warriors
from clans.rules.content import GodPower, Quality

CLAN_VERBS = {
    **BAND_CORRECTIONS,
    "add_item": Verb(corrections.add_item, forms.AddItemForm),
    "add_power": Verb(corrections.add_power, forms.AddPowerForm),
    "remove_power": Verb(corrections.remove_power, forms.RemovePowerForm),
    # The names under which two shared verbs were released.
    "glory": BAND_CORRECTIONS["money"],
    "add_warrior": BAND_CORRECTIONS["add_figure"],
}
WARRIOR_VERBS = {
    "rating": Verb(corrections.set_rating, forms.SetRatingForm),
    "add_injury": Verb(corrections.add_injury, forms.InjuryForm),
    "remove_injury": Verb(corrections.remove_injury, forms.InjuryForm),
    "condition": for_warriors(FIGURE_CORRECTIONS["condition"]),
}


def offered_for_clan(clan: Clan, shared: OfferedForms) -> OfferedForms:
    title, choices = shared["add_item"]
    qualities = [("", "Ordinary"), *definition_choices(clan.rules.every(Quality))]
    item_choices = {"item": choices["item"], "quality": qualities, "carrier": choices["figure"]}
    powers = definition_choices(clan.rules.every(GodPower))
    bearers: Choices = [("", "Nobody"), *((each.pk, each.name) for each in clan.warriors)]
    held: Choices = [(power.pk, f"{power} ({power.cost or 'imprinted'})") for power in clan.powers]
    return shared | {
        "add_item": (title, item_choices),
        "add_power": (
            "Add a God Power, or set its cost",
            {"power": powers, "imprinted_on": bearers},
        ),
        "remove_power": ("Take a God Power away", {"power": held}),
    }


def offered_for_warrior(clan: Clan, warrior: Warrior) -> OfferedForms:
    fighter = clan.fighter(warrior)
    things: Choices = []
    for each in corrections.correctables(fighter):
        things.append(
            (each.key, f"{each.label}: now {'-' if each.rating is None else each.rating}")
        )
    known: Choices = [(name, name) for name in corrections.known_injuries(clan.rules)]
    had: Choices = list({each.name: each.name for each in fighter.injuries}.items())
    return {
        "rating": ("Set a stat, an ability, ST or Rank", {"thing": things}),
        "add_injury": ("Add an injury", {"injury": known}),
        "remove_injury": ("Remove an injury", {"injury": had}),
    }
