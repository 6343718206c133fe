"""The regions of the tree, growing over the points."""

import sys
from collections.abc import Callable
from dataclasses import replace

import streamlit as st

from engine.model import Ensemble
from pages.boundaries.axes import pick_axes
from pages.boundaries.points import with_point, without_point
from pages.boundaries.scene import boundaries_scene
from pages.boundaries.voting import voting_scene
from pages.controls import state
from pages.controls.player import TOOLBAR_PX, Action, play
from pages.controls.suggestions import suggest_test_set
from pages.lesson.plane import boundary_results, boundary_setting, is_exact, plane_axes
from pages.lesson.results import Results
from pages.locale import _
from pages.player.scene import Scene

PLAYER = "boundaries"
_LOOK, _REMOVE = -1, -2  # what a click does; otherwise it adds a point of the class with that position


def show() -> None:
    results = state.results()
    votes = results.model is not results.tree
    with st.container(horizontal=True, vertical_alignment="center"):
        pick_axes()
        if not is_exact(results):
            _pick_view(results)
        if votes:
            labels = {True: _("The vote"), False: _("One tree")}
            votes = st.selectbox(
                _("Show"), labels, format_func=labels.__getitem__, label_visibility="collapsed", width=150
            )
        on_click = None if votes else _pick_click(results)
        suggest_test_set()

    def scene() -> Scene:
        if votes and isinstance(model := boundary_results(results).model, Ensemble):
            return voting_scene(boundary_setting(results), model)
        return boundaries_scene(boundary_setting(results), {"action": "point"} if on_click else None)

    timeline = results.tree_key, plane_axes(results), results.lesson.sliced, votes
    play(PLAYER, scene, timeline=timeline, look=bool(on_click), on_action=on_click, above=TOOLBAR_PX)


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


def _pick_click(results: Results) -> Callable[[Action], None] | None:
    data, axes = results.train, plane_axes(results)
    adding = [_("Click adds {label}").format(label=label) for label in data.classes] or [
        _("Click adds a point")
    ]
    tools = {_LOOK: _("Edit the points…")} | dict(enumerate(adding)) | {_REMOVE: _("Click removes a point")}
    tool = st.selectbox(
        _("What a click does"), tools, format_func=tools.__getitem__, label_visibility="collapsed", width=190
    )
    height = 0.0
    if data.regression and len(axes) == 2 and tool >= 0:
        height = st.number_input(
            _("Its target"), value=float(data.y.max()), label_visibility="collapsed", width=120
        )

    def click(action: Action) -> None:
        place, now = (action["x"], action["y"]), state.results()
        if tool == _REMOVE:
            choice = without_point(now, place)
        else:
            choice = with_point(now, place, height if data.regression else str(data.classes[tool]))
        if state.change_data(choice):
            # The same plane and the finished tree, so that the change is seen.
            state.change(replace(state.lesson(), axes=tuple(data.features[j].name for j in axes)))
            state.set_step(PLAYER, sys.maxsize)

    return None if tool == _LOOK else click
