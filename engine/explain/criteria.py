"""The working of each criterion. A measure of impurity in classes needs only its `impurity_term`."""

from functools import singledispatch

import numpy as np

from engine.arrays import Floats
from engine.ensembles.criteria import ResidualSquares, Similarity
from engine.explain.ensemble_nodes import Newton, gain_working, newton_sums, score_term
from engine.explain.working import (
    Quantity,
    class_working,
    gathered,
    impurity_term,
    regression_working,
    squares_working,
)
from engine.impurity import Criterion, SquaredError
from engine.measures import Measure
from engine.node import Node
from engine.record import ScoredSplit
from engine.rows import Rows
from engine.terms import Line, Named


@singledispatch
def node_working(criterion: Criterion, rows: Rows) -> list[Line]:
    """Of a node that has rows."""
    return [Line(Quantity.IMPURITY, impurity_term(criterion, rows.total))]


@singledispatch
def score_working(criterion: Criterion, rows: Rows, scored: ScoredSplit) -> list[Line]:
    """From a candidate's branches to its gain."""
    return class_working(criterion, scored.children, rows.total)


@singledispatch
def branch_figures(criterion: Criterion, rows: Rows, stats: Floats) -> dict[Named, Floats]:
    """What a table says of one branch of many candidates, from its (statistic, candidate)."""
    return {Quantity.IMPURITY: criterion.impurity(stats)}


@singledispatch
def branch_sizes(criterion: Criterion, scored: ScoredSplit) -> Floats:
    """The rows of each branch, as the working counts them."""
    return criterion.weight(scored.children.T)


@singledispatch
def child_prediction(criterion: Criterion, parent: Node, stats: Floats) -> float:
    """Of a candidate's child, were it a leaf."""
    return float(stats.argmax())


@node_working.register
def _squares(criterion: SquaredError, rows: Rows) -> list[Line]:
    first, weights = gathered(rows)
    return squares_working(rows.y[first].astype(float), weights)


@score_working.register
def _squares_left(criterion: SquaredError, rows: Rows, scored: ScoredSplit) -> list[Line]:
    return regression_working(rows, scored)


@branch_figures.register
def _mean_and_error(criterion: SquaredError, rows: Rows, stats: Floats) -> dict[Named, Floats]:
    means = rows.mean + stats[1] / np.where(stats[0] > 0, stats[0], np.nan)
    return {Quantity.MEAN: means, Quantity.IMPURITY: criterion.impurity(stats)}


@child_prediction.register
def _mean(criterion: SquaredError, parent: Node, stats: Floats) -> float:
    return float(parent.value[0] + stats[1] / (stats[0] or 1))


@child_prediction.register
def _newton_step(criterion: ResidualSquares, parent: Node, stats: Floats) -> float:
    """G / H. The sums are centred on the parent's mean."""
    weight, _sum, _squares, cover = parent.criterion_stats
    mean = parent.value[0] * cover / weight
    return float((stats[1] + stats[0] * mean) / stats[3])


@node_working.register
def _similarity(criterion: Similarity, rows: Rows) -> list[Line]:
    return [*newton_sums(rows), Line(Newton.SCORE, score_term(criterion, rows.total))]


@score_working.register
def _similarity_gained(criterion: Similarity, rows: Rows, scored: ScoredSplit) -> list[Line]:
    *scores, gain = gain_working(criterion, rows.total, scored.children)
    return [*scores, Line(Measure.GAIN, gain.term)]


@branch_figures.register
def _sums_and_score(criterion: Similarity, rows: Rows, stats: Floats) -> dict[Named, Floats]:
    figures = {Newton.GRADIENT: stats[1], Newton.COVER: stats[2], Newton.SCORE: criterion.score(stats)}
    return {quantity: values.round(12) for quantity, values in figures.items()}


@branch_sizes.register
def _plain_rows(criterion: Similarity, scored: ScoredSplit) -> Floats:
    return scored.sizes.astype(float)


@child_prediction.register
def _leaf_value(criterion: Similarity, parent: Node, stats: Floats) -> float:
    return float(criterion.leaf_value(stats, np.zeros(1))[0])
