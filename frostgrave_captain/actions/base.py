"""Choose a base, and buy its resources."""

from uuid import UUID

from campaigns.models import Kind
from campaigns.writes.refusals import Refusal
from campaigns.writes.unit_of_work import Act
from frostgrave_captain.models import Premises
from frostgrave_captain.rules.bases import Base, Resource
from frostgrave_captain.warband import Warband


def choose_base(act: Act, band_id: UUID, base: str) -> None:
    warband, chosen = Warband.open_for_trade(act, band_id), act.look_up(Base, base)
    if not warband.has_played:
        raise Refusal("A base is chosen after the first game.")
    if warband.base:
        raise Refusal(f"{warband} has its {warband.base}. Only a correction changes a base.")
    if first := warband.band.sides.order_by("game__number").first():
        # Or the game that earned it could be undone, and the base kept.
        act.rely(first, "band_id")
    add_premises(act, warband, chosen)
    act.log(Kind.NOTE, f"{warband} made the {chosen.name} its base.")


def buy_resource(act: Act, band_id: UUID, resource: str) -> None:
    warband, wanted = Warband.open_for_trade(act, band_id), act.look_up(Resource, resource)
    add_premises(act, warband, wanted)
    text = f"Added {wanted.name} to the {warband.base}: {act.system.money(wanted.price)}."
    act.pay(wanted.price, Kind.TRADE, text)


def add_premises(act: Act, warband: Warband, rule: Base | Resource) -> Premises:
    """It logs nothing. A new base takes the place of the old, and keeps its resources."""
    data = rule.model_dump(mode="json")
    if isinstance(rule, Resource):
        if objection := warband.resource_objection(rule):
            raise Refusal(objection, field="resource")
        assert warband.base is not None
        act.rely(warband.base, "is_base")
    elif base := warband.base:
        act.update(base, rule_data=data)
        return base
    warband.forget("premises")
    return act.create(Premises(band=warband.band, is_base=isinstance(rule, Base), rule_data=data))
