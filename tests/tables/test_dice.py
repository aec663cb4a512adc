from fractions import Fraction
from random import Random

import icepool
import pytest

from tables.engine.dice import Dice, DiceError

D66 = Dice.parse("D66")
ALL_36 = [int(f"{tens}{ones}") for tens in "123456" for ones in "123456"]


@pytest.mark.parametrize(
    ("notation", "die"),
    [
        ("D66", 10 * icepool.d6 + icepool.d6),
        ("2D6", 2 @ icepool.d6),
        ("d20", icepool.d20),
        ("3d6 + 2", 3 @ icepool.d6 + 2),
        ("4D10-3", 4 @ icepool.d10 - 3),
        ("D100", icepool.d100),
    ],
)
def test_chances_agree_with_icepool(notation, die):
    expected = {roll: Fraction(ways, die.denominator()) for roll, ways in die.items()}
    assert Dice.parse(notation).chances == expected


@pytest.mark.parametrize("notation", ["", "six", "2D66", "D66+1", "0D6", "D1", "11D6", "9D1000"])
def test_what_is_not_dice_is_refused(notation):
    with pytest.raises(DiceError):
        Dice.parse(notation)


def test_on_a_d66_the_first_die_is_the_tens():
    assert D66.total([6, 2]) == 62
    assert D66.read("6 2") == D66.read(" 62 ") == (62, (6, 2))


def test_all_36_d66_rolls_can_be_typed():
    assert [D66.read(str(roll))[0] for roll in ALL_36] == ALL_36


@pytest.mark.parametrize("typed", ["17", "20", "67", "7", "0", "-11"])
def test_an_impossible_d66_is_refused_with_the_reason(typed):
    with pytest.raises(DiceError, match=f"{typed} is not a D66 roll.*1 to 6"):
        D66.read(typed)


def test_two_dice_can_be_typed_as_a_total_or_one_by_one():
    dice = Dice.parse("2D6")
    assert dice.read("7") == (7, ())
    assert dice.read("3, 4") == dice.read("3+4") == (7, (3, 4))


@pytest.mark.parametrize("typed", ["13", "1", "3 7", "1 2 3", "seven", "", "²"])
def test_an_impossible_2d6_is_refused(typed):
    with pytest.raises(DiceError, match="2D6"):
        Dice.parse("2D6").read(typed)


def test_thrown_dice_give_every_roll_and_no_other():
    rng = Random(1)
    assert {D66.total(D66.throw(rng)) for _ in range(1000)} == set(ALL_36)
