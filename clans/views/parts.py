"""One warrior's page, and one item's."""

from uuid import UUID

from django.http import HttpRequest, HttpResponse

from campaigns.bands.views import entries_about, show_band
from campaigns.pages.page import Context, Page, Verb
from clans import forms, outfitting, sheets
from clans.actions import market, roster
from clans.actions.waste import real_uses
from clans.clan import Clan
from clans.models import ClanItem, Warrior
from clans.rules.gear import rune_objection

WARRIOR_VERBS = {
    "describe": Verb(roster.describe_warrior, forms.DescribeWarriorForm),
    "lead": Verb(roster.name_leader, forms.WarriorForm),
    "cure": Verb(roster.cure_injury, forms.CureForm),
}
ITEM_VERBS = {
    "bind": Verb(market.bind_rune, forms.BindForm),
    "use": Verb(market.use_item, forms.ItemForm),
    "discard": Verb(market.discard, forms.ItemForm),
    "name": Verb(market.name_item, forms.NameItemForm),
}


def warrior(request: HttpRequest, clan_id: UUID, warrior_id: UUID) -> HttpResponse:
    def draw(page: Page, clan: Clan) -> Context:
        shown = Warrior.objects.get(pk=warrior_id, clan=clan_id)
        card = sheets.card(clan, shown)
        initial = {
            "warrior": shown.pk,
            "name": shown.name,
            "size": shown.size,
            "notes": shown.notes,
        }
        return {
            "card": card,
            "warrior": shown,
            "form": page.form("describe", initial=initial),
            "cure": next((i for i in (*clan.hall, *clan.items) if i.gear.cures_injury), None),
            "injuries": list(dict.fromkeys(injury.name for injury in card.fighter.injuries)),
            "may_lead": not shown.leads and not any(each.is_jarl for each in clan.warriors),
            "entries": entries_about(clan_id, warrior_id),
        }

    return show_band(
        request, clan_id, Clan, "clans/warrior.html", draw, outfitting.VERBS | WARRIOR_VERBS
    )


def item(request: HttpRequest, clan_id: UUID, item_id: UUID) -> HttpResponse:
    def draw(page: Page, clan: Clan) -> Context:
        shown = ClanItem.objects.get(pk=item_id, clan=clan_id)
        gear, about = shown.gear, {"item": shown.pk}
        others = (each for each in clan.items if each != shown)
        weapons = [each for each in others if not rune_objection(each.gear, gear)]
        return {
            "item": shown,
            "gear": gear,
            "whereabouts": clan.whereabouts(shown),
            "sale_price": market.sale_price(clan, shown),
            "uses": real_uses(clan, shown),
            "weapons": weapons,
            "move_form": page.form(
                "move",
                choices={"carrier": forms.warrior_choices(clan, "The Treasure Hall")},
                initial=about | {"carrier": shown.carrier_id},
            ),
            "bind_form": page.form(
                "bind", choices={"weapon": forms.item_choices(clan, weapons)}, initial=about
            ),
            "name_form": page.form("name", initial=about | {"name": shown.given_name}),
        }

    return show_band(request, clan_id, Clan, "clans/item.html", draw, outfitting.VERBS | ITEM_VERBS)
