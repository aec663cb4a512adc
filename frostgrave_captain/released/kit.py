from dataclasses import dataclass

from frostgrave_captain import sheets
from frostgrave_captain.models import Figure, Item
from frostgrave_captain.outfitting import OUTFITTER
from frostgrave_captain.rules.content import Equipment
from frostgrave_captain.rules.gear import Gear
from frostgrave_captain.warband import Warband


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
    role = card.build.profile.role

    def ware(key: object, gear: Gear) -> Ware:
        offer = OUTFITTER.offer(warband, figure, key, gear)
        return Ware(key, gear, warband.load_objection(figure, gear), offer.can_swap, offer.preview)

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
