"""Small tables for the engine's tests."""

from tables.engine.rulebook import Rulebook
from tests.factories import RowFactory, TableFactory


def row(low, high, *effects, label="A result"):
    return RowFactory(low=low, high=high, label=label, effects=effects)


def table(slug, dice, *rows, **fields):
    return TableFactory(slug=slug, dice=dice, rows=rows, **fields)


def rulebook(*tables):
    return Rulebook("ragnarok", {each.slug: each for each in tables})
