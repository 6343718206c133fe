"""The rule for a column: which cells are missing values, and whether the rest are numbers or labels."""

import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Collection
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from engine.reading.notes import Note, Remark
from engine.reading.numbers import WIDE, Numerals, is_number, matches, narrowed
from engine.reading.records import Integers, Mask, as_mask, characters
from engine.reading.table import DECIMAL_MARKS, Dialect, Notation, ReadOptions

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
# Among so many different numbers, so few different words stand for missing values, whatever they say.
_MANY_NUMBERS, _FEW_WORDS = 30, 3
_LARGEST_EXACT_INTEGER = 2.0**53
# Full-width letters and a typesetter's dashes, as an ordinary keyboard gives them.
KEYBOARD = {code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)} | dict.fromkeys(map(ord, "‐‑–−"), ord("-"))

Reading = tuple[pd.Series, list[Note]]


@dataclass(frozen=True)
class RawColumn:
    """A column still as text. Each spelling is looked at once, however many rows have it."""

    name: str
    spellings: pa.Array  # as written, in order of first appearance
    trimmed: pa.Array
    rows: Integers  # the spelling of each row
    lines: Integers  # of each row
    blank: Mask  # the spellings that are a missing value in any column
    filled: Mask  # those that are not a missing value even in a column of numbers
    numerals: Numerals  # the filled ones
    words: Mask  # a few among many numbers, such as "no data"; they are not filled

    @cached_property
    def counts(self) -> Integers:
        return np.bincount(self.rows)

    @cached_property
    def markers(self) -> Counter[str]:
        """The cells that are neither blank nor filled, such as NA, with their counts."""
        found = Counter[str]()
        for spelling in np.flatnonzero(~self.blank & ~self.filled & ~self.words):
            found[self.trimmed[spelling].as_py()] += int(self.counts[spelling])
        return found

    def spelt(self, among_filled: Mask) -> Mask:
        """The same cells, among all the spellings."""
        spellings = np.zeros_like(self.filled)
        spellings[self.filled] = among_filled
        return spellings

    def n_rows(self, among_filled: Mask) -> int:
        return int(self.counts[self.filled][among_filled].sum())


def is_missing(cell: str) -> bool:
    """Whether a trimmed cell would be a missing value among numbers."""
    return cell in ("", *USUAL_MARKERS) or cell.lower() in _NUMBER_MARKERS or is_error_value(cell)


def is_error_value(cell: str) -> bool:
    return _ERROR_VALUE.match(cell) is not None


def raw_column(
    name: str, cells: pa.Array, lines: Integers, missing_markers: tuple[str, ...], unit: str
) -> RawColumn:
    filled = as_mask(pc.greater(pc.binary_length(cells), 0))
    numerals = Numerals(cells if filled.all() else cells.filter(filled))
    if numerals.plain and not any(map(is_number, missing_markers)):  # nothing to trim or to look up
        rows = np.arange(len(cells))
        return RawColumn(name, cells, cells, rows, lines, ~filled, filled, numerals, np.zeros_like(filled))
    encoded = cells.dictionary_encode()
    trimmed = pc.utf8_trim_whitespace(encoded.dictionary)
    if len(trimmed) and not characters(trimmed)[0].isascii() and matches(trimmed, WIDE).any():
        trimmed = pa.array(map(narrowed, trimmed.to_pylist()), pa.string())
    blank = _is_in(trimmed, ("", *missing_markers)) | matches(trimmed, _ERROR_VALUE.pattern)
    filled = ~blank & ~_is_in(pc.ascii_lower(trimmed), _NUMBER_MARKERS)
    words = _words_among_numbers(trimmed, filled)
    filled &= ~words
    rows, numerals = encoded.indices.to_numpy(), Numerals.of(trimmed.filter(filled), unit)
    return RawColumn(name, encoded.dictionary, trimmed, rows, lines, blank, filled, numerals, words)


def _words_among_numbers(spellings: pa.Array, filled: Mask) -> Mask:
    words, cells = np.zeros_like(filled), spellings.filter(filled)
    if len(cells) > _MANY_NUMBERS and any(map(is_number, cells[: _FEW_WORDS + 1].to_pylist())):
        numerals = Numerals(cells)
        if not numerals.plain:
            words[filled] = ~numerals.readable(".") & ~numerals.readable(",")
    return words if words.sum() <= _FEW_WORDS else np.zeros_like(filled)


def read_column(
    column: RawColumn, options: ReadOptions, dialect: Dialect, sure_of_decimal: bool, like: Notation
) -> tuple[pd.Series, list[Note], Notation]:
    """Numbers if every cell is one or is missing, and otherwise labels, unless the user has chosen.

    `like` is the notation of this column in the training table, if this is a second file.
    """
    kind, numerals = dict(options.kinds).get(column.name), column.numerals
    settled = options.decimal or _decimal_as_in(like, numerals)
    decimal = settled or dialect.decimal
    if options.decimal is None and decimal not in numerals.marks:  # a column may have a mark of its own
        decimal = max((decimal, *DECIMAL_MARKS), key=lambda mark: column.n_rows(numerals.readable(mark)))
    if kind == "numeric" or (kind is None and decimal in numerals.marks):
        values, notes = _read_numbers(column, decimal)
        if not settled and (cell := numerals.doubtful):
            if decimal not in cell:
                notes.append(Note(Remark.MARK_AS_THOUSANDS, column.name, texts=(cell,)))
            elif not sure_of_decimal:
                notes.append(Note(Remark.MARK_AS_DECIMAL, column.name, texts=(cell,)))
        return values, notes, numerals.notation(decimal)
    values, notes = _read_labels(column, dialect.missing_markers, options)
    any_number = numerals.readable(".") | numerals.readable(",")
    if kind is None and column.n_rows(any_number) > column.n_rows(~any_number):
        unreadable = column.spelt(~numerals.readable(decimal))
        notes.append(_note_on_cells(Remark.TEXT_AMONG_NUMBERS, column, unreadable))
    return values, notes, Notation()


