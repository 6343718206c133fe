"""How a categorical column is split, what that costs, and where it goes wrong."""

import streamlit as st

from pages.categories import display
from pages.categories.column import pick_column, suggest_sample
from pages.common.controls import state, view
from pages.common.controls.measure import pick_measure
from pages.common.controls.player import play
from pages.common.controls.static import show_blocks
from pages.common.locale import _


def show() -> None:
    tabs = {
        "groupings": (_("Groupings"), _groupings),
        "count": (_("How many there are"), _count),
        "three": (_("Three classes"), lambda: show_blocks(display.three_classes_figure())),
        "identifier": (_("The identifier trap"), _identifier),
    }
    view.tabs(display.TAB, tabs)


def _groupings() -> None:
    results = state.results()
    with st.container(horizontal=True, vertical_alignment="center"):
        pick_column(results)
        if not results.train.regression or display.chosen_column(results, view.choices()) is None:
            pick_measure(display.MEASURE, display.MEASURES)
    if not display.worth_ordering(results):
        suggest_sample()
    show_blocks(display.groupings_figure(results, view.choices()))


def _count() -> None:
    play(display.count_playback(), above=view.TABS_PX)


def _identifier() -> None:
    results = state.results()
    if not results.train.regression:
        pick_measure(display.MEASURE, display.MEASURES)
    show_blocks(display.identifier_figure(results, view.choices()))
