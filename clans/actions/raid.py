"""The Raid: its rolls, a bonus spent before one, and a re-roll chosen after all of them."""

from collections import Counter
from uuid import UUID

from campaigns.models import Kind, Roll, Side
from campaigns.wizard import rolls
from campaigns.wizard.flow import open_step
from campaigns.words import counted
from campaigns.writes.refusals import Refusal
from campaigns.writes.unit_of_work import Act
from clans.actions import supplies
from clans.actions.injuries import first_roll
from clans.clan import Clan
from clans.models import ClanItem, Raid
from clans.rules.post_game import raid_rolls
from clans.war_party import WarParty

STEP = "raid"


def open_raid(act: Act, side: Side) -> None:
    clan = Clan.of(act, side)
    party = WarParty(clan, act.entries)
    survivors = [[warrior.name, party.value(warrior)] for warrior in clan.survivors]
    borne = party.borne
    raid = Raid(side=side, survivors=survivors)
    raid.rolls = raid_rolls(act.rules, raid.survivors_value)
    raid.rerolls = [item.name for item in borne for _ in range(item.gear.raid_rerolls)]
    act.create(raid)
    # Gear that earned rolls cannot be unbought, nor its runes, while those rolls stand.
    for item in borne:
        act.rely(item, "paid")
    for number in range(1, raid.rolls + 1):
        rolls.queue(act, side, first_roll(act.rules, "raid"), [number])
    act.log(
        Kind.RESULT,
        f"{counted(len(survivors), 'survivor')} worth {act.system.money(raid.survivors_value)} "
        f"went raiding, with {counted(raid.rolls, 'roll')}.",
    )


def left_behind(clan: Clan) -> list[str]:
    """What would have helped in this Raid, had a survivor carried it."""
    helpful = {item.name for item in clan.items if item.gear.helps_raids}
    if not helpful:
        return []
    return sorted(helpful - {item.name for item in WarParty(clan).borne})


def bonuses(clan: Clan, roll: Roll | None) -> list[ClanItem]:
    """The items that could be spent on this roll before it is made."""
    if roll is None or roll.is_follow_up or roll.attempt or roll.pending.modifier:
        return []
    if not any(item.gear.raid_roll_bonus for item in clan.items):
        return []
    return [item for item in WarParty(clan).borne if item.gear.raid_roll_bonus]


def spend_bonus(act: Act, side_id: UUID, item: UUID) -> None:
    clan = Clan.open_at_step(act, side_id, STEP)
    side = clan.current_side
    roll = next((each for each in rolls.rolls_of(side) if each.is_waiting), None)
    spent = clan.item(item)
    if roll is None or spent not in bonuses(clan, roll):
        raise Refusal(
            f"{spent} cannot be spent now. A survivor spends one such item before a Raid roll, "
            "never on a re-roll or a follow-up table."
        )
    bonus = spent.gear.raid_roll_bonus
    supplies.use_up(act, clan, spent, f"for +{bonus} to Raid roll {roll.place[0]}")
    rolls.add_modifier(act, roll, bonus)


def waits_for_reroll(roll: Roll) -> bool:
    """With a re-roll to come or under way, no Raid Table result is applied until all are seen."""
    if roll.is_follow_up:
        return False
    is_under_way = roll.side.rolls.filter(status=Roll.Status.HELD).exists()
    return is_under_way or bool(Raid.objects.get(side=roll.side).rerolls)


def rivals(made: list[Roll]) -> list[Roll]:
    """A result and its re-roll, while the player has yet to keep one."""
    held = [roll for roll in made if roll.is_held]
    at_place = Counter(roll.place[0] for roll in held)
    return [roll for roll in held if at_place[roll.place[0]] > 1]


def _open_choice(act: Act, side_id: UUID) -> tuple[Raid, list[Roll]]:
    side, _ = open_step(act, side_id, STEP)
    made = rolls.rolls_of(side)
    if any(roll.is_waiting for roll in made) or not any(roll.is_held for roll in made):
        raise Refusal("A re-roll is chosen once every Raid Table result is in, and only then.")
    return Raid.objects.get(side=side), made


def reroll(act: Act, side_id: UUID, roll: UUID) -> None:
    raid, made = _open_choice(act, side_id)
    chosen = next((each for each in made if each.pk == roll and each.is_held), None)
    if chosen is None or rivals(made) or not raid.rerolls:
        raise Refusal("That result cannot be re-rolled now.")
    act.log(Kind.GEAR, f"{raid.rerolls[0]} re-rolls Raid roll {chosen.place[0]}.")
    act.update(raid, rerolls=raid.rerolls[1:])
    for each in made:
        act.rely(each, "status")
    rolls.queue_again(act, chosen, chosen.pending.model_copy(update={"rerolls": 0}))


def keep_results(act: Act, side_id: UUID, roll: UUID | None = None) -> None:
    """Keep one of a result and its re-roll or, naming none, keep everything as it lies."""
    raid, made = _open_choice(act, side_id)
    pair = rivals(made)
    if bool(pair) != any(each.pk == roll for each in pair):
        raise Refusal("Choose which of the two results to keep.")
    act.summary = "Kept every Raid result."
    for each in pair:
        if each.pk != roll:
            rolls.set_aside(act, each, "Not kept.")
        elif each.result:
            act.summary = f"Kept for Raid roll {each.place[0]}: {each.result.row.headline}."
    act.log(Kind.NOTE, act.summary, quiet=True)
    if not pair or not raid.rerolls:
        act.update(raid, rerolls=[])
        for each in made:
            if each.is_held:
                rolls.keep(act, each)
