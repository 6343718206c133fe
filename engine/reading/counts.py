"""Tables of counts. A row with count k becomes k equal rows, so that no method needs to know of counts."""

import contextlib
import re
from dataclasses import replace

import numpy as np
import pandas as pd

from engine.arrays import Ints
from engine.reading.identifiers import is_identifier, name_words
from engine.reading.limits import MAX_CELLS, MAX_CLASSES, MAX_ROWS
from engine.reading.notes import Cause, ImpossibleChoice, Note, Remark
from engine.reading.numbers import is_number
from engine.reading.table import Column, Table

Counts = tuple[str, ...]  # one column counts the rows; of several, each counts the class that it names

# A copy's label spells its row, its column of counts and its number, so no edit elsewhere changes it.
_LABELS_A_ROW = MAX_CLASSES * MAX_ROWS

_MOST_COMBINATIONS = 200  # rows of a table that is taken for class counts
_MOST_LEVELS = 10
_COUNT_WORDS = {
    *("count", "counts", "freq", "frequency", "frequencies", "cnt", "conteo", "recuento", "frecuencia"),
    *("frec", "repeticiones", "计数", "频数", "次数", "样本数"),
}
# These name a count only if the name has no other word: "n" and "number of cases", but not "n_children".
_PLAIN_COUNT_WORDS = {
    *("n", "ni", "fi", "num", "number", "of", "cases", "instances", "examples", "records", "rows", "tuples"),
    *("weight", "weights", "total", "numero", "de", "casos", "ejemplos", "filas", "cantidad"),
}
_TWO_CLASSES = (
    *({"+", "-"}, {"+", "−"}, {"+", "–"}, {"yes", "no"}, {"sí", "no"}, {"si", "no"}, {"true", "false"}),
    *({"pos", "neg"}, {"positive", "negative"}, {"positivos", "negativos"}),
)


def class_column(table: Table, counts: Counts) -> str:
    """The name of the target that columns of class counts give, which is the same in every language."""
    name = "/".join(counts if len(counts) < 4 else (counts[0], "…", counts[-1]))
    while name in table.frame.columns:
        name += "*"
    return name


def source_rows(labels: pd.Index) -> pd.Index:
    """The row of the table that each copy stands for."""
    return labels // _LABELS_A_ROW


def repeated(table: Table, counts: Counts) -> Table:
    """One row a case, without the counts, and with only the notes on them. Raises ImpossibleChoice."""
    copies, notes = _copies(table, counts)
    rows, columns = np.divmod(np.repeat(np.arange(copies.size), copies.ravel()), len(counts))
    number = np.arange(len(rows)) - np.repeat(copies.cumsum() - copies.ravel(), copies.ravel())
    frame = table.frame.drop(columns=list(counts)).iloc[rows]
    frame.index = frame.index * _LABELS_A_ROW + columns * MAX_ROWS + number
    for name in frame.select_dtypes("category"):
        frame[name] = frame[name].cat.remove_unused_categories()
    kept = [_recounted(table, column, frame[column.name]) for column in table.columns if column.name in frame]
    if len(kept) == 1 + (len(counts) == 1):  # a row counter is a feature if it is the only one
        kept[0] = replace(kept[0], identifier=False)
    if len(counts) > 1:
        name = class_column(table, counts)
        frame[name] = pd.Categorical.from_codes(columns, pd.Index(counts))
        kept.append(Column.of(frame[name], identifier=False))
    unedited = None
    with contextlib.suppress(ImpossibleChoice):  # the edits may be what made the counts usable
        unedited = table.unedited and repeated(table.unedited, counts)
    return Table(frame, tuple(kept), tuple(notes), table.dialect, unedited)


def _recounted(table: Table, column: Column, cells: pd.Series) -> Column:
    """Labels that are unique to their row stand for many cases, so they are judged among the copies."""
    judged = column.kind == "categorical" and column.name not in table.declared_aside
    identifier = column.identifier and (is_identifier(cells, column.name) if judged else True)
    return Column.of(cells, identifier, column.declared)


