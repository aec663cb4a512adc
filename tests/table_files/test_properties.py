"""Export then import is the identity, and the reader answers any bytes."""

import csv
import io
import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tables.engine.dice import Dice
from tables.engine.effects import GainCurrency, RollOn
from tables.engine.pack import PackError, read_file, write_pack
from tables.engine.schema import Row, Table
from tables.exporting.formats import FORMATS
from tables.importing.drafts import Draft
from tables.importing.limits import ReadError
from tables.packs import shipped_pack
from tables.pieces import pieces_of
from tests.table_files.files import SAMPLES, WEATHER_CELLS, ods, read, read_all, xlsx

AWKWARD = (
    "=SUM(A1)", "+1 MA", "-1", "@a", "'", '"', "'Tis", "<b>", "&amp;", "**", "_", "|", "\\", "#",
    ",", ";", "\t", "\n", " ", "\xa0", "2-4", "3", "any", "Jan-80", "D6", "Roll", "Result", "---",
    "Åsa O'Brien", 'Þórr, "the Red"', "</td></tr>", "sep=;", "```", '{"a"', "[a](b)", "e\u0301",
)  # fmt: skip
characters = st.characters(exclude_categories=["Cc", "Cs"])
pieces = st.sampled_from(AWKWARD) | st.text(characters, max_size=5)
notes = st.lists(pieces, max_size=4).map("".join).map(str.strip)
words = notes.filter(bool)
sources = st.sampled_from(["book", "reported", "house"])
effects = st.lists(st.sampled_from([GainCurrency(amount=-5), RollOn(table="raid")]), max_size=2)


@st.composite
def tables(draw):
    dice = Dice.parse(
        draw(st.sampled_from(["D2", "D6", "D10", "2D6", "D66", "D100", "3D6+2", "2D6-5"]))
    )
    rolls = list(dice.chances)
    if draw(st.booleans()):
        rolls = [dice.lowest - 1, *rolls, dice.highest + 1]
    cuts = sorted(draw(st.sets(st.integers(1, len(rolls) - 1), max_size=5)))
    ends = [[rolls[a], rolls[b - 1]] for a, b in zip([0, *cuts], [*cuts, len(rolls)], strict=True)]
    if draw(st.booleans()):
        ends[0][0] = None
    if draw(st.booleans()):
        ends[-1][1] = None
    row = st.fixed_dictionaries(
        {"label": words, "note": notes, "source": sources, "effects": effects}
    )
    rows = [Row(low=low, high=high, **draw(row)) for low, high in ends]
    about = {"name": draw(words), "note": draw(notes), "source": draw(sources)}
    return Table(slug="tides", dice=str(dice), rows=rows, in_post_game=draw(st.booleans()), **about)


def assert_reads_back(table):
    for name, form in FORMATS.items():
        draft, expected = read(form.write(table, "ragnarok")), Draft.of(table)
        assert (name, draft.warnings) == (name, [])
        assert (name, words_of(draft)) == (name, words_of(expected))
        if name in ("json", "foundry"):
            assert draft.original == table


def words_of(draft):
    return draft.name, draft.dice, draft.note, [(r.span, r.label, r.note) for r in draft.rows]


@settings(max_examples=80)
@given(tables())
def test_any_table_reads_back_the_same_from_every_format(table):
    assert_reads_back(table)


@pytest.mark.parametrize("text", [text for text in AWKWARD if text.strip()])
def test_awkward_words_read_back_the_same_wherever_they_stand(text):
    row = Row(low=1, high=2, label=text, note=text, source="house")
    assert_reads_back(Table(slug="a", name=text, note=text, dice="D2", source="house", rows=[row]))


def test_every_shipped_table_reads_back_the_same():
    for table in shipped_pack("ragnarok").tables.values():
        assert_reads_back(table)


@settings(max_examples=40)
@given(tables())
def test_no_csv_cell_is_a_formula_or_a_range_that_could_become_a_date(table):
    for cells in csv.reader(io.StringIO(FORMATS["csv"].write(table, "ragnarok")[1:])):
        for cell in cells:
            assert not re.match(r"[=+@\t\r-]|\d+[-/]\d+$", cell)


@settings(max_examples=25)
@given(tables(), st.data())
def test_any_pack_reads_back_the_same(table, data):
    shipped = list(pieces_of(shipped_pack("ragnarok")).items())
    own = dict(data.draw(st.permutations(shipped))[:6]) | {("table", "tides"): table}
    removed = [key for key, _ in shipped if key not in own][: data.draw(st.integers(0, 2))]
    pack = read_file("ragnarok", "a.json", write_pack("ragnarok", own.values(), removed).encode())
    assert (pack.pieces, pack.removed) == (own, removed)


SEEDS = [path.read_bytes() for path in sorted(SAMPLES.rglob("[!.]*.*"))]
SEEDS += [xlsx(Sheet1=WEATHER_CELLS), ods(WEATHER_CELLS)]
SCRAPS = [*AWKWARD, "1", "0", "00", "66", "9999", "-", "+", "≤", "\n\n", "\r", "null", "[]", "1/2"]
scraps = st.sampled_from(SCRAPS).map(str.encode)


@st.composite
def damaged(draw, seeds):
    data = draw(st.sampled_from(seeds))
    for _ in range(draw(st.integers(1, 4))):
        at, lost = draw(st.integers(0, len(data))), draw(st.integers(0, 6))
        data = data[:at] + draw(scraps | st.binary(max_size=2)) + data[at + lost :]
    return data


@settings(max_examples=300)
@given(st.binary() | damaged(SEEDS) | st.lists(scraps, max_size=30).map(b"".join))
def test_the_reader_answers_any_bytes_with_tables_or_a_clear_error(data):
    try:
        drafts = read_all(data)
    except ReadError as error:
        answer = str(error)
        assert answer.splitlines() == [answer]
        assert 20 < len(answer) < 400
    else:
        assert drafts
        for draft in drafts:
            # Working out the warnings builds a real table, whose every field is checked.
            assert all(draft.warnings)
            assert any(row.span for row in draft.rows)


PACK = write_pack("ragnarok", [shipped_pack("ragnarok").tables["injury"]], [("item", "torch")])


@given(damaged([PACK.encode()]))
def test_a_damaged_pack_is_read_or_refused_by_name(data):
    try:
        answer = read_file("ragnarok", "a.json", data).removed
    except PackError as error:
        answer = str(error).startswith("a.json: ")
    assert answer
