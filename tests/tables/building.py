"""Small tables for the engine's tests."""

from tables.engine.rulebook import Rulebook
from tables.engine.schema import Row, Table


def row(low, high, *effects, label="A result"):
    return Row(low=low, high=high, label=label, source="house", effects=effects)


def table(slug, dice, *rows, **fields):
    return Table(slug=slug, name=slug.title(), dice=dice, source="house", rows=rows, **fields)


def rulebook(*tables):
    return Rulebook("ragnarok", {each.slug: each for each in tables})
