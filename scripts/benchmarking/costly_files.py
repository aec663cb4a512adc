"""Files that are made to cost as much as the limits allow, by the page that takes them."""

import hashlib
import io
import json
import zipfile
from collections.abc import Callable, Iterable, Sequence
from typing import Any

Files = dict[str, Callable[[], str | bytes]]
Json = dict[str, Any]

_KINDS = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"


def workbook(rows: Iterable[str], strings: Sequence[str] = ()) -> bytes:
    """An xlsx of one sheet, from the XML of each row's cells, and its shared strings."""
    sheet = "".join(f"<row>{cells}</row>" for cells in rows)
    shared = "".join(f"<si><t>{text}</t></si>" for text in strings)
    link = '<Relationships><Relationship Id="r" Type="{}/{}" Target="{}"/></Relationships>'
    parts = {
        "_rels/.rels": link.format(_KINDS, "officeDocument", "xl/workbook.xml"),
        "xl/workbook.xml": f'<workbook xmlns:r="{_KINDS}"><sheets>'
        '<sheet name="S" sheetId="1" r:id="r"/></sheets></workbook>',
        "xl/_rels/workbook.xml.rels": link.format(_KINDS, "worksheet", "worksheets/s.xml"),
        "xl/worksheets/s.xml": f"<worksheet><sheetData>{sheet}</sheetData></worksheet>",
        "xl/sharedStrings.xml": f"<sst>{shared}</sst>",
    }
    out = io.BytesIO()
    with zipfile.ZipFile(out, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in parts.items():
            archive.writestr(name, content)
    return out.getvalue()


def one_string_in_every_row(rows: int, text: str) -> bytes:
    shared = '<c t="s"><v>0</v></c>'
    return workbook([f"<c><v>1</v></c>{shared}", *[f"<c/>{shared}"] * rows], [text])


def full_workbook() -> bytes:
    """Ten tables of 1,000 rows and five columns, with every string its own."""
    rows = []
    for place in range(10_000):
        words = "".join(f'<c t="s"><v>{4 * place + n}</v></c>' for n in range(4))
        rows.append(f"<c><v>{place % 1000 + 1}</v></c>{words}")
    rows[999::1000] = [""] * 10
    return workbook(rows, [f"Result {number}" for number in range(40_000)])


def lines(pattern: str, count: int = 1000) -> str:
    """Each line has its number in place of `{n}`."""
    return "".join(pattern.replace("{n}", str(n)) + "\n" for n in range(1, count + 1))


def side_by_side(tables: int, rows: int = 1000) -> str:
    return lines(",".join(["D1000,Result"] * tables), 1) + lines(
        ",".join(["{n},Fog"] * tables), rows
    )


def compact(value: object) -> str:
    return json.dumps(value, separators=(",", ":"))


def row(low: int | None, high: int | None, effects: Sequence[object] = ()) -> Json:
    fields = {"low": low, "high": high, "label": "x", "source": "house"}
    return fields | {"effects": effects} if effects else fields


def table(number: int, dice: str, rows: Sequence[object]) -> Json:
    return {"slug": f"t{number}", "name": "T", "dice": dice, "source": "house", "rows": rows}


def pack(tables: Iterable[Json]) -> str:
    return compact({"format": 1, "game": "ragnarok", "tables": list(tables)})


def unreachable_rows(tables: int) -> str:
    rows = [{"low": n, "high": n, "label": "x"} for n in range(2001, 3001)]
    return compact([{"name": "T", "dice": "D1000", "rows": rows}] * tables)


def chained(tables: int) -> str:
    """Each table's one reachable row rolls on the next."""
    beyond = [row(n, n) for n in range(1001, 2000)]
    chain = []
    for number in range(tables):
        link = [{"kind": "roll_on", "table": f"t{number + 1}"}] if number + 1 < tables else []
        chain.append(table(number, "D1000", [row(1, 1000, link), *beyond]))
    return pack(chain)


def rows_of_effects(tables: int, effect: Json) -> str:
    rows = [row(n, n, [effect] * 10) for n in range(1, 1001)]
    return pack(table(number, "D1000", rows) for number in range(tables))


def many_definitions() -> str:
    rulings = [{"slug": f"x{n}", "name": "X", "source": "house"} for n in range(2000)]
    return compact({"format": 1, "game": "ragnarok", "definitions": {"ruling": rulings}})


def zeros_for_effects() -> str:
    return pack([table(1, "D6", [row(1, 6, [0] * 2_400_000)])])


def unknown_keys() -> str:
    return pack([table(1, "D6", [row(1, 6)]) | {f"{n:x}": 0 for n in range(450_000)}])


def sealed(kind: str, **content: object) -> str:
    """With the checksum that lets it past the envelope."""
    values = json.dumps(json.loads(json.dumps(content), parse_int=float), sort_keys=True)
    checksum = hashlib.sha256(values.encode()).hexdigest()
    return compact({"kind": kind, "format": 1, "checksum": checksum, **content})


_EVERY_EFFECT = "".join(f"-{n} MA, +{n} DF, {n} Glory, {n} Rations, dead. " for n in range(1, 10))

TABLE_FILES: Files = {
    "An ordinary table": lambda: lines("{n},Fog", 6),
    "Workbook: 9,000 rows share a 19 KB string": lambda: one_string_in_every_row(
        9000, "fog " * 4750
    ),
    "Workbook: 9,000 rows share an 11 KB string": lambda: one_string_in_every_row(
        9000, "fog " * 2750
    ),
    "Workbook: 50,000 filled cells": full_workbook,
    "Workbook: a million empty cells": lambda: workbook(["<c/>" * 200] * 5000),
    "Workbook: 20 million line breaks": lambda: workbook(["\n" * 20_000_000]),
    "A label with 200,000 combining accents": lambda: compact(
        {"rows": [{"low": 1, "high": 6, "label": "a" + "\u0301\u0316" * 100_000}]}
    ),
    "CSV: 5 MB of combining accents": lambda: lines("{n},a" + "\u0301\u0316" * 24_000, 50),
    "Markdown: 100 lines of 49,000 bars": lambda: "|-|-|\n" + lines("|{n}|a" + "|" * 49_000, 100),
    "Markdown: 5 MB of escapes": lambda: "|-|-|\n" + lines("|{n}|" + "\\*" * 24_000, 100),
    "CSV: 5 MB of angle brackets": lambda: lines("{n},&" + "<" * 49_000, 100),
    "CSV: 100 D1000 tables side by side": lambda: side_by_side(100),
    "CSV: 20 D1000 tables side by side": lambda: side_by_side(20),
    "CSV: 100 tables side by side over 9,000 footers": lambda: (
        side_by_side(100, 2) + lines("x", 9000)
    ),
    "CSV: 9,000 lines with no roll": lambda: "1,a\n2,b\n" + lines("," + "fog " * 130, 9000),
    "CSV: a header over every row": lambda: lines("D1000,Result\n{n},Fog") * 5,
    "CSV: 40 long headings over 1,000 rows": lambda: (
        "D1000" + f",{'h' * 1200}" * 40 + "\n" + lines("{n}" + ",a" * 40)
    ),
    "CSV: 49,000 cells that are nearly rolls": lambda: lines(
        "{n};a" + "".join(f";{'1,' * 30}{{n}} x{column}" for column in range(47))
    ),
    "CSV: 2 million empty cells": lambda: lines("{n},Fog" + "," * 198) * 10,
    "CSV: 5 MB in an old encoding": lambda: b"1,a\n" + (b"\xe5 " * 20_000 + b"\n") * 125,
    "HTML: 500,000 empty cells": lambda: lines(
        "<tr><td>{n}</td><td>a</td>" + "<td></td>" * 500 + "</tr>"
    ),
    "HTML: 49,000 filled cells": lambda: lines("<tr><td>{n}<td>a" + "<td>b" * 47),
    "HTML: 19,000 nested blocks": lambda: "<div>" * 19_000 + "1-6 Fog",
    "HTML: 20,000 cells with tags, in a CSV": lambda: lines("{n}" + ",<b>a</b>" * 20),
    "Markdown: 49,000 filled cells": lambda: (
        "|a" * 49 + "\n" + "|-" * 49 + "\n" + lines("|{n}" + "|a" * 48)
    ),
    "Markdown: 140,000 open brackets": lambda: "|-|-|\n" + lines("|{n}|" + "[" * 140),
    "Text: a result wrapped over 9,000 lines": lambda: "1 a\n2 b\n" + lines("fog " * 130, 9000),
    "Text: 10,000 lines full of numbers": lambda: "".join(
        f"{n} a{' 1' * 230} {n + 1000} b{n}\n" for n in list(range(1, 1001)) * 10
    ),
    "JSON: 100 tables of 1,000 unreachable rows": lambda: unreachable_rows(100),
    "JSON: 20 tables of 1,000 unreachable rows": lambda: unreachable_rows(20),
    "JSON: 1.7 million empty objects": lambda: compact([{}] * 1_700_000),
    "JSON: `effects` of 2.4 million zeros": zeros_for_effects,
    "JSON: 450,000 unknown keys": unknown_keys,
    "Preview: 1,000 rows that repeat `-1 MA`": lambda: lines("{n}\t" + "-1 MA " * 250),
    "Preview: 1,000 rows that name 45 effects": lambda: lines(
        "{n}\t{n} Glory " + _EVERY_EFFECT * 3
    ),
    "Preview: 1,000 rows of ten effects": lambda: rows_of_effects(1, {"kind": "die"}),
}

PACKS: Files = {
    "Pack: `effects` of 2.4 million zeros": zeros_for_effects,
    "Pack: 450,000 unknown keys": unknown_keys,
    "Pack: 200 tables on `10D100+n`": lambda: pack(
        table(n, f"10D100+{n}", [row(None, None)]) for n in range(200)
    ),
    "Pack: 60 chained tables with unreachable rows": lambda: chained(60),
    "Pack: 10,000 overlapping rows": lambda: pack(
        table(n, "D6", [row(-9999, 9999)] * 1000) for n in range(10)
    ),
    "Pack: 130,000 links to no table": lambda: rows_of_effects(
        13, {"kind": "roll_on", "table": "x"}
    ),
    "Pack: 240,000 effects": lambda: rows_of_effects(24, {"kind": "die"}),
}

SAVED_PACKS: Files = {
    "Saving 200 tables on `10D100+n`": PACKS["Pack: 200 tables on `10D100+n`"],
    "Saving 60 chained tables": PACKS["Pack: 60 chained tables with unreachable rows"],
    "Saving 2,000 definitions": many_definitions,
    "Saving 2,000 removals": lambda: compact(
        {
            "format": 1,
            "game": "ragnarok",
            "removed": [{"kind": "item", "slug": f"x{n}"} for n in range(2000)],
        }
    ),
}

CAMPAIGN_FILES: Files = {
    "Campaign: 100,000 empty actions": lambda: sealed("campaign", actions=[{}] * 100_000),
    "Campaign: 60 MB of empty actions": lambda: (
        '{"kind":"campaign","format":1,"actions":[' + "{}," * 20_000_000 + "{}]}"
    ),
    "Campaign: 12 MB of actions that are nearly empty": lambda: sealed(
        "campaign", actions=[{"summary": "x"}] * 750_000
    ),
    "Campaign: 300,000 rows with bad keys": lambda: sealed(
        "campaign", rows={"campaigns.band": dict.fromkeys(map(str, range(300_000)), 0)}
    ),
}

BAND_FILES: Files = {
    "Band: 90,000 rows with bad keys": lambda: sealed(
        "band", rows={"clans.warrior": dict.fromkeys(map(str, range(90_000)), 0)}
    ),
}

BY_PAGE = {
    "import_table": TABLE_FILES,
    "import_pack": PACKS,
    "save_pack": SAVED_PACKS,
    "import_campaign": CAMPAIGN_FILES,
    "import_band": BAND_FILES,
}
