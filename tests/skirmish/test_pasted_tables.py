"""A pasted table is read in the words of the organiser's own game."""

from skirmish.rules.effects import GainExperience
from skirmish.rules.outline import Words
from tables.engine.effects import Die, GainCurrency
from tables.engine.rulebook import Rulebook
from tables.importing.suggesting import Suggester


def test_a_row_is_read_in_the_games_own_nouns_and_may_give_experience():
    words = Words(
        slug="words", name="Tides", source="house", figure="pirate", band="ship", money="Doubloons"
    )
    suggester = Suggester(Rulebook("skirmish", definitions={("words", "words"): words}), "")
    assert suggester.meaning("The pirate is killed").sure == (Die(),)
    assert suggester.meaning("The ship loses 5 Doubloons").sure == (GainCurrency(amount=-5),)
    assert suggester.meaning("Gains +D3 XP").sure == (GainExperience(amount="D3"),)
    assert suggester.meaning("He gains 2 Experience points").sure == (GainExperience(amount=2),)
