"""Small tables for the engine's tests."""

from tables.engine.branches import Outcome, RollWithin
from tables.engine.effects import Die, Nothing
from tables.engine.rulebook import Rulebook
from tests.factories import RowFactory, TableFactory


def row(low, high, *effects, label="A result"):
    return RowFactory(low=low, high=high, label=label, effects=effects)


def table(slug, dice, *rows, **fields):
    return TableFactory(slug=slug, dice=dice, rows=rows, **fields)


def rulebook(*tables):
    return Rulebook("ragnarok", {each.slug: each for each in tables})


def dies_on_a_one():
    dies, lives = (
        Outcome(low=1, high=1, effects=[Die()]),
        Outcome(low=2, high=6, effects=[Nothing()]),
    )
    return RollWithin(dice="D6", outcomes=[dies, lives])
