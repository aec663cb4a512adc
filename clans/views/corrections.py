"""The pages for correcting a clan, and one of its warriors."""

from operator import attrgetter
from uuid import UUID

from django.http import HttpRequest, HttpResponse

from campaigns.bands.forms import BalanceForm
from campaigns.bands.views import Choices, OfferedForms, definition_choices, folded_forms, show_band
from campaigns.pages.page import Context, Page, Verb
from clans import forms, sheets
from clans.actions import corrections
from clans.clan import Clan
from clans.models import Warrior
from clans.rules.content import GodPower, Item, Profile, Quality

CLAN_VERBS = {
    "glory": Verb(corrections.correct_glory, BalanceForm),
    "add_warrior": Verb(corrections.add_warrior, forms.AddWarriorForm),
    "add_item": Verb(corrections.add_item, forms.AddItemForm),
    "remove_item": Verb(corrections.remove_item, forms.RemoveItemForm),
    "add_power": Verb(corrections.add_power, forms.AddPowerForm),
    "remove_power": Verb(corrections.remove_power, forms.RemovePowerForm),
}
WARRIOR_VERBS = {
    "rating": Verb(corrections.set_rating, forms.SetRatingForm),
    "add_injury": Verb(corrections.add_injury, forms.InjuryForm),
    "remove_injury": Verb(corrections.remove_injury, forms.InjuryForm),
    "condition": Verb(corrections.set_condition, forms.ConditionForm),
}


def clan(request: HttpRequest, clan_id: UUID) -> HttpResponse:
    def draw(page: Page, clan: Clan) -> Context:
        rules = clan.rules
        offered: OfferedForms = {
            "glory": ("Set the Glory total", {}),
            "add_warrior": ("Add a warrior", {"profile": definition_choices(rules.every(Profile))}),
            "add_item": (
                "Add an item",
                {
                    "item": definition_choices(sorted(rules.every(Item), key=attrgetter("name"))),
                    "quality": [("", "Ordinary"), *definition_choices(rules.every(Quality))],
                    "carrier": forms.warrior_choices(clan, "The Treasure Hall"),
                },
            ),
            "remove_item": ("Take an item away", {"item": forms.item_choices(clan, clan.items)}),
            "add_power": (
                "Add a God Power, or set its cost",
                {
                    "power": definition_choices(rules.every(GodPower)),
                    "imprinted_on": forms.warrior_choices(clan, "Nobody"),
                },
            ),
            "remove_power": (
                "Take a God Power away",
                {"power": [(p.pk, f"{p} ({p.cost or 'imprinted'})") for p in clan.powers]},
            ),
        }
        # A warrior's gear is typed in one piece after another.
        carrier = page.request.POST.get("carrier", "")
        return {"folds": folded_forms(page, offered, total=clan.balance, carrier=carrier)}

    return show_band(request, clan_id, Clan, "clans/correct.html", draw, CLAN_VERBS)


def warrior(request: HttpRequest, clan_id: UUID, warrior_id: UUID) -> HttpResponse:
    def draw(page: Page, clan: Clan) -> Context:
        shown = Warrior.objects.get(pk=warrior_id, clan=clan_id)
        card = sheets.card(clan, shown)
        things: Choices = [
            (each.key, f"{each.label}: now {'-' if each.rating is None else each.rating}")
            for each in corrections.correctables(card.fighter)
        ]
        known: Choices = [(name, name) for name in corrections.known_injuries(clan.rules)]
        had: Choices = list({each.name: each.name for each in card.fighter.injuries}.items())
        offered: OfferedForms = {
            "rating": ("Set a stat, an ability, ST or Rank", {"thing": things}),
            "add_injury": ("Add a stage of an injury", {"injury": known}),
            "remove_injury": ("Take off a stage of an injury", {"injury": had}),
        }
        offered = (offered if shown.is_active else {}) | {"condition": ("Set their condition", {})}
        return {
            "card": card,
            "warrior": shown,
            "folds": folded_forms(page, offered, warrior=shown.pk),
        }

    return show_band(request, clan_id, Clan, "clans/correct.html", draw, WARRIOR_VERBS)
