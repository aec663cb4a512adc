"""Tables in JSON: our own, and Foundry VTT's RollTables."""

import json
import re
from collections.abc import Callable
from functools import partial
from typing import Any

from pydantic import ValidationError

from tables.engine.faults import TooManyKeys, with_few_keys
from tables.engine.pack import PackError, check_format, explain
from tables.engine.schema import Table
from tables.exporting.foundry import FLAG_SCOPE, roll_table
from tables.importing.dice_names import is_plain_formula
from tables.importing.drafts import Found, FoundRow, quoted
from tables.importing.limits import ReadError, check_rows, check_rows_in_all, check_tables
from tables.importing.markup import Cleaner, plain
from tables.importing.rolls import Span

_DOCUMENT_LINK = re.compile(r"@\w{1,20}\[[^\[\]]*\]\{([^{}]*)\}")
_INLINE_ROLL = re.compile(r"\[\[(?:/\w{1,9} )?([^\[\]]*)\]\]")
_WRAPPING = re.compile(r"^[ \t]*+(?:```|//|#|/\*).*", re.M)
_OPENING = re.compile(r"""\s*+(?:\{\s*+["'}]|\[\s*+[{\]])""")
_Object = dict[str, Any]


def json_in(text: str) -> str:
    """The text without any code fence or comment lines, if it is then JSON; otherwise nothing."""
    bare = _WRAPPING.sub("", text)
    return bare if _OPENING.match(bare) else ""


def read_json(text: str) -> list[Found | Table]:
    tables = [table for document in _documents(text) for table in _tables_in(document)]
    check_tables(len(tables))
    if not tables:
        raise ReadError("This JSON holds no table: one has “rows”, or “results” if from Foundry.")
    rows = [_entries(table, "results" if "results" in table else "rows") for table in tables]
    check_rows_in_all(sum(map(len, rows)))
    cleaner = Cleaner()
    return [(_foundry if "results" in table else _ours)(table, cleaner) for table in tables]


def _documents(text: str) -> list[object]:
    """Foundry's compendiums have one document a line."""
    documents: list[object] = []
    decoder = json.JSONDecoder(object_hook=with_few_keys)
    place = 0
    try:
        while start := re.compile(r"\S").search(text, place):
            document, place = decoder.raw_decode(text, start.start())
            documents.append(document)
            check_tables(len(documents))
    except json.JSONDecodeError as error:
        raise ReadError(f"Line {error.lineno} is not JSON: {error.msg}.") from error
    except TooManyKeys as error:
        raise ReadError(f"In this JSON, {error}.") from error
    except ReadError:
        raise
    except (ValueError, RecursionError) as error:
        raise ReadError("This JSON is nested too deeply, or has too long a number.") from error
    return documents


def _tables_in(document: object) -> list[_Object]:
    if isinstance(document, dict) and "tables" in document:
        try:
            check_format("This pack", document)
        except PackError as error:
            raise ReadError(f"{error}.") from error
        document = document["tables"]
    return [
        each
        for each in (document if isinstance(document, list) else [document])
        if isinstance(each, dict) and ("rows" in each or "results" in each)
    ]


def _entries(table: _Object, key: str) -> list[_Object]:
    entries = table[key]
    if not (entries and isinstance(entries, list) and all(isinstance(e, dict) for e in entries)):
        raise ReadError(f"The “{key}” of {quoted(_words(table, 'name'))} must list its rows.")
    check_rows(len(entries))
    return entries


def _words(holder: _Object, key: str, clean: Callable[[str], str] = plain) -> str:
    value = holder.get(key)
    text = str(value) if type(value) in (str, int, float) else ""
    return clean(_INLINE_ROLL.sub(r"\1", _DOCUMENT_LINK.sub(r"\1", text)))


def _roll(ends: object, place: int) -> str:
    if isinstance(ends, list) and len(ends) == 2:
        texts = [None if end is None else str(end).removesuffix(".0").strip() for end in ends]
        if any(texts) and all(t is None or re.fullmatch(r"-?[0-9]{1,4}", t) for t in texts):
            return str(Span(*(None if text is None else int(text) for text in texts)))
    raise ReadError(f"The range of row {place} must be two whole numbers, of up to four digits.")


def _ours(table: _Object, cleaner: Cleaner) -> Found | Table:
    words = partial(_words, clean=cleaner.plain)
    entries = _entries(table, "rows")
    if "slug" in table:
        try:
            return Table.model_validate(table)
        except ValidationError as error:
            reason = " ".join(explain(error)[:300].split())
            raise ReadError(f"In the table {quoted(words(table, 'name'))}, {reason}") from error
    # The shorter form that `read_table` prints.
    rows = [
        FoundRow(_roll([e.get("low"), e.get("high")], n), words(e, "label"), words(e, "note"))
        for n, e in enumerate(entries, 1)
    ]
    return Found(rows, words(table, "name"), words(table, "note"), words(table, "dice"))


def _foundry(table: _Object, cleaner: Cleaner) -> Found | Table:
    words = partial(_words, clean=cleaner.plain)
    results = _entries(table, "results")
    if original := _untouched_export(table):
        return original
    found = Found(name=words(table, "name"), note=words(table, "description"))
    formula = words(table, "formula")
    if is_plain_formula(formula):
        found.heading = formula
    elif formula:
        found.findings.repairs.append(
            f"The formula {quoted(formula)} cannot be rolled here, so the dice come from the rows."
        )
    for place, result in enumerate(results, 1):
        name, description = words(result, "name"), words(result, "description")
        label = name or description or words(result, "text")
        note = description if description != label else ""
        found.rows.append(FoundRow(_roll(result.get("range"), place), label, note))
    return found


def _untouched_export(data: _Object) -> Table | None:
    """The table that we exported, unless it was since changed in Foundry."""
    try:
        table = Table.model_validate(data["flags"][FLAG_SCOPE]["table"])
    except (LookupError, TypeError, ValidationError):
        return None

    def face(roll_table: _Object) -> list[object]:
        keys = ("name", "formula", "description", "range", "text")
        return [each.get(key) for each in (roll_table, *roll_table["results"]) for key in keys]

    return table if face(roll_table(table)) == face(data) else None
