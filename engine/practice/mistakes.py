"""A line of working as a question, with the numbers that the usual mistakes would give in its place."""

import math

import numpy as np

from engine.arrays import Floats
from engine.explain.working import Quantity, node_working, split_working
from engine.impurity import Criterion, Entropy, Gini, Misclassification
from engine.practice.questions import Mark, NumberQuestion, Slips
from engine.record import Record, Trial
from engine.search import Measure
from engine.terms import Line

_LOGARITHMS = {Mark.LOG_2: 2, Mark.LOG_E: math.e, Mark.LOG_10: 10}
_TAUGHT = (Gini(), Entropy(2), Misclassification())


def node_question(record: Record) -> tuple[Line, NumberQuestion]:
    """The node's impurity, or its sum of squares."""
    criterion, rows = record.parts.criterion, record.rows
    line = node_working(criterion, rows)[-1]
    value = float(line.value)
    if rows.data.regression:
        return line, NumberQuestion(value, ((Mark.MEAN_FOR_SUM, value / rows.weights.sum()),))
    return line, NumberQuestion(value, _impurity_slips(criterion, rows.total))


def split_questions(record: Record, trial: Trial) -> list[tuple[Line, NumberQuestion]]:
    """Every line of a split's working."""
    lines = split_working(record.parts, record.rows, trial)
    return [
        (line, NumberQuestion(float(line.value), _slips(record, trial, line) + _neighbours(line, lines)))
        for line in lines
    ]


def score_question(record: Record, trial: Trial, measure: Measure) -> NumberQuestion | None:
    return next((asked for line, asked in split_questions(record, trial) if line.quantity is measure), None)


def unweighted(criterion: Criterion, trial: Trial) -> float:
    """The plain mean of the children's impurities."""
    return float(criterion.impurity(_children(criterion, trial)).mean())


def _children(criterion: Criterion, trial: Trial) -> Floats:
    """(statistic, branch), without the empty branches."""
    return trial.children.T[:, criterion.weight(trial.children.T) > 0]


def _logarithms(criterion: Criterion, value: float) -> Slips:
    """Changing the base only rescales: log_b p = log_a p · ln a / ln b."""
    if not isinstance(criterion, Entropy):
        return ()
    others = ((mark, base) for mark, base in _LOGARITHMS.items() if base != criterion.base)
    return tuple((mark, value * math.log(criterion.base, base)) for mark, base in others)


def _impurity_slips(criterion: Criterion, counts: Floats) -> Slips:
    value = float(criterion.impurity(counts))
    halfway = (Mark.SIGN, -value) if isinstance(criterion, Entropy) else (Mark.NOT_FROM_ONE, 1 - value)
    others = [(Mark.OTHER_MEASURE, float(other.impurity(counts))) for other in _TAUGHT if other != criterion]
    return (*_logarithms(criterion, value), halfway, *others)


def _slips(record: Record, trial: Trial, line: Line) -> Slips:
    criterion, value = record.parts.criterion, float(line.value)
    children = _children(criterion, trial)
    sizes, impurities = criterion.weight(children), criterion.impurity(children)
    before = float(criterion.impurity(children.sum(axis=1)))
    # What a student might take for the weighted impurity.
    averages = [(Mark.UNWEIGHTED, unweighted(criterion, trial)), (Mark.UNWEIGHTED, float(impurities.sum()))]
    if len(sizes) == 2:
        averages.append((Mark.WEIGHTS_SWAPPED, float(np.average(impurities, weights=sizes[::-1]))))
    match line.quantity:
        case Quantity.IMPURITY if line.branch is not None:
            return _impurity_slips(criterion, trial.children[line.branch])
        case Quantity.SSE if line.branch is not None:
            return ((Mark.MEAN_FOR_SUM, value / trial.children[line.branch, 0]),)
        case Measure.SSE:
            fall = before * sizes.sum() - value
            return (Mark.MEAN_FOR_SUM, value / sizes.sum()), (Mark.GAIN_FOR_IMPURITY, fall)
        case Measure.WEIGHTED:
            gain = (Mark.GAIN_FOR_IMPURITY, trial.measures[Measure.GAIN])
            return (*averages, gain, *_logarithms(criterion, value))
        case Measure.GAIN:
            weighted = (Mark.IMPURITY_FOR_GAIN, trial.measures[Measure.WEIGHTED])
            gains = [(mark, before - average) for mark, average in averages]
            return (weighted, *gains, *_logarithms(criterion, value), (Mark.SIGN, -value))
        case Measure.SPLIT_INFO:
            return _logarithms(criterion, value)
    return ()


def _neighbours(line: Line, lines: list[Line]) -> Slips:
    """The same quantity in the other branches."""
    return tuple(
        (Mark.OTHER_BRANCH, float(other.value))
        for other in lines
        if other.quantity is line.quantity and other.branch != line.branch
    )
