import datetime
import io
import zipfile

import openpyxl
import pytest

from engine.reading import Cause, ReadOptions, UnreadableTable, read_table
from engine.reading.workbook import sheet_names
from tests.engine.reading.workbooks import ods, xls, xlsx, zipped


def workbook(**sheets):
    book, out = openpyxl.Workbook(), io.BytesIO()
    book.remove(book.active)
    for name, cells in sheets.items():
        sheet = book.create_sheet(name)
        for row in cells:
            sheet.append(row)
    book.save(out)
    return out.getvalue()


def cause(content, **options):
    with pytest.raises(UnreadableTable) as refusal:
        read_table(content, ReadOptions(**options))
    return refusal.value.reason.kind


def test_the_first_sheet_with_a_table_is_read_unless_another_is_chosen():
    content = workbook(cover=[["Read me"]], first=[["a", "b"], [1, 2]], second=[["c", "d"], [3, 4]])
    assert read_table(content).dialect.sheet == "first"
    assert list(read_table(content, ReadOptions(sheet="second")).frame.columns) == ["c", "d"]
    assert sheet_names(content) == ("cover", "first", "second")
    assert cause(content, sheet="third") is Cause.NO_SUCH_SHEET


@pytest.mark.parametrize("decimal", [None, ".", ","])
def test_cells_keep_their_values_under_a_title_and_beside_an_empty_column(decimal):
    rows = [
        [None, "My survey"],
        [],
        [None, "when", "size", "ok"],
        [None, datetime.datetime(2024, 1, 5), 1.234, True],
        [None, datetime.datetime(2024, 1, 6), 2.567, False],
        [None, datetime.datetime(2024, 1, 7), "#DIV/0!"],
    ]
    table = read_table(workbook(data=rows), ReadOptions(decimal=decimal))
    assert table.frame.iloc[0].tolist() == ["2024-01-05", 1.234, "TRUE"]
    assert [(column.identifier, column.missing) for column in table.columns] == [
        (True, 0),
        (False, 1),
        (False, 1),
    ]


def test_workbooks_that_cannot_be_read():
    assert cause(workbook(blank=[])) is Cause.EMPTY
    assert cause(workbook(wide=[["a", "b"], {"XFD": 1}])) is Cause.TOO_MANY_COLUMNS
    assert cause(workbook(data=[["a", "b"], [1, 2]])[:500]) is Cause.BROKEN_WORKBOOK
    assert cause(b"\xd0\xcf\x11\xe0" + bytes(100)) is Cause.BROKEN_WORKBOOK
    assert sheet_names(b"a,b\n1,2") == ()


def test_a_workbook_that_unpacks_too_far_is_refused_unopened():
    out = io.BytesIO()
    with zipfile.ZipFile(out, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        archive.writestr("xl/worksheets/sheet1.xml", bytes(101 * 2**20))
    assert cause(out.getvalue()) is Cause.WORKBOOK_TOO_LARGE


def test_lines_of_a_csv_file_pasted_into_one_column_are_cut_apart():
    table = read_table(workbook(data=[["x,y"], ["1.5,a"], ["2,b"]]))
    assert table.frame.to_dict("list") == {"x": [1.5, 2], "y": ["a", "b"]}


@pytest.mark.parametrize("kind", [xls, ods])
def test_xls_and_ods_are_read_as_xlsx_is(kind):
    rows = [
        [],
        [None, "My survey"],
        [],
        [None, "año", "y"],
        [None, 1.234, "sí"],
        [None, None, "no"],
        [None, 7, "no"],
    ]
    table, expected = read_table(kind(rows)), read_table(xlsx(rows))
    assert table.frame.equals(expected.frame) and table.notes[0] == expected.notes[0]
    assert table.dialect.sheet == sheet_names(kind(rows))[-1] == "data"


def test_a_merged_cell_of_an_xls_workbook_fills_its_rows():
    table = read_table(
        xls([[None, "x", "y"], [None, "dry", 1], [None, None, 2], [None, "wet", 3]], [(1, 2, 1, 1)])
    )
    assert table.frame["x"].tolist() == ["dry", "dry", "wet"]


@pytest.mark.parametrize(
    ("content", "kind"),
    [
        (b"%PDF-1.7\n1 0 obj", "PDF"),
        (b"{\\rtf1 a,b}", "RTF"),
        (zipped({"word/document.xml": ""}), "Word"),
        (b"\xd0\xcf\x11\xe0" + "WordDocument\0".encode("utf_16_le"), "Word"),
        (zipped({"mimetype": "application/vnd.oasis.opendocument.text", "content.xml": ""}), "OpenDocument"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_document_is_named_for_what_it_is(content, kind):
    with pytest.raises(UnreadableTable) as refusal:
        read_table(content)
    assert (refusal.value.reason.kind, refusal.value.reason.texts) == (Cause.DOCUMENT, (kind,))
