"""Bytes to text, files to grids, and the HTML and Markdown parsers."""

import json

import pytest
from django.core.management import CommandError

from tables.importing.decoding import to_text
from tables.importing.grids import read_grids
from tables.importing.markup import from_markdown, plain
from tests.table_files.files import SAMPLES, ods, read, read_all, rows, xlsx
from tests.table_files.test_commands import EXPECTED, run

CREW = [["Name", "Type", "Gear"], ["Åsa", "Jarl", "Große Axt"], ["Björn", "Bondi", "Spear, shield"]]


def written(pattern):
    return "".join(pattern.format(*cells) + "\r\n" for cells in CREW)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "cp1252"])
def test_bytes_become_text(encoding):
    text = written("{};{};{}")
    assert to_text(text.encode(encoding)) == (text, encoding)


def test_a_letter_far_into_a_file_still_decides_its_encoding():
    text = "fog and rain\n" * 20_000 + "Große Äxte für Bären"
    assert to_text(text.encode("cp1252")).text == text


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("name", [name for name in EXPECTED if name != "open-ends.md"])
def test_a_sample_saved_again_by_windows_reads_the_same(name, encoding):
    data = (SAMPLES / name).read_bytes()
    text = data.decode("cp1252" if "windows" in name else "utf-8-sig")
    saved = "\r\n".join(text.splitlines()).encode(encoding)
    assert (rows(read(saved)), read(saved).warnings) == (rows(read(data)), read(data).warnings)


def test_read_table_takes_an_encoding(tmp_path):
    file = tmp_path / "sky.csv"
    file.write_bytes("1-6,Ομίχλη".encode("cp1253"))
    [table] = json.loads(run("read_table", file, "--encoding", "cp1253", "--json"))["tables"]
    assert (table["rows"][0]["label"], table["warnings"]) == ("Ομίχλη", [])
    assert "Line 1 has a letter that cannot be read as utf-8" in run(
        "read_table", file, "--encoding", "utf-8"
    )


@pytest.mark.parametrize("name", ["runes", "base64", "idna"])
def test_read_table_names_an_encoding_that_is_none(name):
    with pytest.raises(CommandError, match=f"“{name}” is not an encoding"):
        run("read_table", SAMPLES / "clean.csv", "--encoding", name)


GRIDS = {
    "commas": written('{},{},"{}"').encode(),
    "semicolons": written("{};{};{}").encode("cp1252"),
    "tabs": written("{}\t{}\t{}").encode("utf-16"),
    "lined up": written("{:<8}{:<8}{}").encode(),
    "Markdown": written("| **{}** | {} | {} |").replace("\n", "\n|-|-|-|\n", 1).encode(),
    "HTML": f"<table>{written('<tr><td>{}<td>{}<td>{}')}</table>".encode(),
    "xlsx": xlsx(Sheet1=CREW),
    "ods": ods(CREW),
}


@pytest.mark.parametrize("data", GRIDS.values(), ids=GRIDS)
def test_a_file_with_no_dice_in_it_gives_its_cells(data):
    [grid] = read_grids(data)
    assert [cells for cells in grid.rows if any(cells)] == CREW


def test_each_sheet_is_a_grid_with_its_name():
    grids = read_grids(xlsx(Ravens=CREW, Sheet2=CREW))
    assert [grid.name for grid in grids] == ["Ravens", ""]


@pytest.mark.parametrize(
    ("markdown", "words"),
    [
        ("***Very** thick* fog", "Very thick fog"),
        ("[Fog](https://example.org/a_(b)) ~~or~~ `rain_*`", "Fog or rain_*"),
        ("D6*10 Glory and D6*5 gold", "D6*10 Glory and D6*5 gold"),
        ("**Dead:**gone", "Dead:gone"),
        (r"\<b\> &amp; *<name>*<br>flees", "<b> & <name> flees"),
    ],
)
def test_markdown_becomes_its_words(markdown, words):
    assert from_markdown(markdown) == words


@pytest.mark.parametrize(
    ("html", "words"),
    [
        ('<a title="a > b">Fog</a><!-- <p>no -->', "Fog"),
        ("<p>Fog<p>Rain</p>Sun&nbsp;&amp; <b>s</b>now", "Fog Rain Sun & snow"),
        ("<name> flees if HP<MA", "<name> flees if HP<MA"),
    ],
)
def test_html_becomes_its_words(html, words):
    assert plain(html) == words


SKY = ["1-2 Fog", "3 Fog", "4-6 Sun"]
PAGES = {
    "spans": "<TABLE><caption>Sky</caption><TR><TH>d6<TH colspan=2>Result<TR><TD>1-2"
    "<TD rowspan=2 colspan=2>Fog<TR><TD>3<TR><TD>4-6<TD>Sun</TABLE>",
    "a whole page": "<!doctype html><title>1 x</title><script>'<tr><td>1<td>x'</script><nav><ol>"
    "<li>Home<li>Up</ol></nav><h1>Rules</h1><h2>Sky</h2><table><tr><td><table><thead><tr><th>D6"
    "<th>Result<tbody><tr><td>1-2<td><p>Fog<tr><td>3<td>Fog<tr><td>4&ndash;6<td>Sun</table>",
    "paragraphs": "<h3>Sky</h3><p>1-2 <b>Fog</b><br>3 Fog<p>4-6 Sun",
    "within Markdown": "# Sky\n\n<table>\n<tr><td>1-2<td>Fog\n<tr><td>3<td>Fog\n"
    "<tr><td>4-6<td>Sun\n</table>",
    "quoted, with no outer bars": "## Sky ##\n> D6 | Result\n> --- | ---\n> 1-2 | Fog\n> 3 | Fog\n"
    "> 4-6 | Sun",
    "a mistyped rule": "# Sky\n|D6|Result|\n|-|-|-|\n|1-2|Fog|\n|3|Fog|\n|4-6|Sun|",
}


@pytest.mark.parametrize("page", PAGES.values(), ids=PAGES)
def test_a_page_gives_its_table(page):
    draft = read(page)
    assert (draft.name, draft.dice, rows(draft), draft.warnings) == ("Sky", "D6", SKY, [])


def test_a_markdown_cell_beyond_the_header_is_kept():
    assert read("|D2|Result|\n|-|-|\n|1|Fog|Thick|\n|2|Sun|").rows[0].note == "Thick"


def test_an_html_list_beside_a_table_is_a_table_too():
    sea, sky = read_all(
        "<h2>Sea (d3)</h2><ol><li><p>Calm<li>2 *big* waves<li>Storm</ol>"
        "<h2>Sky</h2><table><tr><td>1-3<td>Fog<tr><td>4-6<td>Sun</table>"
    )
    assert (rows(sea), sky.name) == (["1 Calm", "2 2 *big* waves", "3 Storm"], "Sky")


def test_formatting_that_is_never_closed_is_not_multiplied():
    bold = "".join(f"<b id={n}>" for n in range(3000))
    assert plain(f"<p>{bold}{'<p>x' * 3000}") == " ".join("x" * 3000)
