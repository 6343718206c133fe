"""The regions of the tree, growing over the points."""

from collections.abc import Callable
from dataclasses import replace

import streamlit as st

from engine.model import Ensemble
from pages.boundaries.clicks import pick_click
from pages.boundaries.display import BEYOND, ONE_TREE, SHOW, shows_vote
from pages.common.controls import state, view
from pages.common.controls.asking import ask_for_comparison
from pages.common.controls.axes import pick_axes
from pages.common.controls.player import TOOLBAR_PX, play
from pages.common.controls.suggestions import suggest_test_set
from pages.common.lesson.plane import boundary_results, can_look_beyond, can_refit
from pages.common.lesson.playback import Playback
from pages.common.lesson.results import Results
from pages.common.locale import _


def show(results: Results, display: Callable[..., Playback]) -> None:
    with st.container(horizontal=True, vertical_alignment="center", gap="xsmall"):
        pick_axes()
        if can_refit(results):
            _pick_view(results)
        if can_look_beyond(results):
            _pick_beyond()
        if isinstance(results.model, Ensemble) and not results.lesson.descriptor.rounds:
            _pick_vote()
        if results.lesson.descriptor.rounds:
            ask_for_comparison(boundary_results(results))
        on_click = None if shows_vote(results, view.current()) else pick_click(results)
        suggest_test_set()
    play(display(clickable=bool(on_click)), on_action=on_click, above=TOOLBAR_PX)


def _pick_beyond() -> None:
    state.control(
        st.toggle,
        _("Beyond the data"),
        key=f"view_{BEYOND.name}",
        value=view.get(BEYOND),
        on_change=lambda on: view.choose(BEYOND, on),
    )


def _pick_vote() -> None:
    names = {"vote": _("The vote"), ONE_TREE: _("One tree")}
    view.pick(st.selectbox, _("Show"), SHOW, names, label_visibility="collapsed", filter_mode=None, width=140)


def _pick_view(results: Results) -> None:
    views = {False: _("Refit"), True: _("Slice")}
    state.control(
        st.segmented_control,
        _("The tree uses other features too"),
        key="sliced",
        value=results.lesson.sliced,
        on_change=lambda sliced: state.change(replace(state.lesson(), sliced=sliced)),
        options=list(views),
        format_func=views.get,
        required=True,
        label_visibility="collapsed",
    )
