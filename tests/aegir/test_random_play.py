"""Whatever is played or undone, each player has four Snekkars between pool and board."""

from collections import Counter

import pytest
from hypothesis import strategies as st
from hypothesis.stateful import initialize, invariant, rule

from aegir import sheets
from aegir.actions import battles, gifts, naglfar, sailing
from aegir.actions.seas import correct_sea, remove_sea
from campaigns.writes.unit_of_work import Ticket
from tests.aegir.playing import SHORES, Table
from tests.machine import PlayMachine, indices, pick, play

seas = st.sampled_from(list(SHORES))
take_back = st.sampled_from([False, False, True])
DONE = set()


class Voyages(PlayMachine):
    system = "aegir"

    @initialize(players=st.sampled_from([2, 5]), mapped=st.booleans())
    def set_up(self, players, mapped):
        self.table = Table(self.cast, players, mapped=mapped)
        self.begin()

    def move(self, action, *arguments, **keywords):
        done = self.attempt(self.cast.owner, action, self.table.game.pk, *arguments, **keywords)
        if done:
            DONE.add(action)

    def player(self, index):
        return pick(self.table.ids.values(), index)

    def gather(self, keep):
        board = self.table.board
        for fleet in board.gatherers:
            self.move(sailing.gather, fleet.pk, [s.pk for s, _ in board.strays(fleet)][keep:])

    @rule(who=indices, sea=seas, keep=st.integers(0, 2), back=take_back)
    def sail(self, who, sea, keep, back):
        self.move(sailing.sail, self.player(who), sea, take_back=back)
        self.gather(keep)

    @rule(who=indices, moved=st.dictionaries(st.integers(1, 5), seas), keep=st.integers(0, 2))
    def sail_several(self, who, moved, keep):
        self.move(sailing.sail_several, self.player(who), moved)
        self.gather(keep)

    @rule(who=indices, level=st.integers(0, 3), back=take_back)
    def call_on_aegir(self, who, level, back):
        self.move(gifts.set_monument_level, level)
        self.move(gifts.use_power, self.player(who), take_back=back)

    @rule(who=indices, back=take_back)
    def use_the_artifact(self, who, back):
        self.move(gifts.give_artifact, self.player(who))
        self.move(gifts.gain_by_artifact, self.player(who), take_back=back)

    @rule(spends=st.lists(indices, min_size=1, max_size=3), back=take_back)
    def fight(self, spends, back):
        self.move(battles.begin_battle, "Moor", [self.table.sea_id("North")])
        for index in spends:
            fighters = sheets.fighters(self.table.board)
            options = [(f.fleet.pk, sea.pk) for f in fighters for sea, _ in f.in_reach]
            if options:
                self.move(battles.spend_snekkar, *pick(options, index))
        self.move(battles.end_battle, take_back=back)

    @rule(sea=seas, back=take_back)
    def draw_an_event(self, sea, back):
        self.move(naglfar.resolve_event, "Moor", sea, take_back=back)

    @rule(which=indices, name=seas, back=take_back)
    def correct_a_sea(self, which, name, back):
        sea = pick(self.table.board.seas, which)
        self.move(remove_sea, sea.pk, take_back=back)
        self.move(correct_sea, sea.pk, name, ticket=Ticket(confirmed=True), take_back=back)

    @invariant()
    def each_player_has_four_snekkars(self):
        board = self.table.board
        drawn = Counter({str(player.fleet): player.pool for player in sheets.players(board)})
        for waters in sheets.waters(board):
            drawn.update({str(ships.fleet): len(ships.snekkars) for ships in waters.ships})
        assert drawn == dict.fromkeys(self.table.names, 4)


@pytest.mark.slow
def test_each_player_keeps_four_snekkars_between_pool_and_board(site):
    wanted = {sailing.gather, gifts.use_power, battles.spend_snekkar}
    play(Voyages, games=6, moves=14, reached=DONE, wanted=wanted)
