"""What each method shows of its search. None of it bears on the tree that grows."""

from enum import Enum, auto
from functools import singledispatch

import numpy as np

from engine.candidates import Plan
from engine.ensembles.forest import ForestGrower
from engine.ensembles.growers import NODE_GAIN, SimilarityGrower, SymmetricGrower
from engine.explain.criteria import score_working
from engine.explain.ensemble_nodes import Newton
from engine.explain.working import (
    gain_term,
    impurity_term,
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
from engine.record import ScoredSplit, ScoredSplits
from engine.rows import Rows
from engine.terms import Form, Line, Term, number


@singledispatch
def shown_measures(grower: Grower) -> tuple[Measure, ...]:
    """The measures by which a person compares the features. The last one decides."""
    return (grower.ranked_by or Measure.GAIN,)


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
    return _ratio_measures(grower, merges=False)


@shown_measures.register
def _ratio_of_groups(grower: C50Grower) -> tuple[Measure, ...]:
    return _ratio_measures(grower, merges=grower.subset)


def _ratio_measures(grower: C45Grower, merges: bool) -> tuple[Measure, ...]:
    penalises = merges or any(feature.numeric for feature in grower.data.features)
    return (Measure.GAIN, *[PENALTY] * penalises, SPLIT_INFO, GAIN_RATIO)


def picking_measure(grower: Grower, candidates: ScoredSplits) -> Measure:
    """What ranks one feature's candidates. Of several measures, the first only chooses between cuts."""
    shown = shown_measures(grower)
    return shown[0] if candidates.plan is Plan.CUTS and len(candidates) > 1 else shown[-1]


@singledispatch
def counts_draws(grower: Grower) -> bool:
    """Whether a row's weight is how often it was drawn."""
    return False


@counts_draws.register
def _draws(grower: ForestGrower) -> bool:
    return True


def counts_weights(grower: Grower) -> bool:
    """Whether a drawn tree counts its rows by weight. Weights that add up to 1 are what it learns from."""
    return counts_draws(grower) or bool(np.isclose(grower.data.weights.sum(), 1))


@singledispatch
def split_working(grower: Grower, rows: Rows, scored: ScoredSplit) -> list[Line]:
    """The criterion's arithmetic, and then that of the method's further measures."""
    return score_working(grower.criterion, rows, scored)


@split_working.register
def _chi_squared(grower: CartGrower, rows: Rows, scored: ScoredSplit) -> list[Line]:
    test = [] if grower.significance is None else ChiSquared.of(rows, scored.split).working()
    return score_working(grower.criterion, rows, scored) + test


@split_working.register
def _level_working(grower: SymmetricGrower, rows: Rows, scored: ScoredSplit) -> list[Line]:
    """Below the root, a node's own gain is only a part of its level's."""
    *scores, gain = score_working(grower.criterion, rows, scored)
    if not rows.positions.depth:
        return [*scores, gain]
    others = number(round(scored.measures[Measure.GAIN] - scored.measures[NODE_GAIN], 13))
    return [
        *scores,
        Line(NODE_GAIN, gain.term),
        Line(Newton.OTHER_NODES, others),
        Line(Measure.GAIN, number(gain.value) + others),
    ]


@split_working.register
def _improvement_working(grower: RpartGrower, rows: Rows, scored: ScoredSplit) -> list[Line]:
    lines = score_working(grower.criterion, rows, scored)
    if rows.data.regression:
        whole = squares_working(rows.y.astype(float), rows.weights)[-1].value
        improvement = Term(Form.NUMBER, lines[-1].value) / Term(Form.NUMBER, whole)
    else:
        improvement = number(rows.total.sum()) * lines[-1].term.result
    return [*lines, Line(IMPROVE, improvement)]


class Correction(Enum):
    CHOICES = auto()  # how many splits the penalty charges for
    NET_GAIN = auto()


@split_working.register
def _gain_and_ratio(grower: C45Grower, rows: Rows, scored: ScoredSplit) -> list[Line]:
    return score_working(grower.criterion, rows, scored) + _ratio_working(rows, scored)


def choices_paid_for(rows: Rows, scored: ScoredSplit) -> float:
    """The m of the penalty log₂ m / n."""
    return float(f"{2 ** (scored.measures[PENALTY] * rows.total.sum()):.10g}")


def _ratio_working(rows: Rows, scored: ScoredSplit) -> list[Line]:
    weight = float(rows.total.sum())
    gain, penalty, lines = gain_term(scored.measures[Measure.GAIN]), scored.measures[PENALTY], []
    if penalty:
        choices = number(choices_paid_for(rows, scored))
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
