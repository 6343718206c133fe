"""The chosen model's errors: a confusion matrix or the predictions, beside the statistics. No Streamlit."""

import math

from markupsafe import Markup

from engine.ensembles.forest import Forest
from engine.evaluation.metrics import Statistic
from engine.evaluation.predictions import Evaluation
from engine.tree import Tree
from pages.common.figures import markup
from pages.common.figures.blocks import Block, Columns, Plot
from pages.common.figures.regions import MOST_POINTS
from pages.common.figures.sections import folded
from pages.common.lesson.results import Results
from pages.common.locale import _
from pages.common.wording.evaluation import class_names, evaluation_text, model_size_text
from pages.common.wording.numbers import error_text
from pages.common.wording.splits import prediction_text
from pages.evaluate import evaluations
from pages.evaluate.confusion import MOST_TABULATED, confusion_chart, confusion_table, statistics_html
from pages.evaluate.evaluations import EvaluationSet
from pages.evaluate.figures import predicted_chart, predicted_points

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


def errors_figure(results: Results, rows: EvaluationSet, positive: int | None) -> list[Block]:
    evaluation = evaluations.evaluation(results, rows)
    size = _("The model: {size}.").format(size=model_size_text(results.chosen))
    words = [markup.lead(evaluation_text(evaluation), f"{evaluations.set_meaning(results, rows)} {size}")]
    if isinstance(results.chosen, Forest):
        words.append(markup.text(_out_of_bag_text(results.chosen)))
    if positive is not None:
        return [*words, Columns([_matrix_explained(evaluation, positive), _statistics(evaluation, positive)])]
    one_tree = isinstance(results.chosen, Tree) and rows is not EvaluationSet.CROSS_VALIDATION
    numbers = [
        *statistics_html(list(evaluation.overall), evaluation.overall, evaluation.baseline.overall),
        _baseline_note(evaluation),
        markup.aside(_("A ROC curve and a loss matrix need classes, so neither is offered.")),
    ]
    return [
        *words,
        Columns([_predicted_against_actual(evaluation, results.problem.target, one_tree), numbers]),
    ]


def _out_of_bag_text(forest: Forest) -> str:
    if math.isnan(error := float(forest.oob_errors[-1])):
        return _("Every tree learnt from every row, so there is no out-of-bag error.")
    if forest.data.regression:
        sentence = _("The out-of-bag mean squared error is {error}.")
    else:
        sentence = _("The out-of-bag error is {error}.")
    how = _("It needs no test set: each training row is predicted only by the trees that did not draw it.")
    return f"{sentence.format(error=error_text(error, forest.data.regression))} {how}"


def _predicted_against_actual(evaluation: Evaluation, target: str, one_tree: bool) -> list[Block]:
    notes = [_("Rows in one leaf share a prediction, so they line up side by side.")] * one_tree
    if (total := len(predicted_points(evaluation)[0])) > MOST_POINTS:
        shown = _("{shown} of {total} points are drawn.")
        notes.append(shown.format(shown=MOST_POINTS, total=total))
    return [Plot(predicted_chart(evaluation, target), "predicted", 400), markup.aside(" ".join(notes))]


def matrix_figure(evaluation: Evaluation, key: str, positive: int | None = None) -> list[Block]:
    names = class_names(evaluation)
    if len(names) <= MOST_TABULATED:
        return [*confusion_table(evaluation.confusion, names, positive)]
    return [Plot(confusion_chart(evaluation.confusion, names), key, 420)]


def _matrix_explained(evaluation: Evaluation, positive: int) -> list[Block]:
    names, counts = class_names(evaluation), evaluation.confusion.outcomes(positive)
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
    notes = map(markup.aside, [f"{reading} {transposed}", outcomes])
    return [*matrix_figure(evaluation, "confusion", positive), *notes]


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
