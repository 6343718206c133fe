"""A file to a table, in three steps: its rows as text, the place of the table, the type of each column."""

from dataclasses import dataclass, replace
from pathlib import Path

import pandas as pd

from engine.reading.columns import AMBIGUOUS_MARKERS, USUAL_MARKERS, RawColumn, raw_column, read_column
from engine.reading.delimited import Delimited, delimit, open_text
from engine.reading.header import name_columns
from engine.reading.identifiers import is_identifier
from engine.reading.layout import Layout, find_layout, lone_column
from engine.reading.limits import MAX_BYTES, MEGABYTE
from engine.reading.notes import Cause, Note, Remark, UnreadableTable
from engine.reading.numbers import find_decimal, is_number
from engine.reading.records import Records
from engine.reading.table import Column, Dialect, ReadOptions, Table
from engine.reading.workbook import OLD_WORKBOOK_SIGNATURE, ZIP_SIGNATURE, open_sheet

_AUTOMATIC = ReadOptions()


@dataclass(frozen=True)
class Located:
    """The table within a file, still as text."""

    layout: Layout
    dialect: Dialect
    file: Delimited | None  # None for a workbook


def read_table(source: str | Path | bytes, options: ReadOptions = _AUTOMATIC) -> Table:
    """Read a delimited text file or an .xlsx workbook, given as its path or its bytes.

    Raises UnreadableTable if that would take a guess, or if the file is past a limit.
    """
    content = source if isinstance(source, bytes) else _read_file(Path(source))
    return typed(locate(content, options), options)


def locate(content: bytes, options: ReadOptions, sparse: bool = False) -> Located:
    records, dialect, file = _open(content, options)
    notes = []
    if len(dialect.sheets) > 1:
        notes.append(Note(Remark.OTHER_SHEETS, count=len(dialect.sheets), texts=(dialect.sheet or "",)))
    if packed := _packed_rows(records, dialect, options):
        records, file = packed.records(), packed
        dialect = replace(dialect, separator=packed.separator)
        notes.append(Note(Remark.ROWS_UNPACKED, texts=(packed.separator,)))
    layout = find_layout(records, dialect.separator, options.header, sparse)
    layout.notes.extend(notes)
    return Located(layout, dialect, file)


def locate_lone_column(content: bytes) -> Located:
    """A name with its values below: no table to learn from, but enough to predict from one feature."""
    records, dialect, file = _open(content, ReadOptions(separator="\t"))  # commas are part of a value
    return Located(lone_column(records), dialect, file)


def _open(content: bytes, options: ReadOptions) -> tuple[Records, Dialect, Delimited | None]:
    if len(content) > MAX_BYTES:
        raise UnreadableTable(Note(Cause.FILE_TOO_LARGE, expected=MAX_BYTES // MEGABYTE))
    if content.startswith(OLD_WORKBOOK_SIGNATURE):
        raise UnreadableTable(Note(Cause.OLD_WORKBOOK))
    if content.startswith(ZIP_SIGNATURE):
        sheet, records = open_sheet(content, options.sheet, options.decimal or ".")
        return records, sheet, None
    file = open_text(content, options.separator)
    return file.records(), Dialect(encoding=file.encoding, separator=file.separator), file


def _packed_rows(records: Records, dialect: Dialect, options: ReadOptions) -> Delimited | None:
    """A spreadsheet that expects another separator puts each line of a CSV file into one cell."""
    if records.extents.max() > 1:
        return None
    packed = delimit("\n".join(records.texts(0)), dialect.encoding, options.separator)
    heading = records[records.extents > 0].row(0)[0]
    return (
        packed
        if packed.separator in ",;" and packed.separator in heading and not is_number(heading)
        else None
    )


def _read_file(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            return file.read(MAX_BYTES + 1)
    except OSError as error:
        raise UnreadableTable(Note(Cause.CANNOT_OPEN, texts=(str(path),))) from error


def typed(located: Located, options: ReadOptions) -> Table:
    layout, dialect, file = located.layout, located.dialect, located.file
    names, notes = name_columns(layout.headings)
    missing_markers = USUAL_MARKERS if options.gaps is None else options.gaps
    raws = [
        raw_column(*named, layout.lines, missing_markers) for named in zip(names, layout.columns, strict=True)
    ]
    if options.gaps is None:
        missing_markers += _markers_in_use(raws, file)
    decimal, sure = options.decimal or ".", True
    if file and not options.decimal:
        decimal, sure = find_decimal([raw.numerals for raw in raws], file.separator)
    dialect = replace(
        dialect, decimal=decimal, header=layout.headings[0] is not None, missing_markers=missing_markers
    )

    values, columns = {}, []
    for raw, heading in zip(raws, layout.headings, strict=True):
        values[raw.name], column_notes = read_column(raw, options, dialect, sure)
        identifier = is_identifier(values[raw.name], heading)
        columns.append(Column.of(values[raw.name], identifier, declared=raw.name in dict(options.kinds)))
        notes += column_notes
    return Table(pd.DataFrame(values, copy=False), tuple(columns), (*layout.notes, *notes), dialect)


def _markers_in_use(columns: list[RawColumn], file: Delimited | None) -> tuple[str, ...]:
    """NA means missing among labels too if the file uses it among numbers, or quotes every other label."""
    used = {marker for column in columns if column.numerals.marks for marker in column.markers}
    if file and file.quotes_text:
        if f"{file.quote}NA{file.quote}" not in file.text:
            used |= {"NA"}.intersection(marker for column in columns for marker in column.markers)
        elif f"{file.separator}NA{file.separator}" in file.text or f"{file.separator}NA\n" in file.text:
            used.discard("NA")
    return tuple(marker for marker in AMBIGUOUS_MARKERS if marker in used)
