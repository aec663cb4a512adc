"""Random actions and undos: the books balance, no legend doubles, and undo is exact."""

from collections import Counter

import pytest
from hypothesis import strategies as st
from hypothesis.stateful import initialize, invariant, rule

from campaigns.bands.actions import copies, loot
from campaigns.bands.actions import corrections as band_corrections
from campaigns.bands.actions import market as band_market
from campaigns.bands.actions import roster as band_roster
from campaigns.bands.actions.loot import Gift
from campaigns.bands.aftermath import Aftermath
from campaigns.bands.bearers import suggest_bearers
from campaigns.games.actions import record_game
from campaigns.models import LooseEnd
from campaigns.rolls.throws import Throw
from campaigns.wizard import flow, loose_ends, rolls
from clans.actions import corrections, founding, improvement, injuries, market, raid, result
from clans.models import ClanItem
from clans.rules.content import TERMS
from clans.sheets import clan_values
from tables.engine.branches import Branch, Choose
from tables.engine.effects import ByHand, GainCurrency, MissGame, RollOn
from tables.engine.figure_effects import ChangeStat, Injure, LoseItems, StatChange
from tests.clans.playing import SWORD, Playing
from tests.machine import PlayMachine, indices, pick, play
from tests.tables.building import dies_on_a_one, row, table

WARES = [SWORD, "shield", "healers-kit", "eitr-vial", "elemental-rune-kald-ice", "skinning-tools"]
GIFTS = ["draupnir", "gramr", "gridarvolr", "legends-and-rumors"]
moves = {"who": st.integers(0, 1), "a": indices, "b": indices}
sometimes = st.sampled_from([False, False, False, True])
reached = Counter()
MOST_MOVES_TO_MARKET = 20


