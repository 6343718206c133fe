"""Links to the stops of a course."""

from typing import Any

import streamlit as st

from pages.common.controls.page import destination
from pages.common.wording import escaping
from pages.courses.on_offer import Place
from pages.registry import PAGES


def stop_link(place: Place, label: str, **options: Any) -> None:
    """Its query only names the stop, whose screen may hold more than an address can."""
    page = destination(PAGES[place.stop.screen.page])
    st.page_link(page, label=label, query_params={"guide": place.name}, **options)


def list_entry(place: Place, here: Place | None) -> dict[str, Any]:
    """The label and the icon of a line in a list of stops, marked if that is where one is."""
    label = escaping.widget_name(f"{place.number + 1}. {place.stop.title}")
    if place == here:
        return {"label": f"**{label}**", "icon": ":material/location_on:"}
    return {"label": label, "icon": ":material/play_arrow:"}
