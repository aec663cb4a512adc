import pytest

from tables.importing.limits import ReadError
from tests.table_files.files import ods, read, xlsx, zipped

MEGABYTE = 1024 * 1024


def numbered(count, line):
    return "\n".join(line.format(n) for n in range(1, count + 1))


def far_cell(reference):
    return f'<row><c r="A1"><v>1</v></c><c r="{reference}"><v>1</v></c></row>'


REFUSED = {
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
    "a PDF": (lambda: b"%PDF-1.7 \xff\x00", "Copy the table's text"),
    "an xls": (lambda: b"\xd0\xcf\x11\xe0\xa1\xb1", "Save it as xlsx"),
    "binary": (lambda: bytes(range(256)), "neither text nor a workbook"),
    "nothing": (lambda: b" \r\n", "empty"),
    "no rolls": (lambda: "Fog\nRain\nSun", "Each row needs a roll"),
    "weights for rolls": (lambda: "Weight,Result\n3,A\n1,B\n2,C", "Each row needs a roll"),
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
