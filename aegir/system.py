"""Seas of Aegir, as the shared layer sees it."""

from collections.abc import Iterator

from django.db.models import Count

from aegir.actions.set_up import player_called
from aegir.models import Fleet, Play
from aegir.rules.content import GAME
from campaigns.game_system import Accent, GameSystem
from campaigns.models import Band, Campaign
from campaigns.registry import Fault
from campaigns.writes.unit_of_work import Act


class SeasOfAegir(GameSystem):
    slug = GAME
    name = "Seas of Aegir"
    blurb = "A table-side companion for the Lords of Ragnarok expansion."
    accent = Accent.SEA
    mark = "sailboat"
    band_word = "player"
    band_view = "aegir_player"
    founding_view = ""
    new_game_view = "aegir_set_up"
    most_sides = 5
    usual_sides = 3
    stylesheet = "aegir.css"

    def enrol(self, act: Act, name: str) -> Band:
        return player_called(act, name)


def board_faults(campaign: Campaign) -> Iterator[Fault]:
    plays = {play.game_id: play for play in Play.objects.filter(campaign=campaign)}
    fleets = Fleet.objects.filter(campaign=campaign).select_related("side__band", "side__game")
    for fleet in fleets.annotate(owned=Count("snekkars")):
        play, rows = plays.get(fleet.side.game_id), frozenset({fleet.pk})
        if play is None:
            yield Fault(f"{fleet.side} has a fleet but no board.", rows)
        elif fleet.owned != play.snekkars_each:
            yield Fault(f"{fleet.side} has {fleet.owned} Snekkars, not {play.snekkars_each}.", rows)
        elif play.pieces_placed and fleet.sea_id is None:
            yield Fault(f"The Drakkar of {fleet.side} is on no Sea.", rows)
