"""How many folds cross-validation uses."""

from dataclasses import replace

import streamlit as st

from pages.common.controls import state
from pages.common.lesson.results import Results
from pages.common.locale import _

_USUAL_FOLDS = (2, 3, 5, 10, 20, 50)


def pick_folds(results: Results) -> None:
    counts = sorted({*_USUAL_FOLDS, results.lesson.folds})
    labels = {k: _("{n} folds").format(n=k) for k in counts}
    state.control(
        st.selectbox,
        _("Number of folds"),
        key="evaluate_folds",
        value=results.lesson.folds,
        on_change=lambda k: state.change(replace(state.lesson(), folds=k)),
        options=counts,
        format_func=labels.get,
        label_visibility="collapsed",
        filter_mode=None,
        width=140,
    )
