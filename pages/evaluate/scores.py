"""The parts of the Evaluate page that score the chosen model: its errors and its ROC curve."""

import math

import pandas as pd
import streamlit as st
from markupsafe import Markup

from engine.ensembles.forest import Forest
from engine.evaluation.metrics import Statistic
from engine.evaluation.predictions import Evaluation
from engine.tree import Tree
from pages.controls.downloads import download
from pages.controls.player import TOOLBAR_PX, play
from pages.controls.static import show_chart, show_html, show_lead
from pages.controls.view import TABS_PX
from pages.evaluate import evaluation_sets
from pages.evaluate.confusion import MOST_TABULATED, confusion_chart, confusion_table, statistics_html
from pages.evaluate.evaluation_sets import EvaluationSet
from pages.evaluate.figures import predicted_chart
from pages.evaluate.roc import roc_scene
from pages.figures import markup
from pages.figures.regions import MOST_POINTS
from pages.figures.sections import folded
from pages.lesson.playback import Playback
from pages.lesson.results import Results
from pages.locale import _
from pages.wording import escaping
from pages.wording.evaluation import class_names, evaluation_text, model_size_text
from pages.wording.numbers import error_text
from pages.wording.splits import prediction_text

_MAIN = (
    Statistic.ACCURACY,
    Statistic.KAPPA,
    Statistic.SENSITIVITY,
    Statistic.SPECIFICITY,
    Statistic.POSITIVE_PREDICTIVE_VALUE,
    Statistic.NEGATIVE_PREDICTIVE_VALUE,
    Statistic.F1,
    Statistic.BALANCED_ACCURACY,
)


def show_errors(results: Results) -> None:
    with st.container(horizontal=True, vertical_alignment="center"):
        rows = evaluation_sets.pick_rows(results)
        positive = None if results.train.regression else evaluation_sets.pick_positive(results)
    if not evaluation_sets.ready(results, rows):
        return
    evaluation = evaluation_sets.evaluation(results, rows)
    size = _("The model: {size}.").format(size=model_size_text(results.chosen))
    show_lead(evaluation_text(evaluation), f"{evaluation_sets.set_meaning(results, rows)} {size}")
    if isinstance(results.chosen, Forest):
        show_html([markup.text(_out_of_bag_text(results.chosen))])
    picture, numbers = st.columns(2, gap="medium")
    if positive is None:
        with picture:
            one_tree = isinstance(results.chosen, Tree) and rows is not EvaluationSet.CROSS_VALIDATION
            _predicted_against_actual(evaluation, results.problem.target, one_tree)
        with numbers:
            errors = statistics_html(
                list(evaluation.overall), evaluation.overall, evaluation.baseline.overall
            )
            show_html(
                [
                    *errors,
                    _baseline_note(evaluation),
                    markup.aside(_("A ROC curve and a loss matrix need classes, so neither is offered.")),
                ]
            )
    else:
        with picture:
            _matrix_explained(evaluation, positive)
        with numbers:
            show_html(_statistics(evaluation, positive))
    if rows is EvaluationSet.CROSS_VALIDATION:
        evaluation_sets.show_fold_notes(results)


def _out_of_bag_text(forest: Forest) -> str:
    if math.isnan(error := float(forest.oob_errors[-1])):
        return _("Every tree learnt from every row, so there is no out-of-bag error.")
    if forest.data.regression:
        sentence = _("The out-of-bag mean squared error is {error}.")
    else:
        sentence = _("The out-of-bag error is {error}.")
    how = _("It needs no test set: each training row is predicted only by the trees that did not draw it.")
    return f"{sentence.format(error=error_text(error, forest.data.regression))} {how}"


def _predicted_against_actual(evaluation: Evaluation, target: str, one_tree: bool) -> None:
    show_chart(predicted_chart(evaluation, target), key="predicted", height=400)
    notes = [_("Rows in one leaf share a prediction, so they line up side by side.")] * one_tree
    if len(evaluation) > MOST_POINTS:
        shown = _("{shown} of {total} points are drawn.")
        notes.append(shown.format(shown=MOST_POINTS, total=len(evaluation)))
    show_html([markup.aside(" ".join(notes))])


def show_matrix(evaluation: Evaluation, key: str, positive: int | None = None) -> None:
    names = class_names(evaluation)
    if len(names) <= MOST_TABULATED:
        show_html(confusion_table(evaluation.confusion, names, positive))
    else:
        show_chart(confusion_chart(evaluation.confusion, names), key=key, height=420)


def _matrix_explained(evaluation: Evaluation, positive: int) -> None:
    names, counts = class_names(evaluation), evaluation.confusion.outcomes(positive)
    show_matrix(evaluation, "confusion", positive)
    reading = _(
        "The confusion matrix counts the rows by true and predicted class. Those on the diagonal are right."
    )
    outcomes = _(
        "With {label} as the positive class, true positives (TP) = {tp}, false negatives (FN) = {fn}, "
        "false positives (FP) = {fp} and true negatives (TN) = {tn}."
    ).format(label=names[positive], **dict(zip(("tp", "fn", "fp", "tn"), counts, strict=True)))
    if len(names) > 2:
        outcomes += " " + _("All other classes are negative, so mixing up two of them still counts as TN.")
    transposed = _("R's caret prints the transpose, with the predictions down the side.")
    show_html(map(markup.aside, [f"{reading} {transposed}", outcomes]))
    if len(names) > MOST_TABULATED:
        _download_matrix(evaluation, names)


def _download_matrix(evaluation: Evaluation, names: list[str]) -> None:
    table = pd.DataFrame(evaluation.confusion.cells, columns=names)
    table.insert(0, _("True class (rows), predicted class (columns)"), names, allow_duplicates=True)
    download(_("Download as CSV"), lambda: escaping.spreadsheet(table), "confusion-matrix.csv", "text/csv")


def _statistics(evaluation: Evaluation, positive: int) -> list[Markup]:
    model, plain = (
        each.overall | each.confusion.by_class(positive) for each in (evaluation, evaluation.baseline)
    )
    label, rest = str(evaluation.train.classes[positive]), [each for each in model if each not in _MAIN]
    more = folded(_("More statistics"), statistics_html(rest, model, plain, label))
    return [*statistics_html(_MAIN, model, plain, label), *more, _baseline_note(evaluation)]


def _baseline_note(evaluation: Evaluation) -> Markup:
    sentence = _("The baseline is the model to beat: it asks nothing, and always answers {usual}.")
    return markup.aside(sentence.format(usual=prediction_text(evaluation.train, evaluation.usual)))


def show_roc(results: Results) -> None:
    with st.container(horizontal=True, vertical_alignment="center"):
        rows, positive = evaluation_sets.pick_rows(results), evaluation_sets.pick_positive(results)
    if not evaluation_sets.ready(results, rows):
        return
    evaluation, timeline = (
        evaluation_sets.evaluation(results, rows),
        (evaluation_sets.evaluation_key(results, rows), positive),
    )
    curve = results.memo.get(("roc", timeline), lambda: evaluation.roc(positive))
    if curve is None:
        words = _(
            "A ROC curve needs rows of class “{label}” and rows of another class. "
            "Choose other rows or another class."
        )
        st.info(escaping.label(words.format(label=results.train.classes[positive])))
    else:
        play(
            Playback("evaluate", lambda: roc_scene(evaluation, positive, curve), timeline),
            above=TABS_PX + TOOLBAR_PX,
        )
    if rows is EvaluationSet.CROSS_VALIDATION:
        evaluation_sets.show_fold_notes(results)
