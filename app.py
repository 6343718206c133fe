"""Navigation."""

import streamlit as st

from pages.common.controls import state
from pages.common.controls.long_reading import do_what_was_agreed
from pages.common.controls.page import destination, menu
from pages.registry import PAGES
from pages.shell import address, layout, tab
from pages.shell.internals import lifespan, take_inputs_in_order
from pages.shell.routes import ROUTES


def main() -> None:
    layout.begin()
    if not layout.has_course():
        return
    page = st.navigation(menu(PAGES.values()), position="top")
    path, spoken = page.url_path, state.visit().spoken
    with layout.showing_progress():
        ready = tab.arrive(path)
        do_what_was_agreed()
        address.open_dropped_lesson()
        layout.choose_language()
        if state.visit().spoken != spoken:
            st.navigation(menu(PAGES.values()), position="top")
        st.set_page_config(page_title=f"{destination(PAGES[path]).title} · SplitLab")
        wanted, state.visit().destination = state.visit().destination, None
        if wanted is not None and wanted != path:
            st.switch_page(destination(PAGES[wanted]))
        if ready:
            with tab.keeping(path):
                layout.surround(page.run, path)


take_inputs_in_order(tab.take_input)
app = st.App(main, routes=ROUTES, lifespan=lifespan)
