"""A program: from a workbook on standard input, lines of JSON that describe its sheets or give one's rows."""

import contextlib
import io
import json
import sys
from collections.abc import Iterator
from itertools import islice
from typing import Any

from python_calamine import CalamineSheet, CalamineWorkbook, PasswordError, SheetTypeEnum, SheetVisibleEnum


def _rows(sheet: CalamineSheet) -> Iterator[list[Any]]:
    """From cell A1 on."""
    if sheet.start:
        for row in sheet.iter_rows():
            yield [""] * (sheet.start[1] + sheet.width - len(row)) + row


def _answers(book: CalamineWorkbook, question: dict[str, Any]) -> Iterator[object]:
    if "sheet" in question:
        yield from _rows(book.get_sheet_by_name(question["sheet"]))
        return
    for about in book.sheets_metadata:
        if about.typ == SheetTypeEnum.WorkSheet:
            sheet = book.get_sheet_by_name(about.name)
            yield {
                "name": about.name,
                "visible": about.visible == SheetVisibleEnum.Visible,
                "n_rows": sheet.height,
                "merged": sheet.merged_cell_ranges or [],
                "head": list(islice(_rows(sheet), question["head"])),
            }


def main(most_bytes: int, question: dict[str, Any]) -> None:
    with contextlib.suppress(ImportError, ValueError, OSError):  # Windows and macOS have no such limit
        import resource

        resource.setrlimit(resource.RLIMIT_AS, (most_bytes, most_bytes))
    try:
        book = CalamineWorkbook.from_filelike(io.BytesIO(sys.stdin.buffer.read()))
        for answer in _answers(book, question):
            print(json.dumps(answer, default=str))
    except MemoryError:
        raise
    except BaseException as error:  # Rust's panics are no Exception
        print(json.dumps("password" if isinstance(error, PasswordError) else "damage"))


if __name__ == "__main__":
    main(int(sys.argv[1]), json.loads(sys.argv[2]))
