"""Rolled amounts, rolls within a row and choices, in the engine and in words."""

from fractions import Fraction

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pydantic import TypeAdapter, ValidationError

from clans.rules import odds
from clans.rules.content import TERMS
from tables.engine.amounts import RolledAmount
from tables.engine.branches import Branch, Choose, Outcome, RollWithin
from tables.engine.chains import play_out
from tables.engine.checks import rulebook_problems
from tables.engine.effects import (
    AnyEffect,
    ByHand,
    Die,
    GainCurrency,
    GainItem,
    MissGame,
    Nothing,
    RollAgain,
    RollOn,
)
from tables.engine.figure_effects import ChangeStat, Injure, LoseItems, StatChange
from tables.engine.resolve import PendingRoll, typed_answer
from tables.engine.schema import Row, Table, Verdict
from tables.engine.sentences import sentence, what_it_does
from tables.engine.stat_changes import harm_from
from tables.packs import shipped_pack
from tests.tables.building import dies_on_a_one, row, rulebook, table

read_effect = TypeAdapter(AnyEffect).validate_python
RANSOM = Choose(
    options=[Branch(effects=[GainCurrency(amount="-D6x10")]), Branch(effects=[dies_on_a_one()])]
)


def effects_of(rules, slug, *typed):
    dice = list(typed)
    first = PendingRoll(table=rules.tables[slug])
    steps = list(play_out(rules, {}, first, lambda pending: typed_answer(pending, dice.pop(0))))
    assert not dice
    return [effect for _, step in steps for effect in step.effects]


def one_row(*effects):
    return rulebook(table("fate", "D6", row(1, 6, *effects)))


@pytest.mark.parametrize(
    ("written", "kept", "least", "most"),
    [
        ("d6", "D6", 1, 6),
        ("1D3", "D3", 1, 3),
        ("D6 × 10", "D6x10", 10, 60),
        ("2d6+1", "2D6+1", 3, 13),
        ("−D6*10", "-D6x10", -60, -10),
        ("-2D6+1", "-2D6+1", -13, -3),
        ("+D6x10+20", "D6x10+20", 30, 80),
        ("(D6+1)x5", "(D6+1)x5", 10, 35),
        ("D6-3", "D6-3", 0, 3),
        ("D66", "D66", 11, 66),
    ],
)
def test_an_amount_is_read_as_rulebooks_write_it(written, kept, least, most):
    assert GainCurrency(amount=written).amount == kept
    assert RolledAmount.parse(kept).extent == (least, most)


@pytest.mark.parametrize(
    ("effect", "cause"),
    [
        ({"kind": "gain_currency", "amount": "a D6 or so"}, "is not an amount"),
        ({"kind": "gain_currency", "amount": "D1000"}, "at most 200 different totals"),
        ({"kind": "gain_currency", "amount": "D6x0"}, "is not an amount"),
        ({"kind": "gain_currency", "amount": 1.5}, "valid integer"),
        ({"kind": "miss_game", "games": "-D3"}, "gives -3 to -1, and this must be from 1 to 20"),
        ({"kind": "roll_on", "table": "raid", "times": "D20"}, "from 1 to 12"),
        ({"kind": "choose", "options": [{"label": "Go"}]}, "at least 2"),
        ({"kind": "choose", "options": [{}, {}]}, "some words or an effect"),
    ],
)
def test_an_effect_that_cannot_be_is_refused_with_the_cause(effect, cause):
    with pytest.raises(ValidationError, match=cause):
        read_effect(effect)


def test_rolls_and_choices_nest_only_so_deep():
    with pytest.raises(ValidationError, match="at most 2 deep"):
        Choose(options=[Branch(effects=[RANSOM]), Branch(label="Go")])
    with pytest.raises(ValidationError, match="by its name"):
        Branch(effects=[RollAgain()])


def test_a_whole_number_is_stored_as_it_was_released():
    released = {"kind": "gain_currency", "amount": -5}
    assert read_effect(released).model_dump(mode="json") == released


def test_a_table_with_every_new_effect_survives_its_file():
    fate = one_row(RANSOM, ByHand(), LoseItems(only=["weapon"])).tables["fate"]
    assert Table.model_validate_json(fate.model_dump_json()) == fate


@pytest.mark.parametrize(
    ("effect", "dice", "outcome"),
    [
        (GainCurrency(amount="-D6x10"), ["4"], [GainCurrency(amount=-40)]),
        (GainCurrency(amount="2D6+1"), ["3 4"], [GainCurrency(amount=8)]),
        (MissGame(games="D3"), ["2"], [MissGame(games=2)]),
        (GainItem(item="torch", count="D3"), ["3"], [GainItem(item="torch", count=3)]),
        (dies_on_a_one(), ["1"], [Die()]),
        (dies_on_a_one(), ["2"], []),
        (RANSOM, ["1", "6"], [GainCurrency(amount=-60)]),
        (RANSOM, ["2", "1"], [Die()]),
        (
            Injure(
                name="Gout", stat="sp", amount="-D3", also=[StatChange(stat="df", amount="-D2")]
            ),
            ["3", "2"],
            [Injure(name="Gout", stat="sp", amount=-3, also=[StatChange(stat="df", amount=-2)])],
        ),
    ],
)
def test_what_is_rolled_within_a_row_decides_its_effects(effect, dice, outcome):
    assert effects_of(one_row(effect), "fate", "1", *dice) == outcome


