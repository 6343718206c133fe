"""Rows as each kind of workbook."""

import io
import zipfile

import openpyxl
import xlwt

_OPEN_DOCUMENT = "urn:oasis:names:tc:opendocument:xmlns"


def zipped(parts):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w") as archive:
        for name, content in parts.items():
            archive.writestr(name, content)
    return file.getvalue()


def xlsx(rows):
    book, file = openpyxl.Workbook(), io.BytesIO()
    for row in rows:
        book.active.append(row)
    book.save(file)
    return file.getvalue()


def xls(rows, merged=()):
    """After a sheet that is only a cover."""
    book, file = xlwt.Workbook(), io.BytesIO()
    book.add_sheet("cover").write(0, 0, "Read me")
    sheet = book.add_sheet("data", cell_overwrite_ok=True)
    for cells in merged:
        sheet.merge(*cells)
    for line, row in enumerate(rows):
        for position, value in enumerate(row):
            if value is not None:
                sheet.write(line, position, value)
    book.save(file)
    return file.getvalue()


def ods(rows, across=1, down=1):
    """Each cell is repeated `across`, and each row `down`."""

    def cell(value):
        start = f'<table:table-cell table:number-columns-repeated="{across}"'
        if isinstance(value, str):
            return f'{start} office:value-type="string"><text:p>{value}</text:p></table:table-cell>'
        return (
            f"{start}/>" if value is None else f'{start} office:value-type="float" office:value="{value}"/>'
        )

    start = f'<table:table-row table:number-rows-repeated="{down}">'
    table = "".join(f"{start}{''.join(map(cell, row or [None]))}</table:table-row>" for row in rows)
    spaces = " ".join(f'xmlns:{name}="{_OPEN_DOCUMENT}:{name}:1.0"' for name in ("office", "table", "text"))
    content = (
        f'<office:document-content {spaces}><office:body><office:spreadsheet><table:table table:name="data">'
        f"{table}</table:table></office:spreadsheet></office:body></office:document-content>"
    )
    kind = "application/vnd.oasis.opendocument.spreadsheet"
    return zipped({"mimetype": kind, "META-INF/manifest.xml": "<manifest/>", "content.xml": content})
