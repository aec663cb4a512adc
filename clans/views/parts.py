"""What can be done on a warrior's page, and an item's page."""

from uuid import UUID

from django.http import HttpRequest, HttpResponse

from campaigns.bands.actions.roster import describe
from campaigns.bands.forms import ItemForm
from campaigns.bands.views import item_choices, show_band
from campaigns.pages.page import Context, Page, Verb
from clans import forms, outfitting
from clans.actions import market, roster
from clans.actions.waste import real_uses
from clans.clan import Clan
from clans.models import ClanItem
from clans.rules.gear import rune_objection

WARRIOR_VERBS = {
    "describe": outfitting.for_warriors(Verb(describe, forms.DescribeWithSizeForm)),
    "lead": Verb(roster.name_leader, forms.WarriorForm),
    "cure": Verb(roster.cure_injury, forms.CureForm),
}
ITEM_VERBS = {
    "bind": Verb(market.bind_rune, forms.BindForm),
    "use": Verb(market.use_item, ItemForm),
    "discard": Verb(market.discard, ItemForm),
    "name": Verb(market.name_item, forms.NameItemForm),
}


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
            "sale_price": clan.sale_price(shown),
            "uses": real_uses(clan, shown),
            "weapons": weapons,
            "takers": [each for each in clan.figures if each.pk != shown.carrier_id],
            "bind_form": page.form(
                "bind", choices={"weapon": item_choices(clan, weapons)}, initial=about
            ),
            "name_form": page.form("name", initial=about | {"name": shown.given_name}),
        }

    return show_band(request, clan_id, Clan, "clans/item.html", draw, outfitting.VERBS | ITEM_VERBS)
