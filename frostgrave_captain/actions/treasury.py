"""The one route by which gold comes in, so that the captain's share cannot be missed."""

from typing import TYPE_CHECKING

from campaigns.models import Kind
from campaigns.writes.unit_of_work import Act
from frostgrave_captain.models import Figure
from frostgrave_captain.rules.post_game import Share

if TYPE_CHECKING:
    from frostgrave_captain.warband import Warband


def receive(
    act: Act, gold: int, kind: Kind, text: str, captain: Figure | None, level: int
) -> Share | None:
    """Take in the gold, and pay the captain, if there is one to pay, at that level."""
    act.log(kind, text, amount=gold)
    if captain is None:
        return None
    share, money = Share.of(act.rules, level, gold), act.system.money
    taken = money(share.gold) if share.gold else "nothing"
    text = f"{captain} took {taken} of {money(gold)}, at {share.percent}%."
    act.log(kind, text, amount=-share.gold, figure=captain.pk)
    return share


def receive_from_sale(act: Act, warband: "Warband", gold: int, text: str) -> None:
    # Undoing a dismissal or a level must not leave a sale standing with the wrong share.
    for figure in warband.everyone:
        if figure.is_captain:
            act.rely(figure, "status", "level")
    captain = warband.captain
    if receive(act, gold, Kind.TRADE, text, captain, captain.level if captain else 0):
        act.summary = f"{text} {act.entries[-1].text}"
