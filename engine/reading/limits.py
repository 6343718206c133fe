"""How large a table may be. A lesson needs far less; the limits keep one upload from taking the server."""

from typing import NamedTuple

from engine.reading.notes import Cause, Note, UnreadableTable

MEGABYTE = 10**6  # as the uploader counts it

MAX_BYTES = 50 * MEGABYTE
MAX_UNPACKED_BYTES = 100 * MEGABYTE
MAX_SHEET_MEMORY = 1000 * MEGABYTE  # in which an .xls or .ods workbook must open
MAX_ROWS = 500_000
MAX_COLUMNS = 500
MAX_CELLS = MAX_BYTES // 2  # rows times columns, in any format: as many as the largest CSV file can fill
MAX_CLASSES = 100
MAX_TARGET = 1e100  # it gets squared and summed, and a float ends at 1e308
MAX_FEATURE = 1e300  # the width of its range must still be a float
# Empty lines count here: a spreadsheet may export all of its 1,048,576 rows.
MAX_LINES = 4 * MAX_ROWS
MAX_LINE_LENGTH = 100_000
LONGEST_MARKED_UP = 1_000  # a longer cell of Markdown or LaTeX stays as it is written


class Shape(NamedTuple):
    rows: int
    columns: int

    def check(self, line: int = 1) -> None:
        """Raises UnreadableTable past a limit. `line` is one that has so many columns."""
        if self.columns > MAX_COLUMNS:
            raise UnreadableTable(Note(Cause.TOO_MANY_COLUMNS, line=line, expected=MAX_COLUMNS))
        if self.rows > MAX_ROWS:
            raise UnreadableTable(Note(Cause.TOO_MANY_ROWS, expected=MAX_ROWS))
        if self.rows * self.columns > MAX_CELLS:
            most_rows = MAX_CELLS // self.columns
            raise UnreadableTable(Note(Cause.TOO_MANY_CELLS, count=self.columns, expected=most_rows))
