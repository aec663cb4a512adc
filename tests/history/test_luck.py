from collections import Counter
from fractions import Fraction

import pytest

from campaigns.history.luck import Luck, Tally
from campaigns.rolls.throws import Throw
from campaigns.wizard import rolls
from tables.engine.dice import Dice
from tests.cast import text_of


def luck(notation, naturals):
    return Luck("owen", [Tally(Dice.parse(notation), "app", Counter(naturals))])


@pytest.mark.parametrize(
    ("dice", "mean"), [("2D6", 7), ("D66", 38.5), ("D20", 10.5), ("D6+2", 5.5)]
)
def test_rolls_in_their_exact_proportions_score_50(dice, mean):
    perfect = luck(dice, {n: int(chance * 180) for n, chance in Dice.parse(dice).chances.items()})
    [tally] = perfect.tallies
    assert (perfect.score, tally.average, tally.expected) == (50, mean, mean)
    assert perfect.verdict == "Within ordinary chance"


def test_a_roll_scores_the_share_it_beats_with_ties_as_half():
    # On 2D6, 30 of the 36 throws are below 10, and 3 equal it.
    assert luck("2D6", [10]).score == 100 * 31.5 / 36


def test_the_spread_of_a_fair_die_is_exact():
    # A D6's variance is 35/12, and its ranks are a sixth apart.
    assert luck("D6", [1, 2, 3]).tallies[0].variance == 3 * Fraction(35, 12) / 36


@pytest.mark.parametrize(
    ("naturals", "verdict"),
    [
        ([6] * 19, "Too few rolls to tell"),
        ([6] * 20, "Unusually high"),
        ([1] * 20, "Unusually low"),
        # A 4 is 0.29 deviations high, so it takes 47 of them to pass two.
        ([4] * 46, "Within ordinary chance"),
        ([4] * 47, "Unusually high"),
    ],
)
def test_the_verdict_claims_no_more_than_the_rolls_show(naturals, verdict):
    assert luck("D6", naturals).verdict == verdict


def test_only_thrown_dice_that_stand_count_and_they_are_the_owners(cast, ravens, visit):
    for _ in range(5):
        ravens.hire("bondi")
    ravens.fight()
    ravens.roll(16)
    cast.owner.undo()
    ravens.roll(11)
    ravens.step(rolls.roll_next, Throw("picked", pick=14))
    ravens.step(rolls.roll_next, faces=(1, 2))
    cast.organiser.do(rolls.roll_next, ravens.side_id, faces=(1, 5))
    ravens.step(rolls.roll_next, Throw("among_left"))
    response = visit("luck")
    [player] = response.context["players"]
    assert player.player == "owen"
    assert "D66 app 2 13.5 38.5 D66 real 1 11.0 38.5" in text_of(response)
    assert player.rolls == 3
