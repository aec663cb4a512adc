from dataclasses import replace
from typing import Annotated, Literal

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tables.engine.amounts import Rolled
from tables.engine.effects import ByHand, Die, Effect, GainCurrency, MissGame, RollOn
from tables.engine.figure_effects import ChangeStat, Injure
from tables.engine.rulebook import Rulebook
from tables.engine.schema import MOST_EFFECTS, Definition
from tables.engine.terms import Idiom, Stat, Terms
from tables.engine.values import Ref, Slug
from tables.engine.vocabulary import VOCABULARIES, Vocabulary
from tables.forms.agreeing import better_effects
from tables.importing.suggesting import Suggester
from tables.packs import shipped_pack
from tests.table_files.wording import FOLDER, examples, noted

RULES = shipped_pack("ragnarok")
FATES = RULES.tables["injury"].model_copy(update={"slug": "fates", "name": "Fates", "rows": ()})
SUGGESTER = Suggester(RULES, "Glory", FATES)
FILES = sorted(path.name for path in FOLDER.glob("ragnarok*.txt"))
WORDS = sorted({w for name in FILES for row in examples(name) for w in " ".join(row[:2]).split()})


def sure(label, note="", suggester=SUGGESTER):
    return [each.effect for each in suggester.suggest(label, note) if each.is_sure]


@pytest.mark.parametrize("name", FILES)
def test_each_wording_comes_to_what_it_says(name):
    expected = {(label, note): notation for label, note, notation in examples(name)}
    assert len(expected) > 50
    assert {words: noted(SUGGESTER.meaning(*words)) for words in expected} == expected


@pytest.mark.parametrize(
    ("words", "notation"),
    [
        ("The wizard finds 2D20 x 10gc.", "money 2D20x10"),
        ("The warband must pay 50 gold crowns.", "money -50"),
        ("Twisted Knee: the spellcaster suffers -0.5 Move.", "injure Twisted Knee: move-0.5"),
        ("Burnt: -1 Fight and -1 Will", "injure Burnt: fight-1 will-1"),
        ("The soldier will fight in the next game.", "nothing"),
        ("The apprentice loses all items he was carrying.", "gear"),
        ("10 Glory", "?"),
        ("Gone to Valhalla", "?"),
    ],
)
def test_another_game_is_read_in_its_own_words(words, notation):
    assert noted(Suggester(shipped_pack("frostgrave"), "Gold").meaning(words)) == notation


@pytest.mark.parametrize(
    ("label", "offer"),
    [
        ("Left for dead", Die()),
        ("Ransom: 20 Glory", GainCurrency(amount=-20)),
        ("If he is the Jarl, he misses the next game.", MissGame()),
    ],
)
def test_what_is_only_mentioned_is_offered_unticked(label, offer):
    meaning = SUGGESTER.meaning(label)
    assert (meaning.sure, meaning.offered[0]) == ((), offer)


def test_a_row_that_is_half_understood_quotes_the_other_half():
    meaning = SUGGESTER.meaning("Bitter", "Misses the next game. He now hates all Danes.")
    assert (meaning.sure, meaning.unread) == ((MissGame(),), "He now hates all Danes.")


@pytest.mark.parametrize("game", ["ragnarok", "frostgrave"])
def test_every_shipped_row_gets_its_own_effects_back_and_agrees_with_its_words(game):
    rules = shipped_pack(game)
    for table in rules.tables.values():
        suggester = Suggester(rules, "", table)
        for row in table.rows:
            if row.effects:
                assert tuple(sure(row.label, row.note, suggester)) == row.effects
            words = (row.label, row.note)
            assert not better_effects(suggester, *words, row.effects, is_reworded=False), words


def test_a_row_that_is_reworded_with_a_story_keeps_or_is_offered_its_effects():
    words, five = ("Gain 5 Glory", "Trolls cheer."), (GainCurrency(amount=5),)
    assert better_effects(SUGGESTER, *words, five, is_reworded=True) == ()
    assert better_effects(SUGGESTER, *words, [GainCurrency(amount=9)], is_reworded=True) == five