class Clans(PlayMachine):
    system = "ragnarok"

    @initialize(
        remedies=st.sampled_from(["before", "after"]), gear=st.sampled_from(["hall", "lost"])
    )
    def found(self, remedies, gear):
        self.cast.choose(r18=remedies, r4=gear, r2="counted" if gear == "lost" else "left-out")
        self.clans = [Playing(self.cast.owner), Playing(self.cast.teammate, "Iron Wolves")]
        for clan in self.clans:
            clan.hire("jarl", SWORD, "legends-and-rumors")
            clan.hire("berserker", "spear", "healers-kit")
            clan.do(corrections.add_power, "fly-true", "To lower", cost=2)
            clan.set_glory(150)
        self.begin()

    def act(self, playing, target, action, *arguments, take_back):
        is_done = self.attempt(playing.person, action, target, *arguments, take_back=take_back)
        if is_done:
            reached[action.__name__] += 1
        return is_done

    @rule(**moves, take_back=sometimes, choice=indices)
    def manage(self, who, a, b, choice, take_back):
        playing = self.clans[who]
        clan = playing.clan
        warrior = pick([each.pk for each in clan.everyone], a)
        items = [each.pk for each in clan.items]
        options = [
            (band_roster.hire, pick(["jarl", "bondi"], b)),
            (copies.hire_again, warrior, 1 + b % 2),
            (loot.sell_several, items[b % 3 :][:2]),
            (loot.hand_out, [Gift(item, warrior, swap=bool(b % 2)) for item in items[a % 3 :][:2]]),
            (band_roster.dismiss, warrior),
            (band_market.buy, pick(WARES, b), warrior),
            (band_market.sell, pick(items, b)),
            (market.discard, pick(items, b)),
            (market.use_item, pick(items, b)),
            (band_market.move, pick(items, b), pick([warrior, None], b // 7)),
            (market.bind_rune, pick(items, b), pick(items, a)),
            (band_roster.describe, warrior, f"Orm {b % 3}", ""),
            (founding.describe_clan, pick(["Frost Ravens", "iron wolves", "Elk"], b), "", ""),
            (corrections.add_item, pick(GIFTS, b), "A gift", "", warrior),
            (band_corrections.correct_money, b % 200, "A recount"),
            (
                band_corrections.set_condition,
                warrior,
                pick(["active", "dead", "recovering"], b),
                "Why",
            ),
        ]
        self.act(playing, playing.id, *pick(options, choice), take_back=take_back)

    @rule(**moves, take_back=sometimes, times=st.integers(1, 6))
    def play_on(self, who, a, b, times, take_back):
        playing = self.clans[who]
        for turn in range(times):
            clan = playing.clan
            if clan.side is None:
                bands = [each.id for each in self.clans]
                self.attempt(playing.person, record_game, bands, ending="draw")
            else:
                move = pick(self.post_game_moves(clan, a + turn, b + turn), a + b + turn)
                self.act(playing, clan.side.pk, *move, take_back=take_back and turn == 0)

    @rule(**moves, take_back=sometimes)
    def take_the_suggestions(self, who, a, b, take_back):
        """A suggestion is never refused, so it breaks no rule."""
        playing = self.clans[who]
        clan = playing.clan
        if clan.lock:
            return
        aftermath = Aftermath(clan)
        if gifts := [each.gift for each in suggest_bearers(clan, clan.stash)]:
            handed_out = self.attempt(playing.person, loot.hand_out, clan.id, gifts)
            assert handed_out
            reached["hand_out"] += 1
        if fallen := pick(aftermath.unreplaced, a):
            self.act(playing, playing.id, copies.replace_fallen, fallen, take_back=take_back)

    @rule(**moves, take_back=sometimes)
    def lose_a_warrior(self, who, a, b, take_back):
        """Straight through to the market, which random moves seldom reach with a death."""
        playing = self.clans[who]
        if playing.clan.side is None:
            self.attempt(playing.person, record_game, [playing.id], ending="draw")
        for _ in range(MOST_MOVES_TO_MARKET):
            clan = playing.clan
            if not clan.lock:
                break
            worst = [(rolls.roll_next, Throw("real", "2"))] if clan.side.step == "injuries" else []
            for move in (*worst, *self.post_game_moves(clan, 1, b)):
                if self.act(playing, clan.side.pk, *move, take_back=False):
                    break
        self.after_a_loss(who, a, b, take_back)

    def after_a_loss(self, who, a, b, take_back):
        self.take_the_suggestions(who, a, b, take_back)

    def post_game_moves(self, clan, a, b):
        if not clan.side.step:
            fit = [warrior.pk for warrior in clan.warriors if not warrior.games_to_miss]
            return [(result.record_result, fit, fit[a % 3 :][:2], (), b % 40)]
        made = rolls.rolls_of(clan.side)
        held = [roll for roll in made if roll.is_held]
        if waiting := next((roll for roll in made if roll.is_waiting), None):
            # Legendary Items come up far more often than the dice would have it.
            chosen = 66 if waiting.pending.table.slug == "raid" else 7
            options = [(rolls.roll_all,), (rolls.roll_next, Throw("real", str(chosen)))]
            options += [(raid.spend_bonus, item.pk) for item in raid.bonuses(clan, waiting)]
        elif held and clan.side.step == "raid":
            options = [(raid.keep_results, roll.pk) for roll in raid.rivals(made)]
            options = options or [(raid.keep_results,), (raid.reroll, pick(held, a).pk)]
        else:
            options = [(flow.next_step,), (flow.next_step,), (flow.leave_page,)]
        if clan.side.step == "injuries":
            options += [(injuries.accept_injury, roll.pk) for roll in held]
            for roll in made:
                options += [
                    (injuries.spend_remedy, roll.pk, item.pk)
                    for item in injuries.remedies(clan, roll)
                ]
        if clan.side.step == "improvement":
            warrior = pick([each.pk for each in clan.warriors], a)
            options += [(improvement.raise_rating, warrior, pick(["ma", "ra"], b))]
            options += [(improvement.lower_power, p.pk, warrior) for p in clan.listed_powers[:1]]
        return options

    @invariant()
    def the_standings_value_a_clan_as_its_sheet_does(self):
        values = clan_values(self.cast.campaign)
        assert all(values[clan.id] == clan.sheet.value for clan in self.clans)

    @invariant()
    def no_legendary_item_doubles(self):
        gear = [item.gear for item in ClanItem.objects.all()]
        legends = [each.slug for each in gear if each.is_legendary]
        assert len(legends) == len(set(legends))


class ClansWithRulebookRows(Clans):
    """Every fall ends in a choice, a rolled amount or something to do by hand."""

    def begin(self):
        crushed = Injure.of(
            "Crushed", [StatChange(stat="hp", amount="-2D6"), StatChange(stat="ra")]
        )
        options = [
            Branch(effects=[GainCurrency(amount="-D6x10"), LoseItems(only=["weapon"])]),
            Branch(effects=[dies_on_a_one(), MissGame(games="D3")]),
            Branch(label="Hates trolls"),
        ]
        mild = row(1, 3, ByHand(), Choose(options=options))
        grave = row(4, 6, ByHand(), crushed, ChangeStat(stat="sp", amount="-D6"))
        twice = row(2, 12, RollOn(table="wounds", times=2), Choose(options=options))
        self.cast.house_rule(table("wounds", "D6", mild, grave))
        self.cast.house_rule(table("injury", "2D6", twice))
        super().begin()

    def post_game_moves(self, clan, a, b):
        waiting = [roll for roll in rolls.rolls_of(clan.side) if roll.is_waiting]
        if waiting and waiting[0].pending.is_choice:
            return [(choose, 1 + b % 3)]
        return super().post_game_moves(clan, a, b)

    @rule(**moves, take_back=sometimes)
    def settle_by_hand(self, who, a, b, take_back):
        playing = self.clans[who]
        left = LooseEnd.objects.filter(side__band=playing.id).order_by("roll__place", "text")
        if loose_end := pick(list(left), a):
            action = pick([loose_ends.tick_off, loose_ends.keep_as_note], b)
            self.act(playing, loose_end.pk, action, take_back=take_back)

    def after_a_loss(self, who, a, b, take_back):
        for turn in range(2):
            self.settle_by_hand(who, a + turn, b + turn, take_back)

    @invariant()
    def every_stat_is_in_range(self):
        for playing in self.clans:
            clan = playing.clan
            for warrior in clan.warriors:
                for stat in TERMS.stats:
                    rating = clan.own_rating(warrior, stat.slug)
                    assert rating is None or stat.floor <= rating <= stat.ceiling


def choose(act, side_id, option):
    rolls.roll_next(act, side_id, Throw("picked", pick=option))


@pytest.mark.slow
def test_random_play_with_rows_as_rulebooks_write_them(site):
    wanted = {"choose", "tick_off", "keep_as_note"}
    play(ClansWithRulebookRows, games=3, moves=30, reached=reached, wanted=wanted)


@pytest.mark.slow
def test_random_play_and_undo(site):
    wanted = {"record_result", "roll_all", "next_step", "raise_rating", "buy", "sell"}
    wanted |= {"hire_again", "sell_several", "hand_out", "replace_fallen", "leave_page"}
    play(Clans, games=12, moves=30, reached=reached, wanted=wanted)
