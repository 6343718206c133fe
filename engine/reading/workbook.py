"""Workbooks. A sheet is streamed row by row, so that a small file cannot unpack into a huge table."""

import contextlib
import datetime
import io
import zipfile
from collections.abc import Iterator, Sequence

from engine.costs import before_reading
from engine.reading.books import Book, CalamineBook, ExcelBook, SheetRows
from engine.reading.limits import (
    MAX_BYTES,
    MAX_COLUMNS,
    MAX_LINES,
    MAX_ROWS,
    MAX_UNPACKED_BYTES,
    MEGABYTE,
)
from engine.reading.notes import Cause, Note, UnreadableTable
from engine.reading.records import Records, check_with_margins, collect
from engine.reading.sheet_extras import SheetExtras
from engine.reading.table import Dialect, ReadOptions

_ZIP, _COMPOUND_FILE = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
# Documents that are no workbook, by their first bytes or by the name of one of their parts.
_DOCUMENTS = {b"%PDF-": "PDF", b"{\\rtf": "RTF"}
_PARTS = {
    "word/document.xml": "Word",
    "ppt/presentation.xml": "PowerPoint",
    "Index/Document.iwa": "Numbers/Pages",
}
_OLD_PARTS = {"WordDocument": "Word", "PowerPoint Document": "PowerPoint"}


def is_workbook(content: bytes) -> bool:
    """Raises UnreadableTable for a document of another kind."""
    for signature, kind in _DOCUMENTS.items():
        if content.startswith(signature):
            raise _document(kind)
    return content.startswith((_ZIP, _COMPOUND_FILE))


def open_sheet(content: bytes, options: ReadOptions) -> tuple[Dialect, Records, list[Note]]:
    """The named sheet, or else the first that holds a table."""
    with _workbook(content) as book:
        name = _chosen(book, options.sheet)
        extras = book.extras(name)
        records = collect(
            _rows(book.rows(name), options.decimal or ".", extras, book.cell_seconds), extras.n_rows
        )
        return Dialect(sheet=name, sheets=tuple(book.visible)), records, extras.notes


def sheet_names(content: bytes) -> tuple[str, ...]:
    """Empty unless the file is a workbook that opens."""
    with contextlib.suppress(UnreadableTable), _workbook(content) as book:
        return tuple(book.visible)
    return ()


@contextlib.contextmanager
def _workbook(content: bytes) -> Iterator[Book]:
    try:
        yield _old_book(content) if content.startswith(_COMPOUND_FILE) else _zipped_book(content)
    except UnreadableTable:
        raise
    except Exception as error:  # damage surfaces as almost any error of zipfile, zlib, expat or openpyxl
        raise UnreadableTable(Note(Cause.BROKEN_WORKBOOK)) from error


def _old_book(content: bytes) -> Book:
    for part, kind in _OLD_PARTS.items():
        if f"{part}\0".encode("utf_16_le") in content:
            raise _document(kind)
    return CalamineBook(content)


def _zipped_book(content: bytes) -> Book:
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        parts = set(archive.namelist())
        for part in parts.intersection(_PARTS):
            raise _document(_PARTS[part])
        if sum(part.file_size for part in archive.infolist()) > MAX_UNPACKED_BYTES:
            raise UnreadableTable(Note(Cause.WORKBOOK_TOO_LARGE, expected=MAX_UNPACKED_BYTES // MEGABYTE))
        if "mimetype" in parts and archive.read("mimetype").endswith((b".text", b".presentation")):
            raise _document("OpenDocument")
    return CalamineBook(content) if parts & {"content.xml", "xl/workbook.bin"} else ExcelBook(content)


def _document(kind: str) -> UnreadableTable:
    return UnreadableTable(Note(Cause.DOCUMENT, texts=(kind,)))


def _chosen(book: Book, name: str | None) -> str:
    if name is None:
        visible_first = sorted(book.visible, key=lambda title: not book.visible[title])
        return next((title for title in visible_first if _holds_table(book.head(title))), visible_first[0])
    if name not in book.visible:
        raise UnreadableTable(Note(Cause.NO_SUCH_SHEET, texts=(name,)))
    return name


def _holds_table(head: SheetRows) -> bool:
    """A cover or a sheet of notes has hardly any row with two cells."""
    return sum(_n_filled(values) > 1 for values in head) > 1


def _n_filled(values: Sequence[object]) -> int:
    return sum(value not in (None, "") for value in values)


def _rows(
    sheet: SheetRows, decimal: str, extras: SheetExtras, cell_seconds: float
) -> Iterator[tuple[int, list[str]]]:
    """Rows as text, for as long as they would fit in a text file of the largest size."""
    characters = widest = 0
    for line, values in enumerate(sheet, 1):
        cells = extras.complete(line, [_as_text(value, decimal) for value in values])
        characters += sum(map(len, cells)) + len(cells)
        if any(cells[MAX_COLUMNS:]):
            raise UnreadableTable(Note(Cause.TOO_MANY_COLUMNS, line=line, expected=MAX_COLUMNS))
        if any(cells[widest:]):
            widest = max(position for position, cell in enumerate(cells, 1) if cell)
            check_with_margins(extras.n_rows, widest)
            before_reading(extras.n_rows * widest, cell_seconds)
        if line > MAX_LINES:
            raise UnreadableTable(Note(Cause.TOO_MANY_ROWS, expected=MAX_ROWS))
        if characters > MAX_BYTES:
            raise UnreadableTable(Note(Cause.FILE_TOO_LARGE, expected=MAX_BYTES // MEGABYTE))
        yield line, cells[:MAX_COLUMNS]


def _as_text(value: object, decimal: str) -> str:
    match value:
        case None:
            return ""
        case bool():
            return str(value).upper()
        case float():
            # Excel keeps 15 digits; any more are noise from binary arithmetic.
            return f"{value:.15g}".replace(".", decimal)
        case datetime.datetime():
            return str(value).removesuffix(" 00:00:00")
        case _:
            return str(value)
