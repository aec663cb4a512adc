import json
import unicodedata

import pytest

from tables.importing.limits import ReadError
from tests.table_files.files import ods, read, read_all, rows, with_parts, xlsx, zipped

MEGABYTE = 1024 * 1024


def numbered(count, line):
    return "\n".join(line.format(n) for n in range(1, count + 1))


def far_cell(reference):
    return f'<row><c r="A1"><v>1</v></c><c r="{reference}"><v>1</v></c></row>'


def side_by_side(tables, count=1000):
    return ",".join(["D1000,Result"] * tables) + "\n" + numbered(count, "{0},Fog," * tables)


def repeated_text(copies, length):
    """An ods of a few KB, in which one row with no roll is repeated."""
    return ods(
        [["1-6", "Fog"]],
        f'<table:table-row table:number-rows-repeated="{copies}"><table:table-cell/>'
        f'<table:table-cell office:value-type="string"><text:p>{"a" * length}</text:p>'
        "</table:table-cell></table:table-row>",
    )


def shared_text(copies, length, place="1"):
    """An xlsx in which every row has the second of two shared texts."""
    book = xlsx(S=f'<row><c t="s"><v>{place}</v></c></row>' * copies)
    texts = f"<sst><si><t>a</t></si><si><t>{'a' * length}</t></si></sst>"
    return with_parts(book, {"xl/sharedStrings.xml": texts})


def unreachable_rows(tables):
    beyond = [{"low": n, "high": n, "label": "Fog"} for n in range(2001, 3001)]
    return json.dumps([{"dice": "D1000", "rows": beyond}] * tables)


REFUSED = {
    "a long text in every cell": (lambda: repeated_text(9000, 19_000), "limit of 5 MB"),
    "a shared text in every cell": (lambda: shared_text(9000, 19_000), "limit of 5 MB"),
    "a shared text by an odd number": (lambda: shared_text(9000, 19_000, "+01"), "limit of 5 MB"),
    "nested HTML": (lambda: "<div>\n" * 30_000, "too much HTML"),
    "HTML attributes": (lambda: "<table " + "a\n" * 30_000 + ">", "too much HTML"),
    "HTML tags": (lambda: "<table><tr>" + "<td>" * 200_000, "limit of 200,000 HTML tags"),
    "HTML in cells": (lambda: numbered(9, "{}," + "<div>" * 9000), "limit of 150,000 Markdown or"),
    "HTML in JSON": (
        lambda: json.dumps({"results": [{"range": [1, 6], "text": "<div>" * 9000}] * 9}),
        "limit of 150,000 Markdown or HTML marks",
    ),
    "HTML spans": (lambda: "<table><tr><td colspan=999>1<td>Fog", "limit of 200 columns"),
    "Markdown marks": (lambda: numbered(9, "{} a" + "\\*" * 20_000), "limit of 150,000 Markdown"),
    "Markdown cells": (lambda: "|a" * 99 + "\n" + "|-" * 99 + "\n|1" * 600, "50,000 cells"),
    "a workbook's text": (lambda: repeated_text(9000, 1000), "more text than the limit of 5 MB"),
    "a workbook's markup": (
        lambda: xlsx(S='<x a="" b="" c="" d=""/>' * 160_001),
        "limit of 800,000 XML items",
    ),
    "filled cells": (lambda: side_by_side(100), "limit of 50,000 filled cells"),
    "filled cells over two sheets": (
        lambda: xlsx(A=[["a"] * 26] * 1000, B=[["a"] * 26] * 1000),
        "limit of 50,000 filled cells",
    ),
    "lists of rolls": (
        lambda: numbered(9000, "1,3,5,7,9,11;Fog"),
        "limit of 50,000 filled cells",
    ),
    "tables over many footers": (
        lambda: side_by_side(100, 2) + "\nFooter" * 9000,
        "limit of 200,000 cells",
    ),
    "rows in all": (lambda: side_by_side(21), "limit of 20,000"),
    "JSON rows in all": (lambda: unreachable_rows(21), "limit of 20,000"),
    "JSON keys": (lambda: json.dumps(dict.fromkeys(range(10_001))), "limit of 10,000"),
    "a big file": (lambda: b"a" * (5 * MEGABYTE + 1), "limit of 5 MB"),
    "CSV rows": (lambda: numbered(1001, "{},Fog"), "limit of 1,000"),
    "typed rows": (lambda: numbered(1001, "{} Fog"), "limit of 1,000"),
    "Foundry rows": (lambda: f'{{"results": [{"{}," * 1000}{{}}]}}', "limit of 1,000"),
    "lines": (lambda: numbered(200_000, "{},Fog"), "at most 1,000 rows"),
    "a long line": (lambda: "1," + "<script " * 100_000, "limit of 50,000 characters"),
    "columns": (lambda: "1-6" + ",a" * 300, "limit of 200 columns"),
    "tables": (lambda: "D2,Result\n1,a\n2,b\n" * 101, "limit of 100"),
    "unpacked size": (lambda: zipped({"a.xml": b" " * 26 * MEGABYTE}), "limit of 25 MB"),
    "a tall sheet": (lambda: xlsx(S=far_cell("A1048576")), "limit of 10,000 lines"),
    "a wide sheet": (lambda: xlsx(S=far_cell("XFD1")), "limit of 200 columns"),
    "a sheet's area": (lambda: xlsx(S=far_cell("CZ9000")), "limit of 200,000 cells"),
    "repeated cells": (
        lambda: ods(
            [],
            '<table:table-row table:number-rows-repeated="1000000"><table:table-cell '
            'office:value-type="float" office:value="1"/></table:table-row>',
        ),
        "limit of 10,000 lines",
    ),
    "a zip of something else": (lambda: zipped({"a.txt": "1-6,Fog"}), "not an xlsx or ods"),
    "a cut workbook": (lambda: xlsx(S=[[1, "Fog"]])[:-40], "damaged"),
    "a PDF": (lambda: b"%PDF-1.7 \xff\x00", "Copy the text"),
    "an xls": (lambda: b"\xd0\xcf\x11\xe0\xa1\xb1", "Save it as xlsx"),
    "binary": (lambda: bytes(range(256)), "neither text nor a workbook"),
    "nothing": (lambda: b" \r\n", "empty"),
    "no rolls": (lambda: "Fog\nRain\nSun", "Each row needs a roll"),
    "weights that fit no die": (lambda: "Weight,Result\n3000,A\n1,B", "add up to between 1 and"),
    "an open quotation": (lambda: 'D6,Result\n1-2,Fog\n3-4,"Rain\n5-6,Sun', "not closed"),
}


