"""Navigation."""

import streamlit as st

from pages import (
    boundaries,
    categories,
    compare,
    data,
    evaluate,
    guide,
    impurity,
    practice,
    predict,
    pruning,
    shell,
    step_through,
)
from pages.controls import state
from pages.controls.data_release import lifespan
from pages.locale import _
from pages.player.route import ROUTES
from pages.sharing import address


def main() -> None:
    link = address.arriving_link()
    shell.begin()
    pages = [
        st.Page(step_through.show, title=_("Step through"), default=True),
        st.Page(boundaries.show, title=_("Boundaries"), url_path="boundaries"),
        st.Page(pruning.show, title=_("Pruning"), url_path="pruning"),
        st.Page(data.show, title=_("Data"), url_path="data"),
        st.Page(predict.show, title=_("Predict"), url_path="predict"),
        st.Page(evaluate.show, title=_("Evaluate"), url_path="evaluate"),
        st.Page(impurity.show, title=_("Impurity"), url_path="impurity"),
        st.Page(categories.show, title=_("Categories"), url_path="categories"),
        st.Page(compare.show, title=_("Compare"), url_path="compare"),
        st.Page(practice.show, title=_("Practice"), url_path="practice"),
        st.Page(lambda: guide.show(site), title=_("Guided path"), url_path="guide", visibility="hidden"),
    ]
    page = st.navigation(pages, position="top")
    st.set_page_config(page_title=f"{page.title} · SplitLab")
    site: address.Site = address.Site({each.url_path: each for each in pages}, page.url_path)
    if link is not None:
        address.follow(link, site.path)
    destination, state.visit().destination = state.visit().destination, None
    if destination is not None and destination != site.path:
        st.switch_page(site.pages[destination])
    shell.surround(page.run, site)


app = st.App(main, routes=ROUTES, lifespan=lifespan)
