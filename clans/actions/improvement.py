"""Raise warriors, lower the cost of God Powers, and imprint them."""

from uuid import UUID

from campaigns.bands.roster_band import MARKET_STEP
from campaigns.models import Kind
from campaigns.wizard.flow import open_step
from campaigns.writes.refusals import Refusal, outdated
from campaigns.writes.unit_of_work import Act
from clans.clan import Clan
from clans.models import Warrior
from clans.rules import post_game
from clans.rules.fighter import Raise

STEP = "improvement"
# They share one page and one purse, so improving is open in both.
SPENDING_STEPS = (STEP, MARKET_STEP)


def _open(act: Act, side_id: UUID) -> Clan:
    side, step = open_step(act, side_id)
    if step.slug not in SPENDING_STEPS:
        raise outdated("The post-game is not at that step.")
    return Clan.of(act, side)


def is_open(clan: Clan) -> bool:
    return clan.side is not None and clan.side.step in SPENDING_STEPS


def improving_objection(clan: Clan, warrior: Warrior) -> str:
    """Improvement comes before recruiting, however the player moves between them."""
    is_new = warrior.pk not in clan.appearances and warrior.paid is not None
    if is_new:
        return f"{warrior} has only just been hired, and can improve after the next game."
    return clan.healing_objection(warrior)


def raise_rating(act: Act, side_id: UUID, warrior: UUID, thing: str) -> None:
    clan = _open(act, side_id)
    side = clan.current_side
    pupil = clan.warrior(warrior)
    fighter = clan.fighter(pupil)
    chosen = next((each for each in fighter.trainables() if each.key == thing), None)
    if chosen is None:
        raise Refusal(f"{pupil} has nothing like that to raise.")
    objection = post_game.raise_objection(fighter, chosen, str(side.pk))
    if objection := improving_objection(clan, pupil) or objection:
        raise Refusal(objection)
    assert chosen.rating is not None
    price = post_game.raise_price(act.rules, chosen.rating)
    text = f"{pupil} raised {chosen.label} to {chosen.rating + 1}, for {act.system.money(price)}."
    act.pay(price, Kind.IMPROVEMENT, text, figure=pupil.pk)
    bought = Raise(key=thing, price=price, side=str(side.pk))
    act.update(pupil, raises=[*pupil.raises, bought.model_dump()])
    rank = clan.fighter(pupil).rank
    if rank > fighter.rank and rank % act.rules.number("ranks-per-hp") == 0:
        act.log(Kind.IMPROVEMENT, f"{pupil} reached Rank {rank}: +1 HP.", figure=pupil.pk)


def lower_power(act: Act, side_id: UUID, power: UUID, warrior: UUID | None = None) -> None:
    """Lower a power's cost by 1. From 1 to 0 it is imprinted on the warrior."""
    clan = _open(act, side_id)
    side = clan.current_side
    lowered = clan.power(power)
    if lowered.imprinted_on_id:
        raise Refusal(f"{lowered} is already imprinted.")
    if objection := post_game.lowering_objection(act.rules, lowered.lowered_in, str(side.pk)):
        raise Refusal(objection)
    bearer, change = None, f"Lowered {lowered} to {lowered.cost - 1} Godspark"
    if lowered.cost == 1:
        if warrior is None:
            raise Refusal(f"At 0, {lowered} is imprinted: choose the warrior.", field="warrior")
        bearer = clan.warrior(warrior)
        if objection := improving_objection(clan, bearer):
            raise Refusal(objection)
        change = f"Imprinted {lowered} on {bearer}"
    price = post_game.lowering_price(act.rules, lowered.cost)
    text = f"{change}, for {act.system.money(price)}."
    act.pay(price, Kind.IMPROVEMENT, text, figure=bearer.pk if bearer else None)
    phases = [*lowered.lowered_in, str(side.pk)]
    act.update(lowered, cost=lowered.cost - 1, lowered_in=phases, imprinted_on=bearer)
