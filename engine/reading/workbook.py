"""Excel workbooks. A sheet is streamed row by row, so that a small file cannot unpack into a huge table."""

import contextlib
import datetime
import io
import zipfile
from collections.abc import Iterator
from itertools import islice
from typing import Any

from engine.reading.limits import MAX_BYTES, MAX_COLUMNS, MAX_LINES, MAX_ROWS, MAX_UNPACKED_BYTES, MEGABYTE
from engine.reading.notes import Cause, Note, UnreadableTable
from engine.reading.records import MARGIN, Records, collect
from engine.reading.sheet_extras import SheetExtras
from engine.reading.table import Dialect, ReadOptions

ZIP_SIGNATURE = b"PK\x03\x04"
OLD_WORKBOOK_SIGNATURE = b"\xd0\xcf\x11\xe0"


def open_sheet(content: bytes, options: ReadOptions) -> tuple[Dialect, Records, list[Note]]:
    """The named sheet, or else the first that holds a table."""
    name = options.sheet
    with _workbook(content) as book:
        sheets = {sheet.title: sheet for sheet in book.worksheets}
        if name is not None and name not in sheets:
            raise UnreadableTable(Note(Cause.NO_SUCH_SHEET, texts=(name,)))
        if name is None:
            visible_first = sorted(sheets, key=lambda title: sheets[title].sheet_state != "visible")
            name = next((title for title in visible_first if _holds_table(sheets[title])), visible_first[0])
        extras = SheetExtras.of(sheets[name])
        records = collect(_rows(sheets[name], options.decimal or ".", extras))
        return Dialect(sheet=name, sheets=tuple(sheets)), records, extras.notes


def sheet_names(content: bytes) -> tuple[str, ...]:
    """Empty unless the file is a workbook that opens."""
    with contextlib.suppress(UnreadableTable), _workbook(content) as book:
        return tuple(sheet.title for sheet in book.worksheets)
    return ()


@contextlib.contextmanager
def _workbook(content: bytes) -> Iterator[Any]:
    import openpyxl  # slow to import, and most files are text

    try:
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            if sum(part.file_size for part in archive.infolist()) > MAX_UNPACKED_BYTES:
                raise UnreadableTable(Note(Cause.WORKBOOK_TOO_LARGE, expected=MAX_UNPACKED_BYTES // MEGABYTE))
        yield openpyxl.load_workbook(io.BytesIO(content), read_only=True, data_only=True, keep_links=False)
    except UnreadableTable:
        raise
    except Exception as error:  # damage surfaces as almost any error of zipfile, zlib, expat or openpyxl
        raise UnreadableTable(Note(Cause.BROKEN_WORKBOOK)) from error


def _holds_table(sheet: Any) -> bool:
    """A cover or a sheet of notes has hardly any row with two cells."""
    return sum(sum(map(bool, cells)) > 1 for _, cells in islice(_rows(sheet, "."), 2 * MARGIN)) > 1


def _rows(sheet: Any, decimal: str, extras: SheetExtras | None = None) -> Iterator[tuple[int, list[str]]]:
    """Rows as text, for as long as they would fit in a text file of the largest size."""
    sheet.reset_dimensions()  # the size that a sheet states is often wrong
    characters = n_filled = widest = 0
    for line, values in enumerate(sheet.iter_rows(values_only=True), 1):
        cells = [_as_text(value, decimal) for value in values]
        if extras:
            cells = extras.complete(line, cells)
        characters += sum(map(len, cells)) + len(cells)
        if any(cells):
            n_filled, widest = n_filled + 1, max(widest, min(len(cells), MAX_COLUMNS))
        if any(cells[MAX_COLUMNS:]):
            raise UnreadableTable(Note(Cause.TOO_MANY_COLUMNS, line=line, expected=MAX_COLUMNS))
        if line > MAX_LINES:
            raise UnreadableTable(Note(Cause.TOO_MANY_ROWS, expected=MAX_ROWS))
        if max(characters, n_filled * widest) > MAX_BYTES:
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
