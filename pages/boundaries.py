"""The regions of the tree, growing over the points."""

from dataclasses import replace

import streamlit as st

from pages.controls import state
from pages.controls.axes import pick_axes
from pages.controls.offers import offer_held_out
from pages.controls.plane import boundary_setting, is_exact, plane_axes
from pages.locale import _
from pages.player.component import TOOLBAR_PX, play
from pages.scenes.boundaries import boundaries_scene

PLAYER = "boundaries"


def show() -> None:
    study = state.study()
    with st.container(horizontal=True, vertical_alignment="center"):
        pick_axes()
        if not is_exact(study):
            views = {False: _("Refit on these two"), True: _("Slice of the full tree")}
            state.control(
                st.segmented_control,
                _("The tree uses other features too"),
                key="sliced",
                value=study.lesson.sliced,
                on_change=lambda sliced: state.change(replace(state.lesson(), sliced=sliced)),
                options=list(views),
                format_func=views.get,
                required=True,
                label_visibility="collapsed",
            )
        offer_held_out()
    timeline = study.tree_key, plane_axes(study), study.lesson.sliced
    play(PLAYER, lambda: boundaries_scene(boundary_setting(study)), timeline=timeline, above=TOOLBAR_PX)
