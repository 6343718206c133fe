"""A line of working as a question, with the numbers that the usual mistakes would give in its place."""

import math
from functools import singledispatch

import numpy as np

from engine.arrays import Floats
from engine.ensembles.criteria import Similarity
from engine.explain.criteria import node_working
from engine.explain.methods import split_working
from engine.explain.working import Quantity
from engine.impurity import Criterion, Entropy, GeneralisedGini, Gini, Misclassification, SquaredError
from engine.measures import Measure
from engine.methods.quinlan import gain_ratio
from engine.practice.ensemble_mistakes import WrongScores, similarity_mistakes
from engine.practice.questions import CommonMistakes, Mark, NumberQuestion
from engine.record import Record, ScoredSplit
from engine.rows import Rows
from engine.terms import Line

_LOGARITHMS = {Mark.LOG_2: 2, Mark.LOG_E: math.e, Mark.LOG_10: 10}
_TAUGHT = (Gini(), Entropy(2), Misclassification())


def node_question(record: Record) -> tuple[Line, NumberQuestion]:
    """The node's impurity, or its sum of squares."""
    criterion, rows = record.grower.criterion, record.rows
    working = tuple(node_working(criterion, rows))
    value = float(working[-1].value)
    return working[-1], NumberQuestion(value, node_mistakes(criterion, rows, value), working=working)


def split_questions(record: Record, scored: ScoredSplit) -> list[tuple[Line, NumberQuestion]]:
    """Every line of a split's working."""
    criterion, rows = record.grower.criterion, record.rows
    lines, node = split_working(record.grower, rows, scored), node_working(criterion, rows)

    def question(at: int, line: Line) -> NumberQuestion:
        mistakes = line_mistakes(criterion, rows, scored, line) + _neighbours(line, lines)
        return NumberQuestion(float(line.value), mistakes, working=(*node, *lines[: at + 1]))

    return [(line, question(at, line)) for at, line in enumerate(lines)]


def score_question(record: Record, scored: ScoredSplit, measure: Measure) -> NumberQuestion | None:
    return next((asked for line, asked in split_questions(record, scored) if line.quantity is measure), None)


def unweighted(criterion: Criterion, scored: ScoredSplit) -> float:
    """The plain mean of the children's impurities."""
    return float(criterion.impurity(_children(criterion, scored)).mean())


def _children(criterion: Criterion, scored: ScoredSplit) -> Floats:
    """(statistic, branch), without the empty branches."""
    return scored.children.T[:, criterion.weight(scored.children.T) > 0]


@singledispatch
def node_mistakes(criterion: Criterion, rows: Rows, value: float) -> CommonMistakes:
    return _impurity_mistakes(criterion, rows.total)


@node_mistakes.register
def _mean_for_sum(criterion: SquaredError, rows: Rows, value: float) -> CommonMistakes:
    return ((Mark.MEAN_FOR_SUM, value / rows.weights.sum()),)


@node_mistakes.register
def _wrong_scores(criterion: Similarity, rows: Rows, value: float) -> CommonMistakes:
    return WrongScores.of(criterion, rows, rows.total).mistakes


@singledispatch
def _unfinished(criterion: Criterion, value: float) -> CommonMistakes:
    """An impurity without the last step of its formula."""
    return ()


@_unfinished.register
def _not_from_one(criterion: Gini | GeneralisedGini | Misclassification, value: float) -> CommonMistakes:
    return ((Mark.NOT_FROM_ONE, 1 - value),)


@_unfinished.register
def _no_minus(criterion: Entropy, value: float) -> CommonMistakes:
    return ((Mark.SIGN, -value),)


@singledispatch
def _logarithms(criterion: Criterion, value: float) -> CommonMistakes:
    return ()


@_logarithms.register
def _other_bases(criterion: Entropy, value: float) -> CommonMistakes:
    """Changing the base only rescales: log_b p = log_a p · ln a / ln b."""
    others = ((mark, base) for mark, base in _LOGARITHMS.items() if base != criterion.base)
    return tuple((mark, value * math.log(criterion.base, base)) for mark, base in others)


def _impurity_mistakes(criterion: Criterion, counts: Floats) -> CommonMistakes:
    value = float(criterion.impurity(counts))
    others = [(Mark.OTHER_MEASURE, float(other.impurity(counts))) for other in _TAUGHT if other != criterion]
    return (*_logarithms(criterion, value), *_unfinished(criterion, value), *others)


@singledispatch
def line_mistakes(criterion: Criterion, rows: Rows, scored: ScoredSplit, line: Line) -> CommonMistakes:
    """For a line of a candidate's working."""
    value = float(line.value)
    children = _children(criterion, scored)
    sizes, impurities = criterion.weight(children), criterion.impurity(children)
    before = float(criterion.impurity(children.sum(axis=1)))
    # What a student might take for the weighted impurity.
    averages = [(Mark.UNWEIGHTED, unweighted(criterion, scored)), (Mark.UNWEIGHTED, float(impurities.sum()))]
    if len(sizes) == 2:
        averages.append((Mark.WEIGHTS_SWAPPED, float(np.average(impurities, weights=sizes[::-1]))))
    match line.quantity:
        case Quantity.IMPURITY if line.branch is not None:
            return _impurity_mistakes(criterion, scored.children[line.branch])
        case Quantity.SSE if line.branch is not None:
            return ((Mark.MEAN_FOR_SUM, value / scored.children[line.branch, 0]),)
        case Measure.SSE:
            decrease = before * sizes.sum() - value
            return (Mark.MEAN_FOR_SUM, value / sizes.sum()), (Mark.GAIN_FOR_IMPURITY, decrease)
        case Measure.WEIGHTED:
            decreased = (Mark.GAIN_FOR_IMPURITY, scored.measures[Measure.GAIN])
            return (*averages, decreased, *_logarithms(criterion, value))
        case Measure.GAIN:
            weighted = (Mark.IMPURITY_FOR_GAIN, scored.measures[Measure.WEIGHTED])
            gains = [(mark, before - average) for mark, average in averages]
            return (weighted, *gains, *_logarithms(criterion, value), (Mark.SIGN, -value))
        case gain_ratio.SPLIT_INFO:
            return *_logarithms(criterion, value), *_split_info_mistakes(value, before, len(sizes))
        case gain_ratio.GAIN_RATIO if value > 0 and before:
            gain = value * scored.measures[gain_ratio.SPLIT_INFO]
            return (
                (Mark.GAIN_FOR_RATIO, gain),
                (Mark.RATIO_INVERTED, 1 / value),
                (Mark.OVER_ENTROPY, gain / before),
            )
    return ()


def _split_info_mistakes(value: float, entropy: float, branches: int) -> CommonMistakes:
    return (
        (Mark.SIGN, -value),
        (Mark.CLASSES_FOR_BRANCHES, entropy),
        (Mark.EQUAL_BRANCHES, math.log2(branches)),
    )


line_mistakes.register(Similarity, similarity_mistakes)


def _neighbours(line: Line, lines: list[Line]) -> CommonMistakes:
    """The same quantity in the other branches."""
    return tuple(
        (Mark.OTHER_BRANCH, float(other.value))
        for other in lines
        if other.quantity is line.quantity and other.branch not in (line.branch, None)
    )
