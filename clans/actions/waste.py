"""Ask before an item is wasted, and offer its real use."""

from collections.abc import Collection
from dataclasses import dataclass

from django.urls import reverse

from campaigns.models import Side
from campaigns.wizard import rolls
from campaigns.words import listed
from campaigns.writes.refusals import Alternative
from clans.actions import injuries, raid
from clans.clan import Clan
from clans.models import ClanItem, Tally, Warrior
from clans.rules.gear import Gear


@dataclass(frozen=True)
class Use:
    """Something that an item could do, and the page where it is done if that is open now."""

    sentence: str
    link: Alternative | None = None


def real_uses(clan: Clan, item: ClanItem) -> list[Use]:
    """Empty for an item such as a Ration, whose only use is to be used up."""
    uses = [*_at_injuries(clan, item), *_as_cure(clan, item), *_in_raid(clan, item)]
    return uses + _at_table(clan, item)


def _at_injuries(clan: Clan, item: ClanItem) -> list[Use]:
    gear, side = item.gear, clan.side
    if not (gear.revives or gear.injury_roll_bonus):
        return []
    deed = "revive" if gear.revives else f"add {gear.injury_roll_bonus} to the Injury roll of"
    waiting = []
    if side and side.step == injuries.STEP:
        unsettled = (roll for roll in rolls.rolls_of(side) if roll.is_waiting or roll.is_held)
        waiting = [roll.figure_name for roll in unsettled if injuries.could_help(clan, roll, item)]
    if side and waiting:
        sentence = f"It can {deed} {' or '.join(waiting)} now, at Injuries."
        return [Use(sentence, _to_post_game(side, "Use it at Injuries"))]
    link = _to_post_game(side, "Go to the post-game") if side and not side.step else None
    return [Use(f"At Injuries, it can {deed} a warrior who was removed from play.", link)]


def _as_cure(clan: Clan, item: ClanItem) -> list[Use]:
    if not item.gear.cures_injury:
        return []
    uses = []
    for warrior in clan.warriors:
        if names := list(dict.fromkeys(stage["name"] for stage in warrior.injuries)):
            url = reverse("warrior", args=[clan.id, warrior.pk])
            sentence = f"It can heal {warrior} of one {' or '.join(names)} injury."
            uses.append(Use(sentence, Alternative(f"Treat {warrior}", url=url)))
    return uses or [Use("It can heal one permanent injury.")]


def _in_raid(clan: Clan, item: ClanItem) -> list[Use]:
    bonus, side = item.gear.raid_roll_bonus, clan.side
    if not bonus:
        return []
    if side and side.step == raid.STEP:
        waiting = (roll for roll in rolls.rolls_of(side) if roll.is_waiting)
        if any(item in raid.bonuses(clan, roll) for roll in waiting):
            sentence = f"It can add {bonus} to a roll of this Raid."
            return [Use(sentence, _to_post_game(side, "Use it in the Raid"))]
    return [Use(f"A survivor who carries it can spend it for +{bonus} to a Raid roll.")]


def _at_table(clan: Clan, item: ClanItem) -> list[Use]:
    """Only while the clan is tracked. Otherwise, using it up is how its use is recorded."""
    gear = item.gear
    if not (gear.heals or gear.initiative_rerolls):
        return []
    tallies = Tally.objects.filter(side__band=clan.id, side__game__ended=False)
    tally = tallies.select_related("side__game").order_by("side__game__number").last()
    if tally is None:
        return []
    game = tally.side.game
    deed = f"heal {gear.heals} HP" if gear.heals else "give an initiative re-roll"
    link = Alternative("Use it at the table", url=f"{game.get_absolute_url()}?clan={clan.id}")
    return [Use(f"It can {deed} in {game}.", link)]


def _to_post_game(side: Side, label: str) -> Alternative:
    return Alternative(label, url=side.get_absolute_url())


def waste_in_result(item: ClanItem, casualties: Collection[Warrior]) -> str:
    """Why ticking this as used up in the game looks like a slip, or nothing if it does not."""
    gear, names = item.gear, listed(each.name for each in casualties)
    if gear.revives and casualties:
        return f"{item} revives nobody when it is ticked here. Keep it to use on {names} next."
    if not _has_later_use(gear) or (gear.heals and item.carrier_id):
        return ""
    if gear.raid_roll_bonus:
        return f"{item} adds nothing when it is ticked here. Keep it to spend on a Raid roll."
    if gear.injury_roll_bonus:
        return f"{item} adds nothing when it is ticked here. Keep it to spend on an Injury roll."
    return f"{item} helps nobody when it is ticked here. Keep it for a casualty or an injury."


def _has_later_use(gear: Gear) -> bool:
    return bool(gear.revives or gear.cures_injury or gear.injury_roll_bonus or gear.raid_roll_bonus)
