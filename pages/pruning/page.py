"""Pruning: along a slider for α, or node by node. Moving the player chooses the tree."""

import streamlit as st

from engine.evaluation.cross_validation import ValidatedPath
from engine.pruning.decisions import Pruning
from engine.tree import Tree
from pages.controls import state, view
from pages.controls.player import TOOLBAR_PX, play
from pages.controls.suggestions import suggest_test_set
from pages.lesson.members import is_ensemble
from pages.lesson.plane import plane_axes, slice_of
from pages.lesson.results import OWN, Results
from pages.locale import _
from pages.pruning import tools
from pages.pruning.decisions import decisions_scene
from pages.pruning.instead import show_instead
from pages.pruning.scene import fits_a_blackboard, pruning_scene
from pages.pruning.sections import pick_section, show_section
from pages.wording.splits import leaves_text

PLAYER = "pruning"
_DETAIL = "pruning.detail"
_AROUND_PX = 2 * TOOLBAR_PX  # the toolbar above, and the row of sections below


def show() -> None:
    results, validated = state.results(), None
    if is_ensemble(results.lesson):
        show_instead(results)
        return
    by_alpha = results.pruning in results.path_methods
    with st.container(horizontal=True, vertical_alignment="center", gap="xsmall"):
        tools.pick_pruning(results)
        if by_alpha:
            tools.type_alpha(results)
            validated = tools.pick_validated(results)
        elif results.pruning == OWN:
            tools.pick_settings(results)
        suggest_test_set()
    if by_alpha:
        _play_path(results, validated)
    elif results.decisions:
        _play_decisions(results, results.decisions)
    else:
        st.info(
            _(
                "Reduced-error pruning judges each branch on a validation set: rows that did not grow the "
                "tree. Set some rows aside with the button above."
            )
        )
    with st.container(horizontal=True, vertical_alignment="center"):
        section = pick_section(results)
        if by_alpha and not fits_a_blackboard(results.path):
            _pick_detail(results)
        st.caption(_in_use(results), width="stretch")
    show_section(section, results)


def _is_detailed(results: Results) -> bool:
    return fits_a_blackboard(results.path) or view.get(_DETAIL) == "1"


def _pick_detail(results: Results) -> None:
    state.control(
        st.toggle,
        _("The arithmetic"),
        key="pruning_detail",
        value=_is_detailed(results),
        on_change=lambda on: view.choose(_DETAIL, "1") if on else view.forget(_DETAIL),
    )


def _play_path(results: Results, validated: ValidatedPath | None) -> None:
    path, alpha, stops = results.path, tools.typed_alpha(), tools.stops_on_offer(results, validated)
    detailed = _is_detailed(results)
    play(
        PLAYER,
        lambda: pruning_scene(slice_of(results, path.tree), path, stops, alpha, validated, detailed),
        timeline=(results.path_key, tuple(stops)),
        look=(alpha, detailed, plane_axes(results), validated and results.lesson.folds),
        step=stops.index(results.step),
        on_move=lambda stop: tools.choose_step(stops[min(stop, len(stops) - 1)]),
        above=_AROUND_PX,
    )


def _play_decisions(results: Results, pruning: Pruning) -> None:
    """A method's own pruning ends in the method's own tree, and stays at its end when a setting changes."""
    own, last, step = results.pruning == OWN, len(pruning.decisions), results.lesson.subtree
    if step is None:
        step = last if own and view.chosen("pruning.at", ("start", "end")) == "end" else 0
    caveat = _("The validation set chose this tree, so its validation error is too optimistic.")
    if own:
        caveat = _("A lower confidence factor makes the estimates more pessimistic, and tends to prune more.")

    def move(to: int) -> None:
        finished = own and to >= last
        view.choose("pruning.at", "end" if finished else "start")
        tools.choose_step(None if finished else to)

    play(
        PLAYER,
        lambda: decisions_scene(slice_of(results, pruning.grown), pruning, caveat),
        timeline=(results.tree_key, results.pruning),
        look=plane_axes(results),
        step=step,
        on_move=move,
        above=_AROUND_PX,
    )


def _in_use(results: Results) -> str:
    chosen, trees = results.chosen, results.model.trees
    if results.choice is not None:
        sentence = _("✂ Predict and Evaluate use the tree above ({leaves}).")
    elif isinstance(chosen, Tree):
        sentence = _("Predict and Evaluate use the method's own tree ({leaves}) until you move the slider.")
    elif len(trees) == 1:
        sentence = _("Predict and Evaluate use the whole model until you move the slider.")
    else:
        sentence = _(
            "This is tree {number} of {total}. Predict and Evaluate use the whole model until you move the "
            "slider."
        )
    return sentence.format(
        leaves=leaves_text(chosen.n_leaves), number=results.tree_number + 1, total=len(trees)
    )
