"""Forests and boosting, a round at a time."""

from collections.abc import Callable
from dataclasses import replace

import streamlit as st

from pages.common.controls import state, view
from pages.common.controls.axes import pick_axes
from pages.common.controls.player import TOOLBAR_PX, Action, play
from pages.common.controls.suggestions import suggest_test_set
from pages.common.lesson.playback import GROWTH, Playback
from pages.common.lesson.results import Results
from pages.common.locale import _
from pages.ensembles.choice import example_buttons, show_choice, with_small_leaves
from pages.ensembles.display import DETAIL, EXERCISE, PLAYER, ROW, detail, with_axes


def show(results: Results, display: Callable[[], Playback | None]) -> None:
    if not (playback := display()):
        show_choice(results)
    elif view.get(EXERCISE):
        _show_exercise(playback)
    else:
        _show_rounds(results, playback)


def _show_exercise(playback: Playback) -> None:
    def leave() -> None:
        view.forget(EXERCISE)
        state.set_step(PLAYER, 0)

    with st.container(horizontal=True, vertical_alignment="center"):
        st.button(_("Back to your table"), on_click=leave, icon=":material/arrow_back:")
        st.markdown(playback.caption)
    play(playback, above=TOOLBAR_PX, keep_end=False)


def _show_rounds(results: Results, playback: Playback) -> None:
    never_splits = all(tree.grown.n_leaves == 1 for tree in results.model.trees)
    with st.container(horizontal=True, vertical_alignment="center", gap="xsmall"):
        _pick_detail(results)
        with st.popover(_("Axes"), disabled=len(results.train.features) < 2):
            pick_axes(lambda now: with_axes(now, view.current()))
        with st.popover(_("Worked examples")):
            example_buttons()
        if never_splits and with_small_leaves(results.lesson) != results.lesson:
            why = _("No tree has a split. The minimum size of a leaf may be too large for this table.")
            st.button(
                _("Allow small leaves"),
                type="primary",
                help=why,
                on_click=state.update,
                args=(with_small_leaves,),
            )
        else:
            suggest_test_set()
    play(playback, on_action=_act, above=TOOLBAR_PX)


def _pick_detail(results: Results) -> None:
    names = {"steps": _("With the arithmetic"), "rounds": _("Round by round")}
    state.control(
        st.segmented_control,
        _("Show"),
        key="ensembles_detail",
        value=detail(results, view.current()),
        on_change=lambda new: view.choose(DETAIL, new),
        options=list(names),
        format_func=names.get,
        required=True,
        label_visibility="collapsed",
    )


def _act(action: Action) -> None:
    match action:
        case {"action": "row", "row": int(row)}:
            view.choose(ROW, row)
        case {"action": "open", "member": int(member)} if member >= 0:
            with state.one_change():
                state.change(replace(state.lesson(), trial=member, subtree=None))
                state.set_step(GROWTH, 0)
            state.visit().destination = ""