def _copies(table: Table, counts: Counts) -> tuple[Ints, list[Note]]:
    """By row and column of counts."""
    for name in counts:
        if table.column(name).kind != "numeric":
            words = (label for label in table.frame[name].cat.categories if not is_number(label))
            example = next(words, None) or next(iter(table.frame[name].dropna()), "")
            raise ImpossibleChoice(Note(Cause.TEXT_COUNTS, name, texts=(example,)))
    if len(counts) > MAX_CLASSES:
        name = class_column(table, counts)
        raise ImpossibleChoice(Note(Cause.TOO_MANY_CLASSES, name, count=len(counts), expected=MAX_CLASSES))
    written = table.frame[list(counts)].to_numpy()
    copies, notes = np.nan_to_num(written), []
    for row, column in np.argwhere((copies < 0) | (copies % 1 != 0))[:1].tolist():
        cell = f"{copies[row, column]:.15g}"
        raise ImpossibleChoice(Note(Cause.NOT_A_COUNT, counts[column], row + 1, texts=(cell,)))
    most = min(MAX_ROWS, MAX_CELLS // len(table.columns))
    if np.minimum(copies, most + 1).sum() > most:
        raise ImpossibleChoice(Note(Cause.COUNTS_TOO_LARGE, expected=most, texts=counts))
    if not copies.any():
        raise ImpossibleChoice(Note(Cause.NOTHING_COUNTED, texts=counts))
    for remark, found in (
        (Remark.COUNT_MISSING, np.isnan(written).any(axis=1)),
        (Remark.COUNT_ZERO, (written == 0).all(axis=1)),
    ):
        if found.any():
            notes.append(Note(remark, line=int(found.argmax()) + 1, count=int(found.sum()), texts=counts))
    return copies.astype(np.intp), notes


def likely_counts(table: Table) -> Counts:
    """What to offer: a column named like a count, or last columns that look like the classes' counts."""
    if weights := [note.column for note in table.notes if note.kind is Remark.DECLARED_WEIGHTS]:
        return tuple(name for name in weights[:1] if _can_count(table, name))
    names, last = list(table.frame.columns), list[str]()
    while len(table.frame) <= _MOST_COMBINATIONS and len(names) > 1 and _can_count(table, names[-1]):
        last.insert(0, names.pop())
    if last:  # the very last may add up the others
        classes = _named_as_classes(table.without(last[-1]), last[:-1])
        if last[-1] in totals(table, classes):
            return classes
    if classes := _named_as_classes(table, last):
        return classes
    named = [name for name in table.frame.columns if _can_count(table, name) and _counts_rows(table, name)]
    return tuple(named[-1:] if len(table.columns) > 2 else ())


def totals(table: Table, counts: Counts) -> tuple[str, ...]:
    """The columns that add up the classes' counts. They tell of the table, and not of a case."""
    numbers = (table.unedited or table).frame.select_dtypes(float)
    if len(counts) < 2 or not set(counts) < set(numbers):
        return ()
    sums = numbers[list(counts)].sum(axis=1)
    return tuple(str(name) for name, cells in numbers.items() if name not in counts and cells.equals(sums))


def _can_count(table: Table, name: str) -> bool:
    """Counts may run 1, 2, 3, … by chance, as row numbers do."""
    column, said = table.column(name), name in table.declared_aside or name_words(name) & _COUNT_WORDS
    if column.kind != "numeric" or (column.identifier and not said):
        return False
    known = table.frame[column.name].dropna()
    return bool(known.max() > 1 and known.min() >= 0 and (known % 1 == 0).all())


def _counts_rows(table: Table, name: str) -> bool:
    """A name such as claim_freq or word_count counts something else, unless the rows are combinations."""
    words = name_words(name)
    if words <= {"weight", "total"}:  # far more often a measurement
        return name == "#"
    if not (words & _COUNT_WORDS or words <= _PLAIN_COUNT_WORDS):
        return False
    others = table.frame.drop(columns=name)
    are_combinations = not others.duplicated().any() and bool((others.nunique() <= len(others) / 2).all())
    if words <= _PLAIN_COUNT_WORDS and (others.select_dtypes(float).nunique() > _MOST_LEVELS).any():
        return False  # a Number among measurements
    if words <= _COUNT_WORDS | _PLAIN_COUNT_WORDS:
        return are_combinations or table.frame[name].median() > 0
    return are_combinations and table.frame[name].median() > 0


def _named_as_classes(table: Table, last: list[str]) -> Counts:
    """C1, C2, or yes, no, after columns in which no combination of values recurs."""
    if len(last) < 2:
        return ()

    def stem(name: str) -> str:
        return re.sub(r"\d+" if re.search(r"\d", name) else r"(?<=[\s_=])[^\s_=]+$", "", name.casefold())

    alike = [name for name in last if stem(name) == stem(last[-1])]
    pair = {name.casefold().removeprefix(stem(name) * (len(alike) > 1)) for name in last[-2:]}
    classes = last[-2:] if pair in _TWO_CLASSES else alike
    others = table.frame.drop(columns=classes)
    if len(classes) < 2 or others.duplicated().any():
        return ()
    return () if stem(classes[0]) in map(stem, others.columns) else tuple(classes)
