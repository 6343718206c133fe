"""A user's changes to a table, kept apart from it so that they can be undone or saved."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

import pandas as pd

from engine.reading.notes import Cause, ImpossibleChoice, Note
from engine.reading.table import Table

Cell = str | float | None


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


def apply_edits(table: Table, edits: Edits) -> Table:
    """Edit a table as it came from its source. Changes to rows that do not exist are ignored."""
    if not edits:
        return table
    n_rows = len(table.frame)
    frame = table.frame.reindex(pd.RangeIndex(n_rows + len(edits.added)))
    changes: dict[str, dict[int, Cell]] = {}
    for row, values in enumerate(edits.added, n_rows):
        for name, value in zip(frame.columns, values, strict=False):
            changes.setdefault(name, {})[row] = value
    for row, name, value in edits.cells:
        if name not in frame.columns:
            raise ImpossibleChoice(Note(Cause.NO_SUCH_COLUMN, column=name))
        if row in frame.index:
            changes.setdefault(name, {})[row] = value
    for name, cells in changes.items():
        change = _with_labels if table.column(name).kind == "categorical" else _with_numbers
        frame[name] = change(frame[name], cells)
    frame = frame.drop(index=list(edits.removed), errors="ignore")
    for name in frame.select_dtypes("category").columns:
        frame[name] = frame[name].cat.remove_unused_categories()
    return table.with_frame(frame)


def _with_numbers(values: pd.Series, cells: dict[int, Cell]) -> pd.Series:
    values = values.copy()
    for row, cell in cells.items():
        try:
            number = math.nan if cell is None else float(cell)
        except (ValueError, OverflowError):
            reason = Note(Cause.NOT_A_NUMBER, column=str(values.name), texts=(str(cell),))
            raise ImpossibleChoice(reason) from None
        values.at[row] = number if math.isfinite(number) else math.nan
    return values


def _with_labels(values: pd.Series, cells: dict[int, Cell]) -> pd.Series:
    """`yes` is typed for `Yes`. New labels go last, so that the classes keep their order and colours."""
    values = values.copy()
    for row, cell in cells.items():
        label = "" if cell is None else str(cell).strip()
        if label and label not in values.cat.categories:
            alike = [known for known in values.cat.categories if known.casefold() == label.casefold()]
            if alike:
                label = alike[0]
            else:
                values = values.cat.add_categories([label])
        values.at[row] = label or None
    return values
