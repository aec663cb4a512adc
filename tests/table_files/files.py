"""The sample files, small workbooks built by hand, and short ways to say what was read."""

import io
import zipfile
from datetime import date
from pathlib import Path
from xml.sax.saxutils import escape

from tables.importing.reader import read_tables

SAMPLES = Path(__file__).parent / "samples"
WEATHER = ["2-4 Thick fog", "5-6 Sleet", "7 Calm", "8-9 Gale", "10-12 Clear skies"]
WEATHER_CELLS = [row.split(" ", 1) for row in WEATHER]

_OOXML = "http://schemas.openxmlformats.org"
_ODS_TYPE = "application/vnd.oasis.opendocument.spreadsheet"


def read_all(content, **options):
    return read_tables(content.encode() if isinstance(content, str) else content, **options)


def read(content, **options):
    [draft] = read_all(content, **options)
    return draft


def rows(draft):
    return [f"{row.roll} {row.label}" for row in draft.rows]


def zipped(parts):
    out = io.BytesIO()
    with zipfile.ZipFile(out, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in parts.items():
            archive.writestr(name, content)
    return out.getvalue()


def with_parts(workbook, parts):
    with zipfile.ZipFile(io.BytesIO(workbook)) as archive:
        return zipped({name: archive.read(name) for name in archive.namelist()} | parts)


def xlsx(**sheets):
    """Each sheet is a list of rows, or the XML of its rows."""
    numbers = range(1, len(sheets) + 1)
    listed = "".join(
        f'<sheet name="{name}" sheetId="{n}" r:id="r{n}"/>' for n, name in enumerate(sheets, 1)
    )
    kinds = f"{_OOXML}/officeDocument/2006/relationships"
    links = "".join(
        f'<Relationship Id="r{n}" Type="{kinds}/worksheet" Target="worksheets/sheet{n}.xml"/>'
        for n in numbers
    )
    parts = {
        "_rels/.rels": f'<Relationships><Relationship Id="r" Type="{kinds}/officeDocument" '
        'Target="xl/workbook.xml"/></Relationships>',
        "xl/workbook.xml": f'<workbook xmlns:r="{kinds}"><sheets>{listed}</sheets></workbook>',
        "xl/_rels/workbook.xml.rels": f"<Relationships>{links}</Relationships>",
        "xl/styles.xml": '<styleSheet><cellXfs><xf numFmtId="0"/><xf numFmtId="16"/></cellXfs>'
        "</styleSheet>",
    }
    for n, grid in enumerate(sheets.values(), 1):
        body = grid if isinstance(grid, str) else "".join(map(_xlsx_row, grid))
        parts[f"xl/worksheets/sheet{n}.xml"] = (
            f"<worksheet><sheetData>{body}</sheetData></worksheet>"
        )
    return zipped(parts)


def _xlsx_row(values):
    def cell(value):
        if isinstance(value, date):
            return f'<c s="1"><v>{(value - date(1899, 12, 30)).days}</v></c>'
        if isinstance(value, str):
            return f'<c t="inlineStr"><is><t>{escape(value)}</t></is></c>'
        return f"<c><v>{value}</v></c>"

    return f"<row>{''.join(map(cell, values))}</row>"


def ods(grid, more_xml=""):
    def cell(value):
        if isinstance(value, date):
            return f'<table:table-cell office:value-type="date" office:date-value="{value}"/>'
        words = f"<text:p>{escape(value)}</text:p>"
        return f'<table:table-cell office:value-type="string">{words}</table:table-cell>'

    body = "".join(f"<table:table-row>{''.join(map(cell, row))}</table:table-row>" for row in grid)
    spaces = " ".join(
        f'xmlns:{name}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"'
        for name in ("office", "table", "text")
    )
    content = (
        f"<office:document-content {spaces}><office:body><office:spreadsheet>"
        f'<table:table table:name="Sheet1">{body}{more_xml}</table:table>'
        "</office:spreadsheet></office:body></office:document-content>"
    )
    manifest = "<manifest/>"
    return zipped(
        {"mimetype": _ODS_TYPE, "META-INF/manifest.xml": manifest, "content.xml": content}
    )
