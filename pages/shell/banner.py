"""The banner that is shown while someone follows the guided path."""

import streamlit as st

from pages.controls import state
from pages.controls.navigation import destination
from pages.guide.page import STOP_ORDER, stop_link
from pages.lesson.data_choice import Sample
from pages.locale import _
from pages.sharing.data import write_data
from pages.sharing.tour import STOPS
from pages.wording import escaping

_ROOM = "<style>:root { --sl-above: 52px; }</style>"  # which a player leaves for the banner


def banner(path: str) -> None:
    """On another page or with other data, the stop's question would make no sense."""
    if (name := state.visit().stop) is None:
        return
    stop, number = STOPS[name], STOP_ORDER.index(name) + 1
    data = write_data(state.lesson().data)["data"]
    if (path, data) != (stop.page, stop.lesson.get("data", Sample().id)):
        return
    st.html(_ROOM)
    with st.container(horizontal=True, vertical_alignment="center", key="guide_banner"):
        question = f"**{number}/{len(STOP_ORDER)}** {escaping.label(_(stop.question))}"
        st.markdown(question, width="stretch")
        if stop.errata:
            with st.popover(_("Check your notes"), type="tertiary"):
                for erratum in stop.errata:
                    st.markdown(escaping.label(_(erratum)))
        if number < len(STOP_ORDER):
            stop_link(STOP_ORDER[number], _("Next stop"), ":material/arrow_forward:")
        else:
            st.page_link(destination("practice"), label=_("Now practise"), icon=":material/arrow_forward:")
        st.button(_("Leave"), type="tertiary", on_click=setattr, args=(state.visit(), "stop", None))
