"""Excel workbooks. A sheet is streamed row by row, so that a small file cannot unpack into a huge table."""

import contextlib
import datetime
import io
import zipfile
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from engine.reading.limits import MAX_BYTES, MAX_COLUMNS, MAX_LINES, MAX_ROWS, MAX_UNPACKED_BYTES, MEGABYTE
from engine.reading.notes import Cause, Note, UnreadableTable
from engine.reading.records import Integers, Records, collect

ZIP_SIGNATURE = b"PK\x03\x04"
OLD_WORKBOOK_SIGNATURE = b"\xd0\xcf\x11\xe0"


@dataclass(frozen=True)
class Sheet:
    name: str
    all_names: tuple[str, ...]
    records: Records
    blank_lines: Integers


def open_sheet(content: bytes, name: str | None, decimal: str) -> Sheet:
    """The named sheet, or else the first that holds a table. Its numbers are written with `decimal`."""
    import openpyxl  # slow to import, and most files are text

    with _refusing_damage():
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            if sum(part.file_size for part in archive.infolist()) > MAX_UNPACKED_BYTES:
                raise UnreadableTable(Note(Cause.WORKBOOK_TOO_LARGE, expected=MAX_UNPACKED_BYTES // MEGABYTE))
        book = openpyxl.load_workbook(io.BytesIO(content), read_only=True, data_only=True, keep_links=False)
        sheets = {sheet.title: sheet for sheet in book.worksheets}
        if name is not None and name not in sheets:
            raise UnreadableTable(Note(Cause.NO_SUCH_SHEET, texts=(name,)))
        visible_first = sorted(sheets, key=lambda title: sheets[title].sheet_state != "visible")
        found = None
        for title in visible_first if name is None else [name]:
            sheets[title].reset_dimensions()  # the stated size is often wrong
            rows = list_rows(sheets[title].iter_rows(values_only=True), decimal)
            try:
                sheet = Sheet(title, tuple(sheets), *collect(rows))
            except UnreadableTable as error:
                if error.reason.kind is not Cause.EMPTY:
                    raise
                continue
            if (sheet.records.extents > 1).sum() > 1:
                return sheet
            found = found or sheet
    if found is None:
        raise UnreadableTable(Note(Cause.EMPTY))
    return found


@contextlib.contextmanager
def _refusing_damage() -> Iterator[None]:
    try:
        yield
    except UnreadableTable:
        raise
    except (
        Exception
    ) as error:  # damage surfaces as almost any error of zipfile, zlib, the XML parser or openpyxl
        raise UnreadableTable(Note(Cause.BROKEN_WORKBOOK)) from error


def list_rows(rows: Iterable[tuple[object, ...]], decimal: str) -> Iterator[tuple[int, list[str]]]:
    """Rows as text, for as long as they would fit in a text file of the largest size."""
    characters = n_filled = widest = 0
    for line, values in enumerate(rows, 1):
        cells = [_as_text(value, decimal) for value in values]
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
