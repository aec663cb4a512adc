"""Learn which Regions touch a Sea, and put right a Sea that was mistyped."""

from collections.abc import Sequence
from uuid import UUID

from aegir.actions.opening import Move, begin_move
from aegir.models import Sea, SomeRegions
from aegir.rules.names import MOST_NAMES, joined, spelling
from campaigns.words import listed
from campaigns.writes.refusals import Refusal, outdated
from campaigns.writes.unit_of_work import Act


def learn_regions(move: Move, sea: Sea, told: Sequence[str] = (), seen: str = "") -> None:
    """Add to what is known. `told` is the players' list, and `seen` a Region met in play."""
    if move.play.has_map:
        return
    regions = joined(sea.regions or (), told, sea.known_regions)
    is_whole = bool(told) or sea.regions is not None
    set_regions(move, sea, [*regions, seen] if seen else regions, is_whole=is_whole)


def set_regions(move: Move, sea: Sea, regions: Sequence[str], *, is_whole: bool) -> None:
    elsewhere = joined(*(other.known_regions for other in move.seas if other != sea))
    names = joined(spelling(name, elsewhere) or name for name in regions)
    if len(names) > MOST_NAMES:
        raise Refusal(f"At most {MOST_NAMES} Regions can touch {sea}.", field="regions")
    if is_whole:
        move.act.update(sea, regions_data=names)
    else:
        move.act.update(sea, regions_data=SomeRegions(so_far=names).model_dump() if names else None)


def correct_sea(
    act: Act,
    game_id: UUID,
    sea: UUID,
    name: str,
    regions: Sequence[str] = (),
    is_whole: bool = False,
) -> None:
    """Given another Sea's name, it becomes one with that Sea. `is_whole`: no other touches it."""
    move, subject = _open_sea(act, game_id, sea)
    was_called, was_touching = subject.name, subject.regions_data
    set_regions(move, subject, regions, is_whole=is_whole or move.play.has_map)
    others = {other.name: other for other in move.seas if other != subject}
    if namesake := spelling(name, others):
        _merge(move, subject, others[namesake])
        return
    act.update(subject, name=name)
    if name != was_called:
        move.tell(f"{was_called} was renamed {name}.", quiet=True)
    if subject.regions_data != was_touching:
        touching = listed(subject.known_regions) or "none"
        so_far = "" if subject.regions is not None else ", so far"
        move.tell(f"The Regions that touch {name}{so_far}: {touching}.", quiet=True)


def remove_sea(act: Act, game_id: UUID, sea: UUID) -> None:
    move, subject = _open_sea(act, game_id, sea)
    if move.has_pieces(subject):
        raise Refusal(f"There are pieces on {subject}. Give it the name of the Sea where they are.")
    _take_off_board(move, subject)
    move.tell(f"{subject} was taken off the board.", quiet=True)


def _open_sea(act: Act, game_id: UUID, sea_id: UUID) -> tuple[Move, Sea]:
    move = begin_move(act, game_id)
    sea = move.sea(sea_id)
    if sea is None:
        raise outdated("That Sea is no longer on the board.")
    return move, sea


def _merge(move: Move, mistyped: Sea, sea: Sea) -> None:
    act = move.act
    for ship in move.ships_on(mistyped):
        act.update(ship, sea=sea)
    if move.naglfar == mistyped:
        act.update(move.play, naglfar_sea=sea)
    is_whole = sea.regions is not None or mistyped.regions is not None
    set_regions(move, sea, [*sea.known_regions, *mistyped.known_regions], is_whole=is_whole)
    act.update(
        sea,
        monuments_data=_both(sea.monuments, mistyped.monuments),
        realms_data=_both(sea.realms, mistyped.realms),
    )
    _take_off_board(move, mistyped)
    act.confirm(
        f"{sea} is already on the board. Everything on {mistyped} will move there.",
        "Make them one Sea",
    )
    move.tell(f"{mistyped} was another name for {sea}, and they are now one Sea.", quiet=True)


def _both(ours: list[str] | None, theirs: list[str] | None) -> list[str] | None:
    return None if ours is None and theirs is None else joined(ours or (), theirs or ())


def _take_off_board(move: Move, sea: Sea) -> None:
    if sea in move.battle_seas:
        raise Refusal(f"{sea} touches the battle. End the battle first.")
    # Or undo could reopen a battle beside a Sea that is gone.
    move.act.rely(move.play, "battle_seas_data")
    move.act.delete(sea)
