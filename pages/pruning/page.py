"""Pruning: along a slider for α, or node by node. Moving the player chooses the tree."""

from collections.abc import Callable

import streamlit as st

from engine.evaluation.cross_validation import ValidatedPath
from engine.pruning.decisions import Pruning
from engine.tree import Tree
from pages.common.controls import state, view
from pages.common.controls.asking import may_fit
from pages.common.controls.player import TOOLBAR_PX, play
from pages.common.controls.suggestions import suggest_test_set
from pages.common.lesson.playback import Playback
from pages.common.lesson.results import OWN, Results
from pages.common.locale import _
from pages.common.wording.splits import leaves_text
from pages.pruning import tools
from pages.pruning.display import AT, DETAIL, is_detailed, slider_steps
from pages.pruning.instead import show_instead
from pages.pruning.scene import fits_a_blackboard
from pages.pruning.sections import pick_section, show_section

_AROUND_PX = 2 * TOOLBAR_PX  # the toolbar above, and the row of sections below


def show(results: Results, display: Callable[..., Playback]) -> None:
    validated = None
    if not results.lesson.descriptor.prunable:
        show_instead(results)
        return
    if not may_fit(results):
        return
    by_alpha = results.pruning in results.path_methods
    with st.container(horizontal=True, vertical_alignment="center", gap="xsmall"):
        tools.pick_pruning(results)
        if by_alpha:
            tools.type_alpha(results)
            validated = tools.pick_validated(results)
        elif results.pruning == OWN:
            tools.pick_settings(results)
        tools.pick_parameter(results)
        suggest_test_set()
    if by_alpha:
        _play_path(results, validated, display)
    elif results.decisions:
        _play_decisions(results, results.decisions, display())
    else:
        st.info(
            _(
                "Reduced-error pruning judges each branch on a validation set: rows that did not grow the "
                "tree. Set some rows aside with the button above, or paste a validation table on the Data "
                "page."
            )
        )
    with st.container(horizontal=True, vertical_alignment="center"):
        section = pick_section(results)
        if by_alpha and not fits_a_blackboard(results.path):
            _pick_detail(results)
        st.caption(_in_use(results), width="stretch")
    show_section(section, results)


def _pick_detail(results: Results) -> None:
    state.control(
        st.toggle,
        _("The arithmetic"),
        key="pruning_detail",
        value=is_detailed(results, view.current()),
        on_change=lambda on: view.choose(DETAIL, on),
    )


def _play_path(results: Results, validated: ValidatedPath | None, display: Callable[..., Playback]) -> None:
    extra = tools.extra_stop(results, validated)
    stops = slider_steps(results, view.current(), validated, extra)
    play(
        display(validate=validated is not None, extra_stop=extra),
        on_move=lambda stop: tools.choose_step(stops[min(stop, len(stops) - 1)]),
        above=_AROUND_PX,
    )


def _play_decisions(results: Results, pruning: Pruning, playback: Playback) -> None:
    def move(to: int) -> None:
        finished = results.pruning == OWN and to >= len(pruning.decisions)
        view.choose(AT, "end" if finished else "start")
        tools.choose_step(None if finished else to)

    play(playback, on_move=move, above=_AROUND_PX)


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
