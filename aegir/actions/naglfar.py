"""Naglfar: its Events, the Rune action and the Hunt."""

from collections.abc import Sequence
from uuid import UUID

from aegir.actions.opening import Move, begin_move
from aegir.actions.seas import learn_regions, set_regions
from aegir.models import Fleet, Sea
from aegir.rules.maps import spelling
from campaigns.words import counted, listed
from campaigns.writes.refusals import Refusal, outdated
from campaigns.writes.unit_of_work import Act

MOST_MONSTERS = 20


def resolve_event(
    act: Act, game_id: UUID, region: str = "", sea: str = "", regions: Sequence[str] = ()
) -> None:
    """`region` is the card's. With a map, `sea` is only needed to choose among several.

    Without one, `sea` touches the Region, and is blank if none does or if the play knows which.
    `regions` add to those known to touch the Sea where Naglfar ends up.
    """
    move, origin = _between_hunts(act, game_id)
    chosen = move.named_sea(sea) if sea else None
    region = spelling(region, move.regions) or region
    if move.play.has_map or not chosen:
        chosen = _sea_by_map(move, region, chosen)
    learn_regions(move, chosen or origin, regions, seen=region if chosen else "")
    lead = f"An Event in {region or 'an inland Region'}"
    moved = chosen not in (None, origin)
    deed = f"brought Naglfar to {chosen}" if moved else f"left Naglfar on {origin}"
    _strike(move, f"{lead} {deed}.", chosen or origin)


def _sea_by_map(move: Move, region: str, chosen: Sea | None) -> Sea | None:
    touching = move.seas_touching(region)
    if chosen and chosen not in touching:
        raise Refusal(f"Naglfar must go to a Sea that touches the card's Region, not to {chosen}.")
    if not chosen and len(touching) > 1:
        seas = listed(sea.name for sea in touching)
        raise Refusal(f"{region} touches {seas}, so the active player chooses one.", field="sea")
    return chosen or next(iter(touching), None)


def take_rune_action(
    act: Act,
    game_id: UUID,
    player: UUID,
    sea: str,
    *,
    hero_region: str = "",
    hero_is_near: bool = False,
    regions: Sequence[str] = (),
) -> None:
    move, origin = _between_hunts(act, game_id)
    fleet = move.player(player)
    if objection := _hero_objection(move, origin, hero_region, hero_is_near):
        field = "hero_region" if move.play.has_map else "hero_is_near"
        raise Refusal(f"{fleet} cannot take the Rune action. {objection}", field=field)
    chosen = move.named_sea(sea)
    deed = "held Naglfar on" if chosen == origin else "sent Naglfar to"
    learn_regions(move, chosen, regions)
    _strike(move, f"By a Rune, {fleet} {deed} {chosen}.", chosen, fleet)


def _strike(move: Move, cause: str, sea: Sea, by: Fleet | None = None) -> None:
    """Put Naglfar on the Sea, and say which Armies suffer."""
    move.act.update(move.play, naglfar_sea=sea)
    loss = move.rules.number("army-loss")
    if sea.regions is None and sea.known_regions:
        known = listed(sea.known_regions)
        harm = f"Every Army in {known}, and in any other Region that touches {sea}, loses {loss}."
    elif sea.regions is None:
        harm = f"Every Army that touches {sea} loses {loss}."
    elif sea.regions:
        harm = f"Every Army in {listed(sea.regions)} loses {loss}."
    else:
        harm = f"No Region touches {sea}, so no Army suffers."
    move.tell(f"{cause} {harm}", by)
    # The notice is short, so it leads with what the players must now do.
    move.act.summary = f"{harm} {cause}"


def describe_shores(
    act: Act,
    game_id: UUID,
    monuments: Sequence[str],
    realms: Sequence[str],
    regions: Sequence[str] = (),
) -> None:
    """Say what touches Naglfar's Sea. The play remembers it for Naglfar's next visit."""
    move, sea = _with_naglfar(act, game_id)
    act.update(sea, monuments_data=list(monuments), realms_data=list(realms))
    if sea.regions is None:
        learn_regions(move, sea, regions)
    elif regions and not move.play.has_map:
        # The form showed the whole list, so a name that is left out was struck out.
        set_regions(move, sea, regions, is_whole=True)
    move.tell(
        f"On {sea}, Naglfar bars Priests from {listed(monuments) or 'no Monument'}, "
        f"and alliances with {listed(realms) or 'no Realm'}.",
        quiet=True,
    )


