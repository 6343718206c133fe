"""How mixed a node is, why a split gains, and what a loss matrix can and cannot change."""

from collections.abc import Callable

import streamlit as st

from engine.demos.counts import BadCounts, read_counts
from pages.common.controls import state, view
from pages.common.controls.measure import pick_measure
from pages.common.controls.page import TABS_PX
from pages.common.controls.player import TOOLBAR_PX, Action, play
from pages.common.controls.static import show_blocks
from pages.common.figures.blocks import Block, Columns
from pages.common.lesson.playback import Playback
from pages.common.lesson.results import Results
from pages.common.locale import _
from pages.common.wording import escaping
from pages.impurity.display import CHORD, COUNTS, CURVES_PLAYER, ERROR, TYPED
from pages.impurity.scenes import NODE_ROWS
from pages.impurity.wording import fault_text


def curves(results: Results, display: Callable[[], Playback]) -> None:
    def clicked(action: Action) -> None:
        state.set_step(CURVES_PLAYER, round(action["x"] * NODE_ROWS))

    play(display(), on_action=clicked, above=TABS_PX)


def chord(results: Results, display: Callable[[], Playback]) -> None:
    pick_measure(CHORD)
    play(display(), above=TABS_PX + TOOLBAR_PX)


def counts(results: Results, display: Callable[[], list[Columns]]) -> None:
    typing, working = st.columns(2, gap="medium")
    label = _(
        "Type how many rows each class has, with spaces between. "
        "One line is a node; several lines are the children of a split."
    )
    with typing:
        typed = view.text(st.text_area, label, TYPED, height=100)
        with st.container(horizontal=True, vertical_alignment="center", wrap=False):
            st.button(_("Work it out"))  # leaving the box sends its text
            if "," in typed:
                st.caption(
                    _("With spaces between the counts, 2,5 is two and a half. Without, it is 2 and 5.")
                )
    try:
        children = read_counts(typed)
    except BadCounts as fault:
        working.warning(escaping.label(fault_text(fault)))
        return
    if len(children) > 1:
        with working:
            pick_measure(COUNTS)
    (figure,) = display()
    for column, blocks in zip((typing, working), figure.columns, strict=True):
        with column:
            show_blocks(blocks)


def error(results: Results, display: Callable[[], list[Block]]) -> None:
    *splits, chords = display()
    show_blocks(splits)
    with st.container(horizontal=True, vertical_alignment="center"):
        pick_measure(ERROR)
        st.caption(_("Error's sides are straight, so a purer child earns nothing extra. The others bend."))
    show_blocks([chords])
