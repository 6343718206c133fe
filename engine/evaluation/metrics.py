"""How good some predictions are. A statistic is a line of arithmetic, worth NaN if it divides by 0."""

import math
from dataclasses import dataclass
from enum import Enum, auto
from itertools import combinations
from typing import NamedTuple

import numpy as np
from scipy.special import bdtrc, betaincinv, chdtrc

from engine.arrays import TOLERANCE, Bools, Floats, Ints, first_best
from engine.dataset import Dataset
from engine.predictor import class_merits, with_unseen_class
from engine.terms import Form, Line, Term, number, total

CONFIDENCE = 0.95


class Statistic(Enum):
    ACCURACY = auto()
    ACCURACY_LOWER = auto()
    ACCURACY_UPPER = auto()
    NO_INFORMATION_RATE = auto()
    ACCURACY_P_VALUE = auto()
    CHANCE_AGREEMENT = auto()
    KAPPA = auto()
    MCNEMAR = auto()
    MCNEMAR_P_VALUE = auto()

    SENSITIVITY = auto()  # also called recall
    SPECIFICITY = auto()
    POSITIVE_PREDICTIVE_VALUE = auto()  # also called precision
    NEGATIVE_PREDICTIVE_VALUE = auto()
    F1 = auto()
    PREVALENCE = auto()
    DETECTION_RATE = auto()
    DETECTION_PREVALENCE = auto()
    BALANCED_ACCURACY = auto()

    MSE = auto()
    RMSE = auto()
    MAE = auto()
    R_SQUARED = auto()


Statistics = dict[Statistic, Line]


def _lines(terms: dict[Statistic, Term]) -> Statistics:
    return {statistic: Line(statistic, term) for statistic, term in terms.items()}


def _looked_up(value: float) -> Term:
    """A value of a distribution, which has no arithmetic to show."""
    return Term(Form.RESULT, float(value))


class Outcomes(NamedTuple):
    """One class against all the others."""

    true_positives: int
    false_negatives: int
    false_positives: int
    true_negatives: int


@dataclass(frozen=True, eq=False)
class Confusion:
    """The confusion matrix, with the statistics that R's caret gives."""

    cells: Ints  # [true class][predicted class], as in a loss matrix; caret prints the transpose

    @classmethod
    def of(cls, truth: Floats | Ints, predicted: Floats | Ints, n_classes: int) -> "Confusion":
        """From positions of classes. Classes that training never saw share one more row and column."""
        size = max(n_classes, int(truth.max(initial=0)) + 1)
        cells = np.bincount((truth * size + predicted).astype(np.intp), minlength=size * size)
        return cls(cells.reshape(size, size))

    @property
    def n(self) -> int:
        return int(self.cells.sum())

    @property
    def correct(self) -> int:
        return int(self.cells.trace())

    @property
    def majority(self) -> int:
        """The commonest true class. Always answering it scores the no-information rate."""
        return int(self.cells.sum(axis=1).argmax())

    def overall(self) -> Statistics:
        n, truths, predictions = number(self.n), self.cells.sum(axis=1), self.cells.sum(axis=0)
        accuracy = total(map(number, self.cells.diagonal().tolist())) / n
        no_information = number(int(truths.max())) / n
        by_chance = zip(truths.tolist(), predictions.tolist(), strict=True)
        chance = total(number(a) * number(b) for a, b in by_chance) / n.squared()
        lower, upper = self._interval()
        mcnemar, pairs = self._mcnemar()
        return _lines(
            {
                Statistic.ACCURACY: accuracy,
                Statistic.ACCURACY_LOWER: _looked_up(lower),
                Statistic.ACCURACY_UPPER: _looked_up(upper),
                Statistic.NO_INFORMATION_RATE: no_information,
                # P(at least this many right) for a binomial with the no-information rate
                Statistic.ACCURACY_P_VALUE: _looked_up(
                    bdtrc(self.correct - 1, self.n, float(no_information.value))
                ),
                Statistic.CHANCE_AGREEMENT: chance,
                Statistic.KAPPA: (accuracy.result - chance.result) / (number(1) - chance.result),
                Statistic.MCNEMAR: mcnemar,
                Statistic.MCNEMAR_P_VALUE: _looked_up(
                    chdtrc(pairs, float(mcnemar.value)) if pairs else np.nan
                ),
            }
        )

    def _interval(self) -> tuple[float, float]:
        """Clopper and Pearson's exact limits for the accuracy."""
        right, wrong, tail = self.correct, self.n - self.correct, (1 - CONFIDENCE) / 2
        return (
            betaincinv(right, wrong + 1, tail) if right else 0.0,
            betaincinv(right + 1, wrong, 1 - tail) if wrong else 1.0,
        )

    def _mcnemar(self) -> tuple[Term, int]:
        """Σ (b − c)² / (b + c) over the pairs of opposite mistakes, and its degrees of freedom.

        With two classes, a difference is first brought 1 closer to zero (the continuity correction).
        """
        terms = []
        for i, j in combinations(range(len(self.cells)), 2):
            c, b = map(number, sorted([int(self.cells[i, j]), int(self.cells[j, i])]))
            difference = b - c - number(1) if len(self.cells) == 2 and b != c else b - c
            terms.append(difference.squared() / (b + c))
        return total(terms), len(terms)

    def outcomes(self, positive: int) -> Outcomes:
        found = int(self.cells[positive, positive])
        missed = int(self.cells[positive].sum()) - found
        false_alarms = int(self.cells[:, positive].sum()) - found
        return Outcomes(found, missed, false_alarms, self.n - found - missed - false_alarms)

    def by_class(self, positive: int) -> Statistics:
        tp, fn, fp, tn = map(number, self.outcomes(positive))
        n, two = number(self.n), number(2)
        recall, specificity, precision = tp / (tp + fn), tn / (tn + fp), tp / (tp + fp)
        return _lines(
            {
                Statistic.SENSITIVITY: recall,
                Statistic.SPECIFICITY: specificity,
                Statistic.POSITIVE_PREDICTIVE_VALUE: precision,
                Statistic.NEGATIVE_PREDICTIVE_VALUE: tn / (tn + fn),
                Statistic.F1: two * precision.result * recall.result / (precision.result + recall.result),
                Statistic.PREVALENCE: (tp + fn) / n,
                Statistic.DETECTION_RATE: tp / n,
                Statistic.DETECTION_PREVALENCE: (tp + fp) / n,
                Statistic.BALANCED_ACCURACY: (recall.result + specificity.result) / two,
            }
        )

    def total_loss(self, loss: Floats) -> Term:
        """Σ rows × loss over the cells that cost anything."""
        costs = with_unseen_class(loss)[: len(self.cells)]
        cells = self.cells[:, : len(loss)]
        return total(number(int(cells[i, j])) * number(costs[i, j]) for i, j in np.argwhere(cells * costs))


