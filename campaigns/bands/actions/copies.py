"""Hire a figure like another: again while building, or in place of one who fell."""

from typing import Any
from uuid import UUID

from campaigns.bands.actions import market, roster
from campaigns.bands.aftermath import Aftermath
from campaigns.bands.recruiting import Enlistment, like, replacing
from campaigns.bands.roster_band import AnyBand, band_class_of
from campaigns.models import Kind
from campaigns.words import listed
from campaigns.writes.refusals import Refusal, outdated
from campaigns.writes.unit_of_work import Act

MOST_AT_ONCE = 20


def hire_again(act: Act, band_id: UUID, figure: UUID, count: int = 1) -> list[Any]:
    """More of the same type, with as much of the same gear as the market sells."""
    band = band_class_of(act).open_for_trade(act, band_id)
    model = band.figure(figure)
    if not 1 <= count <= MOST_AT_ONCE:
        raise Refusal(f"Hire 1 to {MOST_AT_ONCE} at once.", field="count")
    plan = like(band, model)
    twins = [_carry_out(act, band, plan) for _ in range(count)]
    names = listed(twin.name for twin in twins)
    act.summary = f"Hired and equipped {names} like {model}, for {_spent(act)}."
    return twins


def replace_fallen(act: Act, band_id: UUID, figure: UUID) -> Any:
    """The same type and ordinary gear, from the stash first and then from the market."""
    band = band_class_of(act).open_for_trade(act, band_id)
    fallen = band.figure(figure, gone_too=True)
    gear = Aftermath(band).unreplaced.get(fallen.pk)
    if gear is None:
        raise outdated(f"{fallen} did not fall in this post-game, or has been replaced already.")
    # They cannot be replaced and then be brought back by undoing their fall.
    act.rely(fallen, "status")
    heir = _carry_out(act, band, replacing(band, fallen, gear))
    act.summary = f"{heir} took the place of {fallen}, for {_spent(act)}."
    act.log(Kind.NOTE, act.summary, figure=heir.pk, data={"replaces": str(fallen.pk)})
    return heir


def _carry_out(act: Act, band: AnyBand, plan: Enlistment) -> Any:
    if plan.objection:
        raise Refusal(plan.objection)
    recruit = roster.enlist(act, band, plan.profile)
    for item in plan.from_stash:
        market.hand_over(act, band, band.item(item.pk), recruit.pk)
    for definition, model in plan.to_buy:
        bought = market.purchase(act, band, definition, recruit)
        if model:
            band.make_alike(act, bought, model)
    return recruit


def _spent(act: Act) -> str:
    return act.system.money(-sum(entry.amount for entry in act.entries))
