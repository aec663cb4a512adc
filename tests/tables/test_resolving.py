from collections import Counter
from fractions import Fraction
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tables.engine import resolve
from tables.engine.chains import play_out
from tables.engine.checks import range_problems, rulebook_problems
from tables.engine.dice import DiceError
from tables.engine.effects import GainCurrency, GainItem, RollAgain, RollOn
from tables.engine.odds import row_odds
from tables.engine.resolve import Answer, PendingRoll
from tests.tables.building import row, rulebook, table

LOOT = table(
    "loot",
    "2D6",
    row(None, 6, GainItem(item="ring")),
    row(7, 7, RollAgain()),
    row(8, 11, GainItem(item="crown")),
    row(12, None, GainItem(item="sword")),
    when_exhausted="coins",
)
COINS = table("coins", "D6", row(1, 6, GainCurrency(amount=5)))
RULES = rulebook(LOOT, COINS)
RING_TAKEN = {"item:ring": "Somebody has the ring."}


def real(natural):
    return Answer(method="real", natural=natural)


def test_a_row_gives_its_effects_and_its_follow_up_rolls():
    chest = table("chest", "D6", row(1, 6, GainCurrency(amount=9), RollOn(table="coins")))
    step = resolve.step(RULES, {}, PendingRoll(table=chest), real(3))
    assert step.effects == (GainCurrency(amount=9),)
    assert [pending.table for pending in step.pending] == [COINS]


def test_a_modifier_never_reaches_a_follow_up():
    chest = table("chest", "D6", row(1, 6, RollOn(table="coins")))
    step = resolve.step(RULES, {}, PendingRoll(table=chest, modifier=2), real(3))
    assert step.pending[0].modifier == 0


def test_an_open_ended_row_takes_a_modified_roll():
    assert LOOT.look_up(12, 3) == (15, LOOT.rows[-1])
    assert LOOT.look_up(2, -3) == (-1, LOOT.rows[0])


def test_a_row_that_only_a_modifier_reaches_is_sound_and_reached():
    omens = table("omens", "D66", row(11, 66), row(67, None, label="Beyond"))
    assert list(range_problems(omens)) == []
    assert omens.look_up(66, 1)[1].label == "Beyond"


@pytest.mark.parametrize(("natural", "reason"), [(7, "roll again"), (3, "Somebody has the ring")])
def test_a_result_that_does_not_stand_is_rolled_again_with_the_reason(natural, reason):
    step = resolve.step(RULES, RING_TAKEN, PendingRoll(table=LOOT), real(natural))
    assert reason in step.result.reroll_reason
    assert step.effects == ()
    assert [pending.table for pending in step.pending] == [LOOT]


def test_a_taken_result_cannot_be_picked():
    assert list(resolve.pickable(PendingRoll(table=LOOT), RING_TAKEN)) == [8, 12]
    with pytest.raises(DiceError, match="Somebody has the ring"):
        resolve.picked_answer(PendingRoll(table=LOOT), 3, RING_TAKEN)


def test_odds_drop_rerolled_rows_and_renormalise():
    chances = [chance for _, chance in row_odds(PendingRoll(table=LOOT), RING_TAKEN)]
    assert chances == [0, 0, Fraction(14, 15), Fraction(1, 15)]


def test_drawing_among_the_results_left_keeps_their_odds():
    rng, pending = Random(1), PendingRoll(table=LOOT)
    drawn = Counter(
        resolve.answer_among_left(pending, RING_TAKEN, rng).natural for _ in range(1500)
    )
    assert {roll: round(times / 100) for roll, times in drawn.items()} == {
        8: 5,
        9: 4,
        10: 3,
        11: 2,
        12: 1,
    }


def test_a_table_with_nothing_left_hands_over_to_its_fallback():
    taken = dict.fromkeys(["item:ring", "item:crown", "item:sword"], "Taken.")
    steps = list(play_out(RULES, taken, PendingRoll(table=LOOT), lambda _: real(2)))
    assert steps[0][1].notes == ("No result is left on Loot: roll on Coins instead.",)
    assert steps[1][1].effects == (GainCurrency(amount=5),)


def test_a_follow_up_table_that_has_gone_is_skipped_with_a_note():
    chest = table("chest", "D6", row(1, 6, RollOn(table="gone")))
    step = resolve.step(RULES, {}, PendingRoll(table=chest), real(3))
    assert step.pending == ()
    assert "no longer exists" in step.notes[0]


SLUGS = ["a", "b", "c"]
effects = st.lists(
    st.one_of(st.just(RollAgain()), st.sampled_from(SLUGS).map(lambda slug: RollOn(table=slug))),
    max_size=4,
)


@given(st.lists(effects, min_size=6, max_size=6), st.sampled_from(SLUGS), st.integers())
def test_every_chain_ends_whatever_the_tables_do(rows, fallback, seed):
    tables = [
        table(slug, "D6", row(1, 5, *most), row(6, 6, *rare), when_exhausted=fallback)
        for slug, most, rare in zip(SLUGS, rows[::2], rows[1::2], strict=True)
    ]
    rng = Random(seed)
    chain = play_out(
        rulebook(*tables),
        {},
        PendingRoll(table=tables[0]),
        lambda p: resolve.app_answer(p, {}, rng),
    )
    for count, _ in enumerate(chain, 1):
        assert count <= resolve.LONGEST_CHAIN * (resolve.APP_REROLLS + 1)


def test_gaps_overlaps_and_impossible_rolls_are_named():
    assert list(range_problems(table("t", "D20", row(1, 8), row(8, 12), row(15, 20)))) == [
        "no row covers 13-14",
        "more than one row covers 8",
    ]
    assert list(range_problems(table("t", "D66", row(11, 17), row(25, 66)))) == [
        "row 11-17: 17 is not a D66 roll, whose digits run from 1 to 6",
        "no row covers 21-24",
    ]


def test_only_a_loop_with_no_way_out_is_a_problem():
    def endless(*tables):
        problems = rulebook_problems(rulebook(*tables))
        return [problem.slug for problem in problems if "never end" in problem.reason]

    ping = table("ping", "D6", row(1, 6, RollOn(table="pong")))
    assert endless(ping, table("pong", "D6", row(1, 6, RollOn(table="ping")))) == ["ping", "pong"]
    assert endless(ping, table("pong", "D6", row(1, 5, RollOn(table="ping")), row(6, 6))) == []


def test_the_app_draws_among_the_results_left_on_the_largest_dice():
    vast = table("vast", "10D100", row(None, 999, RollAgain()), row(1000, None))
    assert resolve.answer_among_left(PendingRoll(table=vast), {}, Random(1)).natural == 1000
    vast = table("vast", "10D100", row(None, 10, RollAgain()), row(11, None))
    assert 11 <= resolve.answer_among_left(PendingRoll(table=vast), {}, Random(1)).natural <= 1000
