"""How a categorical column is split, what that costs, and where it goes wrong."""

from collections.abc import Callable

import streamlit as st

from pages.categories.column import pick_column, suggest_sample
from pages.categories.display import MEASURE, chosen_column, worth_ordering
from pages.common.controls import view
from pages.common.controls.measure import pick_measure
from pages.common.controls.static import show_blocks
from pages.common.figures.blocks import Block
from pages.common.lesson.results import Results


def groupings(results: Results, display: Callable[[], list[Block]]) -> None:
    with st.container(horizontal=True, vertical_alignment="center"):
        pick_column(results)
        if not results.train.regression or chosen_column(results, view.current()) is None:
            pick_measure(MEASURE)
    if not worth_ordering(results):
        suggest_sample()
    show_blocks(display())


def identifier(results: Results, display: Callable[[], list[Block]]) -> None:
    if not results.train.regression:
        pick_measure(MEASURE)
    show_blocks(display())
