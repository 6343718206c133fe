"""The part of the Evaluate page that draws the error against one setting."""

from collections.abc import Callable
from dataclasses import replace

import streamlit as st

from engine.evaluation.validation_curve import ValidationCurve, validation_curve, values_in
from pages.common.controls import state, view
from pages.common.controls.refits import may_grow, pick_folds
from pages.common.controls.static import show_chart, show_html, show_lead
from pages.common.controls.suggestions import suggest_test_set
from pages.common.figures import markup
from pages.common.figures.chart import axis
from pages.common.figures.sections import folded
from pages.common.lesson.lesson import Lesson
from pages.common.lesson.members import most_trees
from pages.common.lesson.results import Results
from pages.common.locale import _
from pages.common.methods.descriptor import Kind, Setting
from pages.common.wording.numbers import count, decimal, in_full, percent
from pages.common.wording.splits import leaves_text
from pages.evaluate import evaluation_sets, evaluations
from pages.evaluate.display import JUDGE, SETTING
from pages.evaluate.evaluations import EvaluationSet
from pages.evaluate.figures import validation_chart


def variable_settings(results: Results) -> dict[str, Setting]:
    return {
        each.name: each for each in results.lesson.descriptor.offered(results.train.regression) if each.unit
    }


def values_to_try(results: Results, setting: Setting) -> list[float]:
    """Those that suit this table, with the present one among them."""
    assert setting.unit
    suitable, present = values_in(setting.unit, results.tree), results.lesson.setting(setting.name)
    values = {value for value in suitable if setting.least <= value <= setting.most}
    is_share = setting.kind is Kind.ROWS_OR_SHARE and present < 1
    return sorted(values if present is None or is_share else values | {present})


def show_validation_curve(results: Results) -> None:
    if not (settings := variable_settings(results)):
        st.info(_("This method has no setting that stops its growth early, so there is nothing to vary."))
        st.button(
            _("Use CART with its usual settings"), on_click=state.update, args=(lambda now: Lesson(now.data),)
        )
        return
    own = results.but(replace(results.lesson, subtree=None, trial=0))  # as the method leaves it
    with st.container(horizontal=True, vertical_alignment="center"):
        setting, crossed = _pick(own, settings)
        suggest_test_set()
    values = values_to_try(results, setting)
    lessons = [results.lesson.with_setting(setting.name, value) for value in values]
    folds = results.folds if crossed else None
    key = (
        "validation curve",
        tuple(lesson.fit for lesson in lessons),
        results.lesson.folds if crossed else None,
    )
    trees = sum(most_trees(results.but(lesson)) for lesson in lessons)
    if not may_grow(results, key, trees * (1 + len(folds or ()))):
        return
    methods = [results.but(lesson).method for lesson in lessons]
    result = results.memo.get(key, lambda: validation_curve(methods, results.train, results.test, folds))
    _show(own, setting, values, result, _notes(results, crossed))
    if crossed:
        evaluation_sets.show_fold_notes(results)


def _pick(results: Results, settings: dict[str, Setting]) -> tuple[Setting, bool]:
    """The setting, and whether to cross-validate: without a test set there is no other way."""
    labels = {name: f"{_(setting.label)} ({name})" for name, setting in settings.items()}
    options = {"label_visibility": "collapsed", "filter_mode": None, "width": 380}
    setting = settings[view.pick(st.selectbox, _("Setting to vary"), SETTING, labels, **options)]
    if not len(results.test):
        pick_folds(results)
        return setting, True
    rows = evaluation_sets.pick_rows(results, (EvaluationSet.TEST, EvaluationSet.CROSS_VALIDATION), JUDGE)
    return setting, rows is EvaluationSet.CROSS_VALIDATION


def _notes(results: Results, crossed: bool) -> list[str]:
    notes = []
    if results.model.loss is not None:
        notes.append(_("Each mistake counts at its cost in your loss matrix."))
    if results.lesson.imposed:
        notes.append(_("Your own splits are not repeated: each of these trees is grown by the method alone."))
    if results.choice is not None:
        notes.append(_("Your choice on the Pruning page is not applied here."))
    if not crossed:
        notes.append(_("Rows that choose a setting act as a validation set, so they flatter that choice."))
    return notes


def _lead(crossed: bool, weighted: bool) -> str:
    if weighted and crossed:
        return _("The cross-validated mean loss is lowest, {error}, with {setting} = {value} ({leaves}).")
    if weighted:
        return _("The mean loss on the test set is lowest, {error}, with {setting} = {value} ({leaves}).")
    if crossed:
        return _("The cross-validated error is lowest, {error}, with {setting} = {value} ({leaves}).")
    return _("The test error is lowest, {error}, with {setting} = {value} ({leaves}).")


def _show(
    results: Results, setting: Setting, values: list[float], result: ValidationCurve, notes: list[str]
) -> None:
    texts, best = [in_full(value) for value in values], result.best
    crossed, weighted = result.cross_validated is not None, results.model.loss is not None
    written: Callable[[float], str]
    if weighted or results.train.regression:
        written, up = decimal, axis(_("Mean loss") if weighted else _("Mean squared error"))
    else:
        written, up = percent, axis(_("Error rate"), tickformat=".1~%")
    sentence = _lead(crossed, weighted).format(
        error=written(result.validation[best]),
        setting=setting.name,
        value=texts[best],
        leaves=leaves_text(int(result.leaves[best])),
    )
    if result.tied > 1:
        sentence += " " + _("{n} values tie, and none of them gives fewer leaves.").format(n=result.tied)
    idea = _(
        "Each point is a new model, with the other settings as they are. Where the training error "
        "falls and the other rises, the model overfits."
    )
    show_lead(sentence, " ".join([idea, *notes]))
    scored_on = EvaluationSet.TRAINING if crossed else EvaluationSet.TEST
    baseline = evaluations.evaluation(results, scored_on).baseline.mean_loss
    show_chart(validation_chart(result, _(setting.label), texts, up, baseline), key="sweep", height=340)
    st.button(
        _("Use {setting} = {value}").format(setting=setting.name, value=texts[best]),
        on_click=state.change_setting,
        args=(results.lesson.method, setting.name, values[best]),
        disabled=results.lesson.setting(setting.name) == values[best],
    )
    rows = [
        markup.row(
            [text, count(result.leaves[at]), written(result.training[at]), written(result.validation[at])],
            0,
            "strong" if at == best else "",
        )
        for at, text in enumerate(texts)
    ]
    head = [setting.name, _("Leaves"), _("Training set"), _("Cross-validation") if crossed else _("Test set")]
    show_html(folded(_("The numbers"), markup.table(head, rows, 0)))