def count_monsters(
    act: Act, game_id: UUID, player: UUID, slain: int | None = None, change: int | None = None
) -> None:
    """Set the count to `slain`, or else add `change` to it."""
    move, _ = _with_naglfar(act, game_id)
    fleet = move.player(player)
    if slain is None:
        slain = fleet.monsters_slain + (change or 0)
    if not 0 <= slain <= MOST_MONSTERS:
        raise Refusal(f"Slain Monsters are counted from 0 to {MOST_MONSTERS}.")
    if slain != fleet.monsters_slain:
        act.update(fleet, monsters_slain=slain)
        move.tell(f"{fleet} has slain {counted(slain, 'Monster')}.", fleet, quiet=True)


def begin_hunt(
    act: Act, game_id: UUID, player: UUID, *, hero_region: str = "", hero_is_near: bool = False
) -> None:
    move, sea = _between_hunts(act, game_id)
    fleet = move.player(player)
    objections = (
        move.monster_objection(fleet),
        _hero_objection(move, sea, hero_region, hero_is_near),
    )
    if any(objections):
        raise Refusal(" ".join(filter(None, (f"{fleet} cannot Hunt Naglfar.", *objections))))
    for slayer in [fleet] if act.rules.choice("a3") == "own" else move.fleets:
        act.rely(slayer, "monsters_slain")
    act.update(move.play, hunter=fleet)
    move.tell(f"{fleet} hunted Naglfar on {sea}.", fleet)


def suffer_special_attack(act: Act, game_id: UUID) -> None:
    move, sea, hunter = _in_hunt(act, game_id)
    injuries = counted(act.rules.number("attack-injuries"), "Injury", "Injuries")
    if move.drakkar_sea(hunter) == sea:
        sequel = f"The Hunt went on, for their Drakkar was on {sea}."
    else:
        sequel = f"The Hunt ended, for their Drakkar was not on {sea}."
        act.update(move.play, hunter=None)
    move.tell(f"Naglfar dealt {hunter} {injuries}. {sequel}", hunter)


def end_hunt(act: Act, game_id: UUID, slain: bool = False) -> None:
    move, sea, hunter = _in_hunt(act, game_id)
    act.update(move.play, hunter=None, naglfar_sea=None if slain else sea)
    deed = f"slew Naglfar on {sea}" if slain else "ended the Hunt with Naglfar still afloat"
    move.tell(f"{hunter} {deed}.", hunter)


def _hero_objection(move: Move, sea: Sea, region: str, is_near: bool) -> str:
    """A map is given the Hero's Region. Without one, the players may vouch that it is near."""
    if spelling(region, sea.known_regions) or (is_near and not move.play.has_map):
        return ""
    known = "" if sea.regions is None else f" ({', '.join(sea.regions) or 'none does'})"
    return f"The Hero must be in a Region that touches {sea}{known}."


def _with_naglfar(act: Act, game_id: UUID) -> tuple[Move, Sea]:
    move = begin_move(act, game_id)
    if move.naglfar is None:
        raise Refusal(f"Naglfar is {'slain' if move.play.with_naglfar else 'not in this game'}.")
    act.rely(move.play, "naglfar_sea_id")
    return move, move.naglfar


def _between_hunts(act: Act, game_id: UUID) -> tuple[Move, Sea]:
    move, sea = _with_naglfar(act, game_id)
    if hunter := move.fleet(move.play.hunter_id):
        raise Refusal(f"{hunter}'s Hunt must end first.")
    return move, sea


def _in_hunt(act: Act, game_id: UUID) -> tuple[Move, Sea, Fleet]:
    move, sea = _with_naglfar(act, game_id)
    hunter = move.fleet(move.play.hunter_id)
    if hunter is None:
        raise outdated("Nobody is hunting Naglfar.")
    act.rely(move.play, "hunter_id")
    return move, sea, hunter
