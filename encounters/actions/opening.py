"""How every action on a pool begins."""

from uuid import UUID

from campaigns.games.actions import open_game, require_in_play
from campaigns.writes.refusals import outdated
from campaigns.writes.unit_of_work import Act
from encounters.encounter import Encounter
from encounters.models import EncounterPool


def find_encounter(act: Act, game_id: UUID) -> Encounter:
    game = open_game(act, game_id)
    require_in_play(act, game)
    pool = EncounterPool.objects.filter(game=game).first()
    if pool is None:
        raise outdated(f"{game} has no Encounter Pool.")
    return Encounter(pool, act.rules)


def open_encounter(act: Act, game_id: UUID) -> Encounter:
    """Claim the pool, so that the second of two people who tap at once does nothing."""
    encounter = find_encounter(act, game_id)
    if act.ticket.version not in (None, encounter.pool.version):
        raise outdated(
            "Someone else at the table got there first, so your tap changed nothing. "
            "The page is now up to date."
        )
    act.claim(encounter.pool)
    return encounter
