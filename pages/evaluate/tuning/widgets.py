"""The widgets of the Tuning tab: which settings, which values, and taking a choice."""

from collections.abc import Callable
from functools import partial

import streamlit as st

from pages.common.controls import state, view
from pages.common.controls.asking import may_run
from pages.common.controls.folds import pick_folds
from pages.common.controls.page import TABS_PX
from pages.common.controls.player import TOOLBAR_PX, Action, play
from pages.common.controls.suggestions import suggest_test_set
from pages.common.lesson.lesson import Lesson
from pages.common.lesson.playback import Playback
from pages.common.lesson.results import Results
from pages.common.locale import _
from pages.common.methods.descriptor import Setting
from pages.common.wording import escaping
from pages.evaluate import evaluation_sets
from pages.evaluate.evaluations import EvaluationSet
from pages.evaluate.tuning.figures import fits_a_map, nearest_cell
from pages.evaluate.tuning.grid import (
    FIRST,
    JUDGE,
    SECOND,
    Axis,
    BadValues,
    Tuning,
    is_crossed,
    tuned_settings,
    tuning_of,
    variable_settings,
)
from pages.evaluate.tuning.grid_search import grid_search_text
from pages.evaluate.tuning.scene import FIGURE, TUNING_PLAYER

_QUIET = {"label_visibility": "collapsed"}
_ONE_OF = {"required": True, **_QUIET}
_KEY_OF_SEARCH = "tuning_search"


def show_tuning(results: Results, display: Callable[[], Playback]) -> None:
    if not variable_settings(results):
        st.info(_("This method has no setting that stops its growth early, so there is nothing to vary."))
        usual = _("Use CART with its usual settings")
        st.button(usual, on_click=state.update, args=(lambda now: Lesson(now.data),))
        return
    with st.container(horizontal=True, vertical_alignment="center", gap="xsmall"):
        _pick_settings(results)
    try:
        tuning = tuning_of(results, view.current())
    except BadValues as problem:
        st.error(escaping.label(str(problem)))
        return
    with st.container(horizontal=True, vertical_alignment="center", gap="xsmall"):
        _pick_errors(results, tuning)
    if not may_run(tuning.key, tuning.estimate):
        return
    playback = display()
    if st.session_state.get(_KEY_OF_SEARCH, tuning.key) != tuning.key:
        state.set_step(TUNING_PLAYER, playback.start)  # another grid has other cells
    st.session_state[_KEY_OF_SEARCH] = tuning.key
    play(playback, on_action=partial(_act, tuning), above=TABS_PX + 2 * TOOLBAR_PX, keep_end=False)
    _show_notes(results, tuning)


def _pick_settings(results: Results) -> None:
    labels = {name: f"{_(each.label)} ({name})" for name, each in variable_settings(results).items()}
    tuned = tuned_settings(results, view.current())
    _pick_axis(FIRST, _("Setting to tune"), labels, tuned[FIRST])
    if others := {name: label for name, label in labels.items() if name != tuned[FIRST].name}:
        _pick_axis(SECOND, _("Second setting"), {"": _("No second setting"), **others}, tuned.get(SECOND))


def _pick_axis(axis: Axis, label: str, labels: dict[str, str], setting: Setting | None) -> None:
    """Typed values belong to their setting, and go with it."""

    def choose(name: str) -> None:
        view.choose(axis.setting, name)
        view.forget(axis.values)

    name = setting.name if setting else ""
    if view.get(axis.setting) not in ("", name):
        choose(name)
    options = {"options": list(labels), "format_func": labels.get, "filter_mode": None, "width": 350}
    key = f"view_{axis.setting.name}"
    state.control(st.selectbox, label, key=key, value=name, on_change=choose, **options, **_QUIET)
    if setting:
        box = _("Values of {setting}").format(setting=name)
        hint = _("Values: 1-8 or 1, 2, 5")
        if view.text(st.text_input, escaping.widget_name(box), axis.values, placeholder=hint, **_QUIET):
            view.choose(axis.setting, name)


def _pick_errors(results: Results, tuning: Tuning) -> None:
    if len(results.test):
        names = {
            EvaluationSet.CROSS_VALIDATION.value: _("Choose by cross-validation"),
            EvaluationSet.TEST.value: _("Look at the test error"),
        }
        view.pick(st.segmented_control, _("Errors"), JUDGE, names, **_ONE_OF)
    if is_crossed(results, view.current()):
        pick_folds(results)
    if fits_a_map(tuning):
        view.pick(
            st.segmented_control, _("Show"), FIGURE, {"map": _("Heat map"), "curves": _("Curves")}, **_ONE_OF
        )
    if tuning.crossed and (code := grid_search_text(tuning)):
        with st.popover("GridSearchCV"):
            st.caption(
                _(
                    "Add this to the end of the model's script, from “Share and download”. That script "
                    "says where the library can differ."
                )
            )
            st.code(code, language="python")
    suggest_test_set()


def _show_notes(results: Results, tuning: Tuning) -> None:
    if results.model.loss is not None:
        st.caption(_("Each mistake counts at its cost in your loss matrix."))
    if results.lesson.imposed:
        st.caption(_("Your own splits are not repeated: each of these trees is grown by the method alone."))
    if results.choice is not None:
        st.caption(_("Your choice on the Pruning page is not applied here."))
    if tuning.crossed:
        evaluation_sets.show_fold_notes(results)


def _act(tuning: Tuning, action: Action) -> None:
    match action:
        case {"action": "open", "x": int(x) | float(x), "y": int(y) | float(y)}:
            state.set_step(TUNING_PLAYER, nearest_cell(tuning, x, y))
        case {"action": "use", "cell": int(cell)} if 0 <= cell < len(tuning.grid.cells):
            if state.lesson().method == tuning.results.lesson.method:
                state.change(tuning.applied(cell, state.lesson()))
                state.set_step(TUNING_PLAYER, cell)
