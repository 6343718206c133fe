"""Forests and boosting, a round at a time."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from pages.common.controls import state, view
from pages.common.controls.asking import ask_for_comparison, ask_for_extra
from pages.common.controls.axes import pick_axes
from pages.common.controls.player import TOOLBAR_PX, Action, is_on_screen, play
from pages.common.controls.suggestions import suggest_test_set
from pages.common.lesson.plane import can_refit, on_axes_alone
from pages.common.lesson.playback import GROWTH, Playback
from pages.common.lesson.results import Results
from pages.common.locale import _
from pages.ensembles.charts import staged_model
from pages.ensembles.choice import example_buttons, show_choice, with_small_leaves
from pages.ensembles.display import (
    DETAIL,
    EXERCISE,
    LARGE_TREES,
    MEMBER,
    PLANE,
    PLAYER,
    REFIT,
    ROW,
    SLICE,
    detail,
    opening_playback,
    plane_kind,
    with_axes,
)
from pages.ensembles.layout import MOST_READABLE, most_leaves


def show(results: Results, display: Callable[[], Playback | None]) -> None:
    if not is_on_screen(PLAYER) and (opening := opening_playback(results, view.current())):
        _show_opening(results, opening)
    elif results.lesson.descriptor.rounds and not view.get(EXERCISE):
        _show_rounds(results, display)
    elif playback := display():
        _show_exercise(playback)
    else:
        show_choice(results)


def _show_exercise(playback: Playback) -> None:
    def leave() -> None:
        view.forget(EXERCISE)
        state.set_step(PLAYER, 0)

    with st.container(horizontal=True, vertical_alignment="center"):
        st.button(_("Back to your table"), on_click=leave, icon=":material/arrow_back:")
        st.markdown(playback.caption)
    play(playback, above=TOOLBAR_PX, keep_end=False)


def _toolbar() -> DeltaGenerator:
    return st.container(horizontal=True, vertical_alignment="center", gap="xsmall")


def _show_opening(results: Results, opening: Playback) -> None:
    """The player then asks for its next steps, and that run grows the whole model."""
    with _toolbar():
        _pick_detail(results)
        _offer_examples()
    play(opening, above=TOOLBAR_PX)


def _show_rounds(results: Results, display: Callable[[], Playback | None]) -> None:
    trees = results.model.trees
    never_splits = all(tree.grown.n_leaves == 1 for tree in trees)
    with _toolbar():
        _pick_detail(results)
        _offer_examples()
        with st.popover(_("Axes"), disabled=len(results.train.features) < 2):
            _pick_plane(results)
        if most_leaves(trees) > MOST_READABLE:
            view.switch(_("Draw large trees"), LARGE_TREES)
        ask_for_comparison(results)
        if never_splits and with_small_leaves(results.lesson) != results.lesson:
            _offer_small_leaves()
        else:
            suggest_test_set()
    playback = display()
    assert playback
    _go_to_member(results, playback)
    play(playback, on_action=_act, above=TOOLBAR_PX)


def _go_to_member(results: Results, playback: Playback) -> None:
    """To the end of its round, unless the player was left within that round."""
    if MEMBER not in view.current():
        return
    starts = playback.rounds()  # the opening comes first
    number = min(view.get(MEMBER) // len(staged_model(results).members_of(0)) + 1, len(starts) - 2)
    if not starts[number] <= state.step(PLAYER) < starts[number + 1]:
        state.set_step(PLAYER, starts[number + 1] - 1)
    view.forget(MEMBER)


def _offer_examples() -> None:
    with st.popover(_("Worked examples")):
        example_buttons()


def _offer_small_leaves() -> None:
    why = _("No tree has a split. The minimum size of a leaf may be too large for this table.")
    st.button(
        _("Allow small leaves"), type="primary", help=why, on_click=state.update, args=(with_small_leaves,)
    )


def _pick_plane(results: Results) -> None:
    pick_axes(lambda now: with_axes(now, view.current()))
    if not can_refit(results):
        return
    kind, names = plane_kind(results, view.current()), {SLICE: _("Slice"), REFIT: _("Refit")}
    state.control(
        st.segmented_control,
        _("The model uses other features too"),
        key=f"view_{PLANE.name}",
        value=kind,
        on_change=partial(view.choose, PLANE),
        options=list(names),
        format_func=names.get,
        required=True,
    )
    if kind == REFIT:
        ask_for_extra(on_axes_alone(results))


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
