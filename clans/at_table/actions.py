"""What a player does with their clan while a game is in play."""

from collections.abc import Collection
from uuid import UUID

from campaigns.bands.actions.stores import note_appearance
from campaigns.games.actions import open_game, require_in_play
from campaigns.models import Kind, Side
from campaigns.roster import Line
from campaigns.words import counted, listed
from campaigns.writes.refusals import Refusal, outdated
from campaigns.writes.unit_of_work import Act
from clans.actions import supplies
from clans.at_table.lineup import Fielded, Lineup, Part, is_used_in_play
from clans.models import Tally

MOST_GODSPARK = 999


def take_the_field(act: Act, game_id: UUID, side: UUID, fielded: Collection[UUID]) -> None:
    """Begin tracking the clan, or change who is fielded."""
    lineup = _open_lineup(act, game_id, side)
    clan = lineup.clan
    chosen = [clan.warrior(pk) for pk in fielded]
    if unfit := [warrior.name for warrior in chosen if warrior not in lineup.fit]:
        raise Refusal(f"{listed(unfit)} must miss this game, still recovering.", field="fielded")
    if lineup.tally is None:
        act.create(Tally(side=lineup.side))
    already = [each.warrior for each in lineup.fielded]
    for warrior in clan.warriors:
        if warrior in chosen and warrior in already:
            continue
        benched = Part.ABSENT if warrior in lineup.fit else Part.RECOVERING
        part = Part.FIELDED if warrior in chosen else benched
        note_appearance(act, clan, warrior, part=part, damage=0)
    act.log(Kind.NOTE, f"{clan} took the field with {counted(len(chosen), 'warrior')}.")


def change_hp(
    act: Act, game_id: UUID, side: UUID, warrior: UUID, change: int, to: int | None = None
) -> None:
    lineup, _ = _open_tally(act, game_id, side)
    counted_on = lineup.find(warrior)
    _set_hp(act, counted_on, counted_on.hp + change if to is None else to)


def remove_warrior(act: Act, game_id: UUID, side: UUID, warrior: UUID) -> None:
    lineup, _ = _open_tally(act, game_id, side)
    _set_hp(act, lineup.find(warrior), 0)


def _set_hp(act: Act, fielded: Fielded, hp: int) -> None:
    warrior, most, was_removed = fielded.warrior, fielded.most_hp, fielded.is_removed
    hp = min(max(hp, 0), most)
    if hp == fielded.hp:
        return
    act.update(fielded.appearance, damage=most - hp, part=Part.FIELDED if hp else Part.REMOVED)
    if not hp:
        act.log(Kind.NOTE, f"{warrior} was removed from play.", figure=warrior.pk)
    elif was_removed:
        act.log(Kind.NOTE, f"{warrior} is back in play, with {hp} of {most} HP.", figure=warrior.pk)
    else:
        act.log(Kind.NOTE, f"{warrior} has {hp} of {most} HP.", figure=warrior.pk, quiet=True)


def change_godspark(
    act: Act, game_id: UUID, side: UUID, change: int, to: int | None = None
) -> None:
    lineup, tally = _open_tally(act, game_id, side)
    godspark = tally.godspark + change if to is None else to
    if godspark < 0:
        raise Refusal(f"That takes {-change} Godspark, and {lineup.clan} has {tally.godspark}.")
    if godspark > MOST_GODSPARK:
        raise Refusal(f"The counter goes up to {MOST_GODSPARK}.")
    act.update(tally, godspark=godspark)
    act.log(Kind.NOTE, f"{lineup.clan} has {godspark} Godspark.", quiet=True)


def use_power(
    act: Act, game_id: UUID, side: UUID, power: UUID, warrior: UUID | None = None
) -> None:
    """Pay a God Power's Godspark, less the discount of the `warrior` who uses it."""
    lineup, tally = _open_tally(act, game_id, side)
    used, user = lineup.clan.power(power), lineup.find(warrior) if warrior else None
    if used not in lineup.clan.listed_powers:
        raise Refusal(f"{used} is imprinted, and costs no Godspark.")
    if user and user.is_removed:
        raise Refusal(f"{user.warrior} has been removed from play.")
    cost = lineup.cost_of(used, user)
    if cost > tally.godspark:
        raise Refusal(f"That takes {cost} Godspark, and {lineup.clan} has {tally.godspark}.")
    act.update(tally, godspark=tally.godspark - cost)
    who = user.warrior if user else lineup.clan
    act.log(Kind.NOTE, f"{who} used {used}, for {cost} Godspark.", quiet=True)


