"""Links to the stops of a course."""

from typing import Any

import streamlit as st

from pages.controls.navigation import destination
from pages.sharing.courses import Place
from pages.wording import escaping


def stop_link(place: Place, label: str, **options: Any) -> None:
    """Its query only names the stop, whose screen may hold more than an address can."""
    page = destination(place.stop.screen.page)
    st.page_link(page, label=label, query_params={"guide": place.name}, **options)


def listed_link(place: Place, here: Place | None) -> None:
    """One line of a list of stops, marked if that is where one is."""
    label = escaping.widget_name(f"{place.number + 1}. {place.stop.title}")
    if place == here:
        stop_link(place, f"**{label}**", icon=":material/location_on:")
    else:
        stop_link(place, label, icon=":material/play_arrow:")
