"""Predict: follow one case down the tree, or answer a whole file."""

from collections.abc import Callable

import streamlit as st

from pages.common.controls import view
from pages.common.controls.case import edit_case, pick_row
from pages.common.controls.members import go_to_round
from pages.common.controls.player import TOOLBAR_PX, Action, play
from pages.common.lesson.playback import Playback
from pages.common.lesson.results import Results
from pages.common.locale import _
from pages.common.wording import escaping
from pages.predict.display import PART
from pages.predict.second_file import show_second_file

_INPUTS_PX = 470


def show(results: Results, display: Callable[[], Playback | None]) -> None:
    playback, labels = display(), {"case": _("One case"), "file": _("A file of cases")}
    with st.container(horizontal=True, vertical_alignment="center"):
        options = {"required": True, "label_visibility": "collapsed"}
        view.pick(st.segmented_control, _("What to predict"), PART, labels, **options)
        if playback:
            st.markdown(escaping.label(playback.caption), width="stretch")
    if playback:
        _follow(results, playback)
    else:
        show_second_file(results)


def _follow(results: Results, playback: Playback) -> None:
    inputs, steps = st.columns([1, 4.4])
    with inputs, st.container(key="case_inputs"):
        pick_row(results)
        edit_case(results, _INPUTS_PX)
    with steps:
        play(playback, on_action=_act, above=TOOLBAR_PX)


def _act(action: Action) -> None:
    match action:
        case {"action": "round", "member": int(member)}:
            go_to_round(member)
