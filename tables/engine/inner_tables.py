"""A rolled amount, a roll within a row and a choice each become a small table.

So they are asked for, frozen, logged, undone and counted in the odds just as any roll is.
"""

from functools import lru_cache

from tables.engine.amounts import RolledAmount, first_rolled, with_first_rolled
from tables.engine.branches import Branch, Choose, RollWithin
from tables.engine.effects import Effect
from tables.engine.rulebook import Rulebook
from tables.engine.schema import Row, Table
from tables.engine.sentences import sentence, sentences
from tables.engine.values import Source

_LONGEST_NAME = 80
_LONGEST_LABEL = 500
_LONGEST_NOTE = 1000


def amount_table(rules: Rulebook, effect: Effect, source: Source) -> Table:
    """A row for each total of the effect's first rolled amount."""
    return _amount_table(effect, _cut(sentence(rules, effect), _LONGEST_NAME), source)


# The odds ask for the same few tables again and again, and know a table by its identity.
@lru_cache(maxsize=256)
def _amount_table(effect: Effect, name: str, source: Source) -> Table:
    amount = first_rolled(effect)
    assert isinstance(amount, RolledAmount)
    rows = []
    for roll in amount.dice.chances:
        number = amount.given(roll)
        effects = (with_first_rolled(effect, number),)
        rows.append(
            Row(low=roll, high=roll, label=str(abs(number)), source=source, effects=effects)
        )
    return _table("amount", name, str(amount.dice), tuple(rows))


def within_table(rules: Rulebook, effect: RollWithin, row: Row) -> Table:
    rows = [_row(rules, each, each.low, each.high, row.source) for each in effect.outcomes]
    return _table("within", _title_of(row), effect.dice, tuple(rows), _rule_of(row))


def choice_table(rules: Rulebook, effect: Choose, row: Row) -> Table:
    """Its die is never thrown. The player picks a row."""
    rows = [_row(rules, each, n, n, row.source) for n, each in enumerate(effect.options, 1)]
    return _table("choice", _title_of(row), f"D{len(rows)}", tuple(rows), _rule_of(row))


@lru_cache(maxsize=256)
def _table(purpose: str, name: str, dice: str, rows: tuple[Row, ...], note: str = "") -> Table:
    # Real dice that are typed in a row go to the rolls with one slug, so it names the dice.
    slug = f"{purpose}-{dice.lower().replace('-', '-less-').replace('+', '-plus-')}"
    return Table(slug=slug, name=name, dice=dice, source=rows[0].source, rows=rows, note=note)


def _row(rules: Rulebook, branch: Branch, low: int | None, high: int | None, source: Source) -> Row:
    label = branch.label or _cut(sentences(rules, branch.effects), _LONGEST_LABEL)
    return Row(low=low, high=high, label=label, source=source, effects=branch.effects)


def _title_of(row: Row) -> str:
    return _cut(row.headline, _LONGEST_NAME)


def _rule_of(row: Row) -> str:
    """So that the player is shown why they are asked."""
    return "" if row.words == row.headline else _cut(row.words, _LONGEST_NOTE)


def _cut(text: str, longest: int) -> str:
    return text if len(text) <= longest else f"{text[: longest - 1].rstrip()}…"
