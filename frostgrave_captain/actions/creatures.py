"""Creatures on the table: put there by hand, by a spell or by the group's encounter table."""

from collections.abc import Sequence
from uuid import UUID

from campaigns.games.actions import open_game, require_in_play
from campaigns.models import Game, Kind, Side
from campaigns.rolls.chains import LoggedList
from campaigns.rolls.throws import APP_DICE, Throw
from campaigns.writes.refusals import Refusal
from campaigns.writes.unit_of_work import Act
from frostgrave_captain.models import TableCreature
from frostgrave_captain.rules.creatures import Creature, encounter_table
from frostgrave_captain.rules.effects import BringCreature
from tables.engine.amounts import fixed
from tables.engine.chains import CannotApply
from tables.engine.effects import Effect
from tables.engine.resolve import PendingRoll

MOST_ON_THE_TABLE = 60


def _open(act: Act, game_id: UUID) -> Game:
    """A creature is for any of the game's players to move, whoever brought it."""
    game = open_game(act, game_id)
    require_in_play(act, game)
    return game


def place(act: Act, game: Game, creature: Creature, side: Side | None = None) -> TableCreature:
    """The second of a kind is "Wolf 2"."""
    others = list(TableCreature.objects.filter(game=game))
    in_use, name, number = {each.name for each in others}, creature.name, 1
    while name in in_use:
        number += 1
        name = f"{creature.name} {number}"
    position = 1 + max((each.position for each in others), default=0)
    data = creature.model_dump(mode="json")
    whose = f", for {side.band}" if side else ""
    act.log(Kind.DEED, f"{name} joined the fray{whose}.")
    return act.create(
        TableCreature(game=game, side=side, position=position, name=name, creature_data=data)
    )


def _require_room(game: Game, count: int) -> None:
    if TableCreature.objects.filter(game=game).count() + count > MOST_ON_THE_TABLE:
        raise Refusal(f"The table holds {MOST_ON_THE_TABLE} creatures. Take some off first.")


def add_creature(act: Act, game_id: UUID, creature: str) -> TableCreature:
    game = _open(act, game_id)
    _require_room(game, 1)
    return place(act, game, act.look_up(Creature, creature))


def change_health(
    act: Act, game_id: UUID, creature: UUID, change: int, to: int | None = None
) -> None:
    subject = act.get(TableCreature, creature, game=_open(act, game_id))
    health = max(0, min(subject.health + change if to is None else to, subject.full_health))
    if health == subject.health:
        raise Refusal(f"{subject} is at {health} Health already.")
    act.update(subject, wounds=subject.full_health - health)
    text = f"{subject} is at {health} Health." if health else f"{subject} was taken out."
    act.log(Kind.DEED, text, quiet=bool(health))


def remove_creature(act: Act, game_id: UUID, creature: UUID) -> None:
    subject = act.get(TableCreature, creature, game=_open(act, game_id))
    act.log(Kind.DEED, f"{subject} left the table.", quiet=True)
    act.delete(subject)


class _Encounter(LoggedList):
    def handle(self, effect: Effect) -> Sequence[PendingRoll]:
        game = self.act.game
        if not isinstance(effect, BringCreature) or game is None:
            raise CannotApply
        creature = self.act.look_up(Creature, effect.creature)
        _require_room(game, fixed(effect.count))
        for _ in range(fixed(effect.count)):
            place(self.act, game, creature)
        return ()


def roll_encounter(act: Act, game_id: UUID, throw: Throw = APP_DICE) -> None:
    """A player's own throw answers the first roll, and the app makes any that follow."""
    _open(act, game_id)
    table = encounter_table(act.rules)
    if table is None:
        raise Refusal("No table of this campaign brings a creature. An organiser can enter one.")
    chain = _Encounter(act, [PendingRoll(table=table)])
    chain.run(throw)
    chain.run(APP_DICE)
