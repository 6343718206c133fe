"""The rows on which a model is scored, which class counts, and the result. No Streamlit."""

from collections.abc import Hashable
from enum import StrEnum

from engine.checks import Unsuitable
from engine.evaluation.predictions import Evaluation, predict, usual_positive
from pages.common.lesson.results import Results
from pages.common.lesson.validation import held_out_name, pruned_on_test_rows
from pages.common.lesson.view import Choice, View, Whole
from pages.common.locale import _


class EvaluationSet(StrEnum):
    """Links store the values."""

    TRAINING = "training"
    TEST = "held_out"
    CROSS_VALIDATION = "cross"


_CROSS = EvaluationSet.CROSS_VALIDATION
ROWS = Choice("evaluate.rows", tuple(EvaluationSet))
POSITIVE = Whole("evaluate.positive", of_table=True)


def set_name(results: Results, rows: EvaluationSet) -> str:
    if rows is EvaluationSet.TEST:
        return held_out_name(results)
    return _("Training set") if rows is EvaluationSet.TRAINING else _("Cross-validation")


def set_meaning(results: Results, rows: EvaluationSet) -> str:
    validated = pruned_on_test_rows(results)
    if rows is EvaluationSet.TRAINING and not results.lesson.descriptor.learns:
        return _("The tree was given. If it was made from these rows, they flatter it.")
    if rows is EvaluationSet.TRAINING:
        return _(
            "The model learnt from these very rows, so they flatter it. "
            "A test set or cross-validation is fairer."
        )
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


def sets_on_offer(results: Results) -> list[str]:
    """The usual one first: a test set that chose nothing, or else cross-validation, if it can be done."""
    offered = [rows for rows in EvaluationSet if results.lesson.descriptor.learns or rows is not _CROSS]
    if len(results.test) and not pruned_on_test_rows(results):
        usual = EvaluationSet.TEST
    else:
        usual = _CROSS if _can_cross_validate(results) else EvaluationSet.TRAINING
    return [*map(str, sorted(offered, key=lambda rows: rows is not usual))]


def _can_cross_validate(results: Results) -> bool:
    try:
        results.chosen_method(results.test)
        return len(results.folds) > 1
    except Unsuitable:
        return False


def classes_on_offer(results: Results) -> list[str]:
    """By code, the usual positive class first."""
    usual = usual_positive(results.train)
    return [*map(str, sorted(range(len(results.train.classes)), key=lambda code: code != usual))]


def chosen_rows(results: Results, view: View) -> EvaluationSet:
    return EvaluationSet(view.among(ROWS, sets_on_offer(results)))


def chosen_positive(results: Results, view: View) -> int | None:
    return None if results.train.regression else int(view.among(POSITIVE, classes_on_offer(results)))


def evaluation_key(results: Results, rows: EvaluationSet) -> Hashable:
    return (
        "evaluation",
        results.chosen_key,
        rows,
        results.lesson.folds if rows is _CROSS else None,
    )


def evaluation(results: Results, rows: EvaluationSet) -> Evaluation:
    def build() -> Evaluation:
        data = results.test if rows is EvaluationSet.TEST else results.train
        crossed = rows is _CROSS
        predictions = results.cross_predictions() if crossed else predict(results.chosen, data.values)
        return Evaluation(results.train, data.y, predictions, results.chosen.loss)

    return results.memo.get(evaluation_key(results, rows), build)
