"""How mixed a node is, why a split gains, and what a loss matrix can and cannot change."""

import streamlit as st

from engine.demos.counts import BadCounts, read_counts
from pages.common.controls import state, view
from pages.common.controls.measure import pick_measure
from pages.common.controls.player import TOOLBAR_PX, Action, play
from pages.common.controls.static import show_blocks
from pages.common.lesson.playback import chosen_measure
from pages.common.locale import _
from pages.common.wording import escaping
from pages.impurity import display
from pages.impurity.scenes import NODE_ROWS
from pages.impurity.wording import fault_text


def show() -> None:
    tabs = {
        "curves": (_("The curves"), _curves),
        "chord": (_("A split as a chord"), _chord),
        "counts": (_("Your own counts"), _counts),
        "error": (_("Why not error?"), _error),
        "loss": (_("Losses and weights"), _loss),
    }
    view.tabs(display.TAB, tabs)


def _curves() -> None:
    def clicked(action: Action) -> None:
        state.set_step("impurity", round(action["x"] * NODE_ROWS))

    play(display.curves_playback(live=True), on_action=clicked, above=view.TABS_PX)


def _chord() -> None:
    play(display.chord_playback(pick_measure(display.CHORD)), above=view.TABS_PX + TOOLBAR_PX)


def _loss() -> None:
    play(display.loss_playback(), above=view.TABS_PX)


def _counts() -> None:
    typing, working = st.columns(2, gap="medium")
    label = _(
        "Type how many rows each class has, with spaces between. "
        "One line is a node; several lines are the children of a split."
    )
    with typing:
        typed = view.text(st.text_area, label, display.TYPED, display.FIRST_COUNTS, height=100)
        with st.container(horizontal=True, vertical_alignment="center", wrap=False):
            st.button(_("Work it out"))  # leaving the box sends its text
            if "," in typed:
                st.caption(
                    _("With spaces between the counts, 2,5 is two and a half. Without, it is 2 and 5.")
                )
    try:
        children = read_counts(typed)
    except BadCounts as error:
        working.warning(escaping.label(fault_text(error)))
        return
    if len(children) > 1:
        with working:
            pick_measure(display.COUNTS)
    figure = display.counts_figure(children, chosen_measure(view.choices(), display.COUNTS))
    for column, blocks in zip((typing, working), figure.columns, strict=True):
        with column:
            show_blocks(blocks)


def _error() -> None:
    show_blocks(display.even_splits())
    with st.container(horizontal=True, vertical_alignment="center"):
        criterion = pick_measure(display.ERROR, display.ERROR_FIRST)
        st.caption(_("Error's sides are straight, so a purer child earns nothing extra. The others bend."))
    show_blocks(display.even_chords(criterion))
