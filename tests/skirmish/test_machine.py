"""Random play of each game, while its organiser changes it: the books hold, and undo is exact."""

from random import Random

import pytest
from hypothesis import strategies as st
from hypothesis.stateful import initialize, invariant, rule

from campaigns.bands.actions import copies, market, roster
from campaigns.games.actions import end_game, record_game
from campaigns.registry import system_of
from campaigns.wizard import flow
from skirmish import autoplay
from skirmish.actions import advances, corrections, table
from skirmish.set_up import actions
from tests.machine import PlayMachine, indices, pick, play
from tests.skirmish.games import GAMES
from tests.skirmish.playing import Playing, confirmed, game_of, load

KINDS_OF_TRADE = 10
moves = st.tuples(indices, indices, indices, st.sampled_from([False, False, False, True]))


class CompanyMachine(PlayMachine):
    system = "skirmish"
    game = ""
    # What random play got done, so that a run of nothing but refusals cannot pass.
    done = set()

    @initialize(seed=indices)
    def found_and_play_a_game(self, seed):
        self.band = Playing(load(self.cast, self.game).owner)
        profiles = game_of(self.cast).profiles
        for profile in (profiles[0], profiles[1], profiles[-1]):
            self.band.hire(profile.slug)
        self.cast.owner.rng = Random(seed)
        self.begin()
        rng = Random(seed)
        for what in rng.sample(range(KINDS_OF_TRADE), KINDS_OF_TRADE):
            self.trade(what, rng.randrange(99), rng.randrange(99), take_back=False)
        for move in range(12):
            self.move_on(seed + move, take_back=False)

    def act(self, action, *arguments, **keywords):
        if self.attempt(self.cast.owner, action, *arguments, ticket=confirmed(), **keywords):
            self.done.add(action)

    @rule(trades=st.lists(moves, min_size=1, max_size=4), seed=indices, steps=st.integers(1, 6))
    def trade_and_play_on(self, trades, seed, steps):
        for trade in trades:
            self.trade(*trade)
        for move in range(steps):
            self.move_on(seed + move, take_back=(seed + move) % 5 == 4)

    def trade(self, what, who, which, take_back):
        band = self.band.company
        game, figure = band.game, pick(band.everyone, who).pk
        skill, stat = pick(game.skills, which).slug, pick(game.stats, which).slug
        options = [
            (roster.hire, pick(game.profiles, which).slug),
            (market.buy, pick(game.gear, which).slug, figure, True),
            (roster.dismiss, figure),
            (copies.replace_fallen, figure),
            (advances.buy_skill, figure, skill),
            (corrections.adjust_stat, figure, stat, pick([1, -1], who), "Why not"),
            (corrections.add_injury, figure, "Scar", stat, pick([1, -1], who), "Why not"),
            (corrections.change_type, figure, pick(game.profiles, which).slug, "Why not"),
        ]
        if item := pick(band.items, which):
            options += [(market.move, item.pk, figure, True), (market.sell, item.pk)]
        action, *arguments = pick(options, what)
        self.act(action, band.id, *arguments, take_back=take_back)

    def move_on(self, seed, take_back):
        side, band = flow.unfinished_sides(self.band.id).first(), self.band.company
        fit = [figure for figure in band.figures if not figure.games_to_miss]
        if side is None:
            onward = (record_game, [band.id])
        elif not side.game.ended:
            self.act(table.count_objectives, side.game_id, band.id, 1)
            if fit:
                self.act(table.take_out, side.game_id, pick(fit, seed).pk, True)
            onward = (end_game, side.game_id, pick([band.id, "draw"], seed))
        elif not side.step:
            onward = (autoplay.report, side.pk, fit[: seed % 3], seed % 3)
        else:
            self.act(autoplay.work_on_step, side.pk, take_back=take_back)
            self.done.add(side.step)
            onward = (autoplay.leave_step, side.pk)
        self.act(*onward, take_back=take_back)

    @rule(index=indices)
    def reorder_the_post_game(self, index):
        step = pick(game_of(self.cast).post_game.steps[2:], index)
        self.cast.organiser.do(actions.move_step_up, step.slug)

    @invariant()
    def stats_stay_in_range_and_the_rating_is_one_sum(self):
        band = self.band.company
        for figure in band.figures:
            build = band.build(figure)
            for stat in build.stats:
                value = build.value(stat)
                assert value is None or stat.floor <= value <= stat.ceiling
        system = system_of(band.band.campaign)
        assert system.values(band.band.campaign)[band.id] == system.roster(band.band).value


@pytest.mark.slow
@pytest.mark.parametrize("game", GAMES)
def test_random_play_keeps_the_books_and_can_always_be_undone(site, game):
    machine = type(f"Machine_{game}", (CompanyMachine,), {"game": game, "done": set()})
    wanted = {autoplay.work_on_step, market.buy, roster.hire, "injuries", "advances", "market"}
    play(machine, games=3, moves=8, reached=machine.done, wanted=wanted)
