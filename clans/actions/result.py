"""The post-game's first step: the shared one, with scenario Glory and the items used up."""

from collections.abc import Collection
from uuid import UUID

from campaigns.bands.actions import result
from campaigns.models import Kind
from campaigns.wizard.flow import advance, open_step
from campaigns.writes.refusals import Alternative
from campaigns.writes.unit_of_work import Act
from clans.actions import market
from clans.actions.waste import waste_in_result
from clans.clan import GEAR_AS_NOW, Clan
from clans.models import Appearance, Warrior

Part = Appearance.Part


def record_result(
    act: Act,
    side_id: UUID,
    fielded: Collection[UUID],
    removed: Collection[UUID] = (),
    used: Collection[UUID] = (),
    glory: int = 0,
    *,
    gear_as_now: bool = False,
    keep_useful: bool = False,
) -> None:
    """Whoever was removed from play was fielded too, and need not be named twice.

    `gear_as_now` says that gear bought or moved since the game was recorded was in it after all.
    `keep_useful` leaves out of `used` whatever would be wasted.
    """
    side, step = open_step(act, side_id, "result")
    clan = Clan.of(act, side)
    parts = {warrior.pk: str(Part.ABSENT) for warrior in clan.warriors}
    parts |= dict.fromkeys(fielded, Part.FIELDED) | dict.fromkeys(removed, Part.REMOVED)
    result.require_fit(clan, parts)
    wasted = _wasted(clan, used, [clan.warrior(pk) for pk in removed])
    if keep_useful:
        used, wasted = [item for item in used if item not in wasted], {}
    _confirm_result(act, clan, parts, list(dict.fromkeys(wasted.values())))
    result.mark_parts(act, clan, parts)
    result.log_result(act, clan, **({GEAR_AS_NOW: True} if gear_as_now else {}))
    for item in used:
        market.consume(act, clan, item)
    if glory:
        act.log(Kind.INCOME, f"Earned {act.system.money(glory)} in the game.", amount=glory)
    advance(act, side, step)


def _wasted(clan: Clan, used: Collection[UUID], casualties: list[Warrior]) -> dict[UUID, str]:
    reasons = {pk: waste_in_result(clan.item(pk), casualties) for pk in used}
    return {pk: reason for pk, reason in reasons.items() if reason}


def _confirm_result(act: Act, clan: Clan, parts: dict[UUID, str], waste: list[str]) -> None:
    """Every doubt goes in one question, since one confirmation answers them all."""
    if waste:
        keep = Alternative("Keep for later, and continue", field="keep_useful")
        doubts = waste + result.doubts_about(clan, parts)
        act.confirm("Was this really used up in the game?", "Use up anyway", doubts, instead=[keep])
    result.confirm_late_hires(act, clan, parts)
