"""The rule for a column: which cells are missing values, and whether the rest are numbers or labels."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Collection
from dataclasses import dataclass

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from engine.reading.notes import Note, Remark
from engine.reading.numbers import Numerals, matches
from engine.reading.records import Integers, Mask, as_mask
from engine.reading.table import DECIMAL_MARKS, Dialect, ReadOptions

USUAL_MARKERS = ("?",)
# Missing values among the labels of some files, and labels in others: NA is also North America.
AMBIGUOUS_MARKERS = ("NA", "N/A", "n/a", "NaN", "nan", "NULL", "null", "<NA>")
# Missing values among numbers, in lower case.
_NUMBER_MARKERS = {
    *map(str.lower, AMBIGUOUS_MARKERS),
    *("none", "missing", "n.a.", "nd", "n/d", "n.d.", "s/d", "s/i", "\\n"),
    *("-", "--", "---", "–", "—", ".", "..", "...", "…"),
}
# What Excel and LibreOffice leave in a cell whose formula failed, in English and Spanish.
_ERROR_VALUE = re.compile(
    r"^(?:#[¡¿]?(?:N/[AD]|DIV/0|VALUE|VALOR|REF|NAME|NOMBRE|NUM|NÚM|NULL|NULO|SPILL|DESBORDAMIENTO|CALC|ERROR)"
    r"[!?]?|Err:\d{3})$"
)
_LARGEST_EXACT_INTEGER = 2.0**53

Reading = tuple[pd.Series, list[Note]]


@dataclass(frozen=True)
class RawColumn:
    """A column still as text."""

    name: str
    cells: pa.Array  # as written
    trimmed: pa.Array
    lines: Integers
    blank: Mask  # a missing value in any column
    filled: Mask  # not a missing value even in a column of numbers
    numerals: Numerals  # the filled cells
    markers: dict[str, int]  # the cells that are neither, such as NA, with their counts


def is_missing(cell: str) -> bool:
    """Whether a trimmed cell would be a missing value among numbers."""
    return cell in ("", *USUAL_MARKERS) or cell.lower() in _NUMBER_MARKERS or bool(_ERROR_VALUE.match(cell))


def raw_column(name: str, cells: pa.Array, lines: Integers, missing_markers: tuple[str, ...]) -> RawColumn:
    trimmed = pc.utf8_trim_whitespace(cells)
    blank = _is_in(trimmed, ("", *missing_markers)) | matches(trimmed, _ERROR_VALUE.pattern)
    filled = ~blank & ~_is_in(pc.ascii_lower(trimmed), _NUMBER_MARKERS)
    counts = trimmed.filter(~blank & ~filled).value_counts().to_pylist()
    markers = {entry["values"]: entry["counts"] for entry in counts}
    return RawColumn(name, cells, trimmed, lines, blank, filled, Numerals.of(trimmed.filter(filled)), markers)


def read_column(column: RawColumn, options: ReadOptions, dialect: Dialect, sure_of_decimal: bool) -> Reading:
    """Numbers if every cell is one or is missing, and otherwise labels, unless the user has chosen."""
    kind, numerals, decimal = dict(options.kinds).get(column.name), column.numerals, dialect.decimal
    if options.decimal is None and decimal not in numerals.marks:  # a column may have a mark of its own
        decimal = max((decimal, *DECIMAL_MARKS), key=lambda mark: numerals.readable(mark).sum())
    if kind == "numeric" or (kind is None and decimal in numerals.marks):
        values, notes = _read_numbers(column, decimal)
        if options.decimal is None and (cell := numerals.doubtful):
            if decimal not in cell:
                notes.append(Note(Remark.MARK_AS_THOUSANDS, column.name, texts=(cell,)))
            elif not sure_of_decimal:
                notes.append(Note(Remark.MARK_AS_DECIMAL, column.name, texts=(cell,)))
        return values, notes
    values, notes = _read_labels(column, dialect.missing_markers, options.merge_labels)
    any_number = numerals.readable(".") | numerals.readable(",")
    if kind is None and any_number.sum() > len(any_number) / 2:
        notes.append(_note_on_cells(Remark.TEXT_AMONG_NUMBERS, column, ~numerals.readable(decimal)))
    return values, notes


def _read_numbers(column: RawColumn, decimal: str) -> Reading:
    """Whatever is not a finite number becomes a missing value."""
    known = column.numerals.values(decimal)
    odd_cells = {Remark.TEXT_AS_MISSING: np.isnan(known), Remark.INFINITE_AS_MISSING: np.isinf(known)}
    if np.any(np.abs(known) >= _LARGEST_EXACT_INTEGER):
        odd_cells[Remark.DIGITS_LOST] = matches(column.numerals.cells, r"^-?\d{17,}$")
    notes = [_note_on_cells(remark, column, cells) for remark, cells in odd_cells.items() if cells.any()]
    if markers := column.markers:
        notes.append(
            Note(Remark.MARKER_AS_MISSING, column.name, count=sum(markers.values()), texts=(*markers,))
        )
    if signs := column.numerals.signs():
        notes.append(Note(Remark.SIGNS_DROPPED, column.name, texts=signs))
    values = np.full(len(column.cells), np.nan)
    values[column.filled] = np.where(np.isfinite(known), known, np.nan)
    return pd.Series(values, name=column.name), notes


def _read_labels(column: RawColumn, missing_markers: tuple[str, ...], merge: bool) -> Reading:
    known = ~column.blank & ~_is_in(column.trimmed, missing_markers)
    encoded = column.cells.filter(known).dictionary_encode()
    spelling_of_cell = encoded.indices.to_numpy()
    labels, merged = _labels(encoded.dictionary.to_pylist(), np.bincount(spelling_of_cell), merge)
    code_of_spelling, categories = pd.factorize(pd.Index(labels, dtype="str"), sort=True)
    codes = np.full(len(known), -1)
    codes[known] = code_of_spelling[spelling_of_cell]
    notes = [Note(Remark.LABELS_MERGED, column.name, texts=tuple(merged))] if merged else []
    for marker, count in column.markers.items():
        if marker in AMBIGUOUS_MARKERS:
            remark = Remark.MARKER_AS_MISSING if marker in missing_markers else Remark.MARKER_AS_LABEL
            notes.append(Note(remark, column.name, count=count, texts=(marker,)))
    return pd.Series(pd.Categorical.from_codes(codes, pd.Index(categories)), name=column.name), notes


def _labels(spellings: list[str], counts: Integers, merge: bool) -> tuple[list[str], list[str]]:
    """The label of each spelling, and the labels that stand for several.

    Spellings that differ only in case or surrounding spaces become the commonest of them.
    """
    # NFC, because an accent may be part of its letter or follow it, and the two look the same.
    labels = [unicodedata.normalize("NFC", text.strip().replace("\u00a0", " ")) for text in spellings]
    groups = defaultdict(list)
    for spelling in np.argsort(-counts, kind="stable").tolist():
        groups[labels[spelling].casefold()].append(spelling)
    alike = [group for group in groups.values() if len(group) > 1]
    for group in alike:
        for spelling in group:
            labels[spelling] = labels[group[0]] if merge else spellings[spelling]
    return labels, [labels[group[0]] for group in alike if merge]


def _note_on_cells(remark: Remark, column: RawColumn, cells: Mask) -> Note:
    """`cells` picks among the filled ones."""
    first = np.flatnonzero(column.filled)[cells.argmax()]
    text = column.trimmed[first].as_py()
    return Note(remark, column.name, line=int(column.lines[first]), count=int(cells.sum()), texts=(text,))


def _is_in(cells: pa.Array, texts: Collection[str]) -> Mask:
    return as_mask(pc.is_in(cells, pa.array(list(texts), pa.string())))
