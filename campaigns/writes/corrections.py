"""Logged corrections: what every game's have in common."""

from collections.abc import Mapping
from typing import Any
from uuid import UUID

from campaigns.models import Kind
from campaigns.writes.refusals import Refusal
from campaigns.writes.unit_of_work import Act


def log_correction(
    act: Act,
    change: str,
    reason: str,
    *,
    amount: int = 0,
    figure: UUID | None = None,
    data: Mapping[str, Any] | None = None,
) -> None:
    """Check that the member may make corrections, and record this one."""
    if act.campaign.only_organisers_correct:
        act.require_organiser("make corrections")
    if not reason.strip():
        raise Refusal("A correction needs a reason.", field="reason")
    text = f"Correction: {change}. Reason: {reason}"
    act.log(Kind.CORRECTION, text, amount=amount, figure=figure, data=data)


def correct_balance(act: Act, total: int, reason: str) -> None:
    """Bring the acting band's money to a new total."""
    was, money = act.balance(), act.system.money
    if total < 0 or total == was:
        problem = "cannot be below 0" if total < 0 else f"is already {money(was)}"
        raise Refusal(f"The total {problem}.", field="total")
    log_correction(act, f"{money(was)} became {money(total)}", reason, amount=total - was)
