"""The post-game's first step, and the recoveries as it closes."""

from collections.abc import Collection
from uuid import UUID

from campaigns.models import Kind, Side
from campaigns.wizard.flow import advance, open_step
from campaigns.words import counted, listed
from campaigns.writes.refusals import Alternative, Refusal
from campaigns.writes.unit_of_work import Act
from clans.actions import market
from clans.actions.opening import clan_of
from clans.actions.waste import waste_in_result
from clans.clan import Clan
from clans.models import Appearance, Warrior
from clans.war_party import GEAR_AS_NOW, WarParty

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
    clan = clan_of(act, side)
    took_part = [clan.warrior(pk) for pk in dict.fromkeys((*fielded, *removed))]
    if unfit := [warrior.name for warrior in took_part if warrior.games_to_miss]:
        raise Refusal(f"{listed(unfit)} had to miss this game, still recovering.")
    casualties = [warrior for warrior in took_part if warrior.pk in removed]
    wasted = _wasted(clan, used, casualties)
    if keep_useful:
        used, wasted = [item for item in used if item not in wasted], {}
    _confirm_result(act, clan, took_part, list(dict.fromkeys(wasted.values())))
    for warrior in clan.warriors:
        part = Part.RECOVERING if warrior.games_to_miss else Part.ABSENT
        if warrior in took_part:
            part = Part.REMOVED if warrior.pk in removed else Part.FIELDED
        set_part(act, clan, side, warrior, part)
    act.log(
        Kind.RESULT,
        f"{clan} fielded {counted(len(took_part), 'warrior')}. "
        f"Removed from play: {listed(each.name for each in casualties) or 'nobody'}.",
        data={
            "fielded": [str(warrior.pk) for warrior in took_part],
            "removed": [str(warrior.pk) for warrior in casualties],
            **({GEAR_AS_NOW: True} if gear_as_now else {}),
        },
    )
    for item in used:
        market.consume(act, clan, item)
    if glory:
        act.log(Kind.INCOME, f"Earned {act.system.money(glory)} in the game.", amount=glory)
    advance(act, side, step)


def _wasted(clan: Clan, used: Collection[UUID], casualties: list[Warrior]) -> dict[UUID, str]:
    reasons = {pk: waste_in_result(clan.item(pk), casualties) for pk in used}
    return {pk: reason for pk, reason in reasons.items() if reason}


def _confirm_result(act: Act, clan: Clan, took_part: list[Warrior], waste: list[str]) -> None:
    """Every doubt goes in one question, since one confirmation answers them all."""
    late = [each.name for each in WarParty(clan).late_hires if each in took_part]
    doubts = [f"{name} was hired after {act.game} was recorded." for name in late]
    if waste:
        keep = Alternative("Keep for later, and continue", field="keep_useful")
        label = "Use up anyway"
        act.confirm("Was this really used up in the game?", label, waste + doubts, instead=[keep])
    elif doubts:
        act.confirm("Was everyone that you marked really in this game?", "Yes, they played", doubts)


def set_part(act: Act, clan: Clan, side: Side, warrior: Warrior, part: Appearance.Part) -> None:
    if appearance := clan.appearances.get(warrior.pk):
        act.update(appearance, part=part)
    else:
        clan.appearances[warrior.pk] = act.create(Appearance(side=side, warrior=warrior, part=part))


def end_recoveries(act: Act, side: Side) -> None:
    clan = clan_of(act, side)
    for warrior in clan.warriors:
        appearance = clan.appearances.get(warrior.pk)
        if warrior.games_to_miss and appearance and appearance.part == Part.RECOVERING:
            act.update(warrior, games_to_miss=warrior.games_to_miss - 1)
            if not warrior.games_to_miss:
                act.log(Kind.RECOVERY, f"{warrior} is fit again.", figure=warrior.pk)
