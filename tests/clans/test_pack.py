"""Every outcome of every Ragnarok table, against the rules."""

from fractions import Fraction

import icepool
import pytest

from clans.rules.content import GodPower, Item, Profile, rated
from clans.rules.gear import forge
from tables.engine.chains import play_out
from tables.engine.effects import Die, GainCurrency, MissGame
from tables.engine.odds import row_odds
from tables.engine.resolve import Answer, PendingRoll, step
from tables.engine.schema import Ruling
from tables.packs import shipped_pack
from tests.clans import book

RULES = shipped_pack("ragnarok")


def outcome(slug, natural):
    pending = PendingRoll(table=RULES.tables[slug])
    return step(RULES, {}, pending, Answer(method="real", natural=natural))


def found(slug, *naturals):
    answers = (Answer(method="real", natural=natural) for natural in naturals)
    steps = play_out(RULES, {}, PendingRoll(table=RULES.tables[slug]), lambda _: next(answers))
    [effect] = [effect for _, each in steps for effect in each.effects]
    return forge(RULES, RULES.find(Item, effect.item), effect.quality)


def test_the_raid_table():
    assert len(book.RAID) == 36
    for roll, (glory, then) in book.RAID.items():
        done = outcome("raid", roll)
        assert done.effects == ((GainCurrency(amount=glory),) if glory else ()), roll
        assert [each.table.slug for each in done.pending] == ([then] if then else []), roll
        assert done.result.row.source == "book"


def test_the_usable_items_table():
    gear = {roll: found("usable-items", roll) for roll in range(2, 13)}
    assert {roll: [g.name, g.price, g.resale] for roll, g in gear.items()} == book.USABLE


@pytest.mark.parametrize(
    ("slug", "expected", "count"),
    [("equipment", book.EQUIPMENT, 36), ("magic-items", book.MAGIC, 33)],
)
def test_the_equipment_and_magic_tables(slug, expected, count):
    gear = {roll: found(slug, roll) for roll in expected}
    assert len(gear) == count
    assert {roll: [g.name, g.price, g.resale, g.summary()] for roll, g in gear.items()} == expected


def test_the_legendary_items_have_no_price():
    gear = {roll: found("legendary-items", roll) for roll in range(2, 13)}
    assert {roll: [g.name, g.summary()] for roll, g in gear.items()} == book.LEGENDARY
    assert {(g.price, g.resale, g.is_legendary) for g in gear.values()} == {(None, None, True)}


def test_the_god_powers_table():
    powers = {
        roll: RULES.find(GodPower, outcome("god-powers", roll).effects[0].power)
        for roll in book.D66[:30]
    }
    assert {roll: [power.name, power.cost] for roll, power in powers.items()} == book.POWERS
    assert {power.source for power in powers.values()} == {"reported"}


@pytest.mark.parametrize(
    ("slug", "rolls"), [("magic-items", [43, 44]), ("god-powers", range(61, 67))]
)
def test_rows_that_the_book_lacks_are_house_rows_that_roll_again(slug, rolls):
    for roll in rolls:
        done = outcome(slug, roll)
        assert (done.result.row.source, done.effects) == ("house", ())
        assert [each.table.slug for each in done.pending] == [slug]


def test_rhinegold_is_any_equipment_at_five_times_the_worth():
    for roll, (name, price, resale, _) in book.EQUIPMENT.items():
        gear = found("magic-items", 66, roll)
        assert (gear.name, gear.price, gear.resale) == (f"Rhinegold {name}", 5 * price, 5 * resale)
    assert found("magic-items", 66, 66).summary() == "ST 5, ML, Lethal"
    assert found("magic-items", 66, 51).summary() == "+5 RS"
    assert found("magic-items", 66, 21).summary() == "+2 RS"


def test_the_stand_in_injury_table():
    done = {roll: outcome("injury", roll) for roll in range(2, 13)}
    assert {roll: each.effects for roll, each in done.items() if each.effects} == {
        2: (Die(),),
        3: (Die(),),
        6: (MissGame(),),
        7: (MissGame(),),
    }
    follow_ups = {roll: each.pending[0].table.slug for roll, each in done.items() if each.pending}
    assert follow_ups == {4: "permanent-injury", 5: "permanent-injury"}
    assert {each.result.row.source for each in done.values()} == {"house"}


def test_the_permanent_injury_table():
    assert len(book.PERMANENT) == 11
    for roll, (name, stat, floor, source) in book.PERMANENT.items():
        done = outcome("permanent-injury", roll)
        [injury] = done.effects
        assert (injury.name, injury.stat, injury.amount) == (name, stat, -1)
        assert (injury.floor, injury.leaves_below) == ((None, 0) if floor == "" else (floor, None))
        assert done.result.row.source == source


def test_the_warrior_profiles():
    assert {
        each.name: (
            each.price,
            [value for _, value in each.stats],
            [rated(ability.name, ability.rating) for ability in each.abilities],
        )
        for each in RULES.every(Profile)
    } == book.PROFILES
    assert {(each.source, each.size) for each in RULES.every(Profile)} == {("reported", "")}


def test_every_ruling_is_in_the_pack_and_seven_are_options():
    rulings = [RULES.find(Ruling, f"r{number}") for number in range(1, 20)]
    assert {ruling.source for ruling in rulings} == {"house"}
    options = [ruling.slug for ruling in rulings if ruling.options]
    assert options == ["r1", "r2", "r4", "r6", "r13", "r17", "r18"]


@pytest.mark.parametrize(
    ("natural", "mode", "roll"),
    [
        (15, "step", 21),
        (16, "step", 22),
        (56, "step", 62),
        (65, "step", 66),
        (16, "add", 21),
        (14, "add", 16),
        (66, "add", 66),
    ],
)
def test_adding_two_to_a_d66(natural, mode, roll):
    assert RULES.tables["raid"].look_up(natural, 2, mode)[0] == roll


@pytest.mark.parametrize("mode", ["step", "add"])
def test_every_modified_roll_finds_exactly_one_row(mode):
    for table in RULES.tables.values():
        for natural in table.die.chances:
            for modifier in range(-10, 11):
                roll, row = table.look_up(natural, modifier, mode)
                assert [each for each in table.rows if each.covers(roll)] == [row]


@pytest.mark.parametrize(
    ("slug", "rerolled", "taken"),
    [
        ("raid", [], []),
        ("injury", [], []),
        ("permanent-injury", [], []),
        ("usable-items", [], []),
        ("equipment", [], []),
        ("magic-items", [43, 44], []),
        ("god-powers", [11, 61, 62, 63, 64, 65, 66], ["power:touch-of-life"]),
        ("legendary-items", [7, 10], ["item:gridarvolr", "item:gramr"]),
    ],
)
def test_odds_agree_with_icepool(slug, rerolled, taken):
    table = RULES.tables[slug]
    die = 10 * icepool.d6 + icepool.d6 if table.dice == "D66" else 2 @ icepool.d6
    die = die.reroll(rerolled, depth="inf") if rerolled else die
    for row, chance in row_odds(PendingRoll(table=table), dict.fromkeys(taken, "Taken.")):
        ways = sum(count for roll, count in die.items() if row.covers(roll))
        assert chance == Fraction(ways, die.denominator())
