"""The regions of the tree, growing over the points."""

from dataclasses import replace

import streamlit as st

from engine.model import Ensemble
from pages.boundaries.clicks import PLAYER, pick_click
from pages.boundaries.rounds import rounds_scene
from pages.boundaries.scene import boundaries_scene
from pages.boundaries.voting import voting_scene
from pages.controls import state, view
from pages.controls.axes import pick_axes
from pages.controls.player import TOOLBAR_PX, play
from pages.controls.suggestions import suggest_test_set
from pages.lesson.members import is_ensemble
from pages.lesson.plane import boundary_results, boundary_setting, is_exact, plane_axes
from pages.lesson.results import Results
from pages.locale import _
from pages.player.scene import Scene


def show() -> None:
    results = state.results()
    with st.container(horizontal=True, vertical_alignment="center", gap="xsmall"):
        pick_axes()
        if not is_exact(results):
            _pick_view(results)
        votes = isinstance(results.model, Ensemble) and (is_ensemble(results.lesson) or _wants_vote())
        on_click = None if votes else pick_click(results)
        suggest_test_set()

    def scene() -> Scene:
        if is_ensemble(results.lesson):
            return rounds_scene(results)
        if votes and isinstance(model := boundary_results(results).model, Ensemble):
            return voting_scene(boundary_setting(results), model)
        return boundaries_scene(boundary_setting(results), {"action": "point"} if on_click else None)

    timeline = results.tree_key, plane_axes(results), results.lesson.sliced, votes
    play(PLAYER, scene, timeline=timeline, look=bool(on_click), on_action=on_click, above=TOOLBAR_PX)


def _wants_vote() -> bool:
    names = {"vote": _("The vote"), "tree": _("One tree")}
    options = {"label_visibility": "collapsed", "filter_mode": None, "width": 140}
    return view.pick(st.selectbox, _("Show"), "boundaries.show", names, **options) == "vote"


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
