"""A user's changes to a table, kept apart from it so that they can be undone or saved."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

from engine.reading.cells import Cell, Spelling, read_cell
from engine.reading.columns import is_missing
from engine.reading.identifiers import is_identifier
from engine.reading.notes import Note, Remark
from engine.reading.numbers import in_either_mark, typed_number
from engine.reading.table import Column, Table

_ABOUT_LABELS = (Remark.TEXT_AMONG_NUMBERS, Remark.MARKER_AS_LABEL, Remark.LABELS_MERGED)


@dataclass(frozen=True)
class Edits:
    """Rows are named by their index, which no edit changes: added rows follow the source's last one."""

    cells: tuple[tuple[int, str, Cell], ...] = ()  # row, column, value
    added: tuple[tuple[Cell, ...], ...] = ()  # a value for each column, in order
    removed: tuple[int, ...] = ()

    def __bool__(self) -> bool:
        return bool(self.cells or self.added or self.removed)

    def texts(self) -> set[str]:
        cells = [*(cell for _row, _column, cell in self.cells), *(cell for row in self.added for cell in row)]
        return {cell.strip() for cell in cells if isinstance(cell, str)}

    def with_cell(self, row: int, column: str, value: Cell) -> "Edits":
        others = (cell for cell in self.cells if cell[:2] != (row, column))
        return replace(self, cells=(*others, (row, column, value)))

    def with_row(self, values: Sequence[Cell]) -> "Edits":
        return replace(self, added=(*self.added, tuple(values)))

    def without_rows(self, rows: Iterable[int]) -> "Edits":
        return replace(self, removed=tuple(sorted({*self.removed, *map(int, rows)})))

    def with_difference(self, before: "Edits", after: "Edits") -> "Edits":
        """These edits, and whatever was done to get from `before` to `after`."""
        kept_rows = [row for row in self.added if row in after.added or row not in before.added]
        new_rows = Counter(after.added) - Counter(before.added)
        edits = replace(self, added=(*kept_rows, *new_rows.elements()))
        for cell in after.cells:
            if cell not in before.cells:
                edits = edits.with_cell(*cell)
        return edits.without_rows(set(after.removed) - set(before.removed))


def apply_edits(table: Table, edits: Edits) -> Table:
    """Edit a table as it came from its source. Changes to rows that do not exist are ignored."""
    if not edits:
        return table
    frame = table.frame.reindex(pd.RangeIndex(len(table.frame) + len(edits.added)))
    frame = frame.drop(index=list(edits.removed), errors="ignore")
    changes, columns, notes = _changes(table, edits), [], list(table.notes)
    for column in table.columns:
        name, identifier = column.name, column.identifier
        cells = {row: cell for row, cell in changes[name].items() if row in frame.index}
        if column.kind == "numeric":
            frame[name], unread = _with_numbers(table, frame[name], cells)
            notes += unread
        else:
            frame[name] = _with_labels(table, frame[name], cells).cat.remove_unused_categories()
            if not column.declared and not frame[name].cat.categories.equals(
                table.frame[name].cat.categories
            ):
                frame[name], notes = _retyped(frame[name], table, notes)
                if frame[name].dtype == float:
                    as_typed = {row: typed_number(str(cell)) for row, cell in cells.items()}
                    frame[name] = pd.Series(as_typed, frame.index, float).fillna(frame[name])
                    identifier = is_identifier(frame[name], name)
        columns.append(Column.of(frame[name], identifier, column.declared, column.notation))
    return replace(table, frame=frame, columns=tuple(columns), notes=tuple(notes), unedited=table)


def _changes(table: Table, edits: Edits) -> dict[str, dict[int, Cell]]:
    changes: dict[str, dict[int, Cell]] = {name: {} for name in table.frame.columns}
    for row, values in enumerate(edits.added, len(table.frame)):
        for name, value in zip(changes, values, strict=False):
            changes[name][row] = value
    for row, name, value in edits.cells:
        changes[table.column(name).name][row] = value
    return changes


def _with_numbers(table: Table, values: pd.Series, cells: dict[int, Cell]) -> tuple[pd.Series, list[Note]]:
    """Text that is no number counts as missing. Its note names the row as `line`, and keeps the text."""
    values, name, notes = values.copy(), str(values.name), []
    for row, typed in cells.items():
        cell = read_cell(table, name, typed) if isinstance(typed, str) else typed
        values.at[row] = np.nan if cell is None or isinstance(cell, str) or not np.isfinite(cell) else cell
        if isinstance(cell, str):
            doubtful = isinstance(read_cell(table, name, cell, comma_is_decimal=True), float)
            remark = Remark.TYPED_DOUBTFUL if doubtful else Remark.TYPED_UNREADABLE
            notes.append(Note(remark, name, int(values.index.searchsorted(row)) + 1, texts=(cell,)))
    return values, notes


def _retyped(values: pd.Series, table: Table, notes: list[Note]) -> tuple[pd.Series, list[Note]]:
    """A column of labels holds numbers once its last word has been corrected or deleted."""
    name, labels = str(values.name), values.cat.categories.tolist()
    numbers = in_either_mark(labels, table.dialect.decimal if table.dialect else ".")
    words = [label for label, x in zip(labels, numbers, strict=True) if np.isnan(x) and not is_missing(label)]
    others = [note for note in notes if note.column != name or note.kind not in _ABOUT_LABELS]
    if not words and np.isfinite(numbers).any():
        numbers = np.append(np.where(np.isfinite(numbers), numbers, np.nan), np.nan)  # for the code -1
        return pd.Series(numbers[values.cat.codes], values.index, name=name), others
    still = Note(Remark.WORDS_LEFT, name, texts=tuple(words))
    outdated = (name, Remark.TEXT_AMONG_NUMBERS)
    return values, [still if (note.column, note.kind) == outdated else note for note in notes]


def _with_labels(table: Table, values: pd.Series, cells: dict[int, Cell]) -> pd.Series:
    """`yes` is typed for `Yes`. New labels go last, so that the classes keep their order and colours."""
    values, added = values.copy(), list[Cell]()
    for row, typed in cells.items():
        label = None if typed is None else read_cell(table, str(values.name), str(typed))
        if label is not None and label not in values.cat.categories:
            label = Spelling().lookup([label], added).get(label, label)
            if label not in added:
                added.append(label)
                values = values.cat.add_categories([label])
        values.at[row] = label
    return values
