"""A workbook's sheets, as rows of values: .xlsx through openpyxl, and .xls and .ods through calamine."""

import io
import json
import subprocess
import sys
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from pathlib import Path
from typing import Any

from engine.reading.limits import MAX_SHEET_MEMORY, MEGABYTE
from engine.reading.notes import Cause, Note, UnreadableTable
from engine.reading.records import MARGIN
from engine.reading.sheet_extras import SheetExtras

SheetRows = Iterable[Sequence[object]]

_HEAD = 2 * MARGIN  # rows
_PROGRAM = Path(__file__).with_name("calamine_sheets.py")
_FAILURES = {"password": Cause.PASSWORD, "damage": Cause.BROKEN_WORKBOOK}


class ExcelBook:
    """Unlike calamine, openpyxl streams a sheet, and tells what is hidden or a percentage."""

    cell_seconds = 12e-6

    def __init__(self, content: bytes) -> None:
        import openpyxl  # slow to import, and most files are text

        self._book = openpyxl.load_workbook(
            io.BytesIO(content), read_only=True, data_only=True, keep_links=False
        )
        self.visible = {sheet.title: sheet.sheet_state == "visible" for sheet in self._book.worksheets}

    def head(self, name: str) -> SheetRows:
        return islice(self.rows(name), _HEAD)

    def rows(self, name: str) -> SheetRows:
        self._book[name].reset_dimensions()  # the size that a sheet states is often wrong
        yield from self._book[name].iter_rows(values_only=True)

    def extras(self, name: str) -> SheetExtras:
        return SheetExtras.of(self._book[name])


class CalamineBook:
    """calamine ends its process if a sheet does not fit in memory, so it gets a process of its own."""

    cell_seconds = 4e-6

    def __init__(self, content: bytes) -> None:
        self._content = content
        self._sheets = {sheet["name"]: sheet for sheet in self._ask({"head": _HEAD})}
        self.visible = {name: sheet["visible"] for name, sheet in self._sheets.items()}

    def head(self, name: str) -> SheetRows:
        yield from self._sheets[name]["head"]

    def rows(self, name: str) -> SheetRows:
        return self._ask({"sheet": name})

    def extras(self, name: str) -> SheetExtras:
        return SheetExtras.with_merged(self._sheets[name]["n_rows"], self._sheets[name]["merged"])

    def _ask(self, question: dict[str, object]) -> Iterator[Any]:
        # -P, or the modules beside the program would hide Python's own `numbers`.
        command = [sys.executable, "-P", str(_PROGRAM), str(MAX_SHEET_MEMORY), json.dumps(question)]
        pipe = subprocess.PIPE
        with subprocess.Popen(command, stdin=pipe, stdout=pipe, stderr=subprocess.DEVNULL) as process:
            assert process.stdin and process.stdout
            process.stdin.write(self._content)
            process.stdin.close()
            for answer in map(json.loads, process.stdout):
                if isinstance(answer, str):
                    raise UnreadableTable(Note(_FAILURES[answer]))
                yield answer
        if process.returncode:
            raise UnreadableTable(Note(Cause.SHEET_TOO_LARGE, expected=MAX_SHEET_MEMORY // MEGABYTE))


Book = ExcelBook | CalamineBook
