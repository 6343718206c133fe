"""Where the table lies in the file: under any title, above any footer, with rows of equal length."""

import re
from dataclasses import dataclass

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from engine.reading.header import is_header
from engine.reading.limits import MAX_COLUMNS, MAX_ROWS
from engine.reading.notes import Cause, Note, Remark, UnreadableTable
from engine.reading.numbers import is_number
from engine.reading.records import MARGIN, Integers, Records, is_blank

_COMMENT = re.compile(r"(#|//|%|\*+) |©|(data )?(sources?|fuentes?|fonte|notes?|notas?)\s*:", re.IGNORECASE)
_TOTAL = re.compile(r"(grand )?total(s|es| general)?:?", re.IGNORECASE)
_RULE = re.compile(r":?[-=+]{3,}:?")


@dataclass(frozen=True)
class Layout:
    headings: list[str | None]  # None if there is no header
    columns: list[pa.Array]
    lines: Integers
    notes: list[Note]


def find_layout(
    records: Records, blank_lines: Integers, separator: str | None, header: bool | None
) -> Layout:
    """`separator` is None for a sheet, whose rows simply end at their last filled cell."""
    records, notes = _without_margins(records, set(blank_lines[:1000].tolist()), separator)
    if n_blank := int(np.sum((blank_lines > records.lines[0]) & (blank_lines < records.lines[-1]))):
        notes.append(Note(Remark.EMPTY_ROWS, count=n_blank))
    first = records.row(0)
    if header is not False and separator and _has_row_names(records, separator):
        first, header = ["", *first], True
        notes.append(Note(Remark.ROW_NAMES))
    elif separator:
        _refuse_ragged(records, separator)
    if header is None:
        header = is_header(records)
        if not header:
            notes.append(Note(Remark.NO_HEADER))
        elif any(map(is_number, first)):
            notes.append(Note(Remark.NUMERIC_HEADER, line=int(records.lines[0])))
    width = max(int(records.extents.max()), len(first) if header and len(first) > records.widths[0] else 0)
    headings: list[str | None] = [*first, *[""] * width][:width] if header else [None] * width
    body = _without_repeats(records[1:], first, notes) if header else records
    return _without_empty_columns(headings, body, notes)


def _without_margins(
    records: Records, blank_lines: set[int], separator: str | None
) -> tuple[Records, list[Note]]:
    width = int(np.median(records.extents[: 10 * MARGIN]) + 0.5)
    notes = []
    if n_title := _count_title_rows(records, width, blank_lines):
        notes.append(_note_on_rows(Remark.TITLE_SKIPPED, records[:n_title], separator))
        records = records[n_title:]
    if len(records) > 1 and all(_RULE.fullmatch(cell) for cell in records.row(1) if cell):
        records = records[np.arange(len(records)) != 1]  # the line drawn under a header
    if n_footer := _count_footer_rows(records, width):
        notes.append(_note_on_rows(Remark.FOOTER_SKIPPED, records[-n_footer:], separator))
        records = records[:-n_footer]
    return records, notes


def _note_on_rows(remark: Remark, rows: Records, separator: str | None) -> Note:
    text = (separator or " ").join(filter(None, rows.row(0)))
    return Note(remark, line=int(rows.lines[0]), count=len(rows), texts=(text,))


def _count_title_rows(records: Records, width: int, blank_lines: set[int]) -> int:
    """A title is a run of sparse rows above a header, or of lone cells above a table that has none."""
    n_title = 0
    for position in range(min(MARGIN, len(records) - 2)):
        row = records.row(position)
        filled = [cell for cell in row if cell]
        lone = len(filled) == 1 and width > 1 and not is_number(filled[0])
        set_apart = (
            int(records.lines[position]) + 1 in blank_lines and " " in filled[0].strip() if filled else False
        )
        below = records[position + 1 :]
        odd = len(filled) < width or len(row) != below.widths[0]
        if not filled or not (odd or set_apart or _COMMENT.match(filled[0])):
            break
        if _starts_with_header(below, width, strictly=not lone):
            return position + 1
        if (
            (lone and " " in filled[0] and width > 2)
            or _COMMENT.match(filled[0])
            or (lone and len(row) == 1 and width > 2)
        ):
            n_title = position + 1 if n_title == position else n_title
    return n_title


def _starts_with_header(records: Records, width: int, strictly: bool) -> bool:
    """`strictly` asks for more than a row of new words, which any row of a table of labels might be."""
    row = records.row(0)
    filled = [cell for cell in row if cell]
    if len(filled) < max(2, width - 1, 0) and not (width > 3 and len(filled) > width / 2):
        return False
    if _COMMENT.match(filled[0]) or abs(len(row) - records.widths[1]) > 1 and records.extents[0] < width - 1:
        return False
    if not is_header(records):
        return False
    if strictly and any(map(is_number, filled)):
        return False
    return len(records) < 3 or not (
        any(map(is_number, records.row(2))) and not any(map(is_number, records.row(1)))
    )


