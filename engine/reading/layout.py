"""From rows of text to columns of equal length, with their headings."""

import re
from dataclasses import dataclass

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from engine.reading.header import evidence
from engine.reading.limits import Shape
from engine.reading.margins import note_on_rows, without_margins
from engine.reading.notes import Cause, Note, Remark, UnreadableTable
from engine.reading.numbers import is_number
from engine.reading.records import Integers, Records, as_mask, is_blank

_SPLIT_NUMBER = re.compile(r"(^|,)-?\d+,\d+(,|$)")


@dataclass(frozen=True)
class Layout:
    headings: list[str | None]  # None if there is no header
    columns: list[pa.Array]
    lines: Integers
    notes: list[Note]


def find_layout(records: Records, separator: str | None, header: bool | None, sparse: bool) -> Layout:
    """`separator` is None for a sheet, whose rows simply end at their last filled cell."""
    blank_lines = records.lines[records.extents == 0]
    records, notes = without_margins(records[records.extents > 0], sparse)
    if n_blank := int(np.sum((blank_lines > records.lines[0]) & (blank_lines < records.lines[-1]))):
        notes.append(Note(Remark.EMPTY_ROWS, count=n_blank))
    if np.median(records.extents) <= 1 and records.extents[0] == 1:
        raise UnreadableTable(Note(Cause.ONE_COLUMN, line=int(records.lines[0])))
    first = records.row(0)
    if header is not False and separator and _has_row_names(records, separator):
        first, header = ["", *first], True
        notes.append(Note(Remark.ROW_NAMES))
    elif header is not False and separator and _has_unnamed_last_column(records, separator):
        first, header = [*first, ""], True
    elif separator:
        _refuse_ragged(records, separator)
    if header is None:
        header = evidence(records).of_header
        if not header:
            notes.append(Note(Remark.NO_HEADER))
        elif any(map(is_number, first)):
            notes.append(Note(Remark.NUMERIC_HEADER, line=int(records.lines[0])))

    by_position = sparse and not header  # an empty column then holds its place
    width = max(int(records.extents.max()), len(first) if by_position else 0)
    headings = [(first[i] if i < len(first) else "") if header else None for i in range(width)]
    body = records[1:] if header else records
    if header and (repeats := _rows_equal_to(first, body)).any():
        notes.append(note_on_rows(Remark.HEADER_REPEATED, body[repeats]))
        body = body[~repeats]
    columns = [body.column(i) for i in range(width)]
    kept = [i for i, cells in enumerate(columns) if headings[i] or by_position or not is_blank(cells).all()]
    if n_empty := len(first) - len([i for i in kept if i < len(first)]):
        notes.append(Note(Remark.EMPTY_COLUMNS, count=n_empty))
    _refuse_size(len(body), len(kept), int(records.lines[0]))
    return Layout([headings[i] for i in kept], [columns[i] for i in kept], body.lines, notes)


def exact_layout(records: Records) -> Layout:
    """The first row is the header, and every other that is not blank is data."""
    filled = records[records.extents > 0]
    width, body = int(filled.extents[0]), filled[1:]
    if len(long := body[body.extents > width]):
        count, line = int(long.extents[0]), int(long.lines[0])
        raise UnreadableTable(Note(Cause.RAGGED, line=line, count=count, expected=width))
    _refuse_size(len(body), width, int(filled.lines[0]))
    return Layout([*filled.row(0)[:width]], [body.column(i) for i in range(width)], body.lines, [])


def lone_column(records: Records) -> Layout:
    """The first filled line is the heading, and each later one a value."""
    filled = records[records.extents > 0]
    heading, body = filled.row(0)[0], filled[1:]
    if filled.extents.max() > 1:
        raise UnreadableTable(Note(Cause.TOO_MANY_COLUMNS, line=int(filled.lines[0]), expected=1))
    if not len(body):
        raise UnreadableTable(Note(Cause.NO_ROWS))
    n_blank = int(filled.lines[-1] - filled.lines[0]) - len(body)
    notes = [Note(Remark.EMPTY_ROWS, count=n_blank)] if n_blank else []
    return Layout([heading], [body.column(0)], body.lines, notes)


def _has_row_names(records: Records, separator: str) -> bool:
    """R's write.table gives the row names no header cell, so each row is one cell longer than the header."""
    body, width = records[1:], records.widths[0]
    if not len(body) or np.any(body.widths != width + 1) or body.extents.max() <= width:
        return False
    if len(pc.unique(body.column(0))) < len(body) or any(map(is_number, records.row(0))):
        return False
    # A column of decimal commas also adds one cell to every row, and may start with any numbers.
    sample = body[:20]
    counting = sample.texts(0) == [str(number + 1) for number in range(len(sample))]
    return separator != "," or counting or not _may_hold_decimal_commas(sample)


def _has_unnamed_last_column(records: Records, separator: str) -> bool:
    """Each row is one cell longer than the header, and ends in a few labels that recur."""
    body, width = records[1:], int(records.widths[0])
    if len(body) < 3 or np.any(body.widths != width + 1) or any(map(is_number, records.row(0))):
        return False
    recur = body.extents.max() > width and len(pc.unique(body.column(width))) < len(body)
    return bool(recur) and (separator != "," or not _may_hold_decimal_commas(body[:20]))


def _may_hold_decimal_commas(rows: Records) -> bool:
    """Whether in every row a whole number is followed by a cell of digits."""
    return all(_SPLIT_NUMBER.search(",".join(rows.row(position))) for position in range(len(rows)))


def _refuse_ragged(records: Records, separator: str) -> None:
    """Empty cells at the end of a row do not count against it."""
    expected = int(records.widths[0])
    ragged = (records.extents > expected) | (records.widths < min(expected, records.extents.max()))
    if ragged.any():
        row = records[ragged][:1]
        count = int(row.widths[0])
        commas = separator == "," and count > expected and _may_hold_decimal_commas(row)
        cause = Cause.RAGGED_BY_COMMAS if commas else Cause.RAGGED
        raise UnreadableTable(Note(cause, line=int(row.lines[0]), count=count, expected=expected))


def _rows_equal_to(header: list[str], body: Records) -> np.ndarray:
    """Files that were joined end to end repeat their header. A row of numbers may recur by chance."""
    equal = np.full(len(body), not any(map(is_number, header)))
    for position, heading in enumerate(header):
        if equal.any():
            equal[equal] = as_mask(pc.equal(pc.utf8_trim_whitespace(body[equal].column(position)), heading))
    return equal


def _refuse_size(n_rows: int, n_columns: int, line: int) -> None:
    if n_columns < 2:
        raise UnreadableTable(Note(Cause.ONE_COLUMN, line=line))
    if n_rows == 0:
        raise UnreadableTable(Note(Cause.NO_ROWS))
    Shape(n_rows, n_columns).check(line)
