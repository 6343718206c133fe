"""What each method shows of its search. None of it bears on the tree that grows."""

from dataclasses import dataclass
from enum import Enum, auto
from functools import singledispatch

import numpy as np

from engine.ensembles.criteria import Similarity
from engine.ensembles.growers import NODE_GAIN, SimilarityGrower
from engine.explain.ensemble_nodes import gain_working
from engine.explain.working import (
    class_working,
    gain_term,
    impurity_term,
    regression_working,
    squares_working,
)
from engine.grower import Grower
from engine.impurity import Entropy
from engine.measures import Measure
from engine.methods.cart import CartGrower
from engine.methods.given.method import GivenGrower
from engine.methods.hunt import HuntGrower
from engine.methods.quinlan.c45 import C45Grower
from engine.methods.quinlan.c50_grower import C50Grower
from engine.methods.quinlan.gain_ratio import GAIN_RATIO, PENALTY, SPLIT_INFO
from engine.methods.rpart.grower import IMPROVE, RpartGrower
from engine.pruning.chi_squared import ChiSquared
from engine.record import ScoredSplit
from engine.rows import Rows
from engine.terms import Form, Line, Term, number


@singledispatch
def shown_measures(grower: Grower) -> tuple[Measure, ...]:
    """The measures by which a person compares the features. The last one decides."""
    return (Measure.GAIN,)


@shown_measures.register
def _impurity(grower: CartGrower | HuntGrower) -> tuple[Measure, ...]:
    return (Measure.SSE,) if grower.data.regression else (Measure.WEIGHTED,)


@shown_measures.register
def _given(grower: GivenGrower) -> tuple[Measure, ...]:
    """Only the gain compares splits that decide different rows."""
    if grower.data.has_missing or isinstance(grower.criterion, Entropy):
        return (Measure.GAIN,)
    return (Measure.SSE,) if grower.data.regression else (Measure.WEIGHTED,)


@shown_measures.register
def _similarity(grower: SimilarityGrower) -> tuple[Measure, ...]:
    return (Measure.GAIN,)


@shown_measures.register
def _improvement(grower: RpartGrower) -> tuple[Measure, ...]:
    return (IMPROVE,)


@shown_measures.register
def _ratio(grower: C45Grower) -> tuple[Measure, ...]:
    merges = isinstance(grower, C50Grower) and grower.subset
    penalises = merges or any(feature.numeric for feature in grower.data.features)
    return (Measure.GAIN, *[PENALTY] * penalises, SPLIT_INFO, GAIN_RATIO)


@dataclass(frozen=True)
class SeveralClasses:
    """The case of Hunt's algorithm in which a node is split."""


def rationale(grower: Grower, rows: Rows) -> SeveralClasses | None:
    """Why a node is about to be split, for a method that names its cases."""
    return SeveralClasses() if isinstance(grower, HuntGrower) and not rows.pure else None


def split_working(grower: Grower, rows: Rows, scored: ScoredSplit) -> list[Line]:
    if isinstance(grower.criterion, Similarity):
        return _similarity_working(grower.criterion, rows, scored)
    if rows.data.regression:
        lines = regression_working(rows, scored)
    else:
        lines = class_working(grower.criterion, scored.children, rows.total)
    return lines + _after_gain(grower, rows, scored)


class Level(Enum):
    OTHER_NODES = auto()  # what the same question gains at them


def _similarity_working(criterion: Similarity, rows: Rows, scored: ScoredSplit) -> list[Line]:
    """Below the root of a symmetric tree, a node's own gain is only a part of its level's."""
    *scores, gain = gain_working(criterion, rows.total, scored.children)
    if NODE_GAIN not in scored.measures or not rows.positions.depth:
        return [*scores, Line(Measure.GAIN, gain.term)]
    others = number(round(scored.measures[Measure.GAIN] - scored.measures[NODE_GAIN], 13))
    return [
        *scores,
        Line(NODE_GAIN, gain.term),
        Line(Level.OTHER_NODES, others),
        Line(Measure.GAIN, number(gain.value) + others),
    ]


@singledispatch
def _after_gain(grower: Grower, rows: Rows, scored: ScoredSplit) -> list[Line]:
    """The arithmetic of a method's further measures."""
    return []


@_after_gain.register
def _chi_squared(grower: CartGrower, rows: Rows, scored: ScoredSplit) -> list[Line]:
    return [] if grower.significance is None else ChiSquared.of(rows, scored.split).working()


@_after_gain.register
def _improvement_working(grower: RpartGrower, rows: Rows, scored: ScoredSplit) -> list[Line]:
    if rows.data.regression:
        decrease = regression_working(rows, scored)[-1].value
        whole = squares_working(rows.y.astype(float), rows.weights)[-1].value
        return [Line(IMPROVE, Term(Form.NUMBER, decrease) / Term(Form.NUMBER, whole))]
    gain = class_working(grower.criterion, scored.children, rows.total)[-1].term
    return [Line(IMPROVE, number(rows.total.sum()) * gain.result)]


class Correction(Enum):
    CHOICES = auto()  # how many splits the penalty charges for
    NET_GAIN = auto()


@_after_gain.register
def _ratio_working(grower: C45Grower, rows: Rows, scored: ScoredSplit) -> list[Line]:
    weight = float(rows.total.sum())
    gain, penalty, lines = gain_term(scored.measures[Measure.GAIN]), scored.measures[PENALTY], []
    if penalty:
        choices = number(float(f"{2 ** (penalty * weight):.10g}"))
        charge = choices.log() / number(weight)
        net = gain - charge.result
        lines = [
            Line(Correction.CHOICES, choices),
            Line(PENALTY, charge),
            Line(Correction.NET_GAIN, net),
        ]
        gain = net.result
    sizes = scored.children.sum(axis=1)
    sizes = np.append(sizes, weight - sizes.sum())
    split_info = impurity_term(Entropy(), sizes[sizes > 1e-9 * weight])
    ratio = gain / split_info.result if split_info.value else number(0)
    return [*lines, Line(SPLIT_INFO, split_info), Line(GAIN_RATIO, ratio)]
