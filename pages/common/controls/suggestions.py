"""One-click ways forward, for a page that cannot show something yet."""

from dataclasses import replace

import streamlit as st

from engine.checks import Unsuitable
from engine.methods.id3 import NumericColumns
from pages.common.controls import state
from pages.common.lesson.data_choice import USUAL_HELD_OUT
from pages.common.lesson.lesson import Lesson
from pages.common.locale import _
from pages.common.methods.id3 import USUAL_BINS
from pages.common.wording import escaping
from pages.common.wording.phrases import phrase


def suggest_test_set(key: str = "hold_out") -> None:
    """A button, unless there is a test set already."""

    def hold_out() -> None:
        state.change_data(replace(state.lesson().data, held_out=USUAL_HELD_OUT, validation=None))

    if not len(state.results().test):
        explanation = _(
            "Keep some rows away from the tree, to see how it does on rows that it has never seen."
        )
        st.button(
            _("Use 30% as a test set"),
            key=key,
            on_click=hold_out,
            help=explanation,
        )


def suggest_alternative(error: Unsuitable) -> None:
    lesson = state.lesson()
    st.info(escaping.label(phrase(error)))
    with st.container(horizontal=True):
        if isinstance(error, NumericColumns):
            st.button(
                _("Cut each into {n} bins").format(n=USUAL_BINS),
                type="primary",
                on_click=state.change_setting,
                args=(lesson.method, "bins", USUAL_BINS),
            )
        if lesson.fit != Lesson(lesson.data).fit:
            st.button(
                _("Use CART with its usual settings"),
                on_click=state.update,
                args=(lambda now: Lesson(now.data),),
            )
