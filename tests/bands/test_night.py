"""The post-game's pages: marking the fallen, real dice, and results before the working."""

import pytest

from campaigns.rolls.typed_rolls import split_rolls
from campaigns.writes.refusals import Refusal
from tables.engine.dice import Dice
from tables.engine.effects import GainCurrency, Nothing
from tables.engine.figure_effects import LoseItems
from tests.cast import text_of
from tests.tables.building import row, table


def send(clan, verb, **fields):
    return clan.person.post(clan.side.get_absolute_url(), verb, **fields)


def test_a_tap_on_the_grid_outweighs_the_defaults_beneath_it(ravens):
    ulf, orm, liv = (ravens.hire("bondi") for _ in range(3))
    ravens.record_game()
    marks = {ulf: ["fielded", "removed", "absent"], orm: ["fielded", "absent"], liv: ["fielded"]}
    send(ravens, "result", **{f"part-{pk}": parts for pk, parts in marks.items()})
    parts = {pk: each.part for pk, each in ravens.clan.appearances.items()}
    assert parts == {ulf: "removed", orm: "absent", liv: "fielded"}


def test_a_step_with_nothing_to_do_says_so(ravens):
    ulf = ravens.hire("bondi")
    ravens.record_game()
    assert "no Injuries to roll" in text_of(send(ravens, "result", **{f"part-{ulf}": "fielded"}))
    ravens.roll(11)
    assert "no Injuries to roll" not in text_of(send(ravens, "next"))


def test_each_casualty_gets_a_card_with_what_it_means(ravens):
    ravens.fight([ravens.hire("bondi", name=name) for name in ("Ulf", "Orm", "Liv")])
    ravens.roll(2, 4, 8)
    fates = send(ravens, "roll", method="real", dice="12").context["results"].fates
    assert [(fate.name, fate.tone, fate.lines[0]) for fate in fates] == [
        ("Liv", "well", "Fit for the next game, but misses this Raid and Improvement."),
        ("Orm", "injury", "Orm suffers Timidity: -1 DR."),
        ("Ulf", "death", "Ulf died."),
    ]


def test_losing_ones_gear_is_not_shown_as_good_news(cast, ravens):
    cast.house_rule(table("injury", "2D6", row(2, 12, LoseItems(), label="Robbed")))
    ravens.fight([ravens.hire("bondi", "spear")])
    [fate] = send(ravens, "roll", method="real", dice="5").context["results"].fates
    assert (fate.headline, fate.tone) == ("Robbed", "injury")


def test_the_haul_is_everything_that_the_raid_brought(ravens):
    ravens.hire("jarl", "ulfbert")
    ravens.fight()
    ravens.roll(21, 3, 21, 4, 66)
    haul = send(ravens, "roll", method="real", **{"face-1": 4, "face-2": 6}).context["results"].haul
    assert haul.money == 10 + 10 + 20
    assert haul.listed_finds == [("the legendary Gramr", True, 1), ("Ration", False, 2)]


@pytest.mark.parametrize(
    ("face", "words"), [("1", "The ravens are silent."), ("6", "Odin smiles.")]
)
def test_a_house_tables_result_is_shown_in_its_own_words(cast, ravens, face, words):
    silence = row(1, 3, Nothing(), label="The ravens are silent.")
    favour = row(4, 6, GainCurrency(amount=5), label="Odin smiles.")
    cast.house_rule(table("omens", "D6", silence, favour, in_post_game=True))
    ravens.fight()
    ravens.go_to("house-tables")
    answer = send(ravens, "roll", method="real", dice=face)
    assert answer.context["results"].haul.readings == [("Omens", words)]
    assert "+0 Glory" not in text_of(answer)


def test_rolls_typed_in_a_row_answer_one_table_and_leave_its_follow_ups(cast, ravens):
    ravens.hire("jarl", "ulfbert")
    ravens.fight()
    before = cast.state()
    for typed, cause in (("31 34 17", "17 is not a D66 roll"), ("11 11 11 11", "waits for 3")):
        assert cause in text_of(send(ravens, "roll", method="real", dice=typed))
        assert cast.state() == before
    send(ravens, "roll", method="real", dice="31, 34, 14")
    made = [(roll.pending.table.slug, roll.result and roll.result.roll) for roll in ravens.rolls]
    assert made == [
        ("raid", 31),
        ("equipment", None),
        ("raid", 34),
        ("equipment", None),
        ("raid", 14),
    ]
    cast.owner.undo(cast.last_action())
    assert cast.state() == before


@pytest.mark.parametrize(
    ("dice", "typed", "rolls"),
    [
        ("2D6", "3 4", ["3 4"]),
        ("2D6", "7 3", ["7", "3"]),
        ("2D6", "3.4.5", ["3", "4", "5"]),
        ("2D6", "3+4 5+6", ["3+4", "5+6"]),
        ("2D6", "1 4 5 6", ["1+4", "5+6"]),
        ("D66", "6 2 1 5", ["6+2", "1+5"]),
        ("D20", "4,20,1", ["4", "20", "1"]),
    ],
)
def test_several_rolls_are_told_from_the_dice_of_one(dice, typed, rolls):
    assert split_rolls(Dice.parse(dice), typed, most=4) == rolls


def test_numbers_that_could_be_dice_or_totals_get_a_question():
    with pytest.raises(Refusal, match=r"For dice, write 3\+4 5\+6"):
        split_rolls(Dice.parse("2D6"), "3 4 5 6", most=4)


def test_the_summary_leads_with_the_story_and_says_who_must_rest(ravens, wolves):
    ulf = ravens.hire("bondi", name="Ulf")
    ravens.record_game(wolves)
    ravens.report([ulf], glory=30)
    ravens.roll(6)
    ravens.finish()
    words = text_of(ravens.person.get(ravens.side.get_absolute_url()))
    assert words.index("Frost Ravens defeated Iron Wolves.") < words.index("What is next")
    # On the card, where "they" could be the winner, and in the text for the chat.
    assert words.count("Frost Ravens: Ulf misses the next game.") == 2
    assert "Missing the next game: Ulf." in words
