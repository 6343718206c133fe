"""The offer to undo what replaced the user's work. It floats, so that nothing moves under a click."""

import streamlit as st

from pages.controls import state
from pages.locale import _
from pages.wording import escaping


def undo_bar() -> None:
    visit = state.visit()
    visit.undo_noted = False
    if not (visit.undo_offered and visit.earlier):
        return
    with st.container(horizontal=True, vertical_alignment="center", width="content", key="undo_bar"):
        st.markdown(escaping.label(_(visit.earlier[-1].message)), width="content")
        st.button(_("Undo"), key="undo", icon=":material/undo:", on_click=state.undo)
        st.button(_("Close"), type="tertiary", on_click=setattr, args=(visit, "undo_offered", False))
