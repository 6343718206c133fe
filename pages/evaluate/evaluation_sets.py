"""What the parts of the Evaluate page share: the rows on which a model is scored, and which class counts."""

from collections.abc import Collection, Hashable
from enum import StrEnum

import streamlit as st

from engine.evaluation.predictions import Evaluation, predict, usual_positive
from pages.controls import view
from pages.controls.refits import may_grow, pick_folds
from pages.controls.suggestions import suggest_test_set
from pages.lesson.results import Results
from pages.lesson.validation import pruned_on_test_rows
from pages.locale import _
from pages.wording import escaping
from pages.wording.phrases import phrase


class EvaluationSet(StrEnum):
    """Links store the values."""

    TRAINING = "training"
    TEST = "held_out"
    CROSS_VALIDATION = "cross"


def set_name(results: Results, rows: EvaluationSet) -> str:
    if rows is EvaluationSet.TEST:
        return _("Validation set") if pruned_on_test_rows(results) else _("Test set")
    return _("Training set") if rows is EvaluationSet.TRAINING else _("Cross-validation")


def set_meaning(results: Results, rows: EvaluationSet) -> str:
    validated = pruned_on_test_rows(results)
    if rows is EvaluationSet.TRAINING:
        return _("The model learnt from these very rows, so they flatter it. Try the other two as well.")
    if rows is EvaluationSet.TEST and validated:
        return _(
            "Reduced-error pruning used these rows to prune the tree, so they flatter it. "
            "Cross-validation is the fairer test."
        )
    if rows is EvaluationSet.TEST:
        return _("The model did not learn from these rows, so they show how it does on new cases.")
    if validated:
        return _("Each row is predicted by a tree grown on the other folds and pruned on the validation set.")
    return _("Each row is predicted by a model that learnt from the other folds only.")


def pick_rows(
    results: Results, among: Collection[EvaluationSet] = tuple(EvaluationSet), key: str = "evaluate.rows"
) -> EvaluationSet:
    """The test set comes first, and so is the usual choice, where there is one."""
    order = sorted(among, key=lambda rows: not (rows is EvaluationSet.TEST and len(results.test)))
    labels = {str(rows): set_name(results, rows) for rows in order}
    options = {"required": True, "label_visibility": "collapsed", "wrap": True}
    rows = EvaluationSet(view.pick(st.segmented_control, _("Evaluate the model on"), key, labels, **options))
    if rows is EvaluationSet.CROSS_VALIDATION:
        pick_folds(results)
    return rows


def pick_positive(results: Results) -> int:
    classes, usual = results.train.classes, usual_positive(results.train)
    order = sorted(range(len(classes)), key=lambda code: code != usual)
    labels = {str(code): _("Positive class: {label}").format(label=classes[code]) for code in order}
    options = {"label_visibility": "collapsed", "width": 250, "of_table": True}
    return int(view.pick(st.selectbox, _("Positive class"), "evaluate.positive", labels, **options))


def ready(results: Results, rows: EvaluationSet) -> bool:
    """Whether there are predictions to score. If not, it offers the way to get them."""
    if rows is EvaluationSet.TEST and not len(results.test):
        st.info(_("There is no test set yet."))
        suggest_test_set()
        return False
    return rows is not EvaluationSet.CROSS_VALIDATION or may_grow(
        results, evaluation_key(results, rows), len(results.folds) * len(results.model.trees)
    )


def evaluation_key(results: Results, rows: EvaluationSet) -> Hashable:
    return (
        "evaluation",
        results.chosen_key,
        rows,
        results.lesson.folds if rows is EvaluationSet.CROSS_VALIDATION else None,
    )


def evaluation(results: Results, rows: EvaluationSet) -> Evaluation:
    def build() -> Evaluation:
        data = results.test if rows is EvaluationSet.TEST else results.train
        crossed = rows is EvaluationSet.CROSS_VALIDATION
        predictions = results.cross_predictions() if crossed else predict(results.chosen, data.values)
        return Evaluation(results.train, data.y, predictions, results.chosen.loss)

    return results.memo.get(evaluation_key(results, rows), build)


def show_fold_notes(results: Results) -> None:
    if notes := [phrase(note) for note in results.folds.notes]:
        st.caption(escaping.label(" ".join(notes)))
