"""What every move on the board starts with."""

from collections.abc import Mapping
from uuid import UUID

from aegir.board import Board
from aegir.models import Fleet, Play, Sea
from aegir.rules.maps import MOST_SEAS, spelling
from campaigns.games.actions import require_in_play
from campaigns.models import Game, Kind
from campaigns.writes.refusals import Refusal, outdated
from campaigns.writes.unit_of_work import Act

# Sea names by seat, counted from 1.
SeasBySeat = Mapping[int, str]


class Move(Board):
    """A board that an action is changing. It is shared, so any member of the campaign may."""

    def __init__(self, act: Act, game_id: UUID) -> None:
        self.act = act
        game = act.game = act.get(Game, game_id)
        require_in_play(act, game)
        act.claim(game)
        play = Play.objects.filter(game=game).first()
        if play is None:
            raise Refusal(f"{game} was recorded without a board.")
        act.rely(play, "pieces_placed")
        super().__init__(play, act.rules)

    def player(self, pk: UUID) -> Fleet:
        fleet = self.fleet(pk)
        if fleet is None:
            raise outdated("That player is not in this game.")
        return fleet

    def named_sea(self, name: str, field: str = "sea") -> Sea:
        """Without a map, a Sea joins the board when it is first named."""
        if not name:
            raise Refusal("Name a Sea.", field=field)
        by_name = {sea.name: sea for sea in self.seas}
        if known := spelling(name, by_name):
            return by_name[known]
        if self.play.has_map:
            raise Refusal(f"This game's map has no Sea called {name}.", field=field)
        if len(self.seas) >= MOST_SEAS:
            raise Refusal(f"A board has at most {MOST_SEAS} Seas.", field=field)
        position = self.seas[-1].position + 1 if self.seas else 0
        sea = self.act.create(Sea(game_id=self.play.game_id, name=name, position=position))
        self.seas.append(sea)
        return sea

    def drakkar_sea(self, fleet: Fleet) -> Sea:
        self.act.rely(fleet, "sea_id")
        sea = self.sea(fleet.sea_id)
        assert sea is not None
        return sea

    def tell(self, text: str, fleet: Fleet | None = None, *, quiet: bool = False) -> None:
        self.act.log(Kind.DEED, text, band=fleet.side.band if fleet else None, quiet=quiet)


def begin_move(act: Act, game_id: UUID, *, needs_aegir: bool = False) -> Move:
    """A move in a play that is under way and waits on nobody's Snekkars."""
    move = Move(act, game_id)
    if not move.play.pieces_placed:
        raise Refusal("Place the pieces first.")
    if needs_aegir and not move.play.with_aegir:
        raise Refusal("Aegir is not in this game, so neither are his Snekkars, power or Artifact.")
    if move.gatherers:
        raise Refusal(f"{move.gatherers[0]} must first gather Snekkars or leave them.")
    return move
