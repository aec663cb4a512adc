"""Set the table, roll off, and fill the Encounter Pool."""

from collections.abc import Sequence
from uuid import UUID

from campaigns.games.actions import open_game, require_in_play
from campaigns.models import Kind, Side
from campaigns.rolls.chains import roll_now
from campaigns.rolls.throws import APP_DICE, Throw, roll_record
from campaigns.words import listed
from campaigns.writes.refusals import Refusal, outdated
from campaigns.writes.unit_of_work import Act
from encounters.actions.opening import open_encounter
from encounters.actions.rounds import begin_round
from encounters.encounter import Encounter, seated_sides
from encounters.models import EncounterPool, PoolEntry
from encounters.rules import draft
from encounters.rules.content import Creature


def begin_draft(
    act: Act, game_id: UUID, water_share: int = 0, seating: Sequence[UUID] = ()
) -> EncounterPool:
    """`seating` is the sides' ids, clockwise. Left out, they sit as the game lists them."""
    game = open_game(act, game_id)
    require_in_play(act, game)
    if EncounterPool.objects.filter(game=game).exists():
        raise outdated("Someone else at the table has already begun the draft.")
    sides = _seat(act, seated_sides(game_id), seating)
    pool = EncounterPool(game=game, water_share=water_share, size=draft.pool_size(act.rules))
    # Alone at the table, there is nobody to roll off against.
    pool.first_picker = sides[0] if len(sides) == 1 else None
    act.log(Kind.NOTE, f"The Encounter Pool draft began. {_table_in_words(sides, water_share)}")
    return act.create(pool)


def change_table(act: Act, game_id: UUID, water_share: int, seating: Sequence[UUID] = ()) -> None:
    encounter = _open_draft(act, game_id)
    for entry in encounter.entries:
        if objection := draft.water_objection(act.rules, entry.creature, water_share):
            raise Refusal(f"{objection} Undo that pick first.", field="water_share")
    sides = _seat(act, list(encounter.sides.values()), seating)
    act.update(encounter.pool, water_share=water_share)
    act.log(Kind.NOTE, f"The table changed. {_table_in_words(sides, water_share)}")


def _seat(act: Act, sides: list[Side], seating: Sequence[UUID]) -> list[Side]:
    if not seating:
        return sides
    if sorted(seating) != sorted(side.pk for side in sides):
        raise Refusal("Give each clan one seat.")
    seated = sorted(sides, key=lambda side: seating.index(side.pk))
    for seat, side in enumerate(seated, 1):
        act.update(side, seat=seat)
    return seated


def _table_in_words(sides: list[Side], water_share: int) -> str:
    return f"Water terrain: {water_share}%. Seated: {listed(side.band.name for side in sides)}."


def roll_off(act: Act, game_id: UUID, throw: Throw = APP_DICE) -> None:
    """A real die answers for the next player. The app rolls on until somebody has won."""
    encounter = _open_draft(act, game_id)
    pool = encounter.pool
    if pool.first_picker_id:
        raise outdated("The roll-off has already been won.")
    while due := encounter.roll_off.due:
        side = encounter.sides[due[0]]
        result = roll_now(act, draft.ROLL_OFF, throw, who=side.band.name).result
        assert result is not None
        die = draft.RollOffDie(side=side.pk, roll=roll_record(draft.ROLL_OFF, result))
        act.update(pool, roll_off_data=[*pool.roll_off_data, die.model_dump(mode="json")])
        if throw != APP_DICE:
            break
    if winner := encounter.roll_off.winner:
        act.update(pool, first_picker_id=winner)
        act.summary = f"{encounter.sides[winner].band} won the roll-off."
        act.log(Kind.NOTE, act.summary)


def pick(act: Act, game_id: UUID, creature: str) -> None:
    """Anyone at the table may enter the pick, since they may all share one phone."""
    encounter = _open_draft(act, game_id)
    side = encounter.picker
    if side is None:
        raise Refusal("Roll off first, to see who picks.")
    act.rely(encounter.pool, "first_picker_id")
    entry = _add_entry(act, encounter, act.look_up(Creature, creature), side)
    act.log(Kind.NOTE, f"{side.band} picked {entry} as entry {entry.number}.")
    _begin_if_full(act, encounter)


def fill_at_random(act: Act, game_id: UUID, throw: Throw = APP_DICE) -> None:
    """A real die fills the next entry. The app fills all that are left."""
    encounter = _open_draft(act, game_id)
    creatures = draft.eligible(act.rules, encounter.pool.water_share)
    if not creatures:
        raise Refusal("The bestiary has no creature that suits this table.")
    pending, filled = draft.random_pick(creatures), []
    while not encounter.is_full:
        result = roll_now(act, pending, throw).result
        assert result is not None
        if not result.reroll_reason:
            filled.append(_add_entry(act, encounter, creatures[result.roll - 1]))
        if throw != APP_DICE:
            break
    if filled:
        act.summary = f"Added at random: {listed(map(str, filled))}."
    _begin_if_full(act, encounter)


def reuse_pool(act: Act, game_id: UUID, pool: UUID) -> None:
    encounter = _open_draft(act, game_id)
    if encounter.entries:
        raise Refusal("An earlier pool can be reused only before the first pick.")
    earlier = Encounter(act.get(EncounterPool, pool, "game"), act.rules)
    if not earlier.is_full:
        raise Refusal(f"The pool of {earlier.pool.game} was never finished.")
    act.update(encounter.pool, size=earlier.pool.size)
    for entry in earlier.entries:
        _add_entry(act, encounter, draft.as_it_is_now(act.rules, entry.creature))
    names = listed(map(str, encounter.entries))
    act.log(Kind.NOTE, f"Reused the Encounter Pool of {earlier.pool.game}: {names}.")
    _begin_if_full(act, encounter)


def _open_draft(act: Act, game_id: UUID) -> Encounter:
    encounter = open_encounter(act, game_id)
    if encounter.is_full:
        raise outdated("The Encounter Pool is full, and the draft is over.")
    return encounter


def _add_entry(
    act: Act, encounter: Encounter, creature: Creature, picked_by: Side | None = None
) -> PoolEntry:
    pool, entries = encounter.pool, encounter.entries
    if objection := draft.water_objection(act.rules, creature, pool.water_share):
        raise Refusal(objection)
    if creature.water:
        act.rely(pool, "water_share")
    # Entries are numbered without a gap, so they are undone from the last.
    if entries:
        act.rely(entries[-1], "number")
    data = creature.model_dump(mode="json")
    entry = PoolEntry(pool=pool, number=len(entries) + 1, creature_data=data, picked_by=picked_by)
    entries.append(act.create(entry))
    return entry


def _begin_if_full(act: Act, encounter: Encounter) -> None:
    if encounter.is_full:
        begin_round(act, encounter, 1)
