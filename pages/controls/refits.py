"""Work that grows many trees: how many folds it uses, and asking first when it is slow."""

from collections.abc import Hashable
from dataclasses import replace

import streamlit as st

from pages.controls import state, work
from pages.lesson.results import Results
from pages.locale import _

_USUAL_FOLDS = (2, 3, 5, 10, 20, 50)
_AT_ONCE = 500_000  # trees × rows × features that are worked through without asking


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


def may_grow(results: Results, job: Hashable, trees: int) -> bool:
    """Whether so many trees are quick to grow, or have been asked for. If neither, a button asks."""
    asked = f"asked.{work.digest(job)}"
    if trees * results.train.values.size <= _AT_ONCE or work.get(asked, False):
        return True
    st.info(_("This grows {n} trees, which can take a while on a table of this size.").format(n=trees))
    st.button(_("Grow them"), type="primary", on_click=work.put, args=(asked, True))
    return False
