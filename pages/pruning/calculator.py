"""Description length as exercises state it: with counts alone, and no table."""

from functools import partial

import streamlit as st

from engine.pruning.penalties import Size
from pages.common.controls import state, view
from pages.common.controls.static import show_html
from pages.common.lesson.results import Results
from pages.common.lesson.view import Whole
from pages.common.locale import _
from pages.pruning.display import CLASSES, FEATURES, ROWS, SIZES
from pages.pruning.lengths import lengths_html, tree_name


def _whole(label: str, key: Whole) -> int:
    """A default under the least leaves the box empty."""
    value = view.get(key)
    state.control(
        partial(st.number_input, value=None),
        label,
        key=f"bits_{key.name.partition('.')[2]}",
        value=value if value >= key.least else None,
        on_change=lambda new: view.forget(key) if new is None else view.choose(key, new),
        min_value=key.least,
        max_value=key.most,
        step=1,
        placeholder=_("any"),
    )
    return value


def _size(position: int) -> Size:
    labels = [f"{tree_name(position)}: {label.lower()}" for label in (_("Tests"), _("Leaves"), _("Errors"))]
    with st.container(horizontal=True, wrap=False):
        return Size._make(map(_whole, labels, SIZES[position]))


def show_calculator(results: Results) -> None:
    inputs, working = st.columns(2, gap="medium")
    with inputs:
        st.caption(_("For an exercise that gives only counts. It does not use the table or the tree above."))
        with st.container(horizontal=True, wrap=False):
            attributes = _whole(_("Features"), FEATURES)
            classes = _whole(_("Classes"), CLASSES)
            rows = _whole(_("Rows, n"), ROWS) or None
        sizes = [_size(position) for position in range(len(SIZES))]
    with working:
        show_html(lengths_html(attributes, classes, rows, sizes))
