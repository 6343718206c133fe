"""Cross-validation: each row is predicted by a model that learnt from the other folds."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from typing import TypeVar

import numpy as np

from engine.arrays import TOLERANCE, Floats, Ints, first_best
from engine.checks import Unsuitable
from engine.dataset import Dataset, Labels
from engine.evaluation.errors import path_errors
from engine.evaluation.refitting import matching_steps
from engine.jobs import in_turn
from engine.model import Method, Model
from engine.pruning.cost_complexity import PruningPath, Risk
from engine.splits import GREEDY

Result = TypeVar("Result")


class TooFewToValidate(Unsuitable):
    def __init__(self) -> None:
        super().__init__("cross-validation needs at least two rows, in two folds")


@dataclass(frozen=True)
class FewerFolds:
    """There are fewer rows than folds, so each row is a fold."""

    asked: int
    used: int


@dataclass(frozen=True)
class LoneClasses:
    """Classes with a single row, which is predicted by a model that has never seen its class."""

    classes: Labels


@dataclass(frozen=True, eq=False)
class Folds:
    numbers: Ints  # each row's fold
    notes: tuple[FewerFolds | LoneClasses, ...] = ()

    def __len__(self) -> int:
        return len(np.unique(self.numbers))


def make_folds(data: Dataset, k: int = 10, seed: int = 0) -> Folds:
    """Shuffle the rows and deal them out class by class, so that every fold has its share of each."""
    if min(k, len(data)) < 2:
        raise TooFewToValidate
    notes: list[FewerFolds | LoneClasses] = [FewerFolds(k, len(data))] if k > len(data) else []
    order = np.random.default_rng(seed).permutation(len(data))
    if not data.regression:
        order = order[data.y[order].argsort(kind="stable")]
        if lone := tuple(data.classes[code] for code in np.flatnonzero(data.class_totals() == 1)):
            notes.append(LoneClasses(lone))
    return Folds(order.argsort() % k, tuple(notes))


def each_fold(data: Dataset, folds: Folds, work: Callable[[Dataset, Ints], Result]) -> list[Result]:
    """`work(training rows, index of the held-out rows)` for each fold, with one progress report for all."""
    if len(folds.numbers) != len(data):
        raise ValueError(f"there are {len(data)} rows and {len(folds.numbers)} fold numbers")
    numbers = np.unique(folds.numbers).tolist()
    if len(numbers) < 2:
        raise TooFewToValidate

    def one(fold: int) -> Result:
        held = folds.numbers == fold
        return work(data.take(np.flatnonzero(~held)), np.flatnonzero(held))

    return list(in_turn(one, numbers))


@dataclass(frozen=True, eq=False)
class Predictions:
    estimates: Floats  # (row, class) probabilities, or (row, 1) means
    decisions: Floats | Ints  # the position of each row's class, or its mean


def fold_models(method: Method, data: Dataset, folds: Folds) -> dict[int, Model]:
    """By the fold that each did not learn from."""

    def learn(training: Dataset, held: Ints) -> tuple[int, Model]:
        return int(folds.numbers[held[0]]), method.learn(training, GREEDY)

    return dict(each_fold(data, folds, learn))


def cross_predict(method: Method, data: Dataset, folds: Folds) -> Predictions:
    def predict(training: Dataset, held: Ints) -> tuple[Ints, Floats, Floats | Ints]:
        model = method.learn(training, GREEDY)
        values = data.values[:, held]
        return held, model.probabilities(values), model.answers(values)

    index, estimates, decisions = map(np.concatenate, zip(*each_fold(data, folds, predict), strict=True))
    return Predictions(estimates[index.argsort()], decisions[index.argsort()])


@dataclass(frozen=True, eq=False)
class ValidatedPath:
    """The cross-validated error at each step of a pruning path: mistakes, loss or squared error, per row."""

    errors: Floats
    standard_errors: Floats
    weighted: bool = False  # by class or by loss, so that an error is not a share of the rows

    @property
    def minimum(self) -> int:
        """The step with the least error; the smallest tree, if several tie."""
        return len(self.errors) - 1 - int(first_best(-self.errors[::-1], self._noise))

    @property
    def limit(self) -> float:
        """The least error plus its standard error."""
        return float(self.errors[self.minimum] + self.standard_errors[self.minimum])

    @property
    def one_standard_error(self) -> int:
        """The step of the smallest tree whose error is within that limit."""
        return int(np.flatnonzero(self.errors <= self.limit + self._noise)[-1])

    @property
    def _noise(self) -> float:
        return TOLERANCE * float(self.errors.max())


def validate_path(method: Method, data: Dataset, path: PruningPath, folds: Folds) -> ValidatedPath:
    """`path` belongs to a tree that `method` learnt from `data`.

    With e each row's error when held out, the error is ē and its standard error √Σ(e − ē)² / n.
    """
    tree, weights = path.tree, _row_weights(data, path)
    scored_by = Risk.LOSS if path.risk is Risk.LOSS else Risk.ERRORS
    loss = tree.loss if scored_by is Risk.LOSS else None
    # A squared error is squared again, which in the target's own units could overflow. A power of 2 is exact.
    unit = 2.0 ** math.frexp(tree.totals[0] / path.total_weight)[1] if data.regression else 1.0

    def score(training: Dataset, held: Ints) -> Floats:
        own, steps = matching_steps(method, training, path)
        rows, scaled = data.take(held), weights[held] / unit
        return np.array([path_errors(own, rows, loss, scaled, power)[steps] for power in (1, 2)])

    sums, squares = np.sum(each_fold(data, folds, score), axis=0)
    spread = np.sqrt(np.maximum(squares - sums**2 / np.count_nonzero(weights), 0))
    n = path.total_weight / unit
    weighted = loss is not None or not np.allclose(weights[weights > 0], 1)
    return ValidatedPath(sums / n, spread / n, weighted)


def _row_weights(data: Dataset, path: PruningPath) -> Floats:
    """What each row counts for in the tree's own risk, priors and class weights included."""
    weights = data.weights * (path.tree.data.weights > 0)
    if data.regression:
        return weights
    totals = data.class_totals(weights)
    return (
        weights
        * (path.tree.nodes[0].weighted_counts / np.where(totals > 0, totals, 1))[data.y.astype(np.intp)]
    )
