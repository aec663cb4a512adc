import json

import pytest

from tables.exporting.foundry import roll_table
from tables.importing.limits import ReadError
from tests.factories import TableFactory
from tests.table_files.files import read, read_all, rows


def foundry(formula="1d6", **result):
    return {"name": "Tides", "formula": formula, "results": [{"range": [1, 6], **result}]}


@pytest.mark.parametrize(
    ("result", "label", "note"),
    [
        ({"text": "<em>Ebb</em><br>tide"}, "Ebb tide", ""),
        ({"name": "Ebb", "description": "<p>Mud &amp; sand</p>"}, "Ebb", "Mud & sand"),
        ({"name": "", "description": "<p>Ebb</p>"}, "Ebb", ""),
        ({"text": "[[/r 1d6]] @UUID[Actor.a1]{Wolves}", "weight": 99}, "1d6 Wolves", ""),
    ],
)
def test_a_foundry_result_is_read_from_the_fields_that_it_has(result, label, note):
    [row] = read(json.dumps(foundry(**result))).rows
    assert (row.roll, row.label, row.note) == ("1-6", label, note)


@pytest.mark.parametrize("formula", ["1d6*10+1d6", "10*1d6 + 1d6", "(1d6*10)+1d6", "1d66", ""])
def test_foundry_has_several_ways_to_write_a_d66(formula):
    draft = read(json.dumps(foundry(formula, range=[11, 66], text="Ebb")))
    assert (draft.dice, draft.warnings) == ("D66", [])


def test_a_formula_that_cannot_be_rolled_here_is_reported():
    assert "“2d6kh”" in read(json.dumps(foundry("2d6kh", text="Ebb"))).warnings[0]


@pytest.mark.parametrize("pattern", ["[{0}, {0}]", "{0}\n{0}\n"])
def test_several_foundry_tables_are_each_offered(pattern):
    assert len(read_all(pattern.format(json.dumps(foundry(text="Ebb"))))) == 2


@pytest.mark.parametrize("pattern", ["```json\n{}\n```", "// Ours\n{}"])
def test_json_may_be_pasted_with_a_code_fence_or_a_comment(pattern):
    assert rows(read(pattern.format(json.dumps(foundry(text="Ebb"), indent=1)))) == ["1-6 Ebb"]


def test_an_edit_made_in_foundry_outranks_the_copy_that_travelled_along():
    row = {"low": None, "high": None, "label": "Ebb", "source": "book"}
    data = roll_table(TableFactory(slug="tides", name="Tides", source="book", rows=[row]))
    data["results"][0]["name"] = "Flood"
    draft = read(json.dumps(data))
    assert (rows(draft), draft.original) == (["1-6 Flood"], None)


def test_what_read_table_prints_can_be_read():
    table = {"name": "Tides", "dice": "D6", "rows": [{"low": None, "high": 6, "label": "Ebb"}]}
    assert rows(read(json.dumps({"tables": [table]}))) == ["6 or less Ebb"]


@pytest.mark.parametrize(
    ("content", "reason"),
    [
        ('{"name": "Tides",\n"results": [}', "Line 2 is not JSON"),
        ('{"name": "A sword"}', "holds no table"),
        ('{"results": [{"range": [1]}]}', "range of row 1"),
        ('{"format": 2, "tables": []}', "needs a newer version"),
        ('{"slug": "a", "name": "A", "dice": "D1", "rows": [{}]}', "In the table “A”, dice"),
        ('[{"a":' * 50_000, "nested too deeply"),
    ],
    ids=lambda text: text[:20],
)
def test_json_that_is_no_table_is_refused_with_the_cause(content, reason):
    with pytest.raises(ReadError, match=reason):
        read(content)