@pytest.mark.parametrize(("times", "dice"), [(2, ["1", "6"]), ("D3", ["2", "1", "6"])])
def test_another_table_is_rolled_as_often_as_the_row_says(times, dice):
    wound = table("wound", "D6", row(1, 1, Die()), row(2, 6, MissGame()))
    rules = rulebook(table("fate", "D6", row(1, 6, RollOn(table="wound", times=times))), wound)
    assert effects_of(rules, "fate", "1", *dice) == [Die(), MissGame()]


def test_the_odds_count_all_that_a_row_holds():
    wound = table("wound", "D6", row(1, 1, Die()), row(2, 6, GainCurrency(amount="D6x10")))
    fate = table(
        "fate", "D2", row(1, 1, dies_on_a_one()), row(2, 2, RollOn(table="wound", times=2))
    )
    rules, first = rulebook(fate, wound), PendingRoll(table=fate)
    assert odds.death(rules, {}, (first, None)) == (Fraction(1, 6) + Fraction(11, 36)) / 2
    assert odds.mean_glory(rules, {}, first) == Fraction(5, 6) * 35


def test_the_odds_do_not_multiply_out_an_injurys_amounts():
    injury = Injure.of("Ruined", [StatChange(stat="sp", amount="-D20")] * 6)
    rules = one_row(injury, GainCurrency(amount="D6"))
    assert odds.mean_glory(rules, {}, PendingRoll(table=rules.tables["fate"])) == Fraction(7, 2)


def test_the_odds_take_the_player_to_choose_well():
    rules = one_row(RANSOM)
    first = PendingRoll(table=rules.tables["fate"])
    assert odds.death(rules, {}, (first, None)) == 0
    assert odds.mean_glory(rules, {}, first) == 0


@pytest.mark.parametrize(
    ("effect", "problem"),
    [
        (RollWithin(outcomes=[Outcome(low=1, high=4, label="A")]), "own D6, no row covers 5-6"),
        (Injure(name="Gout", also=[StatChange(stat="luck")]), "there is no stat “luck”"),
        (LoseItems(only=["hats"]), "there is no kind of gear “hats”"),
        (
            Choose(options=[Branch(label="A"), Branch(effects=[RollOn(table="lost")])]),
            "there is no table “lost”",
        ),
    ],
)
def test_what_a_row_holds_is_checked_too(effect, problem):
    assert any(problem in each.reason for each in rulebook_problems(one_row(effect)))


@pytest.mark.parametrize(
    ("effect", "words"),
    [
        (ChangeStat(stat="sp", amount=-1, floor=1), "Loses 1 SP, never below 1"),
        (GainCurrency(amount="-D6x10"), "Loses D6×10 Glory"),
        (MissGame(games="D3"), "Misses the next D3 games"),
        (RollOn(table="permanent-injury", times=2), "Rolls twice on Permanent Injury"),
        (LoseItems(only=["weapon", "armour"]), "Loses all weapons and armour"),
        (GainItem(item="healers-kit", count=2), "Gains 2 × Healer's Kit"),
        (
            Injure.of("Smashed hand", [StatChange(stat="ma"), StatChange(stat="ra")]),
            "Suffers Smashed hand: -1 MA and -1 RA",
        ),
        (dies_on_a_one(), "Rolls D6: on 1, dies; on 2-6, nothing happens"),
    ],
)
def test_an_effect_reads_as_a_players_sentence(effect, words):
    assert sentence(shipped_pack("ragnarok"), effect) == words


@pytest.mark.parametrize("game", ["ragnarok", "frostgrave"])
def test_every_shipped_row_is_settled_and_reads_without_a_slug(game):
    rules = shipped_pack(game)
    slugs = {slug for slug in (*rules.tables, *(s for _, s in rules.definitions)) if "-" in slug}
    for each in (each for shipped in rules.tables.values() for each in shipped.rows):
        assert each.effects, each.label
        words = what_it_does(rules, each)
        assert "_" not in words
        assert not slugs & set(words.split())


@pytest.mark.parametrize(
    ("label", "note", "effects", "verdict"),
    [
        ("Full Recovery.", "", [], Verdict.NOTHING),
        ("Full recovery", "But is robbed.", [], Verdict.UNSETTLED),
        ("Nothing is left of him", "", [], Verdict.UNSETTLED),
        ("A scratch", "", [Nothing()], Verdict.NOTHING),
        ("Hates trolls", "", [MissGame(), ByHand()], Verdict.BY_HAND),
        ("Dead", "", [Die()], Verdict.AUTOMATIC),
    ],
)
def test_a_row_tells_nothing_from_not_understood(label, note, effects, verdict):
    assert (
        Row(low=1, high=1, label=label, note=note, source="house", effects=effects).verdict
        is verdict
    )


changes = st.builds(
    StatChange,
    stat=st.sampled_from(["hp", "sp", "ra"]),
    amount=st.integers(-99, 99),
    floor=st.none() | st.integers(-99, 99),
)


@settings(max_examples=50, deadline=None)
@given(st.lists(st.lists(changes, max_size=4), max_size=4))
def test_no_run_of_injuries_takes_a_stat_out_of_range(injuries):
    ratings = {"hp": 5, "sp": 5, "ra": 0}
    for injury in injuries:
        harm = harm_from(Injure.of("Hurt", injury), TERMS, ratings.get, "house")
        for mark in harm.injury.marks if harm.injury else ():
            ratings[mark.stat] += mark.amount
        assert 1 <= ratings["hp"] <= 99
        assert all(0 <= rating <= 99 for rating in ratings.values())
