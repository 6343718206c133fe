"""The guided path through both lectures: its list of stops."""

import streamlit as st

from pages.controls.navigation import destination
from pages.locale import _
from pages.sharing.links import to_query
from pages.sharing.tour import LECTURES, STOPS
from pages.wording import escaping

STOP_ORDER = list(STOPS)


def show() -> None:
    st.subheader(_("A guided path through the two lectures"), anchor=False)
    st.markdown(_("Each stop opens a prepared screen, with one question to think about."))
    columns = st.columns(len(LECTURES), gap="large")
    for column, (lecture, stops) in zip(columns, LECTURES.items(), strict=True):
        column.markdown(f"**{_(lecture)}**")
        for name, stop in stops.items():
            with column.container(gap="xxsmall", border=True):
                stop_link(name, f"**{_numbered(name)}**", ":material/play_circle:")
                st.markdown(escaping.label(_(stop.question)))
                for erratum in stop.errata:
                    st.caption(escaping.label(_("Check your notes: {slip}").format(slip=_(erratum))))


def _numbered(name: str) -> str:
    return escaping.label(f"{STOP_ORDER.index(name) + 1}. {_(STOPS[name].title)}")


def stop_link(name: str, label: str, icon: str) -> None:
    query = to_query(STOPS[name].lesson | {"guide": name})
    st.page_link(destination(STOPS[name].page), label=label, icon=icon, query_params=query)
