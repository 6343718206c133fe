"""The trees of a lesson's model: how many there can be, and which one is in view. No Streamlit."""

from engine.ensembles.base import EnsembleMethod
from engine.ensembles.boosting import Booster, GradientBoosted, scored_columns
from engine.ensembles.forest import Forest
from pages.common.lesson.lesson import Lesson
from pages.common.lesson.results import Results
from pages.common.locale import _

_COUNTS_TREES = ("trials", "n_estimators")


def is_ensemble(lesson: Lesson) -> bool:
    """A forest or a booster, whose trees are neither edited nor pruned one by one. C5.0's are."""
    return issubclass(lesson.descriptor.make, EnsembleMethod)


def most_trees(results: Results) -> int:
    """Known without fitting. Boosting can stop sooner."""
    lesson, descriptor = results.lesson, results.lesson.descriptor
    counts = (each.name for each in descriptor.settings if each.name in _COUNTS_TREES)
    each_round = len(scored_columns(results.train)) if issubclass(descriptor.make, Booster) else 1
    return int(next(map(lesson.setting, counts), 1)) * each_round


def member_text(results: Results) -> str:
    """Which tree of a forest or a booster is in view, and what it learnt from. Empty for other models."""
    if not is_ensemble(results.lesson):
        return ""
    model, at = results.model, results.tree_number
    words: dict[str, object] = {"number": at + 1, "total": len(model.trees)}
    if isinstance(model, Forest) and model.draws[at].max() > 1:
        sentence = _("Tree {number} of {total}, on its own sample: a row's weight is how often it was drawn.")
    elif isinstance(model, Forest):
        sentence = _("Tree {number} of {total}, on the rows that were drawn for it.")
    elif not isinstance(model, GradientBoosted):
        sentence = _("Tree {number} of {total}, on that round's weights, which add up to 1.")
    elif model.data.regression:
        sentence = _("Tree {number} of {total}, on the residuals: each target less its prediction so far.")
    else:
        columns = scored_columns(model.data)
        sentence = _(
            "Tree {number} of {total}, on the residuals of class {label}: "
            "1 or 0, less its probability so far."
        )
        words["label"] = model.classes[columns[at % len(columns)]]
    if isinstance(model, GradientBoosted) and model.encoding:
        sentence += " " + _("Categories are numbers here: their target statistics.")
    return sentence.format(**words)
