"""What happens to a creature while it is on the table."""

from uuid import UUID

from campaigns.models import Kind
from campaigns.writes.refusals import Refusal, outdated
from campaigns.writes.unit_of_work import Act
from encounters.actions.opening import find_encounter
from encounters.encounter import Encounter
from encounters.models import Arrival

MOST_DAMAGE = 99


def change_hp(act: Act, game_id: UUID, arrival: UUID, change: int, to: int | None = None) -> None:
    """A creature with no HP entered counts its damage instead."""
    _, creature = _open_creature(act, game_id, arrival)
    most = creature.entry.creature.stats.hp or MOST_DAMAGE
    wanted = creature.damage - change
    if to is not None:
        wanted = most - to if creature.entry.creature.stats.hp else to
    damage = min(max(wanted, 0), most)
    if damage == creature.damage:
        return
    act.update(creature, damage=damage)
    left = creature.hp_left
    state = f"has taken {damage} damage" if left is None else f"has {left} of {most} HP"
    act.log(Kind.NOTE, f"{creature} {state}.", quiet=True)


def destroy(act: Act, game_id: UUID, arrival: UUID, slayer: UUID | None = None) -> None:
    """`slayer` is a warrior's id, or a side's if nobody recalls who struck, or None."""
    encounter, creature = _open_creature(act, game_id, arrival)
    assert encounter.round is not None
    when = f"in round {encounter.round.number}"
    act.update(creature, fate=Arrival.Fate.DESTROYED)
    data = {"creature": str(creature.entry)}
    if slayer is None:
        act.log(Kind.DEED, f"{creature} was destroyed {when}.", data=data)
        return
    warrior = next((foe for foe in creature.foes if foe.id == slayer), None)
    side = encounter.sides.get(warrior.side if warrior else slayer)
    if side is None:
        raise Refusal("That warrior is not in this game.")
    act.update(creature, slayer_side=side, slayer_name=warrior.name if warrior else "")
    who = f"{warrior.name} of {side.band}" if warrior else side.band.name
    act.log(
        Kind.DEED,
        f"{who} slew the {creature.entry} {when}.",
        band=side.band,
        figure=warrior.id if warrior else None,
        data=data,
    )


def remove_from_play(act: Act, game_id: UUID, arrival: UUID) -> None:
    _, creature = _open_creature(act, game_id, arrival)
    act.update(creature, fate=Arrival.Fate.REMOVED)
    act.log(Kind.NOTE, f"{creature} was removed from play.")


def _open_creature(act: Act, game_id: UUID, arrival_id: UUID) -> tuple[Encounter, Arrival]:
    """The creature is its own subject, so that counting its HP outdates nobody's roll."""
    encounter = find_encounter(act, game_id)
    creature = next((each for each in encounter.on_table if each.pk == arrival_id), None)
    if creature is None:
        raise outdated("That creature is no longer on the table.")
    act.claim(creature)
    act.rely(creature, "fate")
    return encounter, creature
