"""A table as a Foundry VTT RollTable, with the word fields of both old and new versions."""

from html import escape
from typing import Any

from tables.engine.schema import Row, Table

FLAG_SCOPE = "ragnarok-campaign-manager"


def roll_table(table: Table) -> dict[str, Any]:
    dice = table.die
    return {
        "name": table.name,
        "description": _paragraph(table.note),
        "formula": "1d6*10+1d6" if dice.is_d66 else _formula(table),
        "replacement": True,
        "displayRoll": True,
        "results": [_result(table, row) for row in table.rows],
        # Foundry has no open ends, effects or sources, so the table itself travels along.
        "flags": {FLAG_SCOPE: {"table": table.model_dump(mode="json")}},
    }


def _formula(table: Table) -> str:
    return f"{'1' if table.die.count == 1 else ''}{table.dice.lower()}"


def _result(table: Table, row: Row) -> dict[str, Any]:
    lowest, highest = table.extent
    low = lowest if row.low is None else row.low
    high = highest if row.high is None else row.high
    return {
        "type": "text",
        "name": row.label,
        "text": escape(row.label, quote=False),
        "description": _paragraph(row.note),
        "range": [low, high],
        "weight": sum(map(table.die.is_reachable, range(low, high + 1))),
        "drawn": False,
    }


def _paragraph(text: str) -> str:
    return text and f"<p>{escape(text, quote=False)}</p>"
