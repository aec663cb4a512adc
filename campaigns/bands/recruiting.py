"""What it would take to hire and equip a figure like another. Nothing here changes a row."""

from dataclasses import dataclass, field
from typing import Any

from campaigns.bands.aftermath import FallenGear
from campaigns.bands.roster_band import AnyBand, Profile


@dataclass
class Enlistment:
    # The figure that the recruit is to be like.
    model: Any
    profile: Profile = None
    price: int = 0
    from_stash: list[Any] = field(default_factory=list)
    # Each definition, with the item that it is to match if that is still there.
    to_buy: list[tuple[Any, Any]] = field(default_factory=list)
    objection: str = ""

    @property
    def bought_names(self) -> list[str]:
        return [definition.name for definition, _ in self.to_buy]


def like(band: AnyBand, model: Any) -> Enlistment:
    plan = _same_type(band, model)
    for item in band.carried_by(model):
        _add_purchase(band, plan, band.slug_of(item), item)
    return plan


def replacing(band: AnyBand, fallen: Any, gear: FallenGear) -> Enlistment:
    plan = _same_type(band, fallen)
    for carried in gear:
        if not carried["slug"]:
            continue
        spares = [
            item
            for item in band.stash
            if band.slug_of(item) == carried["slug"]
            and band.is_ordinary(item)
            and item not in plan.from_stash
        ]
        if spares:
            # Their very own, if it is there: it may have a name.
            plan.from_stash.append(max(spares, key=lambda item: str(item.pk) == carried["id"]))
        else:
            _add_purchase(band, plan, carried["slug"], None)
    return plan


def _same_type(band: AnyBand, model: Any) -> Enlistment:
    profile = band.rules.find(band.profile_kind, model.profile_data["slug"])
    if profile is None:
        name = model.profile_data["name"]
        return Enlistment(model, objection=f"This campaign no longer has the {name}.")
    objection = band.hiring_objection(profile) or band.vacancy_objection(profile)
    return Enlistment(model, profile, band.price_of(profile), objection=objection)


def _add_purchase(band: AnyBand, plan: Enlistment, slug: str, item: Any) -> None:
    definition = band.rules.find(band.item_kind, slug)
    if definition and not band.market_objection(definition, plan.model):
        plan.to_buy.append((definition, item))
        plan.price += band.gear_of(definition, plan.model).price or 0
