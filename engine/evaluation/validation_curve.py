"""The error of a method as one of its settings changes."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum, auto

import numpy as np

from engine.arrays import TOLERANCE, Floats, Ints, first_best
from engine.dataset import Dataset
from engine.evaluation.cross_validation import Folds, cross_predict
from engine.jobs import in_turn
from engine.model import Method
from engine.predictor import row_errors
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
    ROUNDS = auto()  # of a forest or a booster, which need many
    RATE = auto()
    PENALTY = auto()


def values_in(unit: Unit, tree: Tree) -> list[float]:
    """Values that suit the table that `tree` was learnt from. Only its root is looked at."""
    n_rows = len(tree.data)
    match unit:
        case Unit.DEPTH:
            return _whole_numbers(2 * n_rows.bit_length())  # twice the depth of a balanced tree
        case Unit.SIZE:
            return _whole_numbers(max(n_rows // 2, min(n_rows, MOST_VALUES)))
        case Unit.IMPURITY:
            criterion, stats = tree.grower.criterion, tree.nodes[0].criterion_stats
            # A booster's similarity is no impurity: it is about 0 at the root, whatever a split can gain.
            size = criterion.scale(stats) if criterion.least_total < 0 else tree.totals[0]
            root = size / criterion.weight(stats)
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
        case Unit.ROUNDS:
            return [1, 2, 5, 10, 20, 50, 100, 200]
        case Unit.RATE:
            return [0.01, 0.03, 0.1, 0.3, 0.5, 1.0]
        case Unit.PENALTY:
            return [0.0, 0.1, 0.3, 1.0, 3.0, 10.0, 30.0, 100.0]


def _whole_numbers(most: int) -> list[float]:
    """All of them from 1 if they are few; otherwise further apart as they grow."""
    if most <= MOST_VALUES:
        return list(range(1, max(most, 2) + 1))
    return sorted({1, 2, 3, *(round(value) for value in np.geomspace(4, most, MOST_VALUES - 3).tolist())})


@dataclass(frozen=True, eq=False)
class ValidationCurve:
    """Each array has an entry for each value of the setting. With a loss matrix, an error is a mean loss."""

    leaves: Floats
    training: Floats
    test: Floats | None
    cross_validated: Floats | None

    @property
    def validation(self) -> Floats:
        """The errors that choose the value, on rows that the models did not learn from."""
        errors = self.test if self.cross_validated is None else self.cross_validated
        assert errors is not None
        return errors

    @property
    def best(self) -> int:
        """Where those are least; the smallest model, if several tie."""
        by_size, errors = self.leaves.argsort(kind="stable"), self.validation
        return int(by_size[first_best(-errors[by_size], TOLERANCE * float(errors.max()))])

    @property
    def tied(self) -> int:
        """How many values have the least error."""
        errors = self.validation
        return int((errors <= errors.min() + TOLERANCE * errors.max()).sum())


def validation_curve(
    methods: Sequence[Method], train: Dataset, test: Dataset, folds: Folds | None
) -> ValidationCurve:
    """Fit each method, and with `folds` cross-validate it too, with one progress report for all.

    Without folds, `test` must have rows.
    """
    points = list(in_turn(lambda method: _point(method, train, test, folds), methods))
    leaves, training, tested, crossed = np.array(points).T
    return ValidationCurve(
        leaves, training, tested if len(test) else None, None if folds is None else crossed
    )


def _point(method: Method, train: Dataset, test: Dataset, folds: Folds | None) -> tuple[float, ...]:
    model = method.learn(train, GREEDY)

    def error(rows: Dataset, decisions: Floats | Ints) -> float:
        return float(row_errors(rows, rows.y, decisions, model.loss).mean())

    return (
        model.n_leaves,
        error(train, model.answers(train.values)),
        error(test, model.answers(test.values)) if len(test) else np.nan,
        np.nan if folds is None else error(train, cross_predict(method, train, folds).decisions),
    )
