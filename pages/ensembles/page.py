"""Forests and boosting, a round at a time."""

from dataclasses import replace

import streamlit as st

from engine.ensembles.base import EnsembleMethod
from pages.controls import state, view
from pages.controls.axes import pick_axes
from pages.controls.player import TOOLBAR_PX, Action, play
from pages.controls.suggestions import suggest_test_set
from pages.ensembles.choice import EXERCISE, PLAYER, SHOW, example_buttons, show_choice, with_small_leaves
from pages.ensembles.poll import exercise_scene
from pages.ensembles.scene import ensemble_scene, is_small, same_round
from pages.lesson.plane import plane_axes
from pages.lesson.results import Results
from pages.locale import _
from pages.registry import PAGES

_ROW, _DETAIL = "ensembles.row", "ensembles.detail"


def show() -> None:
    results = state.results()
    if view.get(SHOW) == EXERCISE:
        _show_exercise()
    elif isinstance(results.method, EnsembleMethod):
        _show_rounds(results)
    else:
        show_choice(results)


def _show_exercise() -> None:
    def leave() -> None:
        view.forget(SHOW)
        state.set_step(PLAYER, 0)

    with st.container(horizontal=True, vertical_alignment="center"):
        st.button(_("Back to your table"), on_click=leave, icon=":material/arrow_back:")
        st.markdown(_("Ten trees each give the probability that one case is red. Is it red or green?"))
    play(PLAYER, exercise_scene, timeline=EXERCISE, above=TOOLBAR_PX, keep_end=False)


def _show_rounds(results: Results) -> None:
    never_splits = all(tree.grown.n_leaves == 1 for tree in results.model.trees)
    with st.container(horizontal=True, vertical_alignment="center", gap="xsmall"):
        detailed = _pick_detail(results)
        with st.popover(_("Axes"), disabled=len(results.train.features) < 2):
            pick_axes()
        with st.popover(_("Worked examples")):
            example_buttons()
        if never_splits and (relaxed := with_small_leaves(results.lesson)) != results.lesson:
            why = _("No tree has a split. The minimum size of a leaf may be too large for this table.")
            st.button(
                _("Allow small leaves"), type="primary", help=why, on_click=state.change, args=(relaxed,)
            )
        else:
            suggest_test_set()
    typed = view.get(_ROW, of_table=True)
    row = int(typed) if typed.isdecimal() and len(typed) < 9 else 0
    play(
        PLAYER,
        lambda: ensemble_scene(results, detailed, row, live=True),
        timeline=(results.lesson.fit, detailed),
        look=(plane_axes(results), row),
        on_action=_act,
        above=TOOLBAR_PX,
    )


def _pick_detail(results: Results) -> bool:
    names = {"steps": _("With the arithmetic"), "rounds": _("Round by round")}
    usual = "steps" if is_small(results) else "rounds"
    chosen = view.chosen(_DETAIL, [usual, *names])

    def choose(detail: str) -> None:
        """The player stays in its round."""
        step = same_round(results, state.step(PLAYER), to_detailed=detail == "steps")
        view.choose(_DETAIL, detail)
        state.set_step(PLAYER, step)

    state.control(
        st.segmented_control,
        _("Show"),
        key="ensembles_detail",
        value=chosen,
        on_change=choose,
        options=list(names),
        format_func=names.get,
        required=True,
        label_visibility="collapsed",
    )
    return chosen == "steps"


def _act(action: Action) -> None:
    match action:
        case {"action": "row", "row": int(row)}:
            view.choose(_ROW, str(row), of_table=True)
        case {"action": "open", "member": int(member)} if member >= 0:
            state.change(replace(state.lesson(), trial=member, subtree=None))
            state.set_step(PAGES[""].players["step"], 0)
            state.visit().destination = ""
