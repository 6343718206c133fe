"""A node's candidates as a table that can be sorted, opened and downloaded."""

from collections.abc import Callable
from typing import Any

import pandas as pd
import streamlit as st

from engine.explain.methods import shown_measures
from pages.common.controls import view, work
from pages.common.controls.downloads import download
from pages.common.lesson.results import Results
from pages.common.locale import _
from pages.common.methods import narrator_of
from pages.common.wording import escaping
from pages.common.wording.growth import quantity_name
from pages.common.wording.numbers import decimals, how_worded
from pages.common.wording.splits import node_label
from pages.step_through import decisions
from pages.step_through.candidates import candidate_table
from pages.step_through.display import FEATURE, editable

_ALL_FEATURES_UP_TO = 20_000  # rows times features
_MOST_SHOWN = 5_000


def show_candidates(results: Results, node: int, open_candidate: Callable[[int, int, int], None]) -> None:
    record = results.replay.record(node)
    names = [feature.name for feature in results.train.features]
    features = list(range(len(names)))
    if len(record.rows) * len(names) > _ALL_FEATURES_UP_TO:
        ids = {str(feature): name for feature, name in enumerate(names)}
        features = [int(view.pick(st.selectbox, _("Feature"), FEATURE, ids, width=300))]
    key = ("candidates", results.tree_key, node, tuple(features), how_worded())
    table = results.memo.get(key, lambda: candidate_table(narrator_of(results.replay), node, features))
    if table.empty:
        st.caption(_("There is no split to try here."))
        return
    shown = table
    if len(table) > _MOST_SHOWN:
        measure = shown_measures(record.grower)[0]
        best = table.nsmallest if measure.lower_is_better else table.nlargest
        shown = best(_MOST_SHOWN, quantity_name(record.grower.criterion, measure)).sort_index()
        sentence = _("These are the best {shown} of {total} candidates. The download has them all.")
        st.caption(sentence.format(shown=_MOST_SHOWN, total=len(table)))
    widget = f"candidates_{work.digest(key)}"

    def selected() -> None:
        for row in st.session_state[widget].selection.rows:
            open_candidate(node, *map(int, shown.index[row]))

    st.caption(
        _("{node}: sort by any heading, or tick a row to see its arithmetic above.").format(
            node=node_label(results.replay.tree, node)
        )
    )
    ticked = st.dataframe(
        shown.reset_index(drop=True),
        key=widget,
        hide_index=True,
        column_config=_with_chosen_decimals(shown),
        on_select=selected,
        selection_mode="single-row",
    ).selection.rows
    for feature, candidate in shown.index[ticked] if editable(results) else ():
        scored_splits = results.replay.scored_splits(node, int(feature))
        assert scored_splits
        arguments = (results, node, scored_splits.split(int(candidate)))
        st.button(_("Grow the tree with this split"), on_click=decisions.take, args=arguments)
    download(
        _("Download as CSV"), lambda: escaping.spreadsheet(table), f"candidates-node-{node}.csv", "text/csv"
    )


def _with_chosen_decimals(table: pd.DataFrame) -> dict[str, Any]:
    """For the columns that are not counts."""
    numbers = table.select_dtypes(float)
    fractional = numbers.columns[(numbers % 1 > 0).any()] if decimals.get() else ()
    return {name: st.column_config.NumberColumn(format=f"%.{decimals.get()}f") for name in fractional}
