"""Count a game's gold: the captain's share first, and then the healers' fees."""

from collections.abc import Iterator
from uuid import UUID

from campaigns.bands.actions import stores
from campaigns.models import Kind, Roll
from campaigns.wizard import flow, rolls
from campaigns.writes.refusals import Refusal
from campaigns.writes.unit_of_work import Act
from frostgrave_captain.actions import market, treasure, treasury
from frostgrave_captain.actions.stores import benefits_in_game
from frostgrave_captain.models import Figure, Takings
from frostgrave_captain.rules.gear import TypedItem
from frostgrave_captain.rules.rulings import dead_captain_is_paid, share_uses_the_new_level
from frostgrave_captain.warband import Warband

STEP = treasure.STEP


def payee(warband: Warband, takings: Takings) -> tuple[Figure | None, int]:
    """The captain who shares in this game's gold, if any, and the level that sets his share."""
    if takings.captain_id is None:
        return None, 0
    captain, rules = warband.figure(takings.captain_id, gone_too=True), warband.rules
    if captain.status == Figure.Status.DEAD and not dead_captain_is_paid(rules):
        return None, 0
    return captain, captain.level if share_uses_the_new_level(rules) else takings.level_in_game


def count_gold(act: Act, side_id: UUID, gold: int) -> None:
    """`gold` is what no roll brought. Typing it in takes the place of any rolls still owed."""
    warband, takings = treasure.open_uncounted(act, side_id)
    if takings.absences_owed and treasure.can_miss_a_game(warband):
        raise Refusal("Choose who misses the next game first.")
    treasure.pass_by(act, rolls.rolls_of(warband.current_side, status=Roll.Status.WAITING))
    incomes = [(each.name, each.income) for each in benefits_in_game(act, warband)]
    lines = [("Gold found", gold), ("From rolls and rewards", takings.from_tables), *incomes]
    receipt = [line for line in lines if line[1]] or lines[:1]
    whole = sum(amount for _, amount in receipt)
    captain, level = payee(warband, takings)
    text = f"Brought home {act.system.money(whole)}."
    act.summary = text
    if share := treasury.receive(act, whole, Kind.INCOME, text, captain, level):
        label = f"{captain}, level {level}: {share.percent}%, rounded down"
        receipt.append((label, -share.gold))
    act.update(takings, receipt=[*receipt, *_pay_healers(act, warband)])


def patients(warband: Warband) -> list[tuple[Figure, int]]:
    """Those whose healing the player has chosen to pay for, each with the fee."""
    outings = ((figure, warband.outings.get(figure.pk)) for figure in warband.figures)
    return [
        (figure, outing.healing_fee or 0)
        for figure, outing in outings
        if outing and outing.buys_healing and figure.games_to_miss
    ]


def _pay_healers(act: Act, warband: Warband) -> Iterator[tuple[str, int]]:
    for figure, fee in patients(warband):
        price = act.system.money(fee)
        if fee <= act.balance():
            act.update(figure, games_to_miss=0)
            act.pay(fee, Kind.RECOVERY, f"{figure} was healed, for {price}.", figure=figure.pk)
            yield f"Healing for {figure}", -fee
        else:
            text = f"The warband is short of {price}, so {figure} misses the next game"
            act.log(Kind.INJURY, f"{text}.", figure=figure.pk)
            yield text, 0


def find_item(
    act: Act, side_id: UUID, typed: TypedItem | None = None, onward: bool = False
) -> None:
    if typed:
        stores.store_find(
            act, Warband.open_at_step(act, side_id, STEP), market.typed_gear(act, typed)
        )
    if onward:
        finish(act, side_id)


def finish(act: Act, side_id: UUID) -> None:
    side, step = flow.open_step(act, side_id, STEP)
    if Takings.objects.get(side=side).receipt is None:
        raise Refusal("Count the gold first, even if there was none.")
    act.log(Kind.NOTE, f"Finished the {step.title} step.", quiet=True)
    flow.advance(act, side, step)
