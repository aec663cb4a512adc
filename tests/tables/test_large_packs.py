"""Packs that are large, wide or very wrong, within the limits."""

import json
from collections import Counter
from fractions import Fraction
from itertools import product

import pytest
from pydantic import ValidationError

from tables.engine.checks import range_problems
from tables.engine.dice import Dice
from tables.engine.pack import PackError, read_file, read_pack
from tables.engine.schema import Table
from tables.packs import shipped_pack


def row(low, high, *links):
    effects = [{"kind": "roll_on", "table": f"t{number}"} for number in links]
    return {"low": low, "high": high, "label": "Fog", "source": "house", "effects": effects}


def table(number, dice, rows):
    return {"slug": f"t{number}", "name": "T", "dice": dice, "source": "house", "rows": rows}


def pack(*tables):
    return json.dumps({"format": 1, "game": "ragnarok", "tables": tables}).encode()


def checked(*tables):
    return read_pack("ragnarok", {"pack": pack(*tables)}, shipped_pack("ragnarok"))


@pytest.mark.parametrize("notation", ["D2", "3D6-4", "5D3+7", "2D100"])
def test_chances_are_those_of_counting_every_throw(notation):
    dice = Dice.parse(notation)
    throws = list(product(range(1, dice.sides + 1), repeat=dice.count))
    ways = Counter(sum(faces) + dice.bonus for faces in throws)
    expected = [(total, Fraction(ways[total], len(throws))) for total in sorted(ways)]
    assert list(dice.chances.items()) == expected


def test_two_hundred_tables_on_the_largest_dice_are_taken():
    rules = checked(*(table(n, f"10D100+{n}", [row(None, None)]) for n in range(200)))
    chances = rules.tables["t199"].die.chances
    assert (chances[209], chances[210]) == (Fraction(1, 100**10), Fraction(10, 100**10))
    assert sum(chances.values()) == 1


def chain(*last_links):
    """Sixty tables. Only the first row of each can be rolled, and it leads to the next table."""
    beyond = [row(n, n) for n in range(7, 50)]
    tables = [table(n, "D6", [row(1, 6, n + 1), *beyond]) for n in range(59)]
    return [*tables, table(59, "D6", [row(1, 6, *last_links), *beyond])]


def test_a_long_chain_ends_unless_it_loops_past_rows_that_no_roll_reaches():
    assert len(checked(*chain()).tables) == 60
    with pytest.raises(PackError, match="t0: it can never end"):
        checked(*chain(30))


def test_a_row_ends_only_if_every_table_that_it_rolls_on_does():
    with pytest.raises(PackError, match="t0: it can never end"):
        checked(table(0, "D6", [row(1, 6, 1, 0)]), table(1, "D6", [row(1, 6)]))


@pytest.mark.parametrize(
    ("dice", "ranges", "problems"),
    [
        ("D6", [(-9999, 9999)] * 1000, ["more than one row covers -9999-9999"]),
        ("D6", [(None, 2), (9999, None)], ["no row covers 3-9998"]),
        ("D66", [(11, 16), (21, 24), (33, 66)], ["no row covers 25-32"]),
        ("D66", [(11, 66), (15, 16), (21, 22)], ["more than one row covers 15-22"]),
    ],
)
def test_gaps_and_overlaps_are_named_as_ranges(dice, ranges, problems):
    rows = [row(*ends) for ends in ranges]
    assert list(range_problems(Table.model_validate(table(0, dice, rows)))) == problems


def test_only_the_first_fault_in_a_list_is_built():
    rows = [row(1, 6) | {"effects": [0] * 1000}] * 10
    with pytest.raises(ValidationError) as caught:
        Table.model_validate(table(0, "D6", rows))
    places = [fault["loc"] for fault in caught.value.errors() if "effects" in fault["loc"]]
    assert places == [("rows", 0, "effects", 0)]


def test_an_object_of_too_many_keys_is_refused():
    with pytest.raises(PackError, match="more keys than the limit of 10,000"):
        read_file("ragnarok", "pack", pack(dict.fromkeys(range(10_001))))


@pytest.mark.parametrize("fault", [{"x" * 9000: 0}, {"effects": [{"kind": "x" * 9000}]}])
def test_a_refusal_quotes_only_the_start_of_what_is_wrong(fault):
    with pytest.raises(PackError, match="row 1") as caught:
        read_file("ragnarok", "pack", pack(table(0, "D6", [row(1, 6) | fault])))
    assert "x" * 50 in str(caught.value)
    assert "x" * 100 not in str(caught.value)
