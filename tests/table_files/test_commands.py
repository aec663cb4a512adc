import io
import json
import os
import re
import subprocess
import sys

import pytest
from django.conf import settings
from django.core.management import CommandError, call_command
from jsonschema import Draft202012Validator

from tables.engine.pack import read_pack
from tables.packs import shipped_pack
from tests.table_files.files import SAMPLES, read_all

EXPECTED = json.loads((SAMPLES / "expected.json").read_bytes())
PACKS = sorted(settings.RULE_PACKS_DIR.glob("*/*.json"))


def run(*arguments):
    return call_command(*map(str, arguments), stdout=io.StringIO())


@pytest.mark.parametrize("name", EXPECTED)
def test_each_sample_reads_as_expected(name):
    [table] = json.loads(run("read_table", SAMPLES / name, "--json"))["tables"]
    assert list(table) == ["name", "dice", "rows", "warnings"]
    assert (table["dice"], table["rows"]) == (EXPECTED[name]["dice"], EXPECTED[name]["rows"])
    assert bool(table["warnings"]) == ("warning" in EXPECTED[name])


def test_read_table_prints_rows_and_warnings_for_the_dice_given():
    lines = run("read_table", SAMPLES / "clean.csv", "--dice", "d12").splitlines()
    assert lines[:2] == ["Clean (D12)", "       2-4  Thick fog"]
    assert lines[-1] == "Warning: It cannot be saved while no row covers 1."


@pytest.mark.parametrize(
    ("arguments", "reason"),
    [
        (["missing.csv"], "missing.csv cannot be opened"),
        ([SAMPLES], "cannot be opened"),
        ([SAMPLES / "clean.csv", "--dice", "many"], "--dice: “many” is not dice"),
    ],
)
def test_read_table_names_what_is_wrong(arguments, reason):
    with pytest.raises(CommandError, match=reason):
        run("read_table", *arguments)


def test_read_table_fails_in_one_line_and_creates_no_site(tmp_path):
    (tmp_path / "empty.csv").touch()
    environment = os.environ | {
        "RAGNAROK_DATA_DIR": str(tmp_path / "site"),
        "DJANGO_SETTINGS_MODULE": "ragnarok_site.settings",
    }
    command = [sys.executable, "manage.py", "read_table", tmp_path / "empty.csv"]
    done = subprocess.run(
        command, env=environment, cwd=SAMPLES.parents[2], capture_output=True, text=True
    )
    assert (done.returncode, done.stdout, len(done.stderr.splitlines())) == (1, "", 1)
    assert not (tmp_path / "site").exists()


@pytest.fixture(scope="module")
def validator():
    return Draft202012Validator(json.loads(run("pack_schema")))


def test_the_pack_schema_is_a_sound_schema_and_is_published(validator, client, db):
    Draft202012Validator.check_schema(validator.schema)
    assert client.get("/pack.schema.json").json() == validator.schema


@pytest.mark.parametrize("path", PACKS, ids=lambda path: f"{path.parent.name}/{path.name}")
def test_every_shipped_pack_fits_the_schema(validator, path):
    validator.validate(json.loads(path.read_bytes()))


@pytest.mark.parametrize(
    ("right", "wrong"),
    [
        ('"kind": "die"', '"kind": "explode"'),
        ('"kind": "die"', '"games": 1'),
        ('"stat": "sp"', '"stat": "luck"'),
        ('"label": "Dead", ', ""),
        ('"game": "ragnarok"', '"game": "chess"'),
        ('"tables"', '"definitions": {"spaceship": []}, "tables"'),
    ],
)
def test_the_schema_refuses_what_the_game_does_not_have(validator, right, wrong):
    text = (settings.RULE_PACKS_DIR / "ragnarok" / "injuries.json").read_text("utf-8")
    assert not validator.is_valid(json.loads(text.replace(right, wrong)))


def test_the_examples_in_the_manual_work(validator):
    manual = (SAMPLES.parents[2] / "docs" / "packs.md").read_text("utf-8")
    examples = dict(re.findall(r"```(\w+)\n(.*?)```", manual, re.S))
    tables = []
    for example in re.findall(r"```json\n(.*?)```", manual, re.S):
        validator.validate(json.loads(example))
        pack = read_pack("ragnarok", {"example": example.encode()}, shipped_pack("ragnarok"))
        tables += pack.tables
    assert tables == ["shore", "captured"]
    assert [(draft.name, draft.warnings) for draft in read_all(examples["text"])] == [
        ("Injury", []),
        ("Permanent Injury", []),
    ]
