"""Save a map, seat the players and place their pieces."""

from collections.abc import Sequence
from typing import NamedTuple
from uuid import UUID

from aegir.actions.opening import Move, SeasBySeat
from aegir.models import Fleet, Play, SavedMap, Sea, Snekkar
from aegir.rules.maps import MappedSea, spelling
from campaigns.games.actions import record_game
from campaigns.heraldry import shield_unlike
from campaigns.models import Band, Game, Kind
from campaigns.words import counted, listed
from campaigns.writes.refusals import Refusal, outdated
from campaigns.writes.unit_of_work import Act, acting

# A house rule may enlarge the pools, but each Snekkar is a row and is drawn.
MOST_SNEKKARS = 12
# The whole map is shown under them, so more would only bury it.
MOST_DOUBTS_SHOWN = 3


class Seat(NamedTuple):
    name: str
    colour: str


def save_map(act: Act, seas: list[MappedSea], doubts: Sequence[str] = ()) -> None:
    """No Seas at all forgets the map. Plays that have begun keep their copies.

    `doubts` are what the reader had to guess, which the player sees before anything is saved.
    """
    saved = SavedMap.objects.filter(campaign=act.campaign).first()
    if saved:
        act.claim(saved)
    if seas == (saved.seas if saved else []):
        raise Refusal("That would change nothing.", field="seas")
    if doubts:
        as_read = [f"{sea.name}: {', '.join(sea.regions) or 'no Region'}" for sea in seas]
        question = " ".join(
            [*doubts[:MOST_DOUBTS_SHOWN], "Is this your map? If not, edit the text."]
        )
        act.confirm(question, "Yes, save it", as_read)
    data = [sea.model_dump(mode="json") for sea in seas]
    if saved is None:
        # A form drawn before there was a map carries version 0, and must not overwrite this one.
        act.create(SavedMap(seas_data=data, version=1))
    elif seas:
        act.update(saved, seas_data=data)
    else:
        act.delete(saved)
    size = counted(len(seas), "Sea")
    text = f"The map was saved, with {size}." if seas else "The map was forgotten."
    if open_water := listed(sea.name for sea in seas if not sea.regions):
        text += f" No Region touches {open_water}."
    act.log(Kind.NOTE, text)


def start_play(
    act: Act,
    seats: Sequence[Seat],
    *,
    god_replaced: str = "",
    attribute: str = "",
    with_naglfar: bool = False,
    use_map: bool = False,
) -> Game:
    """`seats` are in turn order. Naming the god that he replaces brings Aegir in."""
    _check_seats(act, seats)
    if not (god_replaced or with_naglfar):
        raise Refusal("Play with Aegir, Naglfar or both.", field="with_naglfar")
    if god_replaced and not attribute:
        raise Refusal(f"Say which slot {god_replaced}'s Monument has.", field="attribute")
    snekkars = act.rules.number("snekkars") if god_replaced else 0
    if snekkars > MOST_SNEKKARS:
        raise Refusal(
            f"The house rules give each player {snekkars} Snekkars, "
            f"and the board holds at most {MOST_SNEKKARS}."
        )
    game = record_game(act, [player_called(act, seat.name).pk for seat in seats])
    saved = SavedMap.objects.filter(campaign=act.campaign).first() if use_map else None
    for position, sea in enumerate(saved.seas if saved else ()):
        act.create(Sea(game=game, position=position, name=sea.name, regions_data=[*sea.regions]))
    for side, seat in zip(game.sides.all(), seats, strict=True):
        fleet = act.create(Fleet(side=side, colour=seat.colour))
        for _ in range(snekkars):
            act.create(Snekkar(fleet=fleet))
    act.create(
        Play(
            game=game,
            has_map=saved is not None,
            god_replaced=god_replaced,
            attribute=attribute if god_replaced else "",
            snekkars_each=snekkars,
            with_naglfar=with_naglfar,
        )
    )
    if god_replaced:
        act.log(Kind.DEED, f"Aegir took the place of {god_replaced}, as the god of {attribute}.")
    act.summary = f"Set up {game}."
    return game


def _check_seats(act: Act, seats: Sequence[Seat]) -> None:
    least = act.rules.number("least-players")
    most = min(act.rules.number("most-players"), act.system.most_sides)
    if not least <= len(seats) <= most:
        raise Refusal(f"Name {least} to {most} players.", field="name_1")
    for index, seat in enumerate(seats):
        earlier, field = seats[:index], f"name_{index + 1}"
        if spelling(seat.name, (other.name for other in earlier)):
            raise Refusal(f"Two players are called {seat.name}.", field=field)
        if rival := next((other for other in earlier if other.colour == seat.colour), None):
            raise Refusal(f"{rival.name} and {seat.name} are both {seat.colour}.", field=field)


def player_called(act: Act, name: str) -> Band:
    """The same name is the same player in every play, so that the standings add up."""
    bands = {band.name: band for band in Band.objects.filter(campaign=act.campaign)}
    if known := spelling(name, bands):
        return bands[known]
    members = {member.name: member for member in act.campaign.members.all()}
    namesake = spelling(name, members)
    owner = members[namesake] if namesake else act.member
    # An action of its own, or undoing this play would take every later play of theirs with it.
    with acting(act.member) as arrival:
        shield = shield_unlike([rival.shield for rival in bands.values()], name)
        band = arrival.create(Band(name=name, owner=owner, **shield._asdict()))
        arrival.log(Kind.FOUNDING, f"{name} came to the table.", band=band)
    return band


def place_pieces(act: Act, game_id: UUID, seas: SeasBySeat, naglfar: str = "") -> None:
    move = Move(act, game_id)
    if move.play.pieces_placed:
        raise outdated("The pieces are already placed.")
    for fleet in move.fleets:
        sea = move.named_sea(seas.get(fleet.side.seat, ""), field=f"sea_{fleet.side.seat}")
        act.update(fleet, sea=sea)
        for snekkar in move.pool(fleet)[: act.rules.number("starting-snekkars")]:
            act.update(snekkar, sea=sea)
    starts = (f"{fleet} from {move.sea(fleet.sea_id)}" for fleet in move.fleets)
    move.tell(f"The Drakkars put out: {listed(starts)}.")
    if move.play.with_naglfar:
        act.update(move.play, naglfar_sea=move.named_sea(naglfar, field="naglfar"))
        move.tell(f"Naglfar rose on {move.naglfar}.")
    act.update(move.play, pieces_placed=True)
    act.summary = "The pieces were placed."
