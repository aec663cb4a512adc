"""The tabs for the shop, the vault and the base."""

from typing import Any

from campaigns.bands.offers import shortfall
from campaigns.bands.outfitting import Outfitter
from campaigns.bands.views import Choices, definition_choices
from campaigns.pages.page import Context, Page, Verb
from frostgrave_captain import forms, magic_forms
from frostgrave_captain.actions import base, market
from frostgrave_captain.rules.bases import Base, Resource
from frostgrave_captain.rules.content import Equipment
from frostgrave_captain.rules.magic import SpellItem
from frostgrave_captain.views.spells import spell_choices
from frostgrave_captain.warband import Warband

VERBS = {
    "buy_typed": Verb(market.buy_typed, forms.BuyTypedForm),
    "buy_spell_item": Verb(market.buy_spell_item, magic_forms.SpellItemForm),
    "base": Verb(base.choose_base, magic_forms.BaseForm),
    "resource": Verb(base.buy_resource, magic_forms.ResourceForm),
}
_SPELLS_SHELF = "spells"


def kinds(warband: Warband) -> Choices:
    """What a typed-in item can be."""
    ordinary = [each for each in warband.rules.every(Equipment) if not each.is_magic]
    return [("", "Not a weapon or armour"), *definition_choices(ordinary)]


def shop_tab(outfitter: Outfitter[Any], page: Page, warband: Warband) -> Context:
    """What is bought here goes to the vault."""
    wares = outfitter.market(page, warband, None)
    holders = [each for each in warband.rules.every(SpellItem) if each.price is not None]
    shelves = wares["shelves"] | ({_SPELLS_SHELF: "Scrolls and grimoires"} if holders else {})
    context = {**wares, "shop_shelves": shelves, "shelves": {}}
    if holders and (page.request.GET.get("shelf") == _SPELLS_SHELF or not wares["shelves"]):
        context |= {
            "shelf": _SPELLS_SHELF,
            "wares": [],
            "holders": [(each, shortfall(warband, each.price or 0)) for each in holders],
            "spell_choices": spell_choices(warband.rules),
        }
    return context


def vault_tab(outfitter: Outfitter[Any], page: Page, warband: Warband) -> Context:
    stock = [
        (item, warband.refund(item), warband.sale_price(item), warband.selling_objection(item))
        for item in warband.vault
    ]
    return {
        "shop_shelves": shop_tab(outfitter, page, warband)["shop_shelves"],
        "shelf": "",
        "stock": stock,
        "typed_form": page.form("buy_typed", choices={"base": kinds(warband)}),
    }


def base_tab(page: Page, warband: Warband) -> Context:
    resources = []
    for each in warband.rules.every(Resource):
        is_owned = bool(warband.resource_objection(each))
        resources.append((each, is_owned, shortfall(warband, each.price)))
    return {"bases": warband.rules.every(Base), "resources": resources}
