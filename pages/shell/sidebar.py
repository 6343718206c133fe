"""The sidebar: the data, the method and its main settings, and whatever else shapes every page."""

from dataclasses import replace
from functools import partial

import streamlit as st

from pages.common.controls import state, view
from pages.common.controls.data_picker import pick_data
from pages.common.controls.downloads import withdraw_downloads
from pages.common.controls.page import destination
from pages.common.controls.setting_widgets import setting_widget
from pages.common.lesson.members import most_trees
from pages.common.lesson.syllabus import syllabus
from pages.common.lesson.validation import pruned_on_test_rows
from pages.common.locale import LANGUAGES, _, language, ngettext
from pages.common.methods import METHODS
from pages.common.methods.descriptor import Kind
from pages.common.wording import escaping
from pages.common.wording.numbers import DECIMALS
from pages.common.wording.phrases import phrase
from pages.common.wording.splits import rows_text
from pages.data.target import awaits_target
from pages.exports.code import call_text
from pages.given.editor import edit_button
from pages.registry import GUIDE, PAGES
from pages.shell.notices import undo_buttons
from pages.shell.share_dialog import share_button


def show_sidebar(path: str | None) -> None:
    withdraw_downloads()
    with st.sidebar:
        if path is not None:
            with st.container(gap=None, key="sidebar_links"):
                st.page_link(destination(GUIDE), label=_("Guided path"), icon=":material/signpost:")
                share_button()
        undo_buttons()
        if path is None or PAGES[path].uses_table(view.current()):
            pick_data()
            _say_what_trains()
        if path is None or PAGES[path].uses_method:
            _pick_method(path)
            _say_what_was_changed()
        state.control(
            st.segmented_control,
            _("Language"),
            key="language",
            value=language.get(),
            on_change=lambda code: setattr(state.visit(), "language", code),
            options=list(LANGUAGES),
            format_func=LANGUAGES.get,
            required=True,
            label_visibility="collapsed",
        )
        _pick_decimals()


def _pick_decimals() -> None:
    state.control(
        st.selectbox,
        _("Decimals"),
        key="decimals",
        value=state.lesson().decimals or 0,
        on_change=lambda places: state.update(partial(replace, decimals=places or None)),
        options=[0, *DECIMALS],
        format_func=lambda places: (
            ngettext("{n} decimal", "{n} decimals", places).format(n=places)
            if places
            else _("Decimals: automatic")
        ),
        label_visibility="collapsed",
        filter_mode=None,
    )


def _say_what_trains() -> None:
    problem = state.results().problem
    if pruned_on_test_rows(state.results()):
        sentence = _("Predicting {target}. Training set: {rows}. Validation set, used for pruning: {test}.")
    elif len(problem.y_test):
        sentence = _("Predicting {target}. Training set: {rows}. Test set: {test}.")
    else:
        sentence = _("Predicting {target}. Training set: {rows}. No test set.")
    if awaits_target(state.results()):
        sentence += " " + _("The target is only a guess, until you choose it.")
    words = {
        "target": problem.target,
        "rows": rows_text(len(problem.y)),
        "test": rows_text(len(problem.y_test)),
    }
    st.caption(escaping.label(sentence.format(**words)))


def _pick_method(path: str | None) -> None:
    lesson = state.lesson()
    titles = {name: _(descriptor.title) for name, descriptor in METHODS.items()}
    for name, descriptor in METHODS.items():
        if name != lesson.method and descriptor.abilities.refusal(state.results().train):
            titles[name] = _("{method} (not for this target)").format(method=titles[name])
    state.control(
        st.selectbox,
        _("Method"),
        key="method",
        value=lesson.method,
        on_change=state.change_method,
        options=[name for name in titles if name == lesson.method or syllabus.get().has_method(name)],
        format_func=titles.get,
        help=_(lesson.descriptor.summary),
        filter_mode=None,
    )
    settings = lesson.descriptor.offered(state.results().problem.regression)
    in_view = [setting for setting in settings if setting.main or setting.kind is Kind.LOSS]
    for setting in in_view:
        edit_button(path) if setting.kind is Kind.TREE else setting_widget(setting)
    _pick_trial()
    if departures := state.results().method.departures:
        with st.expander(_("How the real program differs")):
            st.caption("\n\n".join(map(phrase, departures)))
    if more := [setting for setting in settings if setting not in in_view]:
        panel = st.expander(_("More settings"), key="more_settings", on_change="rerun")
        with panel:
            for setting in more if panel.open else ():
                setting_widget(setting)
    if script := lesson.descriptor.script:
        title = _("The call in {library}").format(library=script.library)
        with (panel := st.expander(title, key="library_call", on_change="rerun")):
            if panel.open:
                st.code(call_text(state.results()), language=script.language)


def _pick_trial() -> None:
    lesson, trees = state.lesson(), most_trees(state.results())
    if trees == 1:
        return
    if lesson.descriptor.rounds:
        label = _("Tree shown in Step through")
        explanation = _("The other pages use the whole model. If boosting stopped early, the last is shown.")
    else:
        label = _("Trial whose tree is shown")
        explanation = _(
            "Step through and Pruning show one tree at a time. If boosting stopped early, the last."
        )
    state.control(
        st.number_input,
        label,
        key="trial",
        value=min(lesson.trial + 1, trees),
        on_change=lambda trial: state.change(replace(state.lesson(), trial=trial - 1, subtree=None)),
        min_value=1,
        max_value=trees,
        help=explanation,
    )


def _say_what_was_changed() -> None:
    lesson = state.lesson()
    if lesson.imposed:
        st.caption(_("✎ Edited tree. Your own decisions: {n}.").format(n=len(lesson.imposed)))
        st.button(_("Undo my last decision"), on_click=state.undo_decision)
    if lesson.subtree is not None:
        st.caption(_("✂ Predict and Evaluate use the tree that you chose on the Pruning page."))
        st.button(_("Undo my pruning"), on_click=state.update, args=(partial(replace, subtree=None),))
