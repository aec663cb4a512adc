"""A game in progress in the sample Ragnarok campaign. It joins apps, so it lives above them."""

from itertools import cycle
from random import Random

from campaigns.bands.actions.market import buy
from campaigns.games.actions import record_game
from campaigns.models import Band, Campaign, Game, Side
from campaigns.rolls.throws import Throw
from campaigns.writes.sample_player import SamplePlayer
from clans.at_table import actions as at_table
from clans.at_table.lineup import Lineup
from encounters.actions import creatures, draft, rounds
from encounters.encounter import Encounter
from encounters.models import EncounterPool
from leagues.demo import announce_a_round
from leagues.queries import season_under_way

# Who plays, unless a season has paired the round.
PLAYERS = ("player2", "player3")
SCENARIO = "The Drowned Shrine"
PICKS = ("dire-bear", "hel-hound", "eyda-hag", "winter-wolf")
# Real dice, so that two creatures come early and the pool has plenty left to try.
ARRIVAL_DICE = ("3", "6", "5")
PROVISIONS = ("healthy-meats", "ration", "torch")


def play(campaign: Campaign, rng: Random) -> None:
    """Two players stop in an HQ Phase, with one creature slain and another on the table."""
    players = {}
    for band in _bands_to_play(campaign, rng):
        assert band.owner.user is not None
        players[band.pk] = SamplePlayer(campaign, band.owner.user, rng)
    host = next(iter(players.values()))
    game = host.do(record_game, list(players), scenario=SCENARIO)
    host.do(draft.begin_draft, game.pk, 30)
    host.do(draft.roll_off, game.pk)
    for creature in PICKS:
        host.do(draft.pick, game.pk, creature)
    host.do(draft.fill_at_random, game.pk)
    for side in game.sides.select_related("band", "game"):
        _play_clan(players[side.band_id], side, campaign)
    _play_rounds(list(players.values()), game, campaign)


def _bands_to_play(campaign: Campaign, rng: Random) -> list[Band]:
    if season_under_way(campaign):
        return announce_a_round(campaign, SCENARIO, rng)
    return [Band.objects.get(campaign=campaign, owner__user__username=name) for name in PLAYERS]


def _play_clan(player: SamplePlayer, side: Side, campaign: Campaign) -> None:
    fit = [warrior.pk for warrior in Lineup(side, campaign.rules).fit]
    for item, bearer in zip(PROVISIONS, fit, strict=False):
        player.attempt(buy, side.band_id, item, bearer)
    player.attempt(buy, side.band_id, "travel-pack")
    table = (side.game_id, side.pk)
    player.do(at_table.take_the_field, *table, fit)
    for pack in Lineup(side, campaign.rules).packs:
        player.do(at_table.spend_pack, *table, pack.pk)
    player.do(at_table.change_godspark, *table, player.rng.randint(4, 8))
    player.do(at_table.change_hp, *table, fit[0], -1)
    player.do(at_table.remove_warrior, *table, fit[-1])


def _play_rounds(players: list[SamplePlayer], game: Game, campaign: Campaign) -> None:
    pool = EncounterPool.objects.get(game=game)
    for player, die in zip(cycle(players), ARRIVAL_DICE):
        player.do(rounds.roll_hq, game.pk, Throw("real", die))
        player.attempt(rounds.roll_hq, game.pk)
        player.do(rounds.end_round, game.pk)
    slain, *living = Encounter(pool, campaign.rules).arrivals
    players[0].do(creatures.destroy, game.pk, slain.pk, slain.foes[0].id)
    for creature in living:
        players[0].do(creatures.change_hp, game.pk, creature.pk, -1)