def baseline(training: Dataset, loss: Floats | None = None) -> float:
    """The best answer that asks no question: the mean, or the position of the commonest or cheapest class."""
    if training.regression:
        return float(training.y[0] + (training.y - training.y[0]).mean())  # exact for a constant target
    totals = training.class_totals()
    return int(first_best(class_merits(totals / totals.sum(), loss)))


def regression_errors(truth: Floats | Ints, predicted: Floats | Ints) -> Statistics:
    """MSE = Σ(y − ŷ)² / n and its root, MAE = Σ|y − ŷ| / n, and R² = 1 − Σ(y − ŷ)² / Σ(y − ȳ)²."""
    residuals = truth - predicted
    shifted = truth - truth[0]  # so that a constant target has no spread at all
    missed, spread = float(residuals @ residuals), float(((shifted - shifted.mean()) ** 2).sum())
    if math.isclose(missed, spread, rel_tol=TOLERANCE):
        spread = missed  # the mean itself scores an R² of 0, not of rounding noise
    n, squares = number(len(truth)), number(missed)
    return _lines(
        {
            Statistic.MSE: squares / n,
            Statistic.RMSE: (squares / n).root(),
            Statistic.MAE: number(float(np.abs(residuals).sum())) / n,
            Statistic.R_SQUARED: number(1) - squares / number(spread),
        }
    )


@dataclass(frozen=True, eq=False)
class Roc:
    """The rates when every row that scores at least a threshold is called positive, from (0, 0) on."""

    thresholds: Floats  # falling, from infinity
    false_positive_rates: Floats  # 1 − specificity
    true_positive_rates: Floats  # sensitivity

    @property
    def auc(self) -> float:
        """The chance that a positive row outscores a negative one, a tie counting half."""
        return float(np.trapezoid(self.true_positive_rates, self.false_positive_rates))

    def short_threshold(self, point: int, places: int) -> float:
        """Rounded down to `places` decimals, or as many more as it takes to pass the same rows."""
        exact, below = np.append(self.thresholds, -1)[point : point + 2]
        shorter = (np.floor(round(exact * 10**digits, 3)) / 10**digits for digits in range(places, 13))
        return float(next((short for short in shorter if short > below), exact))


def roc(positive: Bools, scores: Floats) -> Roc | None:
    """None unless there are both positive and negative rows."""
    if positive.all() or not positive.any():
        return None
    # Rounded, so that equal probabilities from different leaves make one point.
    lowered, group = np.unique(-scores.round(12), return_inverse=True)
    false, true = (np.append(0, np.bincount(group, side).cumsum()) for side in (~positive, positive))
    return Roc(np.append(np.inf, 0.0 - lowered), false / false[-1], true / true[-1])
