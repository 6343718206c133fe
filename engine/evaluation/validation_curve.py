"""The error of a method as one of its settings changes."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum, auto

import numpy as np

from engine.arrays import TOLERANCE, Floats, first_best
from engine.dataset import Dataset
from engine.evaluation.cross_validation import Folds, cross_predict
from engine.evaluation.errors import mean_error
from engine.jobs import in_turn
from engine.loss import row_errors
from engine.model import Method
from engine.splits import GREEDY
from engine.tree import Tree

MOST_VALUES = 12


class Unit(Enum):
    """What a setting measures, which decides the values that are worth trying."""

    DEPTH = auto()
    SIZE = auto()  # a number of rows or of leaves
    IMPURITY = auto()
    SHARE = auto()  # of the root's error
    PROBABILITY = auto()
    COUNT = auto()


def values_in(unit: Unit, tree: Tree) -> list[float]:
    """Values that suit the table that `tree` was learnt from. Only its root is looked at."""
    n_rows = len(tree.data)
    match unit:
        case Unit.DEPTH:
            return _whole_numbers(2 * n_rows.bit_length())  # twice the depth of a balanced tree
        case Unit.SIZE:
            return _whole_numbers(max(n_rows // 2, min(n_rows, MOST_VALUES)))
        case Unit.IMPURITY:
            root = tree.totals[0] / tree.grower.criterion.weight(tree.nodes[0].criterion_stats)
            return [
                0.0,
                *(float(f"{value:.1g}") for value in root * np.geomspace(0.001, 0.5, MOST_VALUES - 2)),
            ]
        case Unit.SHARE:
            return [0.0, 0.001, 0.002, 0.005, 0.01, 0.02, 0.05, 0.1, 0.2, 0.5]
        case Unit.PROBABILITY:
            return [0.001, 0.005, 0.01, 0.05, 0.1, 0.25, 0.5, 1.0]
        case Unit.COUNT:
            return [1, 2, 3, 4, 5, 7, 10]


def _whole_numbers(most: int) -> list[float]:
    """All of them from 1 if they are few; otherwise further apart as they grow."""
    if most <= MOST_VALUES:
        return list(range(1, max(most, 2) + 1))
    return sorted({1, 2, 3, *(round(value) for value in np.geomspace(4, most, MOST_VALUES - 3).tolist())})


@dataclass(frozen=True, eq=False)
class ValidationCurve:
    """Each array has an entry for each value of the setting."""

    leaves: Floats
    training: Floats
    held_out: Floats | None
    validated: Floats | None

    @property
    def judge(self) -> Floats:
        """The errors on rows that the trees did not learn from."""
        errors = self.held_out if self.validated is None else self.validated
        assert errors is not None
        return errors

    @property
    def best(self) -> int:
        """Where those are least; the smallest tree, if several tie."""
        by_size = self.leaves.argsort(kind="stable")
        return int(by_size[first_best(-self.judge[by_size], TOLERANCE * float(self.judge.max()))])


def validation_curve(
    methods: Sequence[Method], train: Dataset, test: Dataset, folds: Folds | None
) -> ValidationCurve:
    """Fit each method, and with `folds` cross-validate it too, with one progress report for all.

    Without folds, `test` must have rows.
    """
    points = list(in_turn(lambda method: _point(method, train, test, folds), methods))
    leaves, training, held_out, validated = np.array(points).T
    return ValidationCurve(
        leaves, training, held_out if len(test) else None, None if folds is None else validated
    )


def _point(method: Method, train: Dataset, test: Dataset, folds: Folds | None) -> tuple[float, ...]:
    model, validated = method.learn(train, GREEDY), np.nan
    if folds is not None:
        validated = row_errors(train, train.y, cross_predict(method, train, folds).decisions).mean()
    return (
        model.n_leaves,
        mean_error(model, train),
        mean_error(model, test) if len(test) else np.nan,
        validated,
    )
