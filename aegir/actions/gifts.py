"""Aegir's power, his Artifact, and the Snekkars that they give."""

from uuid import UUID

from aegir.actions.opening import Move, begin_move
from aegir.actions.sailing import move_drakkar
from aegir.models import Fleet, Play
from campaigns.words import counted
from campaigns.writes.refusals import Refusal
from campaigns.writes.unit_of_work import Act

ARTIFACT = "the Horses of Aegir"


def set_monument_level(act: Act, game_id: UUID, level: int) -> None:
    move = begin_move(act, game_id, needs_aegir=True)
    if level not in Play.Level.values:
        raise Refusal(f"The Monument has a base and {max(Play.Level.values)} levels.")
    if level != move.play.monument_level:
        act.update(move.play, monument_level=level)
        move.tell(f"Aegir's Monument stood at {f'level {level}' if level else 'its base'}.")


def use_power(act: Act, game_id: UUID, player: UUID) -> None:
    move = begin_move(act, game_id, needs_aegir=True)
    fleet = move.player(player)
    act.rely(move.play, "monument_level")
    text = f"{fleet} called on Aegir, and gained {move.power_attribute}"
    if not move.power_snekkars:
        text += "."
    elif move.pool(fleet):
        text += f" and {_launch(move, fleet, move.power_snekkars)}."
    else:
        text += ". The pool had no Snekkar to give."
    move.tell(text, fleet)


def gain_snekkar(act: Act, game_id: UUID, player: UUID) -> None:
    """For Blessings and whatever else the companion does not know."""
    move = begin_move(act, game_id, needs_aegir=True)
    fleet = move.player(player)
    move.tell(f"{fleet} gained {_launch(move, fleet, 1)}.", fleet, quiet=True)


def give_artifact(act: Act, game_id: UUID, player: UUID | None) -> None:
    """To nobody puts it back beside the Monument."""
    move = begin_move(act, game_id, needs_aegir=True)
    fleet = move.player(player) if player else None
    if player != move.play.artifact_holder_id:
        act.update(move.play, artifact_holder=fleet)
        back = f"The Monument had {ARTIFACT} back."
        move.tell(f"{fleet} took {ARTIFACT}." if fleet else back, fleet)


def gain_by_artifact(act: Act, game_id: UUID, player: UUID) -> None:
    move, fleet = _holder(act, game_id, player)
    gained = _launch(move, fleet, act.rules.number("artifact-snekkars"))
    move.tell(f"{fleet} used {ARTIFACT} to gain {gained}.", fleet, quiet=True)


def sail_by_artifact(act: Act, game_id: UUID, player: UUID, sea: str) -> None:
    move, fleet = _holder(act, game_id, player)
    voyage = move_drakkar(move, fleet, sea)
    move.tell(f"{fleet} used {ARTIFACT} to sail {voyage}.", fleet, quiet=True)


def _holder(act: Act, game_id: UUID, player: UUID) -> tuple[Move, Fleet]:
    move = begin_move(act, game_id, needs_aegir=True)
    fleet = move.player(player)
    if fleet.pk != move.play.artifact_holder_id:
        raise Refusal(f"Only its holder may use {ARTIFACT}, and {fleet} does not hold it.")
    act.rely(move.play, "artifact_holder_id")
    return move, fleet


def _launch(move: Move, fleet: Fleet, wanted: int) -> str:
    """Put Snekkars from the pool on the Drakkar's Sea, and return what was gained in words."""
    launched = move.pool(fleet)[:wanted]
    if not launched:
        raise Refusal(f"{fleet}'s pool is empty, and a Snekkar can only be gained from the pool.")
    sea = move.drakkar_sea(fleet)
    for snekkar in launched:
        move.act.update(snekkar, sea=sea)
    short = ", all that the pool had left" if len(launched) < wanted else ""
    return f"{counted(len(launched), 'Snekkar')} on {sea}{short}"
