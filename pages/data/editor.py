"""The table on screen, whose cells and rows the user can change."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any

import pandas as pd
import streamlit as st

from engine.reading import Edits, Table
from pages.controls.downloads import download
from pages.controls.state import change_data, lesson
from pages.lesson.data_choice import DataChoice
from pages.locale import _
from pages.wording import escaping

MOST_ROWS_SHOWN = 1000
_SITTING = "data_editor_sitting"


@dataclass
class _Sitting:
    """One run of edits. Streamlit reports them all against the rows that it was first given.

    Giving it the edited rows after each change would move the cursor back to the first cell.
    """

    number: int
    rows: pd.DataFrame
    earlier: Edits
    shown: int  # the hash of the source and the edits that the grid now shows

    @property
    def key(self) -> str:
        return f"data_editor_{self.number}"


def edit_table(table: Table) -> None:
    choice = lesson().data
    sitting: _Sitting | None = st.session_state.get(_SITTING)
    if sitting is None or sitting.shown != _content(choice) or sitting.key not in st.session_state:
        rows = table.frame.head(MOST_ROWS_SHOWN).copy()
        sitting = _Sitting(sitting.number + 1 if sitting else 0, rows, choice.edits, _content(choice))
        st.session_state[_SITTING] = sitting
    whole = len(table.frame) <= MOST_ROWS_SHOWN
    _grid(sitting, table, whole)
    if whole:
        st.caption(_("Double-click a cell to change it. Add rows at the bottom; tick a row to delete it."))
    else:
        st.caption(
            _("The first {count} rows are shown. Double-click a cell to change it.").format(
                count=MOST_ROWS_SHOWN
            )
        )
    with st.container(horizontal=True):
        download(_("Download as CSV"), lambda: escaping.spreadsheet(table.frame), "table.csv", "text/csv")
        if choice.edits:
            st.button(_("Undo all edits"), on_click=_undo_edits)


def _undo_edits() -> None:
    change_data(replace(lesson().data, edits=Edits()))


def _content(choice: DataChoice) -> int:
    return hash((choice.source, choice.edits))


def _grid(sitting: _Sitting, table: Table, whole: bool) -> None:
    def save() -> None:
        edits = with_changes(sitting.earlier, sitting.rows, st.session_state[sitting.key])
        wanted = replace(lesson().data, edits=edits)
        sitting.shown = _content(wanted)
        change_data(wanted)

    # Columns go by position, since Streamlit gives names such as _index a meaning of their own.
    cells, settings = {}, {}
    for position, column in enumerate(table.columns):
        values, numeric = sitting.rows[column.name].reset_index(drop=True), column.kind == "numeric"
        cells[str(position)] = values if numeric else values.astype("str")
        settings[str(position)] = (
            st.column_config.NumberColumn(column.name, format="%.15g")  # "plain" shows 101 as 100.999…
            if numeric
            else st.column_config.TextColumn(column.name)
        )
    st.data_editor(
        pd.DataFrame(cells),
        key=sitting.key,
        on_change=save,
        column_config=settings,
        hide_index=True,
        num_rows="dynamic" if whole else "fixed",
        placeholder="",
    )


def with_changes(edits: Edits, rows: pd.DataFrame, changes: Mapping[str, Any]) -> Edits:
    """Add Streamlit's record of changes, in which rows and columns are positions in `rows`."""
    for row, cells in changes["edited_rows"].items():
        for column, value in cells.items():
            edits = edits.with_cell(int(rows.index[int(row)]), rows.columns[int(column)], value)
    for cells in changes["added_rows"]:
        values = [cells.get(str(column)) for column in range(len(rows.columns))]
        if any(value is not None for value in values):
            edits = edits.with_row(values)
    return edits.without_rows(rows.index[row] for row in changes["deleted_rows"])