def _count_footer_rows(records: Records, width: int) -> int:
    """A footer is a remark or a total: its first cell is text that stands nowhere else in that column."""
    n_footer = 0
    for position in range(len(records) - 1, max(len(records) - 1 - MARGIN, 1), -1):
        row = records.row(position)
        filled = [(place, cell) for place, cell in enumerate(row) if cell]
        if not filled:
            break
        place, text = filled[0]
        above = [
            cell.strip() for cell in records[max(1, position - 200) : position].column(place).to_pylist()
        ]
        if is_number(text) or text in above or any(cell for cell in records.row(0)[:place]):
            break
        after_blank = bool(np.any(np.diff(records.lines[max(1, position - 3) : position + 1]) > 1))
        sparse = len(filled) == 1 < width or (after_blank and len(row) < width)
        prose = " " in text and (len(row) < width or sum(" " in cell for cell in above) < len(above) / 2)
        if not (_COMMENT.match(text) or _TOTAL.fullmatch(text) or (sparse and (after_blank or prose))):
            break
        n_footer += 1
    return n_footer


def _has_row_names(records: Records, separator: str) -> bool:
    """R's write.table gives the row names no header cell, so every row is one cell longer than the header."""
    body = records[1:]
    if (
        not len(body)
        or np.any(body.widths != records.widths[0] + 1)
        or body.extents.max() <= records.widths[0]
    ):
        return False
    names = body.column(0)
    if len(pc.unique(names)) < len(names) or any(map(is_number, records.row(0))):
        return False
    # A column of decimal commas also adds one cell to every row.
    sample = [name.strip() for name in names[:200].to_pylist()]
    return separator != "," or _are_row_numbers(sample) or not _may_hold_decimal_commas(body)


def _are_row_numbers(cells: list[str]) -> bool:
    return cells == [str(number) for number in range(1, len(cells) + 1)]


def _may_hold_decimal_commas(rows: Records) -> bool:
    """Whether in each of the first rows a whole number is followed by a cell of digits."""
    lines = (",".join(rows.row(position)) for position in range(min(len(rows), 20)))
    return all(re.search(r"(^|,)-?\d+,\d+(,|$)", line) for line in lines)


def _refuse_ragged(records: Records, separator: str) -> None:
    """Empty cells at the end of a row do not count against it."""
    expected = int(records.widths[0])
    ragged = (records.extents > expected) | (records.widths < min(expected, records.extents.max()))
    if ragged.any():
        rows = records[ragged]
        count = int(rows.widths[0])
        commas = separator == "," and count > expected and _may_hold_decimal_commas(rows[:1])
        cause = Cause.RAGGED_BY_COMMAS if commas else Cause.RAGGED
        raise UnreadableTable(Note(cause, line=int(rows.lines[0]), count=count, expected=expected))


def _without_repeats(body: Records, header: list[str], notes: list[Note]) -> Records:
    """Files that were joined end to end repeat their header."""
    repeats = np.ones(len(body), bool)
    for position, heading in enumerate(header):
        if not repeats.any():
            return body
        repeats &= pc.equal(pc.utf8_trim_whitespace(body.column(position)), heading).to_numpy(
            zero_copy_only=False
        )
    if not repeats.any() or not is_header_like(header):
        return body
    notes.append(Note(Remark.HEADER_REPEATED, line=int(body.lines[repeats][0]), count=int(repeats.sum())))
    return body[~repeats]


def is_header_like(header: list[str]) -> bool:
    return not any(map(is_number, header))


def _without_empty_columns(headings: list[str | None], body: Records, notes: list[Note]) -> Layout:
    columns = [(heading, body.column(position)) for position, heading in enumerate(headings)]
    kept = [(heading, cells) for heading, cells in columns if heading or not is_blank(cells).all()]
    if len(kept) < len(columns):
        notes.append(Note(Remark.EMPTY_COLUMNS, count=len(columns) - len(kept)))
    if len(kept) < 2:
        raise UnreadableTable(Note(Cause.ONE_COLUMN, line=int(body.lines[0]) if len(body) else 1))
    if not len(body):
        raise UnreadableTable(Note(Cause.NO_ROWS))
    if len(body) > MAX_ROWS:
        raise UnreadableTable(Note(Cause.TOO_MANY_ROWS, expected=MAX_ROWS))
    if len(kept) > MAX_COLUMNS:
        raise UnreadableTable(Note(Cause.TOO_MANY_COLUMNS, line=int(body.lines[0]), expected=MAX_COLUMNS))
    return Layout([heading for heading, _ in kept], [cells for _, cells in kept], body.lines, notes)
