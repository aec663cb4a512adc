"""Random play: nothing breaks the books or the rules, and every action can be undone exactly."""

from random import Random

import pytest
from hypothesis import strategies as st
from hypothesis.stateful import initialize, invariant, rule

from campaigns.bands.actions import copies, loot
from campaigns.bands.actions import market as band_market
from campaigns.bands.actions import roster as band_roster
from campaigns.games.actions import end_game, record_game
from campaigns.models import Entry, Kind
from campaigns.wizard import flow, rolls
from frostgrave_captain.actions import gold, levels, market, result, roster, survival, table
from frostgrave_captain.rules.content import Equipment
from frostgrave_captain.rules.gear import TypedItem
from tests.frostgrave_captain.playing import Playing, confirmed
from tests.machine import PlayMachine, indices, pick, play

trades = st.tuples(indices, indices, indices, st.sampled_from([False, False, False, True]))
KINDS_OF_TRADE = 14
CHARM = TypedItem(name="Pale Sword", base="hand-weapon", stat="fight", bonus=1, price=40)
# What random play got done, so that a run of nothing but refusals cannot pass.
DONE = set()


class WarbandMachine(PlayMachine):
    system = "frostgrave"
    options = {"captains": "on", "starting-gold": 900}

    @initialize(seed=indices)
    def found_play_and_try_every_kind_of_trade(self, seed):
        self.band = Playing(self.cast.owner)
        for profile in ("apprentice", "thug"):
            self.band.hire(profile)
        self.band.buy(self.band.hire_captain(), "hand-weapon", "shield")
        self.band.find(base="staff")
        self.begin()
        self.play_to_market(seed)
        rng = Random(seed)
        for what in rng.sample(range(KINDS_OF_TRADE), KINDS_OF_TRADE):
            self.hire_or_trade(what, rng.randrange(99), rng.randrange(99), take_back=False)

    def play_to_market(self, seed):
        for move in range(8):
            self.move_on(seed + move, take_back=False)
            side = flow.current_side(self.band.id)
            if side and side.step == "market":
                return

    def act(self, action, *arguments, **keywords):
        if self.attempt(self.cast.owner, action, *arguments, ticket=confirmed(), **keywords):
            DONE.add(action)

    # One rule does both, since Hypothesis may leave any rule out of a whole run.
    @rule(trades=st.lists(trades, min_size=2, max_size=5), seed=indices, moves=st.integers(0, 2))
    def trade_and_play_on(self, trades, seed, moves):
        for trade in trades:
            self.hire_or_trade(*trade)
        for move in range(moves):
            self.move_on(seed + move, take_back=(seed + move) % 5 == 4)
        if seed % 3:
            self.play_to_market(seed)

    def hire_or_trade(self, what, who, which, take_back):
        warband = self.band.warband
        figure = pick(warband.everyone[::-1], who).pk
        captain = warband.captain.pk if warband.captain else figure
        moves = [
            (band_market.buy, pick(warband.rules.every(Equipment), which).slug, captain, True),
            (band_roster.dismiss, captain),
            (roster.hire_captain, "Teague", "hire-will", ["brace", "dodge"]),
            (band_roster.dismiss, figure),
            (band_roster.hire, pick(["thief", "apothecary", "apprentice"], which)),
            (roster.promote_apprentice, 1),
            (market.buy_typed, CHARM),
            (copies.hire_again, figure, 1 + which % 2),
            (copies.replace_fallen, figure),
        ]
        if item := pick(warband.items, which):
            moves += [
                (band_market.move, item.pk, figure, True),
                (band_market.sell, item.pk, which),
                (band_market.give_up, item.pk),
                (loot.hand_out, [loot.Gift(item.pk, figure, swap=True)]),
                (loot.sell_several, [item.pk], {item.pk: which}),
            ]
        action, *arguments = pick(moves, what)
        self.act(action, warband.id, *arguments, take_back=take_back)

    def move_on(self, seed, take_back):
        side, warband = flow.unfinished_sides(self.band.id).first(), self.band.warband
        figures = [figure.pk for figure in warband.figures if not figure.games_to_miss]
        if side is None:
            onward = (record_game, [warband.id])
        elif not side.game.ended:
            if warband.captain:
                self.act(table.change_health, side.game_id, warband.captain.pk, -(seed % 15))
            onward = (end_game, side.game_id, "draw")
        elif not side.step:
            parts = dict.fromkeys(figures[seed % 3 :], "out")
            tally = {"captain-spellcasters": seed % 7, "wizard-treasures": seed % 4}
            onward = (result.record_result, side.pk, parts, tally, dict.fromkeys(figures, True))
        else:
            self.work_on(side, warband, seed)
            onward = (gold.finish if side.step == "gold" else flow.next_step, side.pk)
        self.act(*onward, take_back=take_back)

    def work_on(self, side, warband, seed):
        someone = pick(warband.everyone, seed).pk
        if side.step == "survival":
            self.act(rolls.roll_all, side.pk, faces=[1 + (seed + 2 * n) % 9 for n in range(6)])
            self.act(survival.choose_healing, side.pk, someone, True)
        elif side.step == "experience":
            self.act(levels.learn_trick, side.pk, pick(["sprint", "dead-eye"], seed))
            self.act(levels.raise_stat, side.pk, self.band.wizard, "wizard-health")
        elif side.step == "gold":
            self.act(gold.count_gold, side.pk, seed)
            self.act(gold.find_item, side.pk, CHARM)

    @invariant()
    def a_sale_made_while_a_captain_serves_is_shared(self):
        entries = list(Entry.objects.filter(band=self.band.id).standing())
        captains = {each.pk for each in self.band.warband.everyone if each.is_captain}
        serving = set()
        for entry, following in zip(entries, [*entries[1:], None], strict=True):
            if entry.kind == Kind.HIRE and entry.figure in captains:
                serving.add(entry.figure)
            elif entry.kind in (Kind.DEATH, Kind.DISMISSAL):
                serving.discard(entry.figure)
            elif entry.kind == Kind.TRADE and entry.amount > 0 and serving:
                assert {following.figure} == serving
                assert entry.amount // 10 <= -following.amount <= entry.amount // 5


@pytest.mark.slow
def test_random_play_keeps_the_books_and_can_always_be_undone(site):
    wanted = {
        rolls.roll_all,
        gold.count_gold,
        band_market.buy,
        band_market.sell,
        band_roster.dismiss,
    }
    play(WarbandMachine, games=4, moves=7, reached=DONE, wanted=wanted)
