"""How mixed a node is, why a split gains, and what a loss matrix can and cannot change."""

import streamlit as st

from engine.demos.concavity import CountedSplit
from engine.demos.counts import BadCounts, read_counts
from pages.controls import state, view
from pages.controls.measure import pick_measure
from pages.controls.player import TOOLBAR_PX, Action, play
from pages.controls.static import show_chart, show_html, show_lead
from pages.figures.sections import section, side_by_side
from pages.impurity import counted
from pages.impurity.figures import chord_chart
from pages.impurity.scenes import NODE_ROWS, chord_scene, curves_scene, loss_scene
from pages.impurity.wording import fault_text
from pages.locale import _
from pages.wording import escaping
from sample_data.worked import EVEN_SPLITS

# Each player opens on a step at which there is something to see.
_FIRST_P, _FIRST_THRESHOLD, _FIRST_COST = 30, 6, 3
_FIRST_COUNTS = "1 3\n2 1"  # the popcorn sample, split by popcorn


def show() -> None:
    tabs = {
        "curves": (_("The curves"), _curves),
        "chord": (_("A split as a chord"), _chord),
        "counts": (_("Your own counts"), _counts),
        "error": (_("Why not error?"), _error),
        "loss": (_("Losses and weights"), _loss),
    }
    view.tabs("impurity.tab", tabs)


def _curves() -> None:
    def clicked(action: Action) -> None:
        state.set_step("impurity", round(action["x"] * NODE_ROWS))

    step = state.step("impurity", _FIRST_P)
    play("impurity", curves_scene, timeline=None, step=step, on_action=clicked, above=view.TABS_PX)


def _chord() -> None:
    criterion, step = pick_measure("impurity.chord"), state.step("chord", _FIRST_THRESHOLD)
    above = view.TABS_PX + TOOLBAR_PX
    play("chord", lambda: chord_scene(criterion), timeline=None, look=criterion, step=step, above=above)


def _loss() -> None:
    step = state.step("loss", _FIRST_COST)
    play("loss", loss_scene, timeline=None, step=step, above=view.TABS_PX)


def _counts() -> None:
    typing, working = st.columns(2, gap="medium")
    label = _(
        "Type how many rows each class has, with spaces between. "
        "One line is a node; several lines are the children of a split."
    )
    with typing:
        typed = view.text(st.text_area, label, "impurity.typed", _FIRST_COUNTS, height=100)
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
    with typing:
        show_html(counted.counts_table(children))
    with working:
        if len(children) == 1:
            show_html(counted.node_arithmetic(children[0]))
            return
        split = CountedSplit(pick_measure("impurity.counts"), children)
        show_html(counted.split_arithmetic(split))
        show_html(counted.measures_table(children, split.criterion))
    if children.shape == (2, 2):
        with typing:
            show_chart(chord_chart(split), key="typed_chord", height=290)


def _error() -> None:
    show_lead(
        _("Both splits get the same number of rows wrong, so error cannot choose between them."),
        _("But split 2 makes a pure child, which needs no more questions, and Gini and entropy reward that."),
    )
    tables = [section(counted.split_name(n), counted.counts_table(one)) for n, one in enumerate(EVEN_SPLITS)]
    show_html([side_by_side([*tables, counted.winners_table(list(EVEN_SPLITS))])])
    with st.container(horizontal=True, vertical_alignment="center"):
        criterion = pick_measure("impurity.error", ("error", "gini", "entropy"))
        st.caption(_("Error's sides are straight, so a purer child earns nothing extra. The others bend."))
    splits = [CountedSplit(criterion, children) for children in EVEN_SPLITS]
    for number, column in enumerate(st.columns(len(splits), gap="medium")):
        with column:
            show_chart(chord_chart(splits[number]), key=f"even_chord_{number}", height=270)
            with st.expander(_("The arithmetic of split {number}").format(number=number + 1)):
                show_html(counted.split_arithmetic(splits[number]))