def spend_pack(act: Act, game_id: UUID, side: UUID, item: UUID) -> None:
    lineup, tally = _open_tally(act, game_id, side)
    pack = lineup.clan.item(item)
    rerolls = pack.gear.initiative_rerolls
    if not rerolls:
        raise Refusal(f"{pack} gives no initiative re-roll.")
    if pack.carrier_id:
        raise Refusal(f"{pack} is spent from the Treasure Hall, and a warrior carries this one.")
    if lineup.is_under_way:
        act.past_limit(f"{pack} is spent as a game starts, and this one is under way.")
    supplies.use_up(act, lineup.clan, pack, f"for {counted(rerolls, 'initiative re-roll')}")
    act.update(tally, initiative_rerolls=tally.initiative_rerolls + rerolls)
    _note_use(act, tally, Line(name=pack.name))


def reroll_initiative(act: Act, game_id: UUID, side: UUID) -> None:
    lineup, tally = _open_tally(act, game_id, side)
    if not tally.initiative_rerolls:
        raise Refusal(f"{lineup.clan} has no initiative re-roll left.")
    act.update(tally, initiative_rerolls=tally.initiative_rerolls - 1)
    act.log(Kind.NOTE, f"{lineup.clan} re-rolled initiative.")


def use_item(act: Act, game_id: UUID, side: UUID, item: UUID, warrior: UUID | None = None) -> None:
    """What revives may be given to another `warrior`. All else works on its bearer."""
    lineup, tally = _open_tally(act, game_id, side)
    used = lineup.clan.item(item)
    gear = used.gear
    if not is_used_in_play(gear):
        raise Refusal(f"{used} is not something that a warrior uses up during a game.")
    if used.carrier_id is None:
        raise Refusal(f"{used} lies in the Treasure Hall. A warrior must carry it to use it.")
    bearer = lineup.find(used.carrier_id)
    target = lineup.find(warrior) if warrior else bearer
    if target != bearer and not gear.revives:
        raise Refusal(f"{used} works only on the warrior who carries it.")
    if bearer.is_removed and not (gear.revives and target == bearer):
        raise Refusal(f"{bearer.warrior} has been removed from play.")
    if gear.heals and target.hp == target.most_hp:
        raise Refusal(f"{target.warrior} is unhurt, so {used} would be wasted.")
    act.rely(bearer.appearance, "part")
    supplies.use_up(act, lineup.clan, used, f"on {target.warrior}" if gear.heals else "")
    _set_hp(act, target, target.hp + gear.heals)
    act.summary = " ".join(entry.text for entry in act.entries)
    # A healing or an exchange is over and done; anything else may last, so it keeps its reminder.
    reminder = "" if gear.heals or gear.becomes else gear.note
    _note_use(act, tally, Line(name=f"{used} ({bearer.warrior})", detail=reminder))


def _note_use(act: Act, tally: Tally, line: Line) -> None:
    act.update(tally, used_data=[*tally.used_data, line.model_dump()])


def _open_lineup(act: Act, game_id: UUID, side_id: UUID) -> Lineup:
    """Not `Clan.open`, which would file the action under an earlier game's open post-game."""
    require_in_play(act, open_game(act, game_id))
    side = act.get(Side, side_id, "band", "game", game=game_id)
    act.act_for(side.band)
    return Lineup(side, act.rules)


def _open_tally(act: Act, game_id: UUID, side_id: UUID) -> tuple[Lineup, Tally]:
    lineup = _open_lineup(act, game_id, side_id)
    if lineup.tally is None:
        raise outdated(f"{lineup.clan} has not taken the field.")
    return lineup, lineup.tally