@pytest.mark.parametrize(("make", "reason"), REFUSED.values(), ids=REFUSED)
def test_a_file_that_cannot_be_taken_is_refused_with_the_limit_or_cause(make, reason):
    with pytest.raises(ReadError, match=reason):
        read(make())


@pytest.mark.parametrize("line", ["{},Fog", "{} Fog"])
def test_a_table_of_a_thousand_rows_is_taken(line):
    draft = read(numbered(1000, line))
    assert (draft.dice, len(draft.rows), draft.problems) == ("D1000", 1000, [])


def test_twenty_thousand_rows_are_taken_side_by_side():
    drafts = read_all(side_by_side(20))
    assert [(draft.dice, len(draft.rows)) for draft in drafts] == [("D1000", 1000)] * 20


def test_rows_that_only_a_modifier_reaches_are_named():
    draft = read("D66,Result\n10 or less,Ice\n11-66,Fog\n67 or more,Sun")
    assert draft.findings.remarks == ["On a D66, only a modifier reaches 10 or less, 67 or more."]


def test_a_label_of_endless_accents_is_cut_and_its_letters_are_still_composed():
    label = unicodedata.normalize("NFD", "Åsa x") + "\u0301\u0316" * 100_000
    draft = read(json.dumps({"rows": [{"low": 1, "high": 6, "label": label}]}))
    assert (draft.rows[0].label, len(draft.rows[0].note)) == ("Åsa", 1000)


def test_empty_cells_do_not_count_as_filled():
    markdown = "|-|-|\n" + numbered(6, "|{}|Fog" + "|" * 49_000)
    html = numbered(6, "<tr><td>{}</td><td>Fog</td>" + "<td></td>" * 10_000 + "</tr>")
    assert rows(read(markdown)) == rows(read(html)) == [f"{n} Fog" for n in range(1, 7)]


@pytest.mark.parametrize(
    ("start", "line"), [("1-3,Sun\n4-6,fog", ",fog"), ("1-3 Sun\n4-6 fog", "fog")]
)
def test_thousands_of_lines_with_no_roll_join_the_row_above(start, line):
    last = read(start + f"\n{line}" * 9000).rows[-1]
    assert (last.roll, last.label, last.note) == ("4-6", "fog " * 124 + "fog", "fog " * 249 + "fog")


def test_a_header_over_every_row_still_gives_one_table():
    draft = read(numbered(1000, "D1000,Result\n{},Fog"))
    assert (len(draft.rows), draft.problems) == (1000, [])


def test_a_note_repeats_only_the_start_of_a_long_heading():
    draft = read(f"D6,Result,{'h' * 1500}\n1-3,Fog,Thick\n4-6,Sun,Hot")
    assert draft.rows[1].note == f"{'h' * 200}: Hot"


def test_a_quoted_markdown_heading_keeps_its_quotation_marks():
    assert read('# "Weather"\n|D6|Result|\n|-|-|\n|1-6|Fog|').name == '"Weather"'
