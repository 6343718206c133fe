"""The guided path through both lectures: its list of stops, and the banner shown while following it."""

import streamlit as st

from pages import escaping
from pages.controls import state
from pages.controls.data_choice import Sample
from pages.locale import _
from pages.sharing.address import Site
from pages.sharing.data import write_data
from pages.sharing.links import to_query
from pages.sharing.tour import LECTURES, STOPS

_ORDER = list(STOPS)
_ROOM = "<style>:root { --sl-above: 52px; }</style>"  # which a player leaves for the banner


def show(site: Site) -> None:
    st.subheader(_("A guided path through the two lectures"), anchor=False)
    st.markdown(_("Each stop opens a prepared screen, with one question to think about."))
    columns = st.columns(len(LECTURES), gap="large")
    for column, (lecture, stops) in zip(columns, LECTURES.items(), strict=True):
        column.markdown(f"**{_(lecture)}**")
        for name, stop in stops.items():
            with column.container(gap=None):
                _link(site, name, f"**{_numbered(name)}**", ":material/play_circle:")
                st.markdown(escaping.label(_(stop.question)))
                for slip in stop.slips:
                    st.caption(escaping.label(_("Check your notes: {slip}").format(slip=_(slip))))


def banner(site: Site) -> None:
    """On another page or with other data, the stop's question would make no sense."""
    if (name := state.visit().stop) is None:
        return
    stop, number = STOPS[name], _ORDER.index(name) + 1
    data = write_data(state.lesson().data)["data"]
    if (site.path, data) != (stop.page, stop.lesson.get("data", Sample().id)):
        return
    st.html(_ROOM)
    with st.container(horizontal=True, vertical_alignment="center", key="guide_banner"):
        question = f"**{number}/{len(_ORDER)}** {escaping.label(_(stop.question))}"
        st.markdown(question, width="stretch")
        if stop.slips:
            with st.popover(_("Check your notes"), type="tertiary"):
                for slip in stop.slips:
                    st.markdown(escaping.label(_(slip)))
        if number < len(_ORDER):
            _link(site, _ORDER[number], _("Next stop"), ":material/arrow_forward:")
        else:
            st.page_link(site.pages["practice"], label=_("Now practise"), icon=":material/arrow_forward:")
        st.button(_("Leave"), type="tertiary", on_click=setattr, args=(state.visit(), "stop", None))


def _numbered(name: str) -> str:
    return escaping.label(f"{_ORDER.index(name) + 1}. {_(STOPS[name].title)}")


def _link(site: Site, name: str, label: str, icon: str) -> None:
    query = to_query(STOPS[name].lesson | {"guide": name})
    st.page_link(site.pages[STOPS[name].page], label=label, icon=icon, query_params=query)
