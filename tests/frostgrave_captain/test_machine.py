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
from frostgrave_captain.actions import (
    base,
    creatures,
    gold,
    items,
    levels,
    market,
    result,
    roster,
    spells,
    survival,
    table,
    treasure,
)
from frostgrave_captain.models import TableCreature
from frostgrave_captain.out_of_game import actions as out_of_game
from frostgrave_captain.out_of_game.offers import offers, overdue_offers
from frostgrave_captain.rules.bases import Base, Resource
from frostgrave_captain.rules.content import Equipment
from frostgrave_captain.rules.gear import TypedItem
from frostgrave_captain.warband import Warband
from tests.frostgrave_captain.playing import Playing, confirmed
from tests.machine import PlayMachine, indices, pick, play

trades = st.tuples(indices, indices, indices, st.sampled_from([False, False, False, True]))
KINDS_OF_TRADE = 21
# An Enchanter's: every moment and most kinds of result are among them.
SPELLS = ["animate-construct", "embed-enchantment", "enchant-weapon", "write-scroll"]
SPELLS += ["brew-potion", "restore-life", "raise-zombie"]
CHARM = TypedItem(name="Pale Sword", base="hand-weapon", stat="fight", bonus=1, price=40)
# What random play got done, so that a run of nothing but refusals cannot pass.
DONE = set()


def _slugs(warband, kind):
    return [each.slug for each in warband.rules.every(kind)]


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
        self.band.do(spells.choose_school, "enchanter")
        self.band.do(spells.choose_starting_spells, SPELLS)
        self.band.do(roster.add_spell, "Absorb Knowlege", 8)
        self.band.give("grimoire:familiar")
        for item in ("potion-of-healing", "orb-of-power-8"):
            self.band.give(item, self.band.wizard)
        self.band.set_level(self.band.wizard, 0, 300)
        if seed % 2 == 0:
            self.band.settle("treasury")
        self.begin()
        self.play_to_market(seed)
        rng = Random(seed)
        for what in rng.sample(range(KINDS_OF_TRADE), KINDS_OF_TRADE):
            self.hire_or_trade(what, rng.randrange(99), rng.randrange(99), take_back=False)

    def play_to_market(self, seed):
        for move in range(9):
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
            (base.choose_base, pick(_slugs(warband, Base), which)),
            (base.buy_resource, pick(_slugs(warband, Resource), which)),
            (market.buy_spell_item, pick(["scroll", "staff-of-casting"], who), "write-scroll"),
            (levels.take_improvement, pick(warband.spells, which).pk),
            (spells.match_typed, {warband.spells[0].pk: "absorb-knowledge"}, {}),
        ]
        if item := pick(warband.items, which):
            moves += [
                (band_market.move, item.pk, figure, True),
                (band_market.sell, item.pk, which),
                (band_market.give_up, item.pk),
                (loot.hand_out, [loot.Gift(item.pk, figure, swap=True)]),
                (loot.sell_several, [item.pk], {item.pk: which}),
                (levels.study, next(filter(warband.new_spell_in, warband.items), item).pk),
                (spells.match_typed, {}, {item.pk: "hand-weapon-1-fight"}),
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
            self.play_at_the_table(side, seed)
            onward = (end_game, side.game_id, "draw")
        elif not side.step:
            if offer := pick(overdue_offers(Warband(side.band, self.cast.rules, side)), seed):
                aim = pick(offer.ways, seed).key, pick(offer.options, seed).key
                self.act(out_of_game.cast_overdue, side.pk, *aim, take_back=seed % 4 == 1)
            parts = dict.fromkeys(figures[seed % 3 :], "out")
            tally = {"captain-spellcasters": seed % 7, "wizard-treasures": seed % 4}
            onward = (result.record_result, side.pk, parts, tally, dict.fromkeys(figures, True))
        else:
            self.work_on(side, warband, seed)
            onward = (gold.finish if side.step == "gold" else flow.next_step, side.pk)
        self.act(*onward, take_back=take_back)

    def aim(self, side, seed):
        """An out-of-game spell that is on offer, with one of its ways and options."""
        warband = Warband(side.band, self.cast.rules, side)
        if offer := pick(offers(warband, after=side.game.ended), seed):
            return pick(offer.ways, seed).key, pick(offer.options, seed).key
        return "", ""

    def play_at_the_table(self, side, seed):
        game, wizard = side.game_id, self.band.wizard
        dice = [5 + seed % 16, 15]
        self.act(out_of_game.cast_before, game, side.band_id, *self.aim(side, seed), faces=dice)
        if item := pick(self.band.warband.items, seed):
            self.act(out_of_game.hand_over, game, wizard, item.pk)
        if item := pick(
            [each for each in self.band.warband.items if each.carrier_id == wizard], seed
        ):
            self.act(items.use_item, game, wizard, item.pk, take_back=seed % 4 == 3)
        self.act(creatures.add_creature, game, "wolf", take_back=seed % 4 == 2)
        if creature := TableCreature.objects.filter(game=game).first():
            self.act(creatures.change_health, game, creature.pk, -1 - seed % 7)
            if seed % 2:
                self.act(creatures.remove_creature, game, creature.pk)

    def work_on(self, side, warband, seed):
        someone = pick(warband.everyone, seed).pk
        if side.step == "survival":
            self.act(rolls.roll_all, side.pk, faces=[1 + (seed + 2 * n) % 9 for n in range(6)])
            self.act(survival.choose_healing, side.pk, someone, True)
        elif side.step == "spells":
            dice = [20 - seed % 12, 15]
            self.act(out_of_game.cast_after, side.pk, *self.aim(side, seed), faces=dice)
        elif side.step == "experience":
            self.act(levels.take_trick, warband.id, pick(["sprint", "dead-eye"], seed))
            self.act(levels.take_increase, warband.id, self.band.wizard, "wizard-health")
        elif side.step == "gold":
            if seed % 4 == 3:
                self.act(treasure.skip_rolls, side.pk)
            if warband.base:
                self.act(treasure.search, side.pk, warband.base.pk)
            self.act(rolls.roll_all, side.pk, faces=[1 + seed % 20])
            self.act(treasure.choose_absentee, side.pk, someone)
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
        base.choose_base,
        base.buy_resource,
        market.buy_spell_item,
        levels.study,
        levels.take_improvement,
        spells.match_typed,
        out_of_game.cast_before,
        out_of_game.cast_after,
        items.use_item,
        treasure.search,
        creatures.change_health,
    }
    play(WarbandMachine, games=4, moves=7, reached=DONE, wanted=wanted)
