"""Small workbooks, written as Excel and LibreOffice write them."""

import io
import zipfile
from datetime import date
from xml.sax.saxutils import escape

MAIN = 'xmlns="http://schemas.openxmlformats.org/spreadsheetml/2006/main"'
RELATIONS = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
PACKAGE = 'xmlns="http://schemas.openxmlformats.org/package/2006/relationships"'


def packed(parts):
    out = io.BytesIO()
    with zipfile.ZipFile(out, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, text in parts.items():
            archive.writestr(name, text, zipfile.ZIP_STORED if name == "mimetype" else None)
    return out.getvalue()


def xlsx(sheets, more=""):
    """`sheets` maps names to rows. `more` is XML for the end of each sheet."""
    shared = {}

    def cell(place, value):
        if isinstance(value, bytes):  # the cell's own XML
            return value.decode()
        if isinstance(value, str):
            return f'<c r="{place}" t="s"><v>{shared.setdefault(value, len(shared))}</v></c>'
        if isinstance(value, date):
            return f'<c r="{place}" s="1"><v>{(value - date(1899, 12, 30)).days}</v></c>'
        kind = ' t="b"' if isinstance(value, bool) else ""
        return "" if value is None else f'<c r="{place}"{kind}><v>{value + 0}</v></c>'

    parts, listed, links = {}, "", ""
    for n, (name, rows) in enumerate(sheets.items(), 1):
        data = ""
        for r, row in enumerate(rows, 1):
            cells = "".join(cell(f"{chr(65 + c)}{r}", value) for c, value in enumerate(row))
            data += f'<row r="{r}">{cells}</row>'
        parts[f"xl/worksheets/sheet{n}.xml"] = (
            f"<worksheet {MAIN}><sheetData>{data}{more}</sheetData></worksheet>"
        )
        listed += f'<sheet name="{name}" sheetId="{n}" r:id="rId{n}"/>'
        links += (
            f'<Relationship Id="rId{n}" Type="{RELATIONS}/worksheet" '
            f'Target="worksheets/sheet{n}.xml"/>'
        )
    texts = "".join(f"<si><t>{escape(text)}</t></si>" for text in shared)
    return packed(
        {
            "_rels/.rels": f'<Relationships {PACKAGE}><Relationship Id="rId1" '
            f'Type="{RELATIONS}/officeDocument" Target="xl/workbook.xml"/></Relationships>',
            "xl/workbook.xml": f'<workbook {MAIN} xmlns:r="{RELATIONS}">'
            f"<sheets>{listed}</sheets></workbook>",
            "xl/_rels/workbook.xml.rels": f"<Relationships {PACKAGE}>{links}</Relationships>",
            "xl/styles.xml": f'<styleSheet {MAIN}><cellXfs><xf numFmtId="0"/><xf numFmtId="16"/>'
            "</cellXfs></styleSheet>",
            **parts,
            "xl/sharedStrings.xml": f"<sst {MAIN}>{texts}</sst>",
        }
    )


def ods_cell(value, across=1):
    start = f'<table:table-cell table:number-columns-repeated="{across}"'
    if value is None:
        return f"{start}/>"
    if isinstance(value, str):
        return f'{start} office:value-type="string"><text:p>{escape(value)}</text:p></table:table-cell>'  # noqa: E501
    if isinstance(value, bool):
        return f'{start} office:value-type="boolean" office:boolean-value="{str(value).lower()}"/>'
    if isinstance(value, date):
        return f'{start} office:value-type="date" office:date-value="{value}"/>'
    return f'{start} office:value-type="float" office:value="{value}"/>'


def ods_row(cells, down=1):
    return f'<table:table-row table:number-rows-repeated="{down}">{cells}</table:table-row>'


def ods(sheets, more=""):
    tables = ""
    for name, rows in sheets.items():
        data = "".join(ods_row("".join(map(ods_cell, row or [None]))) for row in rows)
        # LibreOffice writes out the empty rest of a formatted sheet.
        rest = ods_row(ods_cell(None, 16_384), 1_000_000)
        tables += f'<table:table table:name="{name}">{data}{more}{rest}</table:table>'
    spaces = " ".join(
        f'xmlns:{name}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"'
        for name in ("office", "table", "text")
    )
    return packed(
        {
            "mimetype": "application/vnd.oasis.opendocument.spreadsheet",
            "META-INF/manifest.xml": "<manifest/>",
            "content.xml": f"<office:document-content {spaces}><office:body><office:spreadsheet>"
            f"{tables}</office:spreadsheet></office:body></office:document-content>",
        }
    )