def _decimal_as_in(like: Notation, numerals: Numerals) -> str:
    marked = numerals.cells.filter(matches(numerals.cells, r"\d[.,]\d")) if like.decimal else []
    return like.decimal_in(marked[0].as_py()) if len(marked) else ""


def _read_numbers(column: RawColumn, decimal: str) -> Reading:
    """Whatever is not a finite number becomes a missing value."""
    known = column.numerals.values(decimal)
    odd_cells = {
        Remark.TEXT_AS_MISSING: column.spelt(np.isnan(known)) | column.words,
        Remark.INFINITE_AS_MISSING: column.spelt(np.isinf(known)),
    }
    if np.any(np.abs(known) >= _LARGEST_EXACT_INTEGER):
        odd_cells[Remark.DIGITS_LOST] = column.spelt(matches(column.numerals.cells, r"^-?\d{17,}$"))
    notes = [_note_on_cells(remark, column, cells) for remark, cells in odd_cells.items() if cells.any()]
    if markers := column.markers:
        notes.append(
            Note(Remark.MARKER_AS_MISSING, column.name, count=sum(markers.values()), texts=(*markers,))
        )
    if signs := column.numerals.signs():
        notes.append(Note(Remark.SIGNS_DROPPED, column.name, texts=signs))
    values = np.full(len(column.spellings), np.nan)
    values[column.filled] = np.where(np.isfinite(known), known, np.nan)
    return pd.Series(values[column.rows], name=column.name), notes


def _read_labels(column: RawColumn, missing_markers: tuple[str, ...], options: ReadOptions) -> Reading:
    known = (~column.blank & ~_is_in(column.trimmed, missing_markers))[column.rows]
    spellings, rows = column.spellings, column.rows[known]
    if column.numerals.plain:  # its spellings may repeat
        encoded = spellings.take(rows).dictionary_encode()
        spellings, rows = encoded.dictionary, encoded.indices.to_numpy()
    in_use = np.bincount(rows, minlength=len(spellings))
    labels, merged = _labels(spellings.filter(in_use > 0), in_use[in_use > 0], options)
    ranks = pc.rank(labels, tiebreaker="dense").to_numpy().astype(np.intp) - 1
    one_of_each = np.zeros(ranks.max(initial=-1) + 1, np.intp)
    one_of_each[ranks] = np.arange(len(ranks))
    categories = pd.Index(labels.take(one_of_each).to_pandas(), dtype="str")
    codes = np.full(len(known), -1)
    codes[known] = ranks[np.cumsum(in_use > 0)[rows] - 1]
    notes = [Note(Remark.LABELS_MERGED, column.name, texts=tuple(merged))] if merged else []
    for marker, count in column.markers.items():
        if marker in AMBIGUOUS_MARKERS:
            remark = Remark.MARKER_AS_MISSING if marker in missing_markers else Remark.MARKER_AS_LABEL
            notes.append(Note(remark, column.name, count=count, texts=(marker,)))
    return pd.Series(pd.Categorical.from_codes(codes, categories), name=column.name), notes


def folded(label: str) -> str:
    """What the spellings of one label have in common."""
    return label.translate(KEYBOARD).strip().casefold()


def _labels(written: pa.Array, counts: Integers, options: ReadOptions) -> tuple[pa.Array, list[str]]:
    """The label of each spelling, and the labels that stand for several.

    Spellings that differ only in case, width, dashes or surrounding spaces become the commonest of them.
    """
    if len(written) and characters(written)[0].isascii():  # a long column of names seldom needs the rest
        trimmed = pc.utf8_trim_whitespace(written)
        if len(pc.unique(pc.ascii_lower(trimmed))) == len(written):
            return trimmed, []
    spellings = written.to_pylist()
    # NFC, because an accent may be part of its letter or follow it, and the two look the same.
    labels = [unicodedata.normalize("NFC", text.strip().replace("\u00a0", " ")) for text in spellings]
    groups, merge = defaultdict(list), options.merge_labels
    for spelling in np.argsort(-counts, kind="stable").tolist():
        groups[folded(labels[spelling])].append(spelling)
    alike = [group for group in groups.values() if len(group) > 1]
    for group in alike:
        for spelling in group:
            labels[spelling] = labels[group[0]] if merge else spellings[spelling]
    return pa.array(labels, pa.string()), [labels[group[0]] for group in alike if merge]


def _note_on_cells(remark: Remark, column: RawColumn, spellings: Mask) -> Note:
    """It quotes the first, or each of a few words."""
    first, count = spellings.argmax(), int(column.counts[spellings].sum())
    quoted = np.flatnonzero(spellings & column.words).tolist()
    texts = column.trimmed.take(list(dict.fromkeys([first, *quoted]))).to_pylist()
    line = int(column.lines[np.argmax(column.rows == first)])
    return Note(remark, column.name, line=line, count=count, texts=tuple(texts))


def _is_in(cells: pa.Array, texts: Collection[str]) -> Mask:
    return as_mask(pc.is_in(cells, pa.array(list(texts), pa.string())))
