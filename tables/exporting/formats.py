"""The four formats that a table is exported in."""

import csv
import io
import json
import re
from collections.abc import Callable
from dataclasses import dataclass

from tables.engine.pack import write_pack
from tables.engine.schema import Table
from tables.exporting.foundry import roll_table
from tables.importing.markup import from_markdown, needs_guard


@dataclass(frozen=True)
class Format:
    title: str
    ending: str
    content_type: str
    # Takes the table and its game.
    write: Callable[[Table, str], str]


def as_csv(table: Table, game: str) -> str:
    # The mark tells Excel that this is UTF-8.
    out = io.StringIO("\ufeff")
    out.seek(1)
    writer = csv.writer(out, quoting=csv.QUOTE_ALL)
    writer.writerows([_as_text(words)] for words in (table.name, table.note) if words)
    writer.writerow([table.dice, "Result", "Note"])
    for row in table.rows:
        # "2-4" would become a date, and "-1" the start of a formula.
        roll = re.sub(r"(?<=[0-9])-", " to ", row.span, count=1).replace("-", "−")
        writer.writerow([roll, _as_text(row.label), _as_text(row.note)])
    return out.getvalue()


def _as_text(words: str) -> str:
    return f"'{words}" if needs_guard(words) else words


def as_markdown(table: Table, game: str) -> str:
    width = 3 if any(row.note for row in table.rows) else 2
    rows = [
        [table.dice, "Result", "Note"],
        ["---"] * 3,
        *([row.span, _escaped(row.label), _escaped(row.note)] for row in table.rows),
    ]
    grid = "".join(f"| {' | '.join(cells[:width])} |\n" for cells in rows)
    return "\n\n".join(filter(None, (f"# {_escaped(table.name)}", _escaped(table.note), grid)))


def _escaped(words: str) -> str:
    text = re.sub(r'[\\|*_`~<>\[\]&#]|^[-=+:"{]', r"\\\g<0>", words)
    text = re.sub(r"[^\S ]|(?<= ) |^[–—]", _entity, text)
    return text if from_markdown(text) == words else re.sub(r"[^ -~]", _entity, text)


def _entity(character: re.Match[str]) -> str:
    return f"&#{ord(character[0])};"


def as_foundry(table: Table, game: str) -> str:
    return json.dumps(roll_table(table), indent=2, ensure_ascii=False) + "\n"


def as_pack(table: Table, game: str) -> str:
    return write_pack(game, [table])


FORMATS = {
    "csv": Format("CSV", ".csv", "text/csv", as_csv),
    "markdown": Format("Markdown", ".md", "text/markdown", as_markdown),
    "foundry": Format("Foundry VTT", ".foundry.json", "application/json", as_foundry),
    "json": Format("JSON", ".json", "application/json", as_pack),
}
