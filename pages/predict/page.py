"""Predict: follow one case down the tree, or answer a whole file."""

import streamlit as st

from pages.controls import state, view
from pages.controls.player import TOOLBAR_PX, play
from pages.lesson.results import Results
from pages.locale import _
from pages.predict.case import case_origin, current_case, edit_case, pick_row
from pages.predict.scene import case_scene
from pages.predict.second_file import show_second_file
from pages.predict.wording import Case
from pages.wording import escaping

PLAYER = "predict"


def show() -> None:
    results = state.results()
    case, labels = current_case(results), {"case": _("One case"), "file": _("A file of cases")}
    with st.container(horizontal=True, vertical_alignment="center"):
        options = {"required": True, "label_visibility": "collapsed"}
        part = view.pick(st.segmented_control, _("What to predict"), "predict.part", labels, **options)
        if part == "case":
            st.markdown(escaping.label(case_origin(results)), width="stretch")
    if part == "case":
        _follow(results, case)
    else:
        show_second_file(results)


def _follow(results: Results, case: Case) -> None:
    inputs, steps = st.columns([1, 4.4])
    with inputs:
        pick_row(results)
        edit_case(results)
    with steps:
        timeline = results.chosen_key, case.values.tobytes(), case.texts, case.truth
        play(PLAYER, lambda: case_scene(results.chosen, case), timeline=timeline, above=TOOLBAR_PX)
