"""The widgets that choose the rows on which a model is scored, and which class counts."""

import streamlit as st

from pages.common.controls import view
from pages.common.controls.asking import may_run
from pages.common.controls.folds import pick_folds
from pages.common.controls.suggestions import suggest_test_set
from pages.common.lesson.results import Results
from pages.common.locale import _
from pages.common.wording import escaping
from pages.common.wording.phrases import phrase
from pages.evaluate.evaluations import (
    POSITIVE,
    ROWS,
    EvaluationSet,
    classes_on_offer,
    evaluation_key,
    set_name,
    sets_on_offer,
)


def pick_rows(results: Results) -> EvaluationSet:
    labels = {rows: set_name(results, EvaluationSet(rows)) for rows in sets_on_offer(results)}
    options = {"required": True, "label_visibility": "collapsed", "wrap": True}
    rows = EvaluationSet(view.pick(st.segmented_control, _("Evaluate the model on"), ROWS, labels, **options))
    if rows is EvaluationSet.CROSS_VALIDATION:
        pick_folds(results)
    return rows


def pick_positive(results: Results) -> int:
    words, classes = _("Positive class: {label}"), results.train.classes
    labels = {code: words.format(label=classes[int(code)]) for code in classes_on_offer(results)}
    options = {"label_visibility": "collapsed", "width": 250}
    return int(view.pick(st.selectbox, _("Positive class"), POSITIVE, labels, **options))


def ready(results: Results, rows: EvaluationSet) -> bool:
    """Whether there are predictions to score. If not, it offers the way to get them."""
    if rows is EvaluationSet.TEST and not len(results.test):
        st.info(_("There is no test set yet."))
        suggest_test_set()
        return False
    return rows is not EvaluationSet.CROSS_VALIDATION or may_run(
        evaluation_key(results, rows), results.validation_estimate
    )


def show_fold_notes(results: Results) -> None:
    if notes := [phrase(note) for note in results.folds.notes]:
        st.caption(escaping.label(" ".join(notes)))
