"""Pruning: along a slider for α, or node by node. Moving the player chooses the tree."""

from collections.abc import Callable
from functools import partial

import streamlit as st

from engine.evaluation.cross_validation import ValidatedPath
from engine.pruning.decisions import Pruning
from engine.tree import Tree
from pages.common.controls import state, view
from pages.common.controls.asking import may_fit
from pages.common.controls.player import TOOLBAR_PX, play
from pages.common.controls.suggestions import suggest_test_set
from pages.common.lesson.page import CLOSED
from pages.common.lesson.playback import Playback
from pages.common.lesson.results import OWN, Results
from pages.common.locale import _
from pages.common.wording.splits import leaves_text
from pages.pruning import tools
from pages.pruning.display import AT, DETAIL, MORE, PRUNING, shows_more, slider_steps
from pages.pruning.instead import show_instead
from pages.pruning.scene import fits_a_blackboard
from pages.pruning.sections import pick_section, show_section

_ROW_PX = 56  # the row under the player, which must be seen without scrolling


def show(results: Results, display: Callable[..., Playback]) -> None:
    if not results.lesson.descriptor.prunable:
        show_instead(results)
        return
    if not may_fit(results):
        return
    by_alpha, more = results.pruning in results.path_methods, shows_more(view.current())
    validated = tools.validated_by_now(results) if by_alpha else None
    toolbar = st.empty()  # always there, so that the player is not mounted anew as it comes and goes
    if more:
        with toolbar:
            _toolbar(results, validated)
    above = _ROW_PX + TOOLBAR_PX * more
    if by_alpha:
        _play_path(results, validated, display, above)
    elif results.decisions:
        play(display(), on_move=partial(_move, results, results.decisions), above=above)
    else:
        st.info(
            _(
                "Reduced-error pruning judges each branch on a validation set: rows that did not grow the "
                "tree. Set some rows aside with the button below, or paste a validation table on the Data "
                "page."
            )
        )
    with st.container(horizontal=True, vertical_alignment="center"):
        _pick_tree(results, validated)
        state.control(st.toggle, _("More options"), key="pruning_more", value=more, on_change=_set_more)
        section = pick_section(results) if more else CLOSED
        st.caption(_in_use(results, validated), width="stretch")
    show_section(section, results)


def _toolbar(results: Results, validated: ValidatedPath | None) -> None:
    with st.container(horizontal=True, vertical_alignment="center", gap="xsmall"):
        tools.pick_pruning(results)
        by_alpha = results.pruning in results.path_methods
        if by_alpha:
            tools.type_alpha(results)
        elif results.pruning == OWN:
            tools.pick_settings(results)
        if validated:
            tools.pick_minimum(results, validated)
        tools.pick_parameter(results)
        if by_alpha or results.decisions:
            suggest_test_set()
        if by_alpha and not fits_a_blackboard(results.path):
            detailed = view.get(DETAIL)
            state.control(
                st.toggle, _("The arithmetic"), key="pruning_detail", value=detailed, on_change=_set_detail
            )


def _set_more(on: bool) -> None:
    view.choose(MORE, on)
    if not on:
        view.forget(DETAIL)
        view.forget(PRUNING.tab_key)


def _set_detail(on: bool) -> None:
    view.choose(MORE, True)
    view.choose(DETAIL, on)


def _pick_tree(results: Results, validated: ValidatedPath | None) -> None:
    """The one button that chooses, or the one that must come before it."""
    if validated:
        tools.pick_simplest(results, validated)
    elif results.pruning in results.path_methods:
        tools.offer_validation(results)
    elif pruning := results.decisions:
        st.button(
            _("Prune to the end"),
            type="primary",
            on_click=_move,
            args=(results, pruning, len(pruning.decisions)),
        )
    else:
        suggest_test_set()


def _play_path(
    results: Results, validated: ValidatedPath | None, display: Callable[..., Playback], above: int
) -> None:
    extra = tools.extra_stop(results, validated)
    stops = slider_steps(results, view.current(), validated, extra)
    play(
        display(validate=validated is not None, extra_stop=extra),
        on_move=lambda stop: tools.choose_step(stops[min(stop, len(stops) - 1)]),
        above=above,
    )


def _move(results: Results, pruning: Pruning, to: int) -> None:
    finished = results.pruning == OWN and to >= len(pruning.decisions)
    view.choose(AT, "end" if finished else "start")
    tools.choose_step(None if finished else to)


def _in_use(results: Results, validated: ValidatedPath | None) -> str:
    chosen, trees = results.chosen, results.model.trees
    if validated and results.choice == validated.one_standard_error:
        sentence = _(
            "✂ This is the smallest tree under the level line ({leaves}). Predict and Evaluate use it."
        )
    elif results.choice is not None:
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
