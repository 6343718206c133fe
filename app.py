"""Navigation."""

import streamlit as st

from pages.controls import state
from pages.controls.navigation import destination
from pages.registry import PAGES
from pages.shell import address, layout
from pages.shell.internals import lifespan
from pages.shell.routes import ROUTES


def main() -> None:
    link = address.arriving_link()
    layout.begin()
    page = st.navigation(list(map(destination, PAGES)), position="top")
    st.set_page_config(page_title=f"{page.title} · SplitLab")
    if link is not None:
        address.follow(link, page.url_path)
    wanted, state.visit().destination = state.visit().destination, None
    if wanted is not None and wanted != page.url_path:
        st.switch_page(destination(wanted))
    layout.surround(page.run, page.url_path)


app = st.App(main, routes=ROUTES, lifespan=lifespan)
