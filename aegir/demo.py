"""A sample Seas of Aegir campaign: two finished games, and one in play."""

from collections.abc import Sequence
from random import Random
from uuid import UUID

from django.contrib.auth.models import User

from aegir.actions import battles, gifts, naglfar, sailing, set_up
from aegir.models import Colour, Fleet, Snekkar
from aegir.rules.content import GAME
from aegir.rules.maps import read_map
from campaigns.games.actions import end_game
from campaigns.settings.actions import create_campaign
from campaigns.writes.sample_player import SamplePlayer

# Made up for the demo. It is not the printed board.
MAP = """
Whale Road: Birch Fells, Ash Coast
Grey Sound: Ash Coast, Elk Moor, Salt Marsh
Amber Bay: Salt Marsh, Flint Hills
Ice Gulf: Flint Hills, Crow Cape
Seal Firth: Crow Cape, Birch Fells
Far Deep:
"""
STARTS = ("Whale Road", "Grey Sound", "Amber Bay", "Grey Sound")
PLAYERS = ("Astrid", "Bjorn", "Freydis", "Leif")


def play(organiser: User, players: Sequence[User], rng: Random) -> None:
    campaign = create_campaign(organiser, "Sunday Seas", GAME).campaign
    host, *_ = [SamplePlayer(campaign, user, rng) for user in players[: len(PLAYERS)]]
    host.do(set_up.save_map, read_map(MAP))
    for names in (PLAYERS[:2], PLAYERS[:3]):
        game, fleets = _open(host, names)
        _raid(host, game, *fleets[-2:])
        host.do(end_game, game, fleets[-1].side.band_id)
    game, (astrid, bjorn, freydis, leif) = _open(host, PLAYERS)
    _raid(host, game, astrid, bjorn)
    host.do(gifts.give_artifact, game, freydis.pk)
    host.do(gifts.gain_by_artifact, game, freydis.pk)
    host.do(gifts.use_power, game, leif.pk)
    host.do(sailing.sail, game, leif.pk, "Seal Firth")
    stray = Snekkar.objects.filter(fleet=leif).exclude(sea=None)[0]
    host.do(sailing.gather, game, leif.pk, [stray.pk])
    host.do(naglfar.count_monsters, game, astrid.pk, 2)
    host.do(naglfar.count_monsters, game, leif.pk, 1)
    host.do(naglfar.describe_shores, game, ["Thor"], [])


def _open(host: SamplePlayer, names: Sequence[str]) -> tuple[UUID, list[Fleet]]:
    seats = [set_up.Seat(*seat) for seat in zip(names, Colour.values, strict=False)]
    choices = {"god_replaced": "Freya", "attribute": "Wisdom", "with_naglfar": True}
    game = host.do(set_up.start_play, seats, use_map=True, **choices)
    host.do(set_up.place_pieces, game.pk, dict(enumerate(STARTS, 1)), "Ice Gulf")
    return game.pk, list(Fleet.objects.filter(side__game=game).order_by("side__seat"))


def _raid(host: SamplePlayer, game: UUID, first: Fleet, second: Fleet) -> None:
    """Neighbours call on Aegir and fight over the shore between them; then Naglfar stirs."""
    host.do(gifts.set_monument_level, game, 2)
    shores = [fleet.sea.regions or [] for fleet in (first, second) if fleet.sea]
    for fleet in (first, second):
        host.do(gifts.use_power, game, fleet.pk)
    host.do(battles.begin_battle, game, next(name for name in shores[0] if name in shores[1]))
    for fleet in (first, second, second):
        host.do(battles.spend_snekkar, game, fleet.pk, fleet.sea_id)
    host.do(battles.end_battle, game)
    host.do(naglfar.resolve_event, game, "Salt Marsh", "Amber Bay")
