"""The one reader behind the import page and `read_table`. It goes by content, not by file name."""

from dataclasses import replace

from tables.engine.dice import Dice
from tables.engine.schema import Table
from tables.importing.decoding import decode
from tables.importing.drafts import Answers, Draft, Findings, Found
from tables.importing.grids import is_workbook, refuse_other_formats
from tables.importing.json_tables import json_in, read_json
from tables.importing.limits import ReadError, check_rows_in_all, check_size
from tables.importing.markup import plain
from tables.importing.settling import settle
from tables.importing.targets import without_target_lists
from tables.importing.text import read_text
from tables.importing.workbooks import read_workbook


def read_tables(
    data: bytes,
    file_name: str = "",
    *,
    dice: Dice | None = None,
    answers: Answers | None = None,
    encoding: str = "",
) -> list[Draft]:
    """Every table in a file, or `ReadError`. `dice` and `encoding` overrule the file."""
    check_size(len(data))
    answers, about_file = answers or {}, Findings()
    drafts = []
    for number, table in enumerate(_tables(data, answers, about_file, encoding), 1):
        if isinstance(table, Table):
            draft = replace(Draft.of(table), dice=str(dice or table.dice))
        else:
            table.name = table.name or _name_from(file_name)
            draft = settle(table, number, answers, dice)
        draft.findings.add(about_file)
        drafts.append(draft)
        check_rows_in_all(sum(len(each.rows) for each in drafts))
    if not drafts:
        raise ReadError(
            "No dice table was found. Each row needs a roll and a result, such as “2-4 Thick fog”."
        )
    return drafts


def _tables(
    data: bytes, answers: Answers, findings: Findings, encoding: str
) -> list[Found | Table]:
    if is_workbook(data):
        return [*without_target_lists(read_workbook(data))]
    refuse_other_formats(data)
    text = decode(data, answers, findings, encoding)
    if not text.strip():
        raise ReadError("This is empty, so there is no table to read.")
    if json := json_in(text):
        return read_json(json)
    return [*without_target_lists(read_text(text, answers))]


def _name_from(file_name: str) -> str:
    stem = file_name.rpartition(".")[0] or file_name
    words = plain(stem.replace("_", " ").replace("-", " "))
    return words[:1].upper() + words[1:] or "Imported table"
