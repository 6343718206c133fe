"""A file to a table, in three steps: its rows as text, the place of the table, the type of each column."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import NamedTuple

import pandas as pd

from engine import jobs
from engine.reading.c45 import without_c45_marks
from engine.reading.columns import (
    AMBIGUOUS_MARKERS,
    USUAL_MARKERS,
    RawColumn,
    folded,
    raw_column,
    read_column,
)
from engine.reading.decoding import decode, encoding_notes, refuse_other_formats
from engine.reading.delimited import Delimited, delimit, with_narrow_separators
from engine.reading.header import name_columns
from engine.reading.identifiers import counts_rows, is_identifier
from engine.reading.latex import read_latex
from engine.reading.layout import Layout, exact_layout, find_layout, lone_column
from engine.reading.limits import MAX_BYTES, MEGABYTE
from engine.reading.markdown import read_markdown
from engine.reading.notes import Cause, Note, Remark, UnreadableTable
from engine.reading.numbers import find_decimal, is_number
from engine.reading.orange import read_orange
from engine.reading.parsed import Declaration, Parsed
from engine.reading.printouts import Size, bare_printout
from engine.reading.records import Records
from engine.reading.stored import is_stored, restore
from engine.reading.table import Column, Dialect, Notation, ReadOptions, Table
from engine.reading.weka import read_arff
from engine.reading.workbook import is_workbook, open_sheet

_AUTOMATIC = ReadOptions()
_LONGEST_TYPESET = 1_000_000  # characters: a table in a document is short


@dataclass(frozen=True)
class Located:
    """The table within a file, still as text."""

    layout: Layout
    dialect: Dialect
    file: Delimited | None  # None unless it is cells and separators
    declarations: Mapping[int, Declaration] = field(default_factory=dict)


def read_table(source: str | Path | bytes, options: ReadOptions = _AUTOMATIC) -> Table:
    """Read delimited text, ARFF, Orange, Markdown, LaTeX or a workbook, from its path or its bytes.

    Raises UnreadableTable if that would take a guess, or if the file is past a limit.
    """
    content = source if isinstance(source, bytes) else read_file(Path(source))
    if is_stored(content):
        return restore(content, dict(options.kinds))
    return typed(locate(content, options), options)


def locate(content: bytes, options: ReadOptions, sparse: bool = False) -> Located:
    """`sparse` says that a row may well be all but empty, as a new case may."""
    records, dialect, file, notes, parsed, size = _open(content, options)
    if len(dialect.sheets) > 1:
        notes.append(Note(Remark.OTHER_SHEETS, count=len(dialect.sheets), texts=(dialect.sheet or "",)))
    parsed = parsed or read_orange(records, dialect.separator)
    header, separator = options.header, dialect.separator
    if parsed:
        dialect, notes = replace(dialect, format=parsed.format), notes + parsed.notes
        # A typeset row is as strict as a delimited one.
        header, separator = parsed.header if header is None else header, "&"
    if parsed and parsed.columns:
        layout = exact_layout(parsed.records)
        layout.notes.extend(notes)
        return Located(layout, dialect, file, parsed.columns)
    if packed := _packed_rows(records, options):
        records, file, separator = packed.records(), packed, packed.separator
        dialect = replace(dialect, separator=separator)
        notes.append(Note(Remark.ROWS_UNPACKED, texts=(separator,)))
    layout = find_layout(records, separator, header, sparse)
    if size:  # the blank lines are those that held its types
        layout.notes[:] = [note for note in layout.notes if note.kind is not Remark.EMPTY_ROWS]
        notes += size.notes(len(layout.lines), layout.headings)
    layout.notes.extend(notes)
    return Located(layout, dialect, file)


def locate_lone_column(content: bytes) -> Located:
    """A name with its values below: no table to learn from, but enough to predict from one feature."""
    opened = _open(content, ReadOptions(separator="\t"))  # commas are part of a value
    return Located(lone_column(opened.records), opened.dialect, opened.file)


class _Opened(NamedTuple):
    records: Records
    dialect: Dialect
    file: Delimited | None
    notes: list[Note]
    parsed: Parsed | None = None
    size: Size | None = None  # if it is a printout that says so


def _open(content: bytes, options: ReadOptions) -> _Opened:
    if len(content) > MAX_BYTES:
        raise UnreadableTable(Note(Cause.FILE_TOO_LARGE, expected=MAX_BYTES // MEGABYTE))
    if is_workbook(content):
        sheet, records, notes = open_sheet(content, options)
        return _Opened(records, sheet, None, notes)
    text, encoding = decode(content, options.encoding)
    refuse_other_formats(text)
    dialect, notes = Dialect(encoding=encoding), encoding_notes(text, encoding)
    parsed, size = read_arff(text), None
    if not parsed and len(text) <= _LONGEST_TYPESET:
        text, size = bare_printout(text)
        parsed = None if options.separator else read_markdown(text) or read_latex(text)
    if parsed:
        return _Opened(parsed.records, dialect, None, notes, parsed, size)
    if options.separator in (None, ","):
        text, of_c45 = without_c45_marks(text)
        notes += of_c45
    file = delimit(with_narrow_separators(text), options.separator)
    return _Opened(file.records(), replace(dialect, separator=file.separator), file, notes, None, size)


def _packed_rows(records: Records, options: ReadOptions) -> Delimited | None:
    """A spreadsheet that expects another separator puts each line of a CSV file into one cell."""
    if records.extents.max() > 1:
        return None
    packed = delimit("\n".join(records.texts(0)), options.separator)
    heading = records[records.extents > 0].row(0)[0]
    return (
        packed
        if packed.separator in ",;" and packed.separator in heading and not is_number(heading)
        else None
    )


def read_file(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            return file.read(MAX_BYTES + 1)
    except OSError as error:
        raise UnreadableTable(Note(Cause.CANNOT_OPEN, texts=(str(path),))) from error


def typed(located: Located, options: ReadOptions, like: Mapping[str, Notation] | None = None) -> Table:
    """`like` says how the training table wrote its numbers, if this is a second file."""
    layout, dialect, file = located.layout, located.dialect, located.file
    names, notes = name_columns(layout.headings)
    declared = {name: located.declarations.get(at, Declaration()) for at, name in enumerate(names)}
    kinds = {name: each.kind for name, each in declared.items() if each.kind} | dict(options.kinds)
    options = replace(options, kinds=tuple(kinds.items()))
    usual = (*USUAL_MARKERS, "~") if dialect.format == "Orange" else USUAL_MARKERS
    missing_markers = usual if options.gaps is None else options.gaps
    notations = {name: (like or {}).get(name, Notation()) for name in names}

    def markers_of(name: str) -> tuple[str, ...]:
        """A declared level is no missing value, unless the user says so."""
        levels = declared[name].levels if options.gaps is None else ()
        return tuple(marker for marker in missing_markers if marker not in levels)

    raws = [
        raw_column(name, cells, layout.lines, markers_of(name), notations[name].unit)
        for name, cells in zip(names, layout.columns, strict=True)
    ]
    if options.gaps is None:
        missing_markers += _markers_in_use(raws, file)
    decimal, sure = options.decimal or ".", True
    if not options.decimal and (file or (dialect.format and not located.declarations)):
        decimal, sure = find_decimal([raw.numerals for raw in raws], file.separator if file else "")
    dialect = replace(
        dialect,
        decimal=decimal,
        header=layout.headings[0] is not None,
        missing_markers=missing_markers,
        target=next((name for name, each in declared.items() if each.target), None),
    )

    values: dict[str, pd.Series] = {}
    columns = []
    jobs.report(0.0)
    for raw, heading in zip(raws, layout.headings, strict=True):
        jobs.advance(len(values) / len(raws))
        said = declared[raw.name]
        # Levels that are declared apart, such as t and T, stay apart.
        alike = len({folded(level) for level in said.levels}) < len(set(said.levels))
        own = replace(options, merge_labels=False) if alike else options
        own_dialect = replace(dialect, missing_markers=markers_of(raw.name))
        cells, column_notes, notation = read_column(raw, own, own_dialect, sure, notations[raw.name])
        values[raw.name] = _in_order(cells, said.levels)
        identifier = said.aside or (not said.target and is_identifier(cells, heading))
        columns.append(Column.of(values[raw.name], identifier, raw.name in kinds, notation))
        notes += column_notes
    if aside := tuple(name for name, each in declared.items() if each.aside):
        notes.append(Note(Remark.DECLARED_ASIDE, texts=aside))
    notes += [Note(Remark.DECLARED_WEIGHTS, name) for name, each in declared.items() if each.weight]
    # A last column that counts may be a regression's target, but hardly right after a column of labels.
    for at in (0, -1) if columns[-2:][0].kind == "categorical" and len(layout.lines) > 5 else (0,):
        has_other_features = sum(not each.identifier for each in columns if each is not columns[at]) > 1
        if has_other_features and counts_rows(values[names[at]]):
            columns[at] = replace(columns[at], identifier=not declared[names[at]].target)
    return Table(pd.DataFrame(values, copy=False), tuple(columns), (*layout.notes, *notes), dialect)


def _in_order(values: pd.Series, levels: tuple[str, ...]) -> pd.Series:
    """The declared levels that occur come first."""
    if not levels or values.dtype != "category":
        return values
    found = values.cat.categories
    order = dict.fromkeys([*(level for level in levels if level in found), *found])
    return values.cat.reorder_categories(list(order))


def _markers_in_use(columns: list[RawColumn], file: Delimited | None) -> tuple[str, ...]:
    """NA means missing among labels too if the file uses it among numbers, or quotes every other label."""
    used = {marker for column in columns if column.numerals.marks for marker in column.markers}
    if file and file.quotes_text:
        if f"{file.quote}NA{file.quote}" not in file.text:
            used |= {"NA"}.intersection(marker for column in columns for marker in column.markers)
        elif f"{file.separator}NA{file.separator}" in file.text or f"{file.separator}NA\n" in file.text:
            used.discard("NA")
    return tuple(marker for marker in AMBIGUOUS_MARKERS if marker in used)
