"""Move Drakkars, and gather Snekkars after them."""

from collections.abc import Sequence
from uuid import UUID

from aegir.actions.opening import Move, SeasBySeat, begin_move
from aegir.models import Fleet
from campaigns.words import counted, listed
from campaigns.writes.refusals import Refusal
from campaigns.writes.unit_of_work import Act


def sail(act: Act, game_id: UUID, player: UUID, sea: str) -> None:
    move = begin_move(act, game_id)
    fleet = move.player(player)
    move.tell(f"{fleet} sailed {move_drakkar(move, fleet, sea)}.", fleet, quiet=True)


def sail_several(act: Act, game_id: UUID, active: UUID, seas: SeasBySeat) -> None:
    """One effect moves these Drakkars. Their owners then gather in turn, from the active player."""
    move = begin_move(act, game_id)
    voyages = []
    for turn, fleet in enumerate(move.in_turn_from(move.player(active))):
        seat = fleet.side.seat
        if seas.get(seat):
            voyage = move_drakkar(move, fleet, seas[seat], turn=turn, field=f"sea_{seat}")
            voyages.append(f"{fleet} {voyage}")
    if not voyages:
        raise Refusal("Give at least one Drakkar a new Sea.", field="sea_1")
    move.tell(f"The Drakkars were moved: {listed(voyages)}.")


def move_drakkar(move: Move, fleet: Fleet, name: str, *, turn: int = 0, field: str = "sea") -> str:
    """Returns the voyage in words."""
    origin, sea = move.drakkar_sea(fleet), move.named_sea(name, field)
    if sea == origin:
        raise Refusal(f"{fleet}'s Drakkar is already on {sea}.", field=field)
    move.act.update(fleet, sea=sea)
    if move.strays(fleet):
        move.act.update(fleet, turn_to_gather=turn)
    return f"from {origin} to {sea}"


def gather(act: Act, game_id: UUID, player: UUID, snekkars: Sequence[UUID] = ()) -> None:
    """Bring these Snekkars to the Drakkar that has just moved, and leave the rest."""
    move = Move(act, game_id)
    fleet = move.player(player)
    if fleet not in move.gatherers:
        raise Refusal("Snekkars move only just after their owner's Drakkar has moved.")
    if fleet != move.gatherers[0]:
        raise Refusal(f"Players decide in turn, and {move.gatherers[0]} is next.")
    chosen = [(snekkar, sea) for snekkar, sea in move.strays(fleet) if snekkar.pk in snekkars]
    if len(chosen) != len(set(snekkars)):
        raise Refusal(f"{fleet} can gather only their own Snekkars, from other Seas.")
    destination = move.drakkar_sea(fleet)
    for snekkar, _ in chosen:
        act.update(snekkar, sea=destination)
    act.update(fleet, turn_to_gather=None)
    if chosen:
        origins = listed(dict.fromkeys(sea.name for _, sea in chosen))
        text = (
            f"{fleet} gathered {counted(len(chosen), 'Snekkar')} on {destination}, from {origins}."
        )
    else:
        text = f"{fleet} left their Snekkars where they lay."
    move.tell(text, fleet, quiet=True)
