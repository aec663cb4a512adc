"""Injury rolls, and the items that can be spent on them."""

from uuid import UUID

from campaigns.models import Kind, Roll, Side
from campaigns.wizard import rolls
from campaigns.writes.refusals import Refusal
from campaigns.writes.unit_of_work import Act
from clans.actions import stores
from clans.actions.opening import clan_of, open_at_step
from clans.clan import Clan
from clans.models import Appearance, ClanItem
from tables.engine.resolve import PendingRoll
from tables.engine.rulebook import Rulebook

STEP = "injuries"


def first_roll(rules: Rulebook, table: str) -> PendingRoll:
    steps = rules.choice("r6") == "step"
    return PendingRoll(table=rules.tables[table], d66_mode="step" if steps else "add")


def open_injuries(act: Act, side: Side) -> bool:
    clan = clan_of(act, side)
    removed = {pk for pk, each in clan.appearances.items() if each.part == Appearance.Part.REMOVED}
    casualties = [warrior for warrior in clan.warriors if warrior.pk in removed]
    for number, warrior in enumerate(casualties, 1):
        pending = first_roll(act.rules, "injury")
        rolls.queue(act, side, pending, [number], figure=warrior.pk, figure_name=warrior.name)
    return bool(casualties)


def remedies(clan: Clan, roll: Roll) -> list[ClanItem]:
    """One of each item that could be spent on this roll just now, the Treasure Hall's first."""
    is_the_moment = roll.is_held if clan.rules.choice("r18") == "after" else roll.is_waiting
    return _remedies(clan, roll) if is_the_moment else []


def _remedies(clan: Clan, roll: Roll) -> list[ClanItem]:
    if roll.is_follow_up or not any(each.pk == roll.figure for each in clan.warriors):
        return []
    found: dict[str, ClanItem] = {}
    for item in (*clan.hall, *clan.items):
        gear = item.gear
        if gear.revives or (gear.injury_roll_bonus and not roll.pending.modifier):
            found.setdefault(gear.slug, item)
    return list(found.values())


def waits_for_remedy(act: Act, roll: Roll) -> bool:
    """Where remedies come after the roll, it is held if one of them would change anything."""
    result = roll.result
    if act.rules.choice("r18") != "after" or result is None:
        return False
    return any(
        item.gear.revives or with_bonus(roll, item).look_up(result.answer.natural)[1] != result.row
        for item in _remedies(clan_of(act, roll.side), roll)
    )


def with_bonus(roll: Roll, item: ClanItem) -> PendingRoll:
    return roll.pending.model_copy(update={"modifier": item.gear.injury_roll_bonus})


def spend_remedy(act: Act, side_id: UUID, roll: UUID, item: UUID) -> None:
    clan, side = open_at_step(act, side_id, STEP)
    injury, remedy = rolls.get_roll(act, side, roll), clan.item(item)
    gear = remedy.gear
    if not any(each.gear.slug == gear.slug for each in remedies(clan, injury)):
        raise Refusal(
            f"{remedy} cannot be spent on that roll now. Remedies are spent "
            f"{act.rules.choice('r18')} the Injury roll, with at most one bonus to a roll."
        )
    assert injury.figure is not None
    if gear.revives:
        stores.use_up(act, clan, remedy, f"to revive {injury.figure_name}")
        act.update(clan.appearances[injury.figure], revived=True)
        text = f"{injury.figure_name} was revived, and counts as a survivor."
        act.log(Kind.RECOVERY, text, figure=injury.figure)
        rolls.set_aside(act, injury, text)
        return
    bonus = gear.injury_roll_bonus
    stores.use_up(act, clan, remedy, f"for +{bonus} to the Injury roll of {injury.figure_name}")
    rolls.add_modifier(act, injury, bonus)
    if injury.is_held:
        rolls.keep(act, injury)


def accept_injury(act: Act, side_id: UUID, roll: UUID) -> None:
    _, side = open_at_step(act, side_id, STEP)
    rolls.keep(act, rolls.get_roll(act, side, roll))
