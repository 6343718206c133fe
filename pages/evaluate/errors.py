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
from pages.common.figures.saving import savable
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

_OF_CLASSES = Statistic.ACCURACY, Statistic.SENSITIVITY, Statistic.SPECIFICITY
_OF_NUMBERS = Statistic.MSE, Statistic.RMSE, Statistic.R_SQUARED


def errors_figure(results: Results, rows: EvaluationSet, positive: int | None) -> list[Block]:
    evaluation = evaluations.evaluation(results, rows)
    size = _("The model: {size}.").format(size=model_size_text(results.chosen))
    words = [markup.lead(evaluation_text(evaluation), f"{evaluations.set_meaning(results, rows)} {size}")]
    if isinstance(results.chosen, Forest):
        words.append(markup.text(_out_of_bag_text(results.chosen)))
    if positive is not None:
        figure = _matrix_explained(evaluation, positive)
    else:
        one_tree = isinstance(results.chosen, Tree) and rows is not EvaluationSet.CROSS_VALIDATION
        figure = _predicted_against_actual(evaluation, results.problem.target, one_tree)
    return [*words, Columns([figure, _statistics(results, rows, positive)])]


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
        return [*savable(confusion_table(evaluation.confusion, names, positive))]
    return [Plot(confusion_chart(evaluation.confusion, names), key, 420)]


def _matrix_explained(evaluation: Evaluation, positive: int) -> list[Block]:
    reading = _(
        "The confusion matrix counts the rows by true and predicted class. Those on the diagonal are right."
    )
    return [*matrix_figure(evaluation, "confusion", positive), markup.aside(reading)]


def _outcomes_text(evaluation: Evaluation, positive: int) -> str:
    names, counts = class_names(evaluation), evaluation.confusion.outcomes(positive)
    outcomes = _(
        "With {label} as the positive class, true positives (TP) = {tp}, false negatives (FN) = {fn}, "
        "false positives (FP) = {fp} and true negatives (TN) = {tn}."
    ).format(label=names[positive], **dict(zip(("tp", "fn", "fp", "tn"), counts, strict=True)))
    if len(names) > 2:
        outcomes += " " + _("All other classes are negative, so mixing up two of them still counts as TN.")
    return outcomes


def _statistics(results: Results, rows: EvaluationSet, positive: int | None) -> list[Markup]:
    """Three, and the rest folded away. Each stands beside the training set's and the baseline's."""
    evaluation = evaluations.evaluation(results, rows)
    beside = {evaluations.set_name(results, each): each for each in (rows, EvaluationSet.TRAINING)}
    scored = {name: evaluations.evaluation(results, each) for name, each in beside.items()}
    scored[_("Baseline")] = evaluation.baseline
    if positive is None:
        columns = {name: each.overall for name, each in scored.items()}
        main, label, outcomes = _OF_NUMBERS, "", []
        remark = _("A ROC curve and a loss matrix need classes, so neither is offered.")
    else:
        columns = {name: each.overall | each.confusion.by_class(positive) for name, each in scored.items()}
        main, label = _OF_CLASSES, str(evaluation.train.classes[positive])
        outcomes = [markup.aside(_outcomes_text(evaluation, positive))]
        remark = _("R's caret prints the transpose, with the predictions down the side.")
    rest = [each for each in Statistic if each not in main and all(each in got for got in columns.values())]
    more = folded(_("More statistics"), [*statistics_html(rest, columns, label), markup.aside(remark)])
    return [*statistics_html(main, columns, label), *outcomes, _baseline_note(evaluation), *more]


def _baseline_note(evaluation: Evaluation) -> Markup:
    sentence = _("The baseline is the model to beat: it asks nothing, and always answers {usual}.")
    return markup.aside(sentence.format(usual=prediction_text(evaluation.train, evaluation.usual)))
