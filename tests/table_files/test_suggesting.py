from typing import Annotated, Literal

import pytest

from clans.rules.effects import GainPower
from tables.engine.effects import (
    Die,
    Effect,
    GainCurrency,
    GainItem,
    MissGame,
    Nothing,
    RollAgain,
    RollOn,
)
from tables.engine.figure_effects import ChangeStat, Injure
from tables.engine.rulebook import Rulebook
from tables.engine.schema import Definition
from tables.engine.values import Ref, Slug
from tables.engine.vocabulary import VOCABULARIES, Vocabulary
from tables.importing.suggesting import Suggester
from tables.packs import shipped_pack

RULES = shipped_pack("ragnarok")
SUGGESTER = Suggester(RULES, "Glory")
TIMIDITY = Injure(name="Timidity", stat="dr", amount=-1, leaves_below=0)


def sure(label, note="", suggester=SUGGESTER):
    return [each.effect for each in suggester.suggest(label, note) if each.is_sure]


@pytest.mark.parametrize(
    ("label", "effects"),
    [
        ("25 GLORY", [GainCurrency(amount=25)]),
        ("Robbed: lose 5 Glory", [GainCurrency(amount=-5)]),
        ("1,000 Glory", [GainCurrency(amount=1000)]),
        ("7 Glory and a Magic Item", [GainCurrency(amount=7), RollOn(table="magic-items")]),
        ("−1 MA", [ChangeStat(stat="ma", amount=-1)]),
        ("Hardened: DF +1", [ChangeStat(stat="df", amount=1)]),
        ("Smashed Hand: -1 MA", [Injure(name="Smashed Hand", stat="ma")]),
        (
            "Bad Knee. Reduce the warrior's SP by 2.",
            [Injure(name="Bad Knee", stat="sp", amount=-2)],
        ),
        ("Timidity", [TIMIDITY]),
        ("TIMIDITY – the warrior suffers -1 DR", [TIMIDITY]),
        ("Lamed: -1 DF", [Injure(name="Lamed", stat="df")]),
        ("2 Rations", [GainItem(item="ration", count=2)]),
        ("A Healer’s Kit and a torch", [GainItem(item="healers-kit"), GainItem(item="torch")]),
        ("Gain Legends and Rumors", [GainItem(item="legends-and-rumors")]),
        ("A Throwing Spear", [GainItem(item="throwing-spear")]),
        ("Learn Fly True", [GainPower(power="fly-true")]),
        ("Maimed! Roll 2D6 on the Permanent Injury Table.", [RollOn(table="permanent-injury")]),
        ("Re-roll", [RollAgain()]),
        ("Killed", [Die()]),
        ("Valhalla calls. The warrior is dead.", [Die()]),
        ("Badly hurt: must miss the next two games", [MissGame(games=2)]),
    ],
)
def test_a_row_that_plainly_says_something_gets_that_effect(label, effects):
    assert sure(label) == effects


@pytest.mark.parametrize(
    "label",
    [
        "Full recovery",
        "D6 Glory",
        "2D6 x 10 Glory",
        "D6+5 Glory",
        "5-10 Glory",
        "A ring worth 20 Glory",
        "5 Glory per survivor",
        "Left for dead",
        "Not dead",
        "A dead raven",
        "-1 MA for the next game",
        "A slight leg injury",
        "His shield is split",
        "A Torch or a Ration",
        "Does not miss the next game",
        "Nothing, but you may roll again",
    ],
)
def test_a_row_that_only_mentions_something_has_nothing_ticked(label):
    assert sure(label) == ([Nothing()] if label == "Full recovery" else [])


def test_a_mention_is_still_on_offer():
    [offer] = SUGGESTER.suggest("Left for dead")
    assert offer.effect == Die()


def test_a_further_column_can_give_the_amount():
    assert sure("Bear pelt", "Glory: 5") == [GainCurrency(amount=5)]


def test_every_shipped_row_gets_its_own_effects_back():
    for table in RULES.tables.values():
        suggester = Suggester(RULES, "Glory", table)
        for row in table.rows:
            assert tuple(sure(row.label, row.note, suggester)) == row.effects


def test_a_stat_loss_in_a_table_of_injuries_is_an_injury():
    suggester = Suggester(RULES, "Glory", RULES.tables["permanent-injury"])
    assert sure("-1 MA", suggester=suggester) == [Injure(name="-1 MA", stat="ma")]


def test_the_currency_is_the_word_that_the_game_uses():
    suggester = Suggester(Rulebook("ragnarok"), "gc")
    assert sure("50gc, 10 Glory", suggester=suggester) == [GainCurrency(amount=50)]


def test_a_change_that_is_repeated_without_end_is_suggested_once_and_hides_no_other():
    assert sure("Cursed", "Gain 5 Glory. " + "-1 MA " * 150 + ". Dead.") == [
        GainCurrency(amount=5),
        Injure(name="Cursed", stat="ma"),
        Die(),
    ]


def test_a_row_is_offered_its_first_ten_effects():
    label = ", ".join(f"{amount} Glory" for amount in range(1, 40))
    assert sure(label) == [GainCurrency(amount=amount) for amount in range(1, 11)]


class OwnStat(Definition):
    kind = "own-stat"


class Shift(Effect):
    kind: Literal["shift"] = "shift"
    stat: Annotated[Slug, Ref("own-stat")]
    amount: int


def test_stats_may_be_a_campaigns_own_definitions(monkeypatch):
    monkeypatch.setitem(VOCABULARIES, "homemade", Vocabulary(effects={"shift": Shift}))
    legs = OwnStat(slug="sl", name="Sea Legs", source="house")
    ours = Suggester(Rulebook("homemade", definitions={("own-stat", "sl"): legs}), "")
    assert sure("Seasick: -1 Sea Legs", suggester=ours) == [Shift(stat="sl", amount=-1)]
    assert sure("SL +2", suggester=ours) == [Shift(stat="sl", amount=2)]
    assert sure("SL +2", suggester=Suggester(Rulebook("homemade"), "")) == []
