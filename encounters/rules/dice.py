"""Tables that are made on the spot, so that their rolls go through the engine like any other."""

from collections.abc import Sequence

from tables.engine.dice import MOST_SIDES
from tables.engine.effects import Effect, RollAgain
from tables.engine.resolve import PendingRoll
from tables.engine.schema import Row, Table
from tables.engine.values import Source

Choice = tuple[str, tuple[Effect, ...]]


def roll_among(slug: str, name: str, source: Source, choices: Sequence[Choice]) -> PendingRoll:
    """One die with a face for each choice, given as its label and effects."""
    faces = list(choices[:MOST_SIDES])
    # There is no D1, and a D66 is two dice.
    if len(faces) in (1, 66):
        faces.append(("Roll again", (RollAgain(),)))
    rows = tuple(
        Row(low=face, high=face, label=label, source=source, effects=effects)
        for face, (label, effects) in enumerate(faces, 1)
    )
    dice = f"D{len(rows)}"
    return PendingRoll(table=Table(slug=slug, name=name, dice=dice, source=source, rows=rows))
