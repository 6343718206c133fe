"""A file to a table, in three steps: its rows as text, the place of the table, the type of each column."""

from dataclasses import replace
from pathlib import Path

import pandas as pd

from engine.reading.columns import (
    DOUBTFUL_GAPS,
    USUAL_GAPS,
    RawColumn,
    raw_column,
    read_labels,
    read_numbers,
    stray_text,
)
from engine.reading.delimited import Delimited, open_text
from engine.reading.header import name_columns
from engine.reading.identifiers import is_identifier
from engine.reading.layout import Layout, find_layout
from engine.reading.limits import MAX_BYTES, MEGABYTE
from engine.reading.notes import Cause, Note, Remark, UnreadableTable
from engine.reading.numbers import find_decimal
from engine.reading.records import collect
from engine.reading.table import Column, Dialect, ReadOptions, Table
from engine.reading.workbook import OLD_WORKBOOK_SIGNATURE, ZIP_SIGNATURE, open_sheet

_AUTOMATIC = ReadOptions()


def read_table(source: str | Path | bytes, options: ReadOptions = _AUTOMATIC) -> Table:
    """Read a delimited text file or an .xlsx workbook, given as its path or its bytes.

    Raises UnreadableTable if that would take a guess, or if the file is past a limit.
    """
    content = source if isinstance(source, bytes) else _read_file(Path(source))
    if len(content) > MAX_BYTES:
        raise UnreadableTable(Note(Cause.FILE_TOO_LARGE, expected=MAX_BYTES // MEGABYTE))
    if content.startswith(OLD_WORKBOOK_SIGNATURE):
        raise UnreadableTable(Note(Cause.OLD_WORKBOOK))
    if content.startswith(ZIP_SIGNATURE):
        return _read_workbook(content, options)
    file = open_text(content, options.separator)
    return _typed(find_layout(*collect(file.rows()), file.separator, options.header), options, file)


def _read_file(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            return file.read(MAX_BYTES + 1)
    except OSError as error:
        raise UnreadableTable(Note(Cause.CANNOT_OPEN, texts=(str(path),))) from error


def _read_workbook(content: bytes, options: ReadOptions) -> Table:
    sheet = open_sheet(content, options.sheet, options.decimal or ".")
    table = _typed(find_layout(sheet.records, sheet.blank_lines, None, options.header), options, None)
    assert table.dialect is not None
    notes = table.notes
    if len(sheet.all_names) > 1:
        notes = (Note(Remark.OTHER_SHEETS, count=len(sheet.all_names), texts=(sheet.name,)), *notes)
    return replace(
        table, notes=notes, dialect=replace(table.dialect, sheet=sheet.name, sheets=sheet.all_names)
    )


def _typed(layout: Layout, options: ReadOptions, file: Delimited | None) -> Table:
    names, notes = name_columns(layout.headings)
    gaps = USUAL_GAPS if options.gaps is None else options.gaps
    raws = [
        raw_column(name, cells, layout.lines, gaps) for name, cells in zip(names, layout.columns, strict=True)
    ]
    if options.gaps is None:
        gaps += _markers_that_are_gaps(raws, file)
    separator = file.separator if file else None
    decimal, proven = find_decimal([raw.numerals for raw in raws], separator)
    # In a workbook, and beside commas that separate, a point is hardly ever anything but a decimal point.
    usual = {"."} if separator is None or (separator == "," and decimal == ".") else set()
    if separator is None:
        decimal = "."
    values, columns = {}, []
    for raw, heading in zip(raws, layout.headings, strict=True):
        values[raw.name], column_notes = _read_column(raw, options, options.decimal or decimal, gaps)
        columns.append(Column.of(values[raw.name], is_identifier(values[raw.name], heading)))
        notes += column_notes
        if columns[-1].kind == "numeric" and not options.decimal and (cell := raw.numerals.doubtful):
            if decimal not in cell:
                notes.append(Note(Remark.MARK_AS_THOUSANDS, raw.name, texts=(cell,)))
            elif not proven and decimal not in usual:
                notes.append(Note(Remark.MARK_AS_DECIMAL, raw.name, texts=(cell,)))
    header = layout.headings[0] is not None
    dialect = Dialect(options.decimal or decimal, header, gaps, file.encoding if file else None, separator)
    return Table(pd.DataFrame(values), tuple(columns), (*layout.notes, *notes), dialect)


def _markers_that_are_gaps(columns: list[RawColumn], file: Delimited | None) -> tuple[str, ...]:
    """NA is a gap among labels too if the file uses it among numbers, or quotes every label but that one."""
    used = {marker for column in columns if column.holds_numbers for marker in column.among(DOUBTFUL_GAPS)}
    if file and file.quotes_text:
        unquoted = f"{file.quote}NA{file.quote}" not in file.text
        if unquoted and any(column.among(("NA",)) for column in columns):
            used.add("NA")
        elif not unquoted:
            used.discard("NA")
    return tuple(marker for marker in DOUBTFUL_GAPS if marker in used)


def _read_column(
    column: RawColumn, options: ReadOptions, decimal: str, gaps: tuple[str, ...]
) -> tuple[pd.Series, list[Note]]:
    kind, marks = dict(options.kinds).get(column.name), column.numerals.marks
    if options.decimal is None and decimal not in marks:  # this column may have its own mark
        decimal = max((decimal, ".", ","), key=lambda mark: column.numerals.readable[mark].sum())
    if kind == "numeric" or (kind is None and column.holds_numbers and decimal in marks):
        return read_numbers(column, decimal)
    values, notes = read_labels(column, gaps, options.merge_labels)
    return values, notes + (stray_text(column, decimal) if kind is None else [])
