"""Cost-complexity pruning, with a slider for α."""

from dataclasses import replace

import streamlit as st

from engine.pruning.cost_complexity import Risk
from pages.controls import state
from pages.controls.offers import offer_held_out
from pages.controls.plane import plane_axes, slice_of
from pages.controls.study import ONE_PASS, Study
from pages.locale import N_, _
from pages.player.component import TOOLBAR_PX, play
from pages.scenes.pruning import pruning_scene, slider_stops

_WAYS = {
    ONE_PASS: N_("rpart's one pass"),
    Risk.IMPURITY: N_("Weakest link, by impurity"),
    Risk.ERRORS: N_("Weakest link, by errors"),
    Risk.LOSS: N_("Weakest link, by loss"),
}


def show() -> None:
    study = state.study()
    path, path_key = study.path, (study.tree_key, study.pruning)
    if st.session_state.get("reached", (None,))[0] != path_key:
        st.session_state["reached"] = path_key, study.step, None
    _key, reached, typed = st.session_state["reached"]

    def type_alpha(alpha: float | None) -> None:
        if alpha is not None:
            st.session_state["reached"] = path_key, path.step(alpha), alpha
            _choose(path.step(alpha))

    with st.container(horizontal=True, vertical_alignment="center"):
        _pick_way(study)
        state.control(
            lambda label, **options: st.number_input(label, value=None, **options),
            _("Type an α"),
            key="alpha",
            value=typed if reached == study.step else None,
            on_change=type_alpha,
            min_value=0.0,
            format="%g",
            placeholder=_("Type an α"),
            label_visibility="collapsed",
            width=160,
        )
        offer_held_out()
    stops = slider_stops(path, reached, study.step)
    play(
        "pruning",
        lambda: pruning_scene(slice_of(study, path.tree), path, stops, typed),
        timeline=(path_key, tuple(stops)),
        look=(typed, plane_axes(study)),
        step=stops.index(study.step),
        on_move=lambda stop: _choose(stops[min(stop, len(stops) - 1)]),
        above=TOOLBAR_PX,
    )


def _choose(step: int) -> None:
    state.change(replace(state.lesson(), subtree=step))


def _pick_way(study: Study) -> None:
    labels = {way: _(_WAYS[way]) for way in study.prunings}
    state.control(
        st.selectbox,
        _("How to prune"),
        key="pruning",
        value=study.pruning,
        on_change=lambda way: state.change(replace(state.lesson(), pruning=str(way), subtree=None)),
        options=list(labels),
        format_func=labels.get,
        label_visibility="collapsed",
        filter_mode=None,
        width=250,
    )
