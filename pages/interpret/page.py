"""The widgets around the Interpret page's three players."""

from collections.abc import Callable

import streamlit as st
from markupsafe import Markup

from engine.explain.rankings import Unseen, importance_kinds
from pages.common.controls import state, view
from pages.common.controls.asking import may_run
from pages.common.controls.case import edit_case, pick_row
from pages.common.controls.downloads import download
from pages.common.controls.page import TABS_PX
from pages.common.controls.player import TOOLBAR_PX, play
from pages.common.controls.static import show_html
from pages.common.controls.suggestions import suggest_test_set
from pages.common.lesson.case import current_case
from pages.common.lesson.playback import Playback
from pages.common.lesson.results import Results
from pages.common.locale import _
from pages.common.wording import escaping
from pages.common.wording.importance import importance_name
from pages.interpret.display import (
    CLASS,
    FEATURE,
    KIND,
    NOISE,
    chosen_rankings,
    curve_classes,
    explained_classes,
    features_on_offer,
)
from pages.interpret.importance import MOST_LINES, importance_table
from pages.interpret.rankings import can_refit

_INPUTS_PX = 380
_IN_A_TOOLBAR = {"label_visibility": "collapsed", "width": 280}


def _pick_class(results: Results, codes: list[str], words: str, **options: object) -> None:
    if len(codes) > 1:
        names = {code: words.format(label=results.train.classes[int(code)]) for code in codes}
        view.pick(st.selectbox, _("Class to explain"), CLASS, names, **options)


def show_why(results: Results, display: Callable[[], Playback]) -> None:
    inputs, steps = st.columns([1, 4.8])
    with inputs, st.container(key="case_inputs"):
        pick_row(results)
        _pick_class(results, explained_classes(results, current_case(results, view.current())), "{label}")
        edit_case(results, _INPUTS_PX)
    with steps:
        play(display(), above=TABS_PX)


def show_dependence(results: Results, display: Callable[[], Playback | list[Markup]]) -> None:
    if not isinstance(content := display(), Playback):
        show_html(content)
        return
    words, features = _("Feature: {name}"), results.train.features
    names = {key: words.format(name=features[j].name) for key, j in features_on_offer(results).items()}
    with st.container(horizontal=True):
        view.pick(st.selectbox, _("Feature"), FEATURE, names, **_IN_A_TOOLBAR)
        _pick_class(results, curve_classes(results), _("Probability of {label}"), **_IN_A_TOOLBAR)
    play(content, above=TABS_PX + TOOLBAR_PX)


def show_importance(results: Results, display: Callable[..., Playback]) -> None:
    rankings, kinds = chosen_rankings(results, view.current()), importance_kinds(results.chosen)
    with st.container(horizontal=True, vertical_alignment="center"):
        if len(kinds) > 1:
            names = {str(kind): importance_name(kind) for kind in kinds}
            view.pick(st.selectbox, _("Kind of importance"), KIND, names, **_IN_A_TOOLBAR)
        if can_refit(results):
            _noise_switch(rankings.noisy)
        if rankings.noisy and not may_run(("noise", rankings.key), results.estimate()):
            return
        needs_folds = rankings.unseen is Unseen.FOLDS
        by_folds = not needs_folds or may_run(("rankings", rankings.key), rankings.folds_estimate)
        rankings = chosen_rankings(results, view.current(), by_folds)
        if not rankings.can_shuffle:
            suggest_test_set()
        if len(results.train.features) + rankings.noisy > MOST_LINES:
            table = importance_table(rankings)
            download(_("Download as CSV"), lambda: escaping.spreadsheet(table), "importances.csv", "text/csv")
    play(display(by_folds=by_folds), above=TABS_PX + TOOLBAR_PX)


def _noise_switch(noisy: bool) -> None:
    def switch(on: bool) -> None:
        view.choose(NOISE, on)
        if on:
            state.set_step("importance", 3)

    state.control(
        st.toggle,
        _("Add a column of noise"),
        key="interpret_noise",
        value=noisy,
        on_change=switch,
        help=_(
            "Fit the model again with one more feature, made of random values, and "
            "see which ranking it fools."
        ),
    )
