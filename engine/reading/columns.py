"""The rule for a column: which cells are gaps, and whether the rest are numbers or labels."""

import unicodedata
from collections import defaultdict
from dataclasses import dataclass

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from engine.reading.notes import Note, Remark
from engine.reading.numbers import NUMBER_GAPS, Numerals, matches
from engine.reading.records import Integers

USUAL_GAPS = ("?",)
# Gaps in some files and labels in others: NA is also North America.
DOUBTFUL_GAPS = ("NA", "N/A", "n/a", "NaN", "nan", "NULL", "null", "<NA>")
# What Excel and LibreOffice leave in a cell whose formula failed, in English and Spanish.
_ERROR_VALUE = (
    r"^(?:#[¡¿]?(?:N/[AD]|DIV/0|VALUE|VALOR|REF|NAME|NOMBRE|NUM|NÚM|NULL|NULO|SPILL|DESBORDAMIENTO|CALC|ERROR)"
    r"[!?]?|Err:\d{3})$"
)
_LARGEST_EXACT_INTEGER = 2.0**53


@dataclass(frozen=True)
class RawColumn:
    """A column still as text."""

    name: str
    cells: pa.Array  # as written
    trimmed: pa.Array
    lines: Integers
    blank: NDArray[np.bool_]  # a gap in any column
    numeric: NDArray[np.bool_]  # not a gap, if the column turns out to hold numbers
    numerals: Numerals  # those cells

    @property
    def holds_numbers(self) -> bool:
        return len(self.numerals.cells) > 0 and bool(self.numerals.marks)

    def among(self, markers: tuple[str, ...]) -> tuple[str, ...]:
        """The markers that occur in the column."""
        found = set(pc.unique(self.trimmed.filter(_is_in(self.trimmed, markers))).to_pylist())
        return tuple(marker for marker in markers if marker in found)


def raw_column(name: str, cells: pa.Array, lines: Integers, gaps: tuple[str, ...]) -> RawColumn:
    trimmed = pc.utf8_trim_whitespace(cells)
    blank = _is_in(trimmed, ("", *gaps))
    if pc.any(pc.starts_with(trimmed, "#")).as_py() or pc.any(pc.starts_with(trimmed, "Err:")).as_py():
        blank |= matches(trimmed, _ERROR_VALUE)
    numeric = ~blank & ~_is_in(pc.ascii_lower(trimmed), tuple(NUMBER_GAPS))
    return RawColumn(name, cells, trimmed, lines, blank, numeric, Numerals(trimmed.filter(numeric)))


def read_numbers(column: RawColumn, decimal: str) -> tuple[pd.Series, list[Note]]:
    """Whatever is not a finite number becomes a gap."""
    name, numerals, notes = column.name, column.numerals, []
    known = numerals.values(decimal)
    for remark, lost in ((Remark.TEXT_AS_GAP, np.isnan(known)), (Remark.INFINITE_AS_GAP, np.isinf(known))):
        if lost.any():
            notes.append(_note_on_cells(remark, column, lost))
    if markers := pc.unique(column.trimmed.filter(~column.blank & ~column.numeric)).to_pylist():
        count = int((~column.blank & ~column.numeric).sum())
        notes.append(Note(Remark.MARKER_AS_GAP, name, count=count, texts=tuple(markers)))
    if signs := numerals.signs():
        notes.append(Note(Remark.SIGNS_DROPPED, name, texts=signs))
    if (
        np.any(np.abs(known) >= _LARGEST_EXACT_INTEGER)
        and (long := matches(numerals.cells, r"^-?\d{17,}$")).any()
    ):
        notes.append(_note_on_cells(Remark.DIGITS_LOST, column, long))
    values = np.full(len(column.cells), np.nan)
    values[column.numeric] = np.where(np.isfinite(known), known, np.nan)
    return pd.Series(values, name=name), notes


def read_labels(column: RawColumn, gaps: tuple[str, ...], merge: bool) -> tuple[pd.Series, list[Note]]:
    """Labels in sorted order. Spellings that differ only in case or spaces become the commonest of them."""
    known = ~column.blank & ~_is_in(column.trimmed, gaps)
    encoded = column.cells.filter(known).dictionary_encode()
    spellings, spelling_of_cell = encoded.dictionary.to_pylist(), encoded.indices.to_numpy()
    groups = defaultdict(list)
    for spelling in np.argsort(-np.bincount(spelling_of_cell), kind="stable").tolist():
        groups[_tidy(spellings[spelling]).casefold()].append(spelling)
    labels, merged = [_tidy(spelling) for spelling in spellings], []
    for group in groups.values():
        if len(group) > 1:
            merged.append(labels[group[0]])
            for spelling in group:
                labels[spelling] = merged[-1] if merge else spellings[spelling]
    code_of_spelling, categories = pd.factorize(pd.Index(labels, dtype="str"), sort=True)
    codes = np.full(len(known), -1)
    codes[known] = code_of_spelling[spelling_of_cell]
    notes = [Note(Remark.LABELS_MERGED, column.name, texts=tuple(merged))] if merged and merge else []
    for marker in column.among(DOUBTFUL_GAPS):
        remark = Remark.MARKER_AS_GAP if marker in gaps else Remark.MARKER_AS_LABEL
        notes.append(
            Note(remark, column.name, count=int(_is_in(column.trimmed, (marker,)).sum()), texts=(marker,))
        )
    return pd.Series(pd.Categorical.from_codes(codes, pd.Index(categories)), name=column.name), notes


def stray_text(column: RawColumn, decimal: str) -> list[Note]:
    """Point to the cell that keeps a column of mostly numbers from being read as numbers."""
    readable = column.numerals.readable
    if not len(column.numerals.cells) or np.mean(readable["."] | readable[","]) <= 0.5:
        return []
    if column.numerals.marks:  # numbers, but not with the decimal mark that the user chose
        return [_note_on_cells(Remark.TEXT_AMONG_NUMBERS, column, ~matches_mark(column, decimal))]
    return [_note_on_cells(Remark.TEXT_AMONG_NUMBERS, column, ~max(readable.values(), key=np.sum))]


def matches_mark(column: RawColumn, decimal: str) -> NDArray[np.bool_]:
    return ~np.isnan(column.numerals.values(decimal))


def _note_on_cells(remark: Remark, column: RawColumn, cells: NDArray[np.bool_]) -> Note:
    first = int(cells.argmax())
    line, text = int(column.lines[column.numeric][first]), column.numerals.cells[first].as_py()
    return Note(remark, column.name, line=line, count=int(cells.sum()), texts=(text,))


def _tidy(label: str) -> str:
    """An accent may be part of its letter or follow it; the two look the same."""
    return unicodedata.normalize("NFC", label.strip().replace("\u00a0", " "))


def _is_in(cells: pa.Array, texts: tuple[str, ...]) -> NDArray[np.bool_]:
    return pc.is_in(cells, pa.array(texts, pa.string())).to_numpy(zero_copy_only=False)