def test_a_stat_loss_in_a_table_of_injuries_is_an_injury_with_the_stats_floor():
    suggester = Suggester(RULES, "Glory", RULES.tables["permanent-injury"])
    assert sure("-1 HP", suggester=suggester) == [Injure(name="-1 HP", stat="hp", floor=1)]


def test_a_table_that_is_pasted_too_is_known_by_its_title():
    suggester = Suggester(RULES, "Glory", titles={"LASTING WOUNDS": "permanent-injury"})
    found = sure("Roll on the Lasting Wound chart", suggester=suggester)
    assert found == [RollOn(table="permanent-injury")]


def test_an_effect_that_the_game_lacks_leaves_the_row_not_understood():
    meaning = Suggester(shipped_pack("aegir"), "").meaning("He dies")
    assert (meaning.sure, meaning.unread) == ((), "He dies")


def test_a_row_with_too_many_effects_keeps_room_to_say_so():
    meaning = SUGGESTER.meaning(", ".join(f"{amount} Glory" for amount in range(1, 20)))
    assert meaning.sure == tuple(GainCurrency(amount=amount) for amount in range(1, 10))
    assert meaning.unread


@settings(max_examples=150, deadline=None)
@given(st.lists(st.sampled_from(WORDS), min_size=1, max_size=14))
def test_any_words_are_either_understood_or_handed_back(words):
    meaning = SUGGESTER.meaning(" ".join(words))
    assert meaning.sure or meaning.unread
    assert len(meaning.suggestions) <= MOST_EFFECTS
    assert ByHand() not in meaning.sure


class Resource(Definition):
    kind = "resource"


class Knack(Definition):
    kind = "knack"


class Stock(Effect):
    kind: Literal["stock"] = "stock"
    resource: Annotated[Slug, Ref("resource")]
    amount: Annotated[int | str, Rolled(-9, 9)]


class Learn(Effect):
    kind: Literal["learn"] = "learn"
    knack: Annotated[Slug, Ref("knack")]


class Season(Effect):
    kind: Literal["season"] = "season"
    amount: int


@pytest.mark.parametrize(
    ("words", "effects"),
    [
        ("The pirate gains 2 XP and 5 Doubloons", [Season(amount=2), GainCurrency(amount=5)]),
        ("Loses D3 Kegs", [Stock(resource="keg", amount="-D3")]),
        ("Learns the skill Rope Work", [Learn(knack="rope-work")]),
        ("-1 Sea Legs", [ChangeStat(stat="sl", amount=-1)]),
        ("SL +2", [ChangeStat(stat="sl", amount=2)]),
        ("Improve Aim by 1", [ChangeStat(stat="aim", amount=-1)]),
        ("His Aim worsens by 1", [ChangeStat(stat="aim", amount=1)]),
        ("+1 Aim", []),
        ("He feeds the fishes.", [Die()]),
    ],
)
def test_a_game_that_is_only_data_is_read_by_its_terms(monkeypatch, words, effects):
    aim = Stat("aim", "A", "Aim", lower_is_better=True)
    terms = Terms(currency="Doubloons", stats=(Stat("sl", "SL", "Sea Legs"), aim))
    idiom = Idiom(("pirate",), deaths=("feeds the fishes",), counted={"XP": {"kind": "season"}})
    models = (Stock, Learn, Season, ChangeStat, GainCurrency, Die)
    kinds = {model.model_fields["kind"].default: model for model in models}
    vocabulary = Vocabulary(effects=kinds, terms=replace(terms, idiom=idiom))
    monkeypatch.setitem(VOCABULARIES, "homemade", vocabulary)
    definitions = {
        ("resource", "keg"): Resource(slug="keg", name="Keg", source="house"),
        ("knack", "rope-work"): Knack(slug="rope-work", name="Rope Work", source="house"),
    }
    suggester = Suggester(Rulebook("homemade", definitions=definitions), "")
    assert sure(words, suggester=suggester) == effects
