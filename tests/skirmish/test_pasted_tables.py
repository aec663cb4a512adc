"""A pasted table is read in the words of the organiser's own game."""

import pytest

from skirmish.rules.effects import GainExperience
from skirmish.rules.outline import Words
from tables.engine.effects import Die, GainCurrency
from tables.engine.rulebook import Rulebook
from tables.importing.suggesting import Suggester
from tests.table_files.files import read_all


def test_a_row_is_read_in_the_games_own_nouns_and_may_give_experience():
    words = Words(
        slug="words", name="Tides", source="house", figure="pirate", band="ship", money="Doubloons"
    )
    suggester = Suggester(Rulebook("skirmish", definitions={("words", "words"): words}), "")
    assert suggester.meaning("The pirate is killed").sure == (Die(),)
    wrecked = suggester.meaning("The pirate is destroyed, and the ship gains 5 Doubloons")
    assert wrecked.sure == (Die(), GainCurrency(amount=5))
    assert suggester.meaning("The ship is destroyed").sure == ()
    assert suggester.meaning("The ship loses 5 Doubloons").sure == (GainCurrency(amount=-5),)
    assert suggester.meaning("Gains +D3 XP").sure == (GainExperience(amount="D3"),)
    assert suggester.meaning("He gains 2 Experience points").sure == (GainExperience(amount=2),)


@pytest.mark.parametrize(("last", "title"), [(6, "Loot (D66)"), (6, "Loot"), (10, "Loot (D66)")])
def test_a_d66_table_that_is_pasted_under_a_small_one_is_a_table_of_its_own(last, title):
    text = f"Advances\n1-3 Strong\n4-{last} Quick\n\n{title}\n11-36 Dust\n41-66 Coins"
    found = [(each.name, each.dice, len(each.rows)) for each in read_all(text)]
    assert found == [("Advances", f"D{last}", 2), ("Loot", "D66", 2)]
