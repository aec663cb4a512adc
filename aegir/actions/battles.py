"""Spend Snekkars in a battle, one at a time, as Combat cards are played."""

from collections.abc import Sequence
from uuid import UUID

from aegir.actions.opening import Move, begin_move
from aegir.actions.seas import learn_regions
from aegir.models import Sea
from aegir.rules.maps import spelling
from campaigns.words import counted, listed
from campaigns.writes.refusals import Refusal, outdated
from campaigns.writes.unit_of_work import Act


def begin_battle(act: Act, game_id: UUID, region: str = "", seas: Sequence[UUID] = ()) -> None:
    """A map knows which Seas touch the Region. Without one, `seas` add to those known."""
    move = begin_move(act, game_id, needs_aegir=True)
    if move.play.battle_seas:
        raise outdated(f"End {_the_battle(move)} first.")
    region = spelling(region, move.regions) or region
    touching = move.seas_touching(region)
    if not move.play.has_map:
        ticked = [sea for sea in move.seas if sea.pk in seas and sea not in touching]
        _learn_coast(move, region, ticked)
        touching += ticked
    if not move.with_snekkars(touching):
        raise Refusal(
            f"No Snekkar is on a Sea that touches {region or 'that Region'}, so none can fight.",
            field="seas",
        )
    act.update(move.play, battle_region=region, battle_seas_data=[str(sea.pk) for sea in touching])
    move.tell(f"A battle began{f' in {region}' if region else ''}.", quiet=True)


def _learn_coast(move: Move, region: str, seas: list[Sea]) -> None:
    if not region:
        return
    if doubtful := [sea.name for sea in seas if sea.regions is not None]:
        warning = f"{region} is not among the Regions listed for {listed(doubtful)}."
        move.act.confirm(warning, "Add it, and begin")
    for sea in seas:
        learn_regions(move, sea, seen=region)


def spend_snekkar(act: Act, game_id: UUID, player: UUID, sea: UUID) -> None:
    move = _in_battle(act, game_id)
    fleet, origin = move.player(player), move.sea(sea)
    if origin not in move.battle_seas:
        raise Refusal(f"Only a Snekkar on a Sea that touches {_the_battle(move)} can be spent.")
    snekkars = move.snekkars_on(origin, fleet)
    if not snekkars:
        raise Refusal(f"{fleet} has no Snekkar on {origin}.")
    act.update(snekkars[0], sea=None)
    act.update(fleet, spent_in_battle=fleet.spent_in_battle + 1)
    total = f"+{move.battle_bonus(fleet)} Battle value in all"
    move.tell(f"{fleet} spent a Snekkar from {origin}: {total}.", fleet, quiet=True)


def end_battle(act: Act, game_id: UUID) -> None:
    move = _in_battle(act, game_id)
    spenders = [fleet for fleet in move.fleets if fleet.spent_in_battle]
    totals = listed(
        f"{fleet} spent {counted(fleet.spent_in_battle, 'Snekkar')} "
        f"for +{move.battle_bonus(fleet)} Battle value"
        for fleet in spenders
    )
    move.tell(
        f"In {_the_battle(move)}, {totals or 'no Snekkar was spent'}.",
        spenders[0] if len(spenders) == 1 else None,
        quiet=not spenders,
    )
    for fleet in spenders:
        act.update(fleet, spent_in_battle=0)
    act.update(move.play, battle_region="", battle_seas_data=[])


def _in_battle(act: Act, game_id: UUID) -> Move:
    move = begin_move(act, game_id, needs_aegir=True)
    if not move.play.battle_seas:
        raise outdated("Snekkars are spent only in a battle, and none is being fought.")
    act.rely(move.play, "battle_seas_data")
    return move


def _the_battle(move: Move) -> str:
    region = move.play.battle_region
    return f"the battle for {region}" if region else "the battle"
