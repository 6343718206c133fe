"""The table on screen, whose cells and rows the user can change."""

import secrets
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any

import pandas as pd
import streamlit as st

from engine.reading import Cell, Edits, Remark, Table
from engine.reading.cells import read_cell
from pages.common.controls import state
from pages.common.controls.downloads import download
from pages.common.lesson.data_choice import DataChoice, Source
from pages.common.lesson.names import Names
from pages.common.lesson.results import Results
from pages.common.locale import _
from pages.common.wording import escaping
from pages.common.wording.numbers import in_full

MOST_ROWS_SHOWN = 1000
UNREAD = (Remark.TYPED_UNREADABLE, Remark.TYPED_DOUBTFUL)
_SITTING = "data_editor_sitting"


@dataclass
class Sitting:
    """One run of edits. Streamlit reports them all against the rows that it was first given.

    Giving it the edited rows after each change would move the cursor back to the first cell.
    """

    table: Table
    rows: pd.DataFrame
    texts: pd.DataFrame
    names: Names
    comma_is_decimal: bool
    source: Source
    earlier: Edits
    reported: Edits  # those, and all that the grid has reported since
    shown: int  # the hash of what the grid now shows
    # A grid that outlives a restart of the server must not report its changes to the next one.
    key: str = field(default_factory=lambda: f"data_editor_{secrets.token_hex(4)}")

    @classmethod
    def of(cls, results: Results) -> "Sitting":
        table, choice = results.table, results.lesson.data
        rows, shown = table.frame.head(MOST_ROWS_SHOWN).copy(), _content(choice, results.language)
        return cls(
            table,
            rows,
            _texts(table),
            results.names,
            results.language == "es",
            choice.source,
            earlier=choice.edits,
            reported=choice.edits,
            shown=shown,
        )

    def edits(self, changes: Mapping[str, Any]) -> Edits:
        """Add Streamlit's record of changes, in which rows and columns are positions in `rows`."""
        edits, columns = self.earlier, self.names.stable(list(self.rows.columns))
        for row, cells in changes["edited_rows"].items():
            for column, text in cells.items():
                cell = self._stored(int(column), text)
                edits = edits.with_cell(int(self.rows.index[int(row)]), columns[int(column)], cell)
        for cells in changes["added_rows"]:
            values = [self._stored(column, cells.get(str(column))) for column in range(len(columns))]
            if any(value is not None for value in values):
                edits = edits.with_row(values)
        return edits.without_rows(self.rows.index[row] for row in changes["deleted_rows"])

    def take(self, changes: Mapping[str, Any], present: Edits) -> Edits:
        """The lesson's edits after this report. A grid that has not been redrawn still holds undone ones."""
        before, self.reported = self.reported, self.edits(changes)
        return self.reported if present == before else present.with_difference(before, self.reported)

    def _stored(self, column: int, text: str | None) -> Cell:
        name = self.rows.columns[column]
        cell = read_cell(self.table, name, text or "", self.comma_is_decimal)
        return self.names.stable(cell) if cell in self.names.translated.values() else cell


def _texts(table: Table) -> pd.DataFrame:
    """Numbers are text too: the grid's own number cells drop 6,5 and paste 3,25 as 325.

    Columns go by position, since Streamlit gives names such as _index a meaning of their own.
    """
    rows = table.frame.head(MOST_ROWS_SHOWN).reset_index(drop=True)
    texts = pd.DataFrame(
        {
            name: (cells if cells.dtype == "category" else cells.map(in_full, "ignore")).astype("str")
            for name, cells in rows.items()
        }
    )
    for note in table.notes:
        if note.kind in UNREAD and note.line <= len(texts):
            texts.loc[note.line - 1, note.column] = note.texts[0]
    return texts.set_axis([str(position) for position in range(texts.shape[1])], axis=1)


def edit_table(results: Results) -> None:
    choice, table = results.lesson.data, results.table
    sitting: Sitting | None = st.session_state.get(_SITTING)
    if not (
        sitting and sitting.shown == _content(choice, results.language) and sitting.key in st.session_state
    ):
        sitting = st.session_state[_SITTING] = Sitting.of(results)
    whole = len(table.frame) <= MOST_ROWS_SHOWN
    _grid(sitting, whole)
    if whole:
        st.caption(
            _("Click or tap a cell twice to change it. Add rows at the bottom; tick a row to delete it.")
        )
    else:
        st.caption(
            _("The first {count} rows are shown. Click or tap a cell twice to change it.").format(
                count=MOST_ROWS_SHOWN
            )
        )
    with st.container(horizontal=True):
        download(_("Download as CSV"), lambda: escaping.spreadsheet(table.frame), "table.csv", "text/csv")
        if choice.edits:
            st.button(_("Undo all edits"), on_click=_undo_edits)


def _undo_edits() -> None:
    state.change_data(replace(state.lesson().data, edits=Edits()))


def _content(choice: DataChoice, language: str) -> int:
    return hash((choice.source, choice.edits, language))


def _save(sitting: Sitting) -> None:
    before = state.results()
    if before.lesson.data.source != sitting.source:
        return  # the grid still showed a table that has been replaced
    left_out = [column.name for column in before.table.columns if column.identifier]
    choice = before.lesson.data
    wanted = replace(choice, edits=sitting.take(st.session_state[sitting.key], choice.edits))
    sitting.shown = _content(replace(choice, edits=sitting.reported), before.language)
    with state.one_change():
        if state.change_data(wanted) and wanted.features:
            # A column that a typing slip had made look like an identifier joins even hand-picked features.
            freed = [c.name for c in state.results().table.columns if c.name in left_out and not c.identifier]
            if added := [name for name in before.names.stable(freed) if name not in wanted.features]:
                state.change_data(replace(wanted, features=(*wanted.features, *added)))


def _grid(sitting: Sitting, whole: bool) -> None:
    settings = {
        str(position): st.column_config.TextColumn(
            str(name), alignment="left" if kind == "category" else "right"
        )
        for position, (name, kind) in enumerate(sitting.rows.dtypes.items())
    }
    st.data_editor(
        sitting.texts,
        key=sitting.key,
        on_change=_save,
        args=(sitting,),
        column_config=settings,
        hide_index=True,
        num_rows="dynamic" if whole else "fixed",
        placeholder="",
    )
