"""The choice of a categorical column of the current table, whether or not the tree uses it."""

import streamlit as st

from pages.categories.display import COLUMN, column_options
from pages.common.controls import state, view
from pages.common.lesson.data_choice import DataChoice, Sample, source_title
from pages.common.lesson.results import Results
from pages.common.locale import _

_SAMPLE = Sample("tennis")


def pick_column(results: Results) -> None:
    names = column_options(results)
    view.pick(st.selectbox, _("Column"), COLUMN, names, width=320, label_visibility="collapsed")


def suggest_sample() -> None:
    def load() -> None:
        state.change_data(DataChoice(_SAMPLE))
        view.forget(COLUMN)

    with st.container(horizontal=True, vertical_alignment="center"):
        st.caption(
            _("The target aside, no column of this table has three categories or more."), width="content"
        )
        st.button(_("Open “{sample}”, which has one").format(sample=source_title(_SAMPLE)), on_click=load)
