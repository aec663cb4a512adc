"""The feeds' records as rows of a CSV file."""

from collections.abc import Sequence
from typing import Any

from campaigns.roster_files.exports import csv_text
from leagues.feeds.records import FIXTURE_KEYS, STANDINGS_KEYS, Record

_USUAL_SIDES = 2


def standings_csv(records: Sequence[Record]) -> str:
    rows = [[_cell(record[key]) for key in STANDINGS_KEYS] for record in records]
    return csv_text([STANDINGS_KEYS, *rows])


def fixtures_csv(records: Sequence[Record]) -> str:
    """A row a fixture, with two columns for each seat of the largest table."""
    seats = max([_USUAL_SIDES, *(len(record["sides"]) for record in records)])
    header = list(FIXTURE_KEYS)
    for seat in range(1, seats + 1):
        header += [f"name_{seat}", f"outcome_{seat}"]
    rows = [header]
    for record in records:
        row = [_cell(record[key]) for key in FIXTURE_KEYS]
        for side in record["sides"]:
            row += [side["name"], _cell(side["outcome"])]
        rows.append(row + [""] * (len(header) - len(row)))
    return csv_text(rows)


def _cell(value: Any) -> Any:
    """Only what is left a string is guarded as text, so ids, dates and numbers stay as they are."""
    if isinstance(value, list):
        return " ".join(value)
    if isinstance(value, bool):
        return int(value)
    return "" if value is None else value
