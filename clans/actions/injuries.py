"""Injury rolls, and the items that can be spent on them."""

from uuid import UUID

from campaigns.bands.actions import stores
from campaigns.models import Kind, Roll, Side
from campaigns.wizard import rolls
from campaigns.wizard.flow import open_step
from campaigns.writes.refusals import Alternative, Refusal
from campaigns.writes.row_changes import images_of, set_fields
from campaigns.writes.undo import standing_actions
from campaigns.writes.unit_of_work import Act
from clans.actions import supplies
from clans.clan import Clan, legend_data
from clans.models import ClanItem
from clans.rules.rulings import d66_modifiers_step, remedies_come_after_the_roll
from tables.engine.resolve import PendingRoll
from tables.engine.rulebook import Rulebook

STEP = "injuries"


def first_roll(rules: Rulebook, table: str) -> PendingRoll:
    steps = d66_modifiers_step(rules)
    return PendingRoll(table=rules.tables[table], d66_mode="step" if steps else "add")


def open_injuries(act: Act, side: Side) -> bool:
    clan = Clan.of(act, side)
    casualties = clan.casualties
    for number, warrior in enumerate(casualties, 1):
        pending = first_roll(act.rules, "injury")
        rolls.queue(act, side, pending, [number], figure=warrior.pk, figure_name=warrior.name)
    return bool(casualties)


def remedies(clan: Clan, roll: Roll) -> list[ClanItem]:
    """One of each item that could be spent on this roll just now, the Treasure Hall's first."""
    is_the_moment = roll.is_held if remedies_come_after_the_roll(clan.rules) else roll.is_waiting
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


def could_help(clan: Clan, roll: Roll, item: ClanItem) -> bool:
    """Whether the item can be spent on this roll, now or once it is made."""
    return any(each.gear.slug == item.gear.slug for each in _remedies(clan, roll))


def waits_for_remedy(act: Act, roll: Roll) -> bool:
    """Where remedies come after the roll, it is held if one of them would change anything."""
    result = roll.result
    if not remedies_come_after_the_roll(act.rules) or result is None:
        return False
    return any(
        item.gear.revives or with_bonus(roll, item).look_up(result.answer.natural)[1] != result.row
        for item in _remedies(Clan.of(act, roll.side), roll)
    )


def with_bonus(roll: Roll, item: ClanItem) -> PendingRoll:
    return roll.pending.model_copy(update={"modifier": item.gear.injury_roll_bonus})


def spend_remedy(
    act: Act, side_id: UUID, roll: UUID, item: UUID, *, keep_bonus: bool = False
) -> None:
    """With `keep_bonus`, a revival gives back the item that was already spent on the roll."""
    clan = Clan.open_at_step(act, side_id, STEP)
    side = clan.current_side
    injury, remedy = rolls.get_roll(act, side, roll), clan.item(item)
    gear = remedy.gear
    if not any(each.gear.slug == gear.slug for each in remedies(clan, injury)):
        moment = "after" if remedies_come_after_the_roll(act.rules) else "before"
        raise Refusal(
            f"{remedy} cannot be spent on that roll now. Remedies are spent "
            f"{moment} the Injury roll, with at most one bonus to a roll."
        )
    assert injury.figure is not None
    if gear.revives:
        _spare_bonus(act, clan, injury, keep=keep_bonus)
        supplies.use_up(act, clan, remedy, f"to revive {injury.figure_name}")
        act.update(clan.appearances[injury.figure], revived=True)
        text = f"{injury.figure_name} was revived, and counts as a survivor."
        act.log(Kind.RECOVERY, text, figure=injury.figure)
        rolls.set_aside(act, injury, text)
        return
    _confirm_idle_bonus(act, injury, remedy)
    bonus = gear.injury_roll_bonus
    supplies.use_up(act, clan, remedy, f"for +{bonus} to the Injury roll of {injury.figure_name}")
    rolls.add_modifier(act, injury, bonus)
    if injury.is_held:
        rolls.keep(act, injury)


def _spare_bonus(act: Act, clan: Clan, injury: Roll, *, keep: bool) -> None:
    """A revived warrior makes no roll, so a bonus that was spent on it would be wasted."""
    spent = _spent_on(act, injury) if injury.pending.modifier else None
    if spent is None:
        return
    name = spent.name
    # What turned into something else cannot come back beside it.
    can_return = not spent.gear.becomes
    if not (keep and can_return):
        take_back = Alternative(f"Revive, and keep the {name}", field="keep_bonus")
        act.confirm(
            f"{name} is already spent on this roll, and a revived warrior makes none.",
            "Revive, and lose it",
            instead=[take_back] if can_return else [],
        )
        return
    carrier = next((each for each in clan.warriors if each.pk == spent.carrier_id), None)
    returned = stores.add_item(act, clan, spent.gear, carrier, spent.paid)
    act.update(returned, given_name=spent.given_name)
    rolls.add_modifier(act, injury, -injury.pending.modifier)
    data = legend_data(returned, held=True)
    act.log(Kind.GEAR, f"{name} was not needed, and was kept.", data=data)
    act.summary = f"{injury.figure_name} was revived, and the {name} was kept."


def _spent_on(act: Act, injury: Roll) -> ClanItem | None:
    """The item that gave this roll its bonus, as it was before it was spent."""
    for action in standing_actions(act.campaign, side=injury.side_id, step=STEP):
        images = images_of(action)
        if any(each.pk == str(injury.pk) and "pending_data" in each.names for each in images):
            for image in images:
                is_spent = image.after is None and image.model == ClanItem._meta.label_lower
                if is_spent and image.before:
                    return set_fields(ClanItem(), image.before)
    return None


def _confirm_idle_bonus(act: Act, injury: Roll, remedy: ClanItem) -> None:
    """Once the dice are seen, it is known whether a bonus would change the result."""
    result = injury.result
    if result and with_bonus(injury, remedy).look_up(result.answer.natural)[1] == result.row:
        keep = Alternative("Keep it", url=injury.side.get_absolute_url())
        warning = f"With {remedy}, the result would still be {result.row.label.rstrip('.')}."
        act.confirm(warning, "Spend it anyway", instead=[keep])


def accept_injury(act: Act, side_id: UUID, roll: UUID) -> None:
    side, _ = open_step(act, side_id, STEP)
    rolls.keep(act, rolls.get_roll(act, side, roll))
